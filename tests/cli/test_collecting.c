#include "support/shell.h"

TestSuite(collecting_commands, .init = shell_enter, .fini = shell_leave);

#define STARTS "lanedoku generate -n 100 --seed 1 -o starts; "

Test(collecting_commands, unavoidable_lists_sets_or_a_verdict) {
    expect("lanedoku unavoidable -q --max-size 4 $S $TWO | sed -n '1p;$p'", 1,
           "1\t4\tr1c4 r1c5 r4c4 r4c5\n2\tmultiple\n", NULL);
    expect("lanedoku unavoidable --max-size 4 --format csv $P | sed 2q", 0,
           "record,size,cells\n1,4,r1c4 r1c5 r4c4 r4c5\n", NULL);
    expect("lanedoku unavoidable --max-size 4 --format jsonl $P | sed 1q", 0,
           "{\"record\":1,\"size\":4,\"cells\":[\"r1c4\",\"r1c5\",\"r4c4\",\"r4c5\"]}\n", NULL);
    expect("lanedoku unavoidable $NONE", 1, "1\tnone\n", "1 none");
    expect("lanedoku unavoidable --max-size 17 $P", 2, "", "4 to 16");
}

Test(collecting_commands, a_pattern_is_filled_however_it_is_written) {
    expect("lanedoku generate --pattern $P -n 20 --seed 1 -o a; lanedoku check --distinct a >/dev/null && "
           "(cat a; echo $P) | tr 1-9 x | uniq | wc -l; lanedoku convert --format grid $P | tr 1-9 X >grid; "
           "echo $P | tr 1-9 '#' >line; echo $P | tr . x >blanks; "
           "for f in grid line blanks; do lanedoku generate --pattern $f -n 20 --seed 1 -t 3 | cmp - a; done",
           0, "1\n", NULL);
    expect("lanedoku generate -q --pattern $(lanedoku generate --seed 1) --minimal -n 2 | lanedoku check --minimal "
           ">/dev/null",
           0, "", NULL);
    expect("lanedoku generate --pattern ..................${S:18}", 2, "", "two empty rows");
    expect("lanedoku generate --pattern $P --clues 30", 2, "", "already fixes");
    expect("echo x.x >short; lanedoku generate --pattern short", 2, "", "is no pattern");
    expect("lanedoku generate -q --time-limit 0.3 --pattern 1${MILLION:1}", 1, "", "the time ran out with 0 of 1");
}

Test(collecting_commands, hunts_print_minimal_distinct_puzzles_with_their_scores) {
    expect(
        STARTS
        "lanedoku hunt -q --seed 1 --for fewest-clues --target 19 starts -o few; tail -n 1 few | cut -f 2; "
        "lanedoku hunt -q --seed 1 --for most-clues --target 30 starts -o many; tail -n 1 many | cut -f 2; "
        "lanedoku hunt -q --seed 1 --for hardest --target 9 --threshold 8 starts -o hard; "
        "lanedoku rate hard | cut -f 1,2 | cmp - hard; cat few many | lanedoku check --minimal --distinct >/dev/null",
        0, "19\n30\n", NULL);
    expect("lanedoku generate --seed 1 --symmetry rotate180 --clues 24 -o one; "
           "lanedoku hunt -q --seed 1 --for hardest --same-pattern --target 7 one -o out; "
           "cut -f 1 out one | tr 1-9 x | uniq | wc -l; lanedoku check --minimal out >/dev/null",
           0, "1\n", NULL);
}

Test(collecting_commands, a_hunt_says_why_it_ends_or_cannot_start) {
    expect("lanedoku hunt -q --for most-clues --target 41 --time-limit 0.2 $P >/dev/null", 1, "",
           "short of the target");
    expect("lanedoku hunt -q --for hardest $TWO", 2, "", "needs a unique puzzle");
    expect("lanedoku hunt --for most-clues --same-pattern $P", 2, "", "only with a hunt for the hardest");
    expect("lanedoku hunt --for hardest --target 17 $P", 2, "", "1.0 to 11.9");
    expect("echo mine >notes; lanedoku hunt --for hardest --state notes $P; cat notes", 0, "mine\n",
           "not a saved hunt");
}

Test(collecting_commands, a_stopped_hunt_writes_its_output_and_resumes) {
    expect(STARTS
           "timeout --preserve-status -s TERM 1 lanedoku hunt -q --for most-clues --threshold 27 --state s starts -o "
           "first; echo $?; "
           "lanedoku hunt -q --for most-clues --threshold 27 --target 27 --state s -o second </dev/null; "
           "test -s first && comm -23 <(sort first) <(sort second) | wc -l; lanedoku hunt --for hardest --state s",
           2, "0\n0\n", "another goal");
}

Test(collecting_commands, a_state_of_format_1_opens) {
    expect("cp $SOURCE/tests/data/hunt-format-1.bin s; lanedoku hunt -q --for hardest --threshold 1 --target 1 --state "
           "s | sed -n 1p | cut -f 2",
           0, "1.7\n", NULL);
}

Test(collecting_commands, counts_use_symmetry_and_never_wrap_around) {
    expect("lanedoku count --limit 0 $EMPTY", 1, "18446744073709551614+\n", "more solutions than a count of 64 bits");
    expect("lanedoku count --limit 0 11${EMPTY:2}; lanedoku count $EMPTY", 0, "0\n1000000+\n", NULL);
    expect("lanedoku count --limit 0 $(echo $S | tr 1-4 .) $(echo $S | tr 1-5 .) >a; "
           "lanedoku count --limit 0 --engine lanes $(echo $S | tr 1-4 .) $(echo $S | tr 1-5 .) | cmp - a",
           0, "", NULL);
}
