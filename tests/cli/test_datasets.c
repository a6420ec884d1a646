#include "support/shell.h"

TestSuite(datasets, .init = shell_enter, .fini = shell_leave);

#define P UNIQUE_PUZZLE
#define S UNIQUE_SOLUTION

Test(datasets, keep_adds_to_each_layout_and_changes_nothing) {
    expect("printf 'id;note;puzzle\\r\\n7;\"a;\"\"b\"\"\";%s\\r\\n8; ;oops\\r\\n' $P | lanedoku solve --keep", 1,
           "id;note;puzzle;verdict;solution\r\n7;\"a;\"\"b\"\"\";" P ";unique;" S "\r\n8; ;oops;invalid;\r\n", ":3");
    expect("echo \"$P  from a book\" | lanedoku rate --keep", 0, P "  from a book\t1.2\thidden-single-box\n", NULL);
    expect("echo '{\"id\": 1.50, \"puzzle\": \"'$P'\" }' | lanedoku count --keep", 0,
           "{\"id\": 1.50, \"puzzle\": \"" P "\",\"verdict\":\"unique\",\"count\":1,\"at_limit\":false }\n", NULL);
    expect("echo '[{\"puzzle\": \"'$P'\"}, {\"n\": [1], \"puzzle\": \"'${P//./0}'\"}]' | lanedoku dedupe --keep", 0,
           "[{\"puzzle\": \"" P "\"}]\n", NULL);
}

Test(datasets, a_clash_of_names_is_refused) {
    expect("printf 'puzzle,solution\\n%s,%s\\n' $P $S >in; lanedoku solve --keep in", 2, "", "--prefix");
    expect("lanedoku solve --keep --prefix my_ in | head -n 1", 0, "puzzle,solution,my_verdict,my_solution\n", NULL);
    expect("lanedoku convert --format jsonl $P | lanedoku rate --keep | lanedoku rate --keep", 2, "", "--prefix");
}

Test(datasets, kept_records_do_not_depend_on_the_threads) {
    expect("lanedoku convert --format csv $SOURCE/corpora/minimal.txt{,,,,,,,} >in; lanedoku solve --keep -t 3 in >out;"
           "cut -d, -f1,2 out | cmp - in; lanedoku solve --format csv in | cmp - out",
           0, "", NULL);
}

Test(datasets, shuffle_changes_puzzle_and_solution_together) {
    expect("printf 'id,puzzle,solution\\n1,%s,%s\\n' ${P//./0} $S | lanedoku shuffle --keep --copies 3 --seed 1 >out;"
           "grep -c '^1,[0-9]*,[1-9]*$' out; lanedoku check out | tail -n 1; lanedoku dedupe --exact out | wc -l",
           0, "3\n3 puzzles: 3 unique, 0 multiple, 0 none, 0 invalid, 0 unknown; 0 of 3 solutions wrong\n4\n", NULL);
}

Test(datasets, score_judges_each_row_and_adds_up) {
    expect("{ echo model,puzzle,guess; echo a,$P,$S; echo a,$P,${S/4/5}; echo b,$P,pass;"
           "lanedoku solve --all $TWO | sed \"s/.*\\t/b,$TWO,/\"; } >in; lanedoku score --prediction-column guess in",
           0,
           "correct\nwrong\t80\tr1c1 and r1c3 are both 5\nunreadable\tit is not a grid of 81 cells\ncorrect\ncorrect\n",
           "3 of 5 correct");
    expect("lanedoku score --prediction-column guess --by model --json in | tr '{' '\\n' | cut -d, -f1-3", 0,
           "\n\"puzzles\":5,\"correct\":3,\"wrong\":1\n\"value\":\"a\",\"puzzles\":2,\"correct\":1\n"
           "\"value\":\"b\",\"puzzles\":3,\"correct\":2\n",
           NULL);
    expect("lanedoku score --prediction-column guess --by size in >/dev/null", 2, "", "'size'");
    expect("lanedoku score --prediction-column gues in >/dev/null", 2, "", "'gues'");
}

Test(datasets, leaks_and_duplicates_fail_a_check) {
    expect("printf '%s\\n' $TWO $P >train; { lanedoku shuffle --seed 1 $P; lanedoku minimize --seed 1 $P; } >test;"
           "lanedoku check --against train test | grep leak",
           1,
           "test:1: leak: the same puzzle as train:2\n2 puzzles: 2 unique, 0 multiple, 0 none, 0 invalid, 0 unknown; 1 "
           "leaked\n",
           NULL);
    expect("lanedoku check --distinct test >/dev/null", 0, "", NULL);
    expect("lanedoku check --distinct --same grid test | grep ^test", 1,
           "test:2: duplicate: the same solution grid as test:1\n", NULL);
}

Test(datasets, recipes_with_one_seed_share_no_grid) {
    expect("for recipe in '' '--clues 30' '--symmetry flip'; do lanedoku generate -n 20 --seed 1 $recipe; done |"
           "lanedoku dedupe --same grid | wc -l",
           0, "60\n", NULL);
}

Test(datasets, states_end_in_the_solution) {
    expect("lanedoku explain --format jsonl --states $P | tail -n 1 | grep -o '\"grid\":\"[1-9]*'", 0,
           "\"grid\":\"" S "\n", NULL);
}
