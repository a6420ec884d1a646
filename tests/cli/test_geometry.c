#include <stdio.h>

#include "support/shell.h"

TestSuite(geometry, .init = shell_enter, .fini = shell_leave);

#define SMALL "1..4.4....4.4..."
#define SOLVED "1234341221434321"
#define LARGE "lanedoku generate --size 16 --clues 130 --seed 1 -n 2 "

Test(geometry, every_layout_reads_as_the_line_does) {
    static const char *const layouts[] = {
        "1..4.4....4.4...",
        "1004040000404000 from a book",
        "1 . . 4 . 4 . . . . 4 . 4 . . .",
        "1,,,4,,4,,,,,4,,4,,,",
        "1..4\n.4..\n..4.\n4...",
        "Grid 01\n1 . | . 4\n. 4 | . .\n----+----\n. . | 4 .\n4 . | . .",
        "1.|.4\n.4|..\n\n..|4.\n4.|..",
        "1,,,4\n,4,,\n,,4,\n4,,,",
        "1.0,0.0,0.0,4.0\n0.0,4.0,0.0,0.0\n0.0,0.0,4.0,0.0\n4.0,0.0,0.0,0.0",
        "[[1 0 0 4]\n [0 4 0 0]\n [0 0 4 0]\n [4 0 0 0]]",
        "1,2,3,4\n1,0,0,4\n0,4,0,0\n0,0,4,0\n4,0,0,0",
        "A B C D\n1 . . 4\n. 4 . .\n. . 4 .\n4 . . .",
        ",0,1,2,3\n0,1,0,0,4\n1,0,4,0,0\n2,0,0,4,0\n3,4,0,0,0",
        "+-----+-----+\n| 1   |   4 |\n|   4 |     |\n+-----+-----+\n|     | 4   |\n| 4   |     |\n+-----+-----+",
        "| 1 |   |   | 4 |\n|---|---|---|---|\n|   | 4 |   |   |\n|   |   | 4 |   |\n| 4 |   |   |   |",
        "| | | | |\n|---|---|---|---|\n|1| | |4|\n| |4| | |\n| | |4| |\n|4| | | |",
        "1 · · 4\n· 4 · ·\n· · 4 ·\n4 · · ·",
        "board = [[1, 0, 0, 4],\n  [0, 4, 0, 0],\n  [0, 0, 4, 0],\n  [4, 0, 0, 0]]",
        "c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15\n1,0,0,4,0,4,0,0,0,0,4,0,4,0,0,0",
        "id,puzzle,solution,level\n1," SMALL "," SOLVED ",easy\n,,,\n,,,",
        "{\"columns\":[\"id\",\"a\",\"b\"],\"data\":[[7,\"" SMALL "\",\"" SOLVED "\"]]}",
        "id,solution,puzzle\n7," SOLVED "," SMALL,
        "7;" SOLVED ";" SMALL,
        "puzzle,note\n\"[[1, 0, 0, 4], [0, 4, 0, 0], [0, 0, 4, 0], [4, 0, 0, 0]]\",\"a\nb\"",
        "{\"id\": 1234, \"puzzle\": \"" SMALL "\"}",
        "[[1,0,0,4],[0,4,0,0],\n[0,0,4,0],[4,null,0,0]]",
        "{\"data\": [\n{\"x\": \"" SOLVED "\", \"y\": [\"1..4\", \".4..\", \"..4.\", \"4...\"]}]}",
        "[\"" SMALL "\"]"};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        char script[512];
        snprintf(script, sizeof script, "echo '%s' >in; sed 's/$/\\r/' in | lanedoku convert --size 4 in -",
                 layouts[i]);
        expect(script, 0, SMALL "\n" SMALL "\n", NULL);
    }
}

Test(geometry, no_puzzle_or_solution_is_passed_over_in_silence) {
    expect("export A=" SMALL " B=" SOLVED
           " E=................; c() { lanedoku check --size 4 | tail -n 1 | cut -d, -f 1,2,5-; };"
           "echo $A $E | c; echo \"{\\\"easy\\\":[\\\"$A\\\"],\\\"hard\\\":[\\\"$E\\\",\\\"$E\\\"]}\" | c",
           1, "2 puzzles: 0 unique, 2 multiple, 0 unknown\n3 puzzles: 0 unique, 3 multiple, 0 unknown\n", NULL);
    expect("printf '%s %s\\n' " SMALL " " SMALL " " SMALL " " SMALL " | lanedoku convert --size 4", 0,
           SMALL "\n" SMALL "\n", "puzzle");
    expect("for text in '{\"puzzle\":{\"0\":\"" SMALL "\"},\"solution\":{\"0\":\"4321214334121234\"}}' '[[\"" SMALL
           "\",\"4321214334121234\"]]'; do"
           "  echo $text | lanedoku check --size 4 | grep -c 'stdin.*wrong solution'; done",
           1, "1\n1\n", NULL);
    expect("printf '1 ~ ~ 4\\n~ 4 ~ ~\\n~ ~ 4 ~\\n4 ~ ~ ~\\n" SMALL "\\n' | lanedoku convert --size 4", 1,
           "invalid\n" SMALL "\n", "'~' at r1c2");
    expect("for i in 1 2; do printf '1 2 3 4\\n3 4 1 2\\n2 1 4 3\\n4 3 2 1\\n'; done | lanedoku convert --size 4", 0,
           SOLVED "\n" SOLVED "\n", NULL);
}

