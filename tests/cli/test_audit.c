#include "support/shell.h"

TestSuite(audit_commands, .init = shell_enter, .fini = shell_leave);

#define S UNIQUE_SOLUTION
#define FIVES "555555555555555555555555555555555555555555555555555555555555555555555555555555555"

Test(audit_commands, check_reports_each_planted_fault_and_nothing_else) {
    expect(
        "lanedoku solve --format csv $SOURCE/corpora/minimal.txt{,,} >in; sed -i -e \"10s/,.*/,$P,," FIVES "/\""
        " -e \"7000s/,.*/,$P,,$(tr 12 21 <<<$S)/\" -e \"9000s/,.*/,$P,,${S/4/0}/\" -e '9001s/.$//' -e '9002s/[1-9]*$//'"
        " -e \"15001s/,.*/,${P/./5},,/\" in; lanedoku check in | grep -v clues",
        1,
        "in:10: wrong solution: r1c1 and r1c2 are both 5\n"
        "in:7000: wrong solution: it has 2 at r2c4, which the puzzle does not allow\n"
        "in:9000: wrong solution: r1c3 is blank\n"
        "in:9001: wrong solution: it is not a grid of 81 cells\n"
        "in:9002: wrong solution: it is missing\n"
        "in:15001: none: no solution, as r1c1 and r1c3 are both 5\n"
        "15000 puzzles: 14999 unique, 0 multiple, 1 none, 0 invalid, 0 unknown; 5 of 14999 solutions wrong\n",
        NULL);
}

Test(audit_commands, check_names_a_redundant_clue) {
    expect("lanedoku check --minimal $P", 1,
           "<argument>:1: not minimal: the clue at r1c1 is redundant\n"
           "30 clues            1 ########################################\n"
           "1 puzzle: 1 unique, 0 multiple, 0 none, 0 invalid, 0 unknown; 1 not minimal\n",
           NULL);
}

Test(audit_commands, canon_gives_the_known_forms) {
    expect("f=$SOURCE/tests/data/canonical.txt; lanedoku canon -q $f | cmp - <(cut -c 83- $f)", 0, "", NULL);
    expect("printf '123456789%.0s' {1..81} | lanedoku canon", 1, "invalid\n", "not pencilmarks");
}

Test(audit_commands, shuffle_carries_solutions_along) {
    expect("lanedoku solve --format csv $SOURCE/corpora/minimal.txt >in; for format in line csv; do"
           "  lanedoku shuffle --seed 5 --copies 3 --format $format in >out; lanedoku check out | grep -o '; .*';"
           "  lanedoku shuffle --seed 5 --copies 3 --format $format -t 1 <in | cmp - out; done;"
           "lanedoku dedupe --exact out | wc -l; lanedoku dedupe out | wc -l",
           0, "; 0 of 15000 solutions wrong\n; 0 of 15000 solutions wrong\n15001\n5001\n", NULL);
    expect("lanedoku shuffle $P $P $P | sort -u | wc -l", 0, "3\n", "seed ");
    expect("printf 'puzzle,solution\\n%s,oops\\n' $P | lanedoku shuffle -q", 1, "invalid\n",
           "2: invalid: the solution");
}

Test(audit_commands, dedupe_keeps_first_records_and_names_twins) {
    expect(
        "twin=$(lanedoku shuffle --seed 1 $P); printf 'id;quiz\\r\\n' | tee a >b; printf '%s;%s\\r\\n' 1 $P 2 $twin "
        ">>a;"
        "printf '%s;%s\\r\\n' 3 $TWO 4 $P >>b; lanedoku dedupe a b; lanedoku dedupe --exact a b | cut -c 1 | xargs;"
        "lanedoku dedupe --against a b | cut -c 1 | xargs; lanedoku dedupe --duplicates --against a b a | cut -f 1,3",
        0, "id;quiz\r\n1;" UNIQUE_PUZZLE "\r\n3;" TWO_SOLUTIONS "\r\ni 1 2 3\ni 3\nb:3\ta:2\na:2\ta:2\na:3\ta:2\n",
        NULL);
    expect("printf '%s\\n' $P ${P:1} $P | lanedoku dedupe | cut -c 1-2", 1, "53\n3.\n", ":2: invalid");
}

Test(audit_commands, json_records_have_solutions_and_dedupe_whole) {
    expect("printf '{\"puzzle\":\"%s\",\"solution\":\"%s\"}\\n' $P $S $P ${S/5/1} >in; lanedoku dedupe in; lanedoku "
           "check in | sed -n 1p",
           1,
           "{\"puzzle\":\"" UNIQUE_PUZZLE "\",\"solution\":\"" UNIQUE_SOLUTION
           "\"}\nin:2: wrong solution: r1c1 and r1c8 are both 1\n",
           NULL);
}

Test(audit_commands, dedupe_keeps_any_character_and_takes_a_plain_training_list) {
    expect("echo $P \xf0\x9f\x98\x80 \xc3\xa9 | iconv -f UTF-8 -t UTF-16 | lanedoku dedupe", 0,
           UNIQUE_PUZZLE " \xf0\x9f\x98\x80 \xc3\xa9\n", NULL);
    expect("printf 'a,b\\n1,%s\\n2,%s\\n' $P $TWO >in; for column in b 2; do lanedoku dedupe --column $column "
           "--against $P in | cut -c 1; done",
           0, "a\n2\na\n2\n", NULL);
}
