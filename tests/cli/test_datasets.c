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
    expect("lanedoku solve --keep --prefix my_ in | sed -n 1p", 0, "puzzle,solution,my_verdict,my_solution\n", NULL);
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

Test(datasets, shuffle_works_at_every_size_with_plain_boxes) {
    expect("for size in 4 6 3x2 10 '12 --symbols numbers' '16 --symbols 0-9A-F' '16 --symbols A-P'; do for format in "
           "csv jsonl; do"
           "  lanedoku generate --size $size --blank 30 -n 2 --solutions --seed 1 --format $format >in;"
           "  lanedoku shuffle --size $size --copies 3 --seed 1 --keep in >kept;"
           "  lanedoku shuffle --size $size --copies 3 --seed 1 in >plain;"
           "  lanedoku convert --size $size kept | cmp - <(cut -f1 plain); sort -u plain | wc -l;"
           "  for file in kept plain; do lanedoku check --size $size $file | grep -o '6 unique.*'; done;"
           "done; done | sort | uniq -c | sed 's/^ *//'",
           0, "14 6\n28 6 unique, 0 multiple, 0 none, 0 invalid, 0 unknown; 0 of 6 solutions wrong\n", NULL);
    expect("lanedoku shuffle --rules x $P", 2, "", "only the rules of rows, columns and boxes");
    expect("lanedoku shuffle --size 4 --regions aaabaccbdccbdddb </dev/null", 2, "", "break up the regions");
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

// The last four are an overlong form, a surrogate, a code past Unicode and a cut character.
Test(datasets, json_is_utf8_whatever_a_field_holds) {
    expect(
        "{ echo puzzle,guess,by; for by in 'caf\\xe9' '\\xc3\\xa9\\xf0\\x9f\\x98\\x80' '\\xc0\\xaf' '\\xed\\xa0\\x80' "
        "'\\xf4\\x90\\x80\\x80' '\\xe2\\x82'; do printf \"$P,$S,$by\\n\"; done; } |"
        "lanedoku score --prediction-column guess --by by --json | grep -o 'value[^,]*' | cut -d '\"' -f3",
        0,
        "caf\\u00e9\n\xc3\xa9\xf0\x9f\x98\x80\n\\u00c0\\u00af\n\\u00ed\\u00a0\\u0080\n\\u00f4\\u0090\\u0080\\u0080\n"
        "\\u00e2\\u0082\n",
        NULL);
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

Test(datasets, shuffle_leaves_other_fields_that_hold_the_same_grid) {
    expect("printf 'old,puzzle,guess,solution\\n%s,%s,%s,%s\\n' $P $P $S $S | lanedoku shuffle --keep --seed 1 >a;"
           "printf '{\"old\":\"%s\",\"puzzle\":\"%s\",\"guess\":\"%s\",\"solution\":\"%s\"}\\n' $P $P $S $S | lanedoku "
           "shuffle --keep --seed 1 >b;"
           "lanedoku check a b >/dev/null && sed 1d a | cut -d, -f1,3 && cut -d'\"' -f4,12 b",
           0, P "," S "\n" P "\"" S "\n", NULL);
}

Test(datasets, keep_writes_one_sound_table_or_refuses) {
    expect("printf 'id,puzzle,note\\n1,%s,\"a\\nb\"\\n2,%s,c\\n' $P $P >in; lanedoku count --keep in >out;"
           "lanedoku count --keep --column 2 in | cmp - out",
           0, "", NULL);
    expect("{ seq -s, -f c%g 81; echo ${P//./0} | sed 's/./&,/g;s/,$//'; } | lanedoku count --keep | cut -d, -f82-", 0,
           "verdict,count\nunique,1\n", NULL);
    expect("printf 'puzzle,id\\n%s,1\\n' $P >other; lanedoku count --keep in other -o out", 2, "", "columns differ");
    expect("echo '[{\"puzzle\":\"'$P'\"}]' >j; lanedoku count --keep j j -o out", 2, "", "one file at a time");
}

Test(datasets, score_reads_prose_paths_and_escapes) {
    expect(
        "printf 'puzzle,guess\\n%s,It is %s.\\n%s,**%s**\\n' $P $S $P $S | lanedoku score -q --prediction-column guess",
        0, "correct\ncorrect\n", NULL);
    expect("echo '{\"puzzle\":\"'$P'\",\"by\":1,\"m\":{\"guess\":\"'$S'\",\"by\":\"\\ud83d\\ude00\"}}' >j;"
           "lanedoku score --prediction-column m.guess --by m.by --json j | grep -o 'value[^,]*'",
           0, "value\":\"\xf0\x9f\x98\x80\"\n", NULL);
    expect("lanedoku score --prediction-column typo --json j", 2, "", "'typo'");
}

Test(datasets, a_numpy_array_is_read_whole_or_refused) {
    expect(
        "{ printf '\\x93NUMPY\\1\\0\\x76\\0%-117s\\n' \"{'descr': '|u1', 'fortran_order': False, 'shape': (2, 81), }\";"
        "  printf $P$S | tr .1-9 '\\0-\\11'; } >in.npy; lanedoku convert in.npy",
        0, UNIQUE_PUZZLE "\n" UNIQUE_SOLUTION "\n", NULL);
    expect("head -c -1 in.npy | lanedoku convert >/dev/null", 2, "", "cut short");
}
