#include "support/shell.h"

TestSuite(compose_commands, .init = shell_enter, .fini = shell_leave);

Test(compose_commands, a_seed_repeats_and_no_seed_does_not) {
    expect("lanedoku generate -n 100 --seed 1 -t 3 | sed -n 1,10p | cmp - <(lanedoku generate -n 10 --seed 1 --kernel "
           "portable)",
           0, "", NULL);
    expect("lanedoku generate >a 2>err; lanedoku generate -q >b; ! cmp -s a b && lanedoku generate --seed $(grep -o "
           "'[0-9]*$' err) | cmp - a",
           0, "", NULL);
}

Test(compose_commands, what_generate_writes_reads_back) {
    expect("for format in line grid csv $(lanedoku info | grep -q json && echo jsonl); do lanedoku generate -n 9 "
           "--seed 1 --solutions --format $format |"
           "  lanedoku convert | cmp - <(lanedoku generate -n 9 --seed 1) || exit; done",
           0, "", NULL);
}

Test(compose_commands, generate_meets_its_options) {
    expect("for option in '--blank 50' '--blank 70%' --grids '--blank 30 --symmetry rotate90'; do"
           "  lanedoku generate -q -n 20 $option | lanedoku check | awk '/clues/ { print $1, $3 }'; done",
           0, "40 20\n24 20\n81 20\n57 20\n", NULL);
    expect("for range in 3.2 6.3-12 '>6.2'; do"
           "  lanedoku generate -q -n 3 --rating $range | lanedoku rate --up-to 6.2 | cut -f 2 | xargs; done",
           0, "3.2 3.2 3.2\n>6.2 >6.2 >6.2\n>6.2 >6.2 >6.2\n", NULL);
    expect("lanedoku generate -q -n 5 --rating 8.3 | lanedoku rate | cut -f 2 | uniq", 0, "8.3\n", NULL);
    expect("lanedoku generate -q -n 5 --rating '>8.2' | lanedoku rate --up-to 8.2 | cut -f 2 | uniq", 0, ">8.2\n",
           NULL);
    expect("for name in X-Wing nishio; do"
           "  lanedoku generate -q -n 3 --technique $name | lanedoku rate | cut -f 3 | uniq; done",
           0, "x-wing\nnishio\n", NULL);
    expect("for grade in 'easy 0 1.5' 'medium 1.7 2.5' 'hard 2.6 4.4' 'expert 4.5 7.4' 'extreme 7.5 12'; do set $grade;"
           "  lanedoku generate -q -n 30 --grade $1 | lanedoku rate | awk \"\\$2 >= $2 && \\$2 <= $3\" | wc -l; done | "
           "uniq",
           0, "30\n", NULL);
    expect("lanedoku generate --technique skyhook", 2, "", "choose from solved, last-cell");
    expect("lanedoku generate --technique x-wing --grade easy", 2, "", "no rating in that range");
    expect("lanedoku generate --rating 6.3-6.4", 2, "", "no technique has a rating");
}

Test(compose_commands, a_fruitless_recipe_says_so) {
    expect("lanedoku generate -t 1 --seed 1 --rating 1.9 --time-limit 5.5", 1, "", "too rare ever to be found");
}

#define NEEDS_CHAINS "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
#define RATED_9_8 "8......3...1.....5.6..3.9..........1..8.6...9.5.9..86.9....7....43.82....1.5....4"

Test(compose_commands, rate_gives_three_ratings_and_takes_pencilmarks) {
    expect("for options in '' --ep-ed '--up-to 2' '--ep-ed --up-to 9'; do"
           "  lanedoku rate $options " RATED_9_8 " | cut -f 2-; done",
           0, "9.8\tdynamic-chains-plus\n9.8/1.2/1.2\tdynamic-chains-plus\n>2.0\tbeyond\n>9.0/1.2/1.2\tchains\n", NULL);
    expect("lanedoku rate --ep-ed --format csv $P | cut -d , -f 4-", 0,
           "rating,pearl,diamond,technique\n1.2,1.2,1.2,hidden-single-box\n", NULL);
    expect("{ echo $P; echo $P | sed -E 's/[1-9]/<&>/g; s/[.]/123456789/g' |"
           "  awk '{ for (d = 1; d <= 9; d++) gsub(\"<\" d \">\", substr(\"........\", 1, d - 1) d "
           "substr(\"........\", d)) } 1';"
           "  echo ${P:1}; } | lanedoku rate | cut -f 2",
           1, "1.2\n1.2\ninvalid\n", "80 cells");
    expect("lanedoku rate --up-to 6.25 $P", 2, "", "in tenths");
    expect("lanedoku rate --up-to 0x5 $P", 2, "", "in tenths");
}

Test(compose_commands, explain_takes_entries_and_a_time_limit) {
    expect("lanedoku explain --hint --entries ${P/./1} $P | sed 1d", 0,
           "  1. wrong-entry: The 1 in r1c3 is wrong: the puzzle has no solution with it.\n", NULL);
    expect("lanedoku convert --format grid ${P/./5} >game; lanedoku explain --hint --entries game $P | sed 1d", 0,
           "  1. wrong-entry: The 5 in r1c3 is wrong: it sees the same digit in r1c1.\n", NULL);
    expect("lanedoku explain --entries $(lanedoku solve $P) $P | sed 1d", 0, "The grid is full, and right.\n", NULL);
    expect("printf '%s\\n' $P $P >two; lanedoku explain --hint --entries two $P", 2, "", "holds several");
    expect("lanedoku explain --time-limit 1e-9 " NEEDS_CHAINS " >out; s=$?; tail -n 1 out; exit $s", 1,
           "The time limit ran out here.\n", "the time ran out on 1 of 1");
}

