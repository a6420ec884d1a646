// The report of check, filter, and files of solutions and predictions.
#include "support/shell.h"

TestSuite(corpus_tools, .init = shell_enter, .fini = shell_leave);

#define REPORT_END "| sed 's/.*\"checked\"://'"

Test(corpus_tools, a_bad_file_does_not_end_a_check) {
    expect(
        "printf '%s\\nprose\\n%s\\n' $P $TWO >a; printf 'puzzle,n\\n%s,1\\n%s,\"2\\n' $P $P >b; printf '%%PDF-' >c;"
        "lanedoku check -q --json a b missing c a " REPORT_END " | sed 's/\"error\":\"[a-z]*:[^\"]*\"/error/g'",
        2,
        "[\"unique\"],\"is_complete\":false,\"skipped_lines\":2,\"files\":[{\"name\":\"a\",\"puzzles\":2,\"failures\":"
        "1},"
        "{\"name\":\"b\",\"puzzles\":1,\"failures\":0,error},{\"name\":\"missing\",\"puzzles\":0,\"failures\":0,error},"
        "{\"name\":\"c\",\"puzzles\":0,\"failures\":0,error},{\"name\":\"a\",\"puzzles\":2,\"failures\":1}]}\n",
        "never closes");
    expect("echo ${P:1} >bad; lanedoku check --against bad $P | tail -n 1 | cut -d ';' -f 3", 1,
           " incomplete, as --against has records that could not be read\n", "bad:1");
}

Test(corpus_tools, a_stopped_check_gives_its_totals) {
    expect("mkfifo in; lanedoku check in >out & exec 3>in; printf '%s\\n' $P $P ${P:1} >&3; until [ -s out ]; do sleep "
           "0.01; done;"
           "kill $!; wait $!; echo $?; tail -n 1 out",
           0,
           "143\n3 puzzles: 2 unique, 0 multiple, 0 none, 1 invalid, 0 unknown; incomplete, as the run was stopped\n",
           "terminated");
}

Test(corpus_tools, a_check_can_expect_a_number_of_records) {
    expect("lanedoku check --expect 2 --minimal --json $SOURCE/corpora/minimal.txt " REPORT_END " | cut -d ] -f 1", 1,
           "[\"unique\",\"minimal\",\"expect\"\n", "2 puzzles were expected");
    expect("lanedoku check --expect 2 $P $P >/dev/null", 0, "", NULL);
}

#define MIXED                                                                                                          \
    "printf '# licence\\nid,puzzle\\n1,%s\\n2,%s\\n3,%s\\n4,%s\\n' $P $TWO $NONE $(lanedoku minimize --seed 1 $P) "    \
    ">in;"

Test(corpus_tools, filter_keeps_what_passes_every_test) {
    expect(
        MIXED
        "lanedoku filter in | cmp - in; for tests in '--verdict unique' '--verdict none --verdict multiple' --minimal"
        " '--verdict unique --clues 30-81' '--grade easy --clues 30' '--rating >6.2'; do lanedoku filter $tests in | "
        "cut -c 1 | xargs; done",
        0, "# i 1 4\n# i 2 3\n# i 4\n# i 1\n# i 1\n# i\n", NULL);
    expect("printf '%s\\n' $P ${P:1} | lanedoku filter --verdict unique", 1, UNIQUE_PUZZLE "\n", "80 cells");
    expect("f=$SOURCE/corpora/hard.txt; lanedoku convert $f | sed 40q >some; lanedoku filter --rating 7.0-7.2 some |"
           "cmp - <(lanedoku rate --up-to 7.2 some | awk '$2 ~ /^7\\.[012]/ { print $1 }')",
           0, "", NULL);
}

// The sizes of the parts were confirmed with xxh64sum.
Test(corpus_tools, isomorphs_share_a_part_in_every_release) {
    expect("lanedoku convert $SOURCE/corpora/minimal.txt | sed 300q >in; lanedoku shuffle --seed 1 in | tac >copies;"
           "for same in class grid; do for part in 0/5 1-4/5; do for f in in copies; do lanedoku filter --same $same "
           "--part $part $f |"
           "  lanedoku canon | sort >$f.out; done; cmp in.out copies.out && wc -l <in.out; done; done | xargs",
           0, "56 244 57 243\n", NULL);
}

Test(corpus_tools, exact_comparisons_work_at_every_size) {
    expect(
        "lanedoku generate --size 4 -n 40 --seed 1 | sort -u >a; cat a a | lanedoku dedupe --size 4 --exact | cmp - a;"
        "lanedoku filter --size 4 --exact --same grid --part 0/2 a >test; lanedoku filter --size 4 --exact --same grid "
        "--part 1/2 a >train;"
        "sort test train | cmp - a; lanedoku check --size 4 --exact --same grid --against train test >/dev/null &&"
        "lanedoku check --size 4 --exact --against a test | grep -c leak: | cmp - <(wc -l <test)",
        1, "", NULL);
    expect("lanedoku dedupe --size 4 a", 2, "", "--exact");
}

Test(corpus_tools, solutions_and_predictions_may_have_a_file_of_their_own) {
    expect("lanedoku generate -n 30000 --clues 45 --seed 1 -o p.npy; lanedoku solve p.npy -o s.npy; lanedoku solve "
           "p.npy >s.txt;"
           "for s in s.npy s.txt; do lanedoku check --solution-file $s p.npy | tail -n 1 | cut -d ';' -f 2; done;"
           "lanedoku score --json --prediction-file p.npy p.npy",
           0,
           " 0 of 30000 solutions wrong\n 0 of 30000 solutions "
           "wrong\n{\"puzzles\":30000,\"correct\":0,\"wrong\":30000,\"unreadable\":0,"
           "\"invalid\":0,\"cells_right\":1350000,\"blanks\":1080000,\"blanks_right\":0}\n",
           NULL);
    expect("lanedoku check --solution-file s.txt $P >/dev/null", 2, "", "s.txt has more records");
    expect("lanedoku score --prediction-file $S $P $P", 2, "correct\n", "more records than");
    expect("echo '{\"reply\":\"<think>'$S'</think>\"}' >r; lanedoku score -q --prediction-file r --prediction-column "
           "reply $P | cut -f 1",
           0, "unreadable\n", NULL);
}

Test(corpus_tools, a_name_that_promises_another_format_is_refused) {
    expect("lanedoku solve $P -o out.npz", 2, "", "not .npz");
    expect("lanedoku count $P -o out.npy", 2, "", "writes no grids");
    expect("lanedoku generate --solutions --seed 1 -o out.npy; ls", 0, "", "one grid to a row");
}