Test(geometry, small_files_may_have_a_byte_order_mark) {
    expect("printf '\\xef\\xbb\\xbf# my map\\naaabaccbdccbdddb' >map; lanedoku count --size 4 --regions map --limit 1 "
           "................",
           0, "1+\n", NULL);
    expect("echo $P | tr 1-9 x | fold -w 9 >plain; iconv -t UTF-16 plain >wide; lanedoku generate --pattern wide "
           "--seed 1 | tr 1-9 x | fold -w 9 | cmp - plain",
           0, "", NULL);
}

Test(geometry, what_is_written_reads_back_in_every_series_of_symbols) {
    expect("for symbols in 1-9A-G 0-9A-F A-P numbers; do " LARGE
           "--symbols $symbols >lines; for format in line grid csv jsonl; do " LARGE
           "--symbols $symbols --format $format --solutions >in; lanedoku convert --size 16 in | cmp - lines; lanedoku "
           "check --size 16 in >out || cat out;"
           "done; done; " LARGE "| tr . 0 | lanedoku convert --size 16 | cmp - <(" LARGE ")",
           0, "", NULL);
    expect(LARGE "| tr G . | lanedoku solve --size 16", 1, "invalid\ninvalid\n", "give --symbols");
    expect(LARGE "| tr G . | lanedoku count --limit 1 --size 16 --symbols 1-9A-G", 0, "1+\n1+\n", NULL);
}

Test(geometry, damage_is_named_and_the_size_is_never_guessed) {
    expect("echo " SMALL " | lanedoku solve", 1, "invalid\n", "needs --size 4");
    expect("printf '1..4\\n.4..\\n..4.\\n4...\\n' | lanedoku solve", 1, "invalid\n", "needs --size 4");
    expect("lanedoku solve --size 6 $P", 1, "invalid\n", "81 cells, not 36");
    expect("printf '%s\\n' 1..4.4....4.4.. 5..4.4....4.4... 1..4 .4. ..4. 4... " SOLVED
           " 1..4 | lanedoku check --size 4 | grep stdin",
           1,
           "<stdin>:1: invalid: 15 cells, not 16\n<stdin>:2: invalid: '5' at r1c1 is no symbol of a "
           "4x4 grid\n"
           "<stdin>:3: invalid: row 2 of the grid has 3 cells, not 4\n<stdin>:8: invalid: the grid is cut short after "
           "1 of 4 rows\n",
           "invalid");
}

Test(geometry, regions_come_from_an_option_a_file_or_a_column) {
    expect("echo " JIGSAW_REGIONS
           " | tr 1-9 a-i | fold -w 9 >map; lanedoku generate -n 3 --seed 1 --regions map --format grid -o in;"
           "lanedoku solve --regions " JIGSAW_REGIONS
           " in >solved; { echo puzzle,shape; lanedoku convert in | sed 's/$/," JIGSAW_REGIONS "/'; } >own;"
           "lanedoku solve --regions-column shape own | cmp - solved; lanedoku minimize -q --regions-column 2 own | "
           "lanedoku solve --regions-column 2 | cmp - solved;"
           "lanedoku convert --regions-column shape --format jsonl own | lanedoku check --minimal --regions-column "
           "regions >out",
           0, "", NULL);
    expect("lanedoku solve --size 4 --regions aaaaabbbccccdddd " SMALL, 2, "", "region 'a' has 5 cells, not 4");
    expect("lanedoku solve --size 4 --regions aaaabbbbccccddde " SMALL, 2, "", "one too many is 'e', at r4c4");
    expect("echo " SMALL " 1122112233443343 | lanedoku solve --size 4 --regions-column 2", 1, "invalid\n",
           "region '3' has 5 cells");
}

Test(geometry, classic_puzzles_keep_other_symbols) {
    expect("echo $P | tr 1-9 A-I | lanedoku solve --symbols A-P | tr A-I1-9 1-9A-I", 0, UNIQUE_SOLUTION "\n", NULL);
}

Test(geometry, the_commands_take_it_or_refuse_it_by_name) {
    expect("echo " SMALL " | lanedoku solve --all --size 4 | sort -u | wc -l; echo " SMALL
           " | lanedoku count --size 4 --keep",
           0, "6\n" SMALL "\t6\n", NULL);
    expect("printf 'puzzle,guess\\n%s,It is %s.\\n%s,%s\\n' " SMALL " " SOLVED " " SMALL
           " 1234341221434312 | lanedoku score -q --size 4 --prediction-column guess",
           0, "correct\nwrong\t16\tr2c3 and r4c3 are both 1\n", NULL);
    expect("lanedoku check --rules x $S | sed -n 1p | cut -d: -f3-", 1,
           " none: no solution, as r2c2 and r4c4 are both 7\n", NULL);
    expect("lanedoku generate --size 16 --clues 100 --seed 1 | lanedoku solve -q --size 16 --max-guesses 1", 1,
           "unknown\n", NULL);
    expect("lanedoku generate -q --size 4 --rules anti-king", 2, "", "no full grid");
    expect("lanedoku rate --size 6 $P", 2, "", "rate does not take --size");
    expect("lanedoku generate --rules x --grade hard", 2, "", "grades and techniques are only for classic");
    expect("lanedoku solve --size 25 $P", 2, "", "past 16");
    expect("lanedoku solve --rules killer $P", 2, "", "--rules cannot give 'killer'");
    expect("lanedoku solve --size 6 --rules windoku $P", 2, "", "square boxes");
}
