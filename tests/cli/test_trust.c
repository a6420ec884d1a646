// Status 0 means that everything was verified, and that nothing of the user's text was lost.
#include <stdio.h>

#include "support/shell.h"

TestSuite(trust, .init = shell_enter, .fini = shell_leave);

#define GRID_OF(variable) "fold -w 9 <<<" variable ";"

// `writer` is a script that prints the file.
static void expect_finding(const char *writer, const char *options, const char *finding) {
    char script[2048];
    snprintf(script, sizeof script,
             "W=${S/34/43}; { %s } >in; lanedoku check %s in >out 2>err; echo $?; grep -cF -- \"%s\" out", writer,
             options, finding);
    expect(script, 0, "1\n1\n", NULL);
}

static void expect_sound(const char *writer, const char *totals) {
    char script[2048];
    snprintf(script, sizeof script, "{ %s } >in; lanedoku check -q in | tail -n 1 | sed 's/:.*unknown//'", writer);
    expect(script, 0, totals, NULL);
}

Test(trust, damage_is_never_taken_for_prose) {
    expect_finding("echo $P; head -c 200 /dev/zero; echo; echo $P;", "",
                   "in:2: invalid: the line holds the control byte");
    expect_finding("echo $P; echo 53..7; echo $P;", "", "in:2: invalid: 5 cells");
    expect_finding("echo $P; printf 53;", "", "in:2: invalid");
    expect_finding("lanedoku solve -q $P $NONE $P;", "", "in:2: invalid: 'none'");
    expect_finding("echo \"{\\\"a\\\": \\\"$P\\\", \\\"b\\\": \\\"${P:0:30}\\\"}\";", "", "in:1: invalid: 30 cells");
    expect_finding("echo \"{\\\"a\\\": \\\"$P\\\", \\\"b\\\": [5,3,0,0,7]}\";", "", "in:1: invalid");
    expect_sound("echo \"{\\\"a\\\": \\\"$P\\\", \\\"shape\\\": [9,9], \\\"version\\\": [1,0,2]}\";", "1 puzzle\n");
    expect_sound("echo 'Part 1: easy'; echo $P; echo '-- 2 --'; echo 'Made on 2026-12-31, 1..100.'; echo $P;",
                 "2 puzzles\n");
    expect_sound("echo 1; echo $P; echo 2; echo $P; printf '\\f\\n\\x1a';", "2 puzzles\n");
}

Test(trust, a_run_of_one_letter_is_a_puzzle_like_any_other) {
    expect("printf '%s\\n' DDDDDDDDDDDDDDDD 4444444444444444 | lanedoku count -q --size 4", 0, "0\n0\n", NULL);
}

Test(trust, a_missing_puzzle_is_noticed_in_every_layout) {
    expect_finding("echo id,p,s; echo 1,null,$S; echo 2,$P,$S;", "", "in:2: invalid");
    expect_finding("echo \"- puzzle: $P\"; echo '- puzzle: null';", "", "in:2: invalid");
    expect_finding("echo \"{\\\"a\\\":\\\"$P\\\",\\\"b\\\":null,\\\"c\\\":\\\"$P\\\"}\";", "", "in:1: invalid");
    expect_finding("printf 'INSERT INTO games VALUES (1, %s);\\n' \"'$P'\" NULL;", "", "in:2: invalid");
    expect_finding("printf \"insert into t values ('%s')\\n\" $P 530070 '';", "", "3 puzzles: 1 unique");
    expect_sound("echo \"INSERT INTO games VALUES ('$P');\"; echo 'INSERT INTO users VALUES (NULL);';", "1 puzzle\n");
    expect_sound("echo \"solve('$P')\"; echo 'solve(None)';", "1 puzzle\n");
    expect_sound("printf \"INSERT INTO t (k, v) VALUES (%s);\\n\" \"'a', '$P'\" \"'version', '2'\" \"NULL,\n'$P'\";",
                 "2 puzzles\n");
    expect_finding("echo name,puzzle; echo a,$P; printf b;", "", "in:3: invalid");
    expect("printf '<?xml version=\"1.0\"?>\\n<all>\\n<p>%s</p>\\n' $P >in; lanedoku count in", 2, "1\n", "cut short");
    expect("echo '</all>' >>in; lanedoku count -q in", 0, "1\n", NULL);
}