Test(compose_commands, explain_names_pencilmarks_in_a_short_line) {
    expect("{ printf 12.......; for i in $(seq 80); do printf 123456789; done; echo; } |"
           "  lanedoku explain -q --hint | head -n 1 | tr -d .",
           0, "Puzzle 1:  with pencilmarks\n", NULL);
}

Test(compose_commands, generate_refuses_the_impossible_and_limits_the_rare) {
    expect("lanedoku generate --clues 16", 2, "", "fewer than 17");
    expect("lanedoku generate --blank 10 --clues 20-22", 2, "", "leaves more clues");
    expect("lanedoku generate --symmetry rotate90 --clues 30-31", 2, "", "with that symmetry");
    expect("lanedoku generate --minimal --clues 50-60", 2, "", "no minimal puzzle");
    expect("lanedoku generate -q --rating 7-8 | lanedoku rate | cut -f 2 | cut -c 1 | tr 8 7", 0, "7\n", NULL);
    expect("lanedoku generate --rating 1.3-1.4", 2, "", "no technique");
    expect("lanedoku generate --clues 30-20", 2, "", "range A-B");
    expect("lanedoku generate -q --clues 17 --time-limit 0.2", 1, "", "0 of 1 found");
    expect("lanedoku generate -q -n 999999999 --time-limit 2 -o out; echo $?; lanedoku check out >/dev/null", 0, "1\n",
           "the time ran out");
}

Test(compose_commands, generate_meets_or_refuses_a_recipe_in_any_geometry) {
    expect("lanedoku generate -n 20 --seed 1 --size 6 --clues 12 --minimal -o out; lanedoku check --size 6 --minimal "
           "out >/dev/null && tr -d '.\\n' <out | wc -c",
           0, "240\n", NULL);
    expect("lanedoku generate --size 6 --clues 4", 2, "", "a clue for every digit but one");
    expect("lanedoku generate --size 6 --clues 13 --symmetry mirror", 2, "", "that symmetry does not allow");
    expect("lanedoku generate --size 6 --clues 31-36 --minimal", 2, "", "no minimal puzzle");
    expect("lanedoku generate --size 6 --rating 2", 2, "", "only for classic");
    expect("lanedoku generate --size 6 --technique x-wing", 2, "", "only for classic");
    expect("lanedoku generate --size 6 --from pattern", 2, "", "only for classic");
    expect("lanedoku generate --size 6 --pattern <(echo $P)", 2, "", "only for classic");
}

Test(compose_commands, minimize_and_near_keep_a_line_for_what_they_cannot_use) {
    expect("lanedoku minimize --seed 1 $S $TWO $NONE ${P:1} >out; echo $?; sed 1d out; head -n 1 out | lanedoku check "
           "--minimal >/dev/null",
           0, "1\nmultiple\nnone\ninvalid\n", "explain");
    expect("lanedoku minimize -q --format csv $TWO", 1, "record,puzzle,verdict\n1,,multiple\n", NULL);
    expect("lanedoku near --add 1 --stats $TWO | wc -l", 0, "8\n", "; 8 found");
    expect("printf '%s\\n' $TWO ${P:1} $TWO | lanedoku near --add 1 --format csv | cut -d, -f1 | uniq -c | xargs", 1,
           "1 record 8 1 1 2 8 3\n", ":2: invalid");
    expect("lanedoku near --remove 4 $P", 2, "", "0 to 3");
    expect("lanedoku near --remove 1 --add 1 $P $P | lanedoku dedupe >a; lanedoku near --remove 1 --add 1 --classes $P "
           "$P | cmp - a",
           0, "", NULL);
}

Test(compose_commands, rate_gives_a_number_only_to_unique_puzzles) {
    expect("lanedoku rate --depth $P $S $TWO ${P:1}", 1,
           UNIQUE_PUZZLE "\t1.2\thidden-single-box\t0\n" UNIQUE_SOLUTION "\t0.0\tsolved\t0\n" TWO_SOLUTIONS
                         "\tmultiple\ninvalid\n",
           "80 cells");
    expect("lanedoku rate -q --depth --format csv $NONE", 1,
           "record,puzzle,verdict,rating,technique,depth\n1," NO_SOLUTION ",none,,,\n", NULL);
}

Test(compose_commands, explain_hints_and_diagnoses) {
    expect("lanedoku explain --hint $P | sed 1d", 0,
           "  1. hidden-single-box (1.2): In box 2, 8 fits only in r1c6. Place 8 in r1c6.\n", NULL);
    expect("lanedoku explain $TWO ${P/./5} | grep -oE '(differ in|needed for).*'", 0,
           "differ in 4 cells: r1c1 (27), r1c4 (27), r2c1 (27), r2c4 (27).\nneeded for that: r1c1 = 5, r1c3 = 5.\n",
           NULL);
    expect("lanedoku explain --format jsonl $P | grep -c '\"placements\":\\[{'", 0, "51\n", NULL);
    expect("lanedoku explain ...4.6..9.56.........13.5.4.9........64..82....72..95.5...6.4..6.2....1........3. | grep "
           "-m 1 -o 'If r9c4 were 7, [^,]*'",
           0, "If r9c4 were 7, r9c6 could not be the same\n", NULL);
}

Test(compose_commands, a_page_that_cannot_be_written_is_refused_before_the_work) {
    expect("lanedoku explain --html no/page $P", 2, "", "cannot write no/page");
    expect("lanedoku explain --html same -o same $P", 2, "", "two outputs");
}

Test(compose_commands, a_rare_request_shows_progress_on_a_terminal) {
    expect(
        "script -qc 'lanedoku generate --clues 17 --time-limit 2' /dev/null >screen; grep -qP '\\r0 puzzles in' screen",
        0, "", NULL);
}
