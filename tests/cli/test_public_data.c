// Other people's puzzle sets and files, which are not part of the project. LANEDOKU_TEST_DATA names their folder.
#include <stdlib.h>

#include "support/shell.h"

TestSuite(public_data, .init = shell_enter, .fini = shell_leave);

static void expect_silence(const char *script) {
    if (!getenv("LANEDOKU_TEST_DATA")) cr_skip_test("LANEDOKU_TEST_DATA is not set");
    expect("ln -sf $LANEDOKU_TEST_DATA/{corpora,formats}/* .", 0, "", NULL);
    expect(script, 0, "", NULL);
}

// Every CPU runs the portable kernel, so a list without it was misread.
#define ON_EVERY_SETUP(script)                                                                                         \
    "kernels=$(lanedoku info | sed -n 's/^kernels//p') && [[ $kernels = *portable* ]] || exit;"                        \
    "for kernel in $kernels; do for engine in lanes masks; do"                                                         \
    "  run() { lanedoku \"$@\" -q --kernel $kernel --engine $engine; }; " script " || exit; done; done"

Test(public_data, solutions_are_the_published_ones) {
    expect_silence(ON_EVERY_SETUP("run solve royle.txt | cmp - <(cut -c 1-81 royle.solutions) &&"
                                  "run solve kaggle.csv | cmp - <(tail -n +2 kaggle.csv | cut -c 83-163)"));
}

Test(public_data, verdicts_are_the_published_ones) {
    expect_silence(ON_EVERY_SETUP(
        "run check typical.txt 17-clue.txt top1465.txt hardest-1106.txt depth3.txt hardest-11plus.txt | grep -q "
        "'^130148 puzzles: 130148 unique' &&"
        "head -n 2 pencilmarks.txt | run check | grep -q ': 2 unique' &&"
        "[[ $(run check --json multiple.txt) = *'\"multiple\":10000,'* ]] &&"
        "[[ $(run check --json near-misses.txt) = *'\"unique\":742,\"multiple\":11485,\"none\":7773,'* ]]"));
}

// Guessing alone stalls on many of these maps.
Test(public_data, jigsaw_maps_get_their_verdicts) {
    expect_silence("awk 'NR % 8 == 1' jigsaw-maps.tsv >some.tsv;"
                   "cmp <(lanedoku solve -q --regions-column regions some.tsv) <(tail -n +2 some.tsv | cut -f 3)");
}

// All 17-clue puzzles are known, so a neighbour that is not among them would be a wrong verdict.
Test(public_data, every_17_clue_neighbour_is_a_known_one) {
    expect_silence("sed -n '1000~2000p' 17-clue.txt >some; lanedoku near --remove 1 --add 1 some >found;"
                   "sed 2q some | lanedoku near --remove 2 --add 2 >>found; lanedoku near --remove 2 --add 1 some;"
                   "test $(wc -l <found) -gt 20 && lanedoku dedupe --against 17-clue.txt found");
}

Test(public_data, counts_and_lists_are_the_published_ones) {
    expect_silence(
        "tr -d '\\r' <all-solutions.csv | awk -F '[,|]' '{ for (i = 2; i <= NF; i++) print NR \"\\t\" $i }' | sort "
        ">all;" ON_EVERY_SETUP("run count counts.txt | cmp - <(cut -d: -f2 counts.txt) && run solve --all "
                               "all-solutions.csv | sort | cmp - all &&"
                               "run count all-solutions.csv | cmp - <(awk -F '|' '{ print NF }' all-solutions.csv)"));
}

#if defined(HAVE_EXPAT) && defined(HAVE_LZMA) && defined(HAVE_ZIP)
Test(public_data, real_files_give_their_puzzles) {
    expect_silence("for f in *.expected; do lanedoku convert -q ${f%.*} | cmp - $f || exit; done");
    expect("lanedoku convert commas_empty_cells.csv", 1, "invalid\n", ":1: invalid: row 2 of the grid has 8 cells");
    expect("cd $LANEDOKU_TEST_DATA/cases/reader; for f in *.expected; do "
           "lanedoku convert -q $(cat ${f%.*}.args 2>/dev/null) ${f%.*} | cmp - $f || exit; done;"
           "for f in *.message; do lanedoku convert ${f%.*} 2>&1 | grep -cFf $f; done | uniq",
           0, "1\n", NULL);
}
#endif

Test(public_data, faulty_corpora_fail_a_check_at_a_line) {
    expect_silence("for f in $LANEDOKU_TEST_DATA/cases/check/*; do lanedoku check $f >out 2>&1;"
                   "  [ $? = 1 ] && grep -q \"^$f:[0-9]\" out || echo $f; done");
}

Test(public_data, replies_get_their_scores) {
    expect_silence(
        "f=$LANEDOKU_TEST_DATA/cases/answers.jsonl; lanedoku score -q --prediction-column reply $f | cut -f 1 |"
        "diff - <(grep -o '\"expected\": \"[a-z]*' $f | cut -d '\"' -f 4)");
}

Test(public_data, the_17_clue_lists_have_the_published_classes) {
    expect_silence("[ $({ cat 17-clue.txt; lanedoku shuffle --seed 1 royle.txt; } | lanedoku dedupe | grep -c "
                   "'^[.0-9]') = 49158 ] &&"
                   "[ $(lanedoku dedupe --against royle.txt 17-clue.txt | grep -c '^[.0-9]') = 7 ]");
}

Test(public_data, ratings_and_depths_are_the_published_ones) {
    expect_silence(
        "lanedoku rate --depth typical.txt | paste - typical.ratings | awk '{ gap = ($2 - $5) ^ 2 }"
        "  ($5 + 0 <= 6.2 && gap) || $4 > 1 { print } gap { unequal++ } gap > 0.05 { far++ }"
        "  END { exit NR != 21375 || unequal > 60 || far > 15 }' &&"
        "[ \"$(lanedoku convert depth3.txt | sed -n 1,200p | lanedoku rate --up-to 1 --depth | cut -f 4 | uniq -c | "
        "xargs)\" = '200 3' ]");
}

Test(public_data, the_hardest_ratings_are_near_the_published_ones) {
    expect_silence(
        "sed -n 1~6p rated.txt | awk -F '[=/]' '{ print $2; system(\"lanedoku rate \" substr($1, 1, 81)) }' |"
        "  paste - - | awk '($1 - $3) ^ 2 > 0.05 { print } $1 == $3 { equal++ } END { exit equal < 33 }'");
}

// Three of the links have rules that are not read.
Test(public_data, variants_have_their_published_solutions) {
    expect_silence("lanedoku check killers.csv killers-hard.txt variants.tsv | grep -q '^1053 puzzles: 1053 "
                   "unique.*0 of 1032 solutions wrong' &&"
                   "[[ $(lanedoku check --json f-puzzles.tsv 2>&1) = "
                   "*'\"unique\":15,'*'\"invalid\":3,'*'\"wrong_solution\":0,'* ]]");
}