Test(trust, nothing_goes_unchecked) {
    expect_finding("echo \"puzzle: $P\"; echo killercage:;", "", "in:2: invalid: 'killercage' is a rule");
    expect_finding("echo id,puzzle; echo '#1',$P; echo '#2',$NONE;", "", "in:3: none");
    expect_finding("echo $P,${S:5}; echo $P,$W;", "", "in:2: wrong solution");
    expect_finding("echo \"{\\\"grid\\\":\\\"$P\\\",\\\"killercage\\\":[{\\\"value\\\":3}]}\";", "",
                   "'killercage' is a rule");
    expect_finding("echo 3; echo $P; echo $P;", "", "in:1: wrong count");
    expect_finding("echo $P; echo $P $NONE;", "", "in:2: unchecked");
    expect_sound("echo puzzle,earlier; echo $P,$NONE;", "1 puzzle\n");
    expect(": >empty; lanedoku check --against empty $P", 2, "", "empty");
    expect("printf '3\\n%s\\n' $P | lanedoku count", 0, "1\n", "the count says 3");
}

// Each is the third record, so the shortcuts for plain records meet it first.
Test(trust, no_rule_is_passed_over_among_other_text) {
    static const char *const rules[] = {".Thermo~R1C1~R1C2",
                                        ".thermo~r1c1~r1c2",
                                        ".AntiKnight",
                                        ".antiknight",
                                        "**.AntiKnight**",
                                        "rule:.Diagonal~1",
                                        "Https://f-puzzles.com/?load=N4Ig"};
    static const char *const writers[] = {
        "echo puzzle,note; echo $P,a; echo $P,b; echo \"$P,with $R too\";",
        "for n in a b \"with $R too\"; do echo \"{\\\"puzzle\\\":\\\"$P\\\",\\\"note\\\":\\\"$n\\\"}\"; done;",
        "echo $P; echo $P; echo $P $R;", "echo $P; echo $P; fold -w 9 <<<$P | sed \"9s|$| $R|\";"};
    for (size_t rule = 0; rule < sizeof rules / sizeof *rules; rule++)
        for (size_t writer = 0; writer < sizeof writers / sizeof *writers; writer++) {
            char script[512];
            snprintf(script, sizeof script, "R='%s'; { %s } | lanedoku count -q 2>err | sed 's/invalid/0/'",
                     rules[rule], writers[writer]);
            cr_expect_str_eq(shell(script)->out, "1\n1\n0\n", "%s", script);
        }
    expect_finding("echo \"{\\\"a\\\":[\\\"$P\\\"],\\\"b\\\":[\\\"$TWO\\\"],\\\"xv\\\":[1]}\";", "",
                   "2 puzzles: 0 unique");
    expect_finding("echo '{\"note\":\"Rules:\\n.AntiKing\",\"puzzle\":\"'$P'\"}';", "", "rules stand among");
    expect_finding("echo note,puzzle; echo with .AntiKing too,.Cage~3~R1C1~R1C2;", "", "rules stand among");
    expect_finding("echo '{\"puzzle\":\".V~R1C1~R1C2\",\"prompt\":\"Try .V~R1C1~R1C2 and .AntiKing\"}';", "",
                   "rules stand among");
    expect_finding("echo $P .Thermo~R1C2~R1C1; echo '~R1C3';", "", "in:2: invalid: the line holds a piece");
    expect_sound("echo puzzle,note; echo $P,hard...between 3 and 4; echo $P,...between;", "2 puzzles\n");
    expect_finding("echo $P; echo https://sudokupad.app/abc123;", "", "in:2: invalid: a short SudokuPad link");
    expect_sound("echo puzzle,note; echo $P,https://sudokupad.app/abc123; echo $P,Use a.Contains or .Includes.;",
                 "2 puzzles\n");
    expect_sound(
        "R=.Thermo~R1C3~R2C2$(lanedoku convert --format constraints $P); echo puzzle,prompt; echo $R,Solve $R;",
        "1 puzzle\n");
}

Test(trust, a_rule_is_noticed_under_any_spelling_of_its_name) {
    expect_finding("echo puzzle,antiking,anti_knight; echo $P,false,0; echo $P,0,true;", "", "in:3: invalid: column 3");
    expect_finding("echo puzzle,rules; echo $P,classic; echo $P,anti-knight;", "", "in:3: invalid: column 2");
    expect_finding("echo '{\"puzzle\":\"'$P'\",\"antiknight\":0}';echo '{\"puzzle\":\"'$P'\",\"antiknight\":1}';", "",
                   "in:2: invalid: 'antiknight'");
    expect_finding("echo '{\"puzzle\":\"'$P'\",\"killer_cages\":[{\"sum\":3}]}';", "", "'killer_cages' is a rule");
    expect_finding(
        "echo '{\"puzzle\":\"'$P'\",\"rules\":[]}';echo '{\"puzzle\":\"'$P'\",\"rules\":[\"anti-knight\"]}';", "",
        "in:2: invalid: 'rules'");
    expect_finding("echo $P; echo '<cage sum=3>R1C1 R1C2</cage>';", "", "'cage' is a rule");
    expect_finding("echo \"game = dict(puzzle='$P', thermos=[[1, 2]])\";", "", "'thermos' is a rule");
    expect_finding("echo \"<all><puzzle>$P</puzzle><puzzle></puzzle></all>\";", "", "a puzzle is missing");
    expect_sound("echo \"game = dict(puzzle='$P', thermos=[], antiknight=False)\"; echo 'Minimum: 17'; echo 'On the "
                 "diagonal: nothing';",
                 "1 puzzle\n");
    expect_sound("R=.Thermo~R1C3~R2C2$(lanedoku convert --format constraints $P); echo puzzle,variant; echo $R,thermo;",
                 "1 puzzle\n");
}

Test(trust, no_solution_or_file_goes_unchecked) {
    expect_finding("read R G < <(lanedoku generate --rules killer --size 6 --solutions --seed 1); "
                   "G=111111${G:6};printf '%s\\t%s\\n' $R $G;",
                   "", "in:1: wrong solution");
    expect_finding(
        "read R G < <(lanedoku generate --rules killer --size 6 --solutions --seed 1); G=111111${G:6};echo $R,$G;", "",
        "in:1: wrong solution");
    expect_finding("read R G < <(lanedoku generate --rules killer --size 6 --solutions --seed 1); G=111111${G:6};echo "
                   "rules,sol; echo $R,$G;",
                   "", "in:2: wrong solution");
    expect_finding("read R G < <(lanedoku generate --rules killer --size 6 --solutions --seed 1); G=111111${G:6};echo "
                   "'{\"input\":\"'$R'\",\"target\":\"'$G'\"}';",
                   "", "in:1: wrong solution");
    expect_finding("echo $P; echo Solution: ${S:0:60};", "", "in:1: wrong solution");
    expect_finding("echo $P; echo Solution: ${S:0:12};", "", "in:2: unchecked");
    expect_finding("echo puzzle: $P; echo 'solution: null';", "", "in:2: unchecked");
    expect_finding("echo puzzle,puzzle; echo $P,$NONE;", "", "in:2: unchecked");
    expect("echo $P >a; : >b; lanedoku check a b | grep -o '^1 puzzle'", 2, "1 puzzle\n", "b: the file is empty");
    expect("echo $S >a; echo $S >>a; lanedoku check --json --solution-file a $P | grep -o 'is_complete.:false'", 2,
           "is_complete\":false\n", "more records");
}

// Each is the third record, so the shortcuts for plain records meet it first.
Test(trust, a_cut_solution_is_no_identifier) {
    static const char *const layouts[] = {"%s %s", "%s,%s", "{\"puzzle\":\"%s\",\"y\":\"%s\"}", "add(\"%s\", \"%s\")"};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        char writer[256];
        snprintf(writer, sizeof writer, "printf '%s\\n' $P a $P b $P ${S:0:20};", layouts[i]);
        expect_finding(writer, "", "in:3: wrong solution");
        snprintf(writer, sizeof writer, "printf '%s\\n' $P a $P b $P 12345678912345678912;", layouts[i]);
        expect_sound(writer, "3 puzzles\n");
    }
    expect("echo 1.3..4..2..3...1,12343412 | lanedoku check --size 4 | grep -c solution", 1, "0\n", NULL);
}

Test(trust, grids_are_read_as_programs_write_them) {
    expect("fold -w 1 <<<$P | tr . 0 | sed 's/^/  - /; 1~9s/^ /-/; 1i puzzle:' | lanedoku convert", 0,
           UNIQUE_PUZZLE "\n", NULL);
    expect("fold -w 9 <<<$P | sed 's|.|<td>&</td>|g; s/[.]/\\&nbsp;/g; s|.*|<tr>&</tr>|' | lanedoku convert", 0,
           UNIQUE_PUZZLE "\n", NULL);
    expect("fold -w 9 <<<$P | sed G | lanedoku convert", 0, UNIQUE_PUZZLE "\n", NULL);
    expect("fold -w 9 <<<$P | paste -sd / | lanedoku convert", 0, UNIQUE_PUZZLE "\n", NULL);
}

Test(trust, a_solution_never_stands_in_for_a_puzzle) {
    expect_finding("echo \"{\\\"puzzle\\\":null,\\\"solution\\\":\\\"$S\\\"}\";", "", "in:1: invalid");
    expect_finding(GRID_OF("$P") "echo Solution:;" GRID_OF("$W"), "", "in:1: wrong solution");
    expect_finding("echo \"INSERT INTO games VALUES (1, '$P', '$W');\";", "", "in:1: wrong solution");
    expect_finding("echo \"games = [('$P', '$S'), ('$P', '$W')]\";", "", "in:1: wrong solution");
    expect_sound("echo Puzzle: $P; echo Solution: $S;", "1 puzzle; 0 of 1 solutions wrong\n");
    expect_sound("echo $P; echo $S;", "2 puzzles\n");
}

Test(trust, records_are_written_back_whole) {
    expect("printf '# licence\\n{\"id\":1,\"puzzle\":\"%s\"}\\n# more\\n{\"id\":2,\"puzzle\":\"%s\"}\\n' $P $TWO >in;"
           "lanedoku dedupe in | cmp - in; lanedoku count --keep in | grep -c '^#'",
           0, "2\n", NULL);
    expect("printf '[\\n \"%s\",\\n \"%s\",\\n \"%s\"\\n]\\n' $P $P $TWO >in; lanedoku dedupe in | cmp - <(sed 3d in)",
           0, "", NULL);
    expect("printf 'id,puzzle\\n1,%s,extra\\n' $P | lanedoku count --keep | cut -d, -f3-", 0,
           "verdict,count\nunique,1,extra\n", NULL);
    expect("printf 'id,puzzle\\n1,%s\\n' $P >a; printf 'puzzle,note\\n%s,x\\n' $TWO >b; lanedoku dedupe a b -o out", 2,
           "", "columns differ");
    expect("echo '{\"id\":[1,2,3],\"puzzle\":[\"'$P'\",\"'$P'\",\"'$TWO'\"]}' >in; lanedoku dedupe in -o in", 2, "",
           "must not replace the input");
    expect("echo \"a = ['$P', '$TWO']\" | tee copy >in; lanedoku dedupe in -o in; cmp in copy", 0, "",
           "must not replace the input");
    expect("printf 'a = [\\n \"%s\",\\n \"%s\"]\\n' $P $P >in; lanedoku dedupe in -o in", 2, "",
           "must not replace the input");
    expect("printf '| puzzle |\\n|---|\\n| %s |\\n' $P | lanedoku count --keep | sed 's/.*79 /.../'", 0,
           "| puzzle |verdict|count|\n|---|---|---|\n...|unique|1|\n", NULL);
}

Test(trust, a_file_of_another_size_gets_one_message) {
    expect("lanedoku generate --size 16 --clues 130 --seed 1 --format grid | lanedoku convert 2>&1 | grep -c lanedoku",
           2, "1\n", NULL);
    expect("lanedoku count --size 16 $(lanedoku generate --size 16 --clues 130 --seed 1 --symbols A-P | tr . 0)", 0,
           "1\n", NULL);
}

#ifdef HAVE_ZIP
Test(trust, hidden_files_of_a_zip_are_not_data) {
    expect("mkdir -p d/.git; echo $P >d/p.txt; echo x >d/.git/HEAD; echo x >d/desktop.ini; zip -qr a.zip d; lanedoku "
           "count a.zip",
           0, "1\n", NULL);
}
#endif
