#include "support/shell.h"

TestSuite(variant_commands, .init = shell_enter, .fini = shell_leave);

// K is a 4x4 killer, and A its one solution.
#define WITH_KILLER(script)                                                                                            \
    "K=.Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.~R1C1_1.~R2C1_3; "                      \
    "A=1234341221434321;" script

Test(variant_commands, each_record_has_its_own_rules_and_size) {
    expect(WITH_KILLER("printf '%s\\n' $K $P $K.~R1C2_3 .Shape~4x4 | lanedoku solve -q | sed s/$S/S/"), 1,
           "1234341221434321\nS\nnone\nmultiple\n", NULL);
    expect("lanedoku count .Shape~4x4.Thermo~R1C1~R1C2", 0, "144\n", NULL);
    expect("lanedoku count --size 4 --rules x .Thermo~R1C1~R1C2", 0, "24\n", NULL);
    expect("lanedoku solve --all .Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4 | sort -u | grep -c $'^1\\t1234'", 0, "12\n",
           NULL);
    expect(WITH_KILLER("printf '%s\\n' $K .Shape~4x4 | lanedoku filter --verdict multiple"), 0, ".Shape~4x4\n", NULL);
    expect("lanedoku count -q --max-guesses 3 .Shape~4x4", 1, "unknown\n", NULL);
}

Test(variant_commands, check_and_score_name_the_broken_rule) {
    expect("printf 'puzzle,solution\\n.Shape~4x4.Cage~4~R1C1~R1C2,1234341221434321\\n' | lanedoku check | grep -o "
           "'wrong solution: .*'",
           1, "wrong solution: it breaks the rule Cage 4 at r1c1\n", NULL);
    expect(WITH_KILLER("printf '{\"puzzle\":\"%s\",\"reply\":\"<answer>%s</answer>\"}\\n' $K $A $K 1234341243212143 | "
                       "lanedoku score -q --prediction-column reply"),
           0, "correct\nwrong\t8\tit breaks the rule Thermo at r4c4\n", NULL);
}

Test(variant_commands, other_commands_refuse_the_record_by_name) {
    expect("for c in rate explain canon shuffle dedupe minimize 'near --add 1' unavoidable 'check --minimal' 'check "
           "--distinct' "
           "'filter --part 0/2'; do"
           "  lanedoku $c .Thermo~R1C1~R1C2 >out 2>&1; [[ $? = 1 ]] && grep -q 'does not take the rule Thermo' out || "
           "echo $c; done",
           0, "", NULL);
    expect("lanedoku convert --format f-puzzles $P | lanedoku rate | cmp - <(lanedoku rate $P)", 0, "", NULL);
}

Test(variant_commands, no_rule_and_no_clue_is_left_behind) {
    expect("echo '.Shape~4x4 .Thermo~R1C1~R1C2, .X~R1C1~R2C1' | lanedoku count", 1, "invalid\n", "Thermo");
    expect("echo '.Shape~4x4 .Thermo~R1C1~R1C2 .AntiKing' | lanedoku count", 0, "0\n", NULL);
    expect("echo $P .Thermo~R1C1~R1C2 | lanedoku solve -q", 1, "none\n", NULL);
    expect("printf 'puzzle,rules\\n%s,.Thermo~R1C1~R1C2\\n%s,\\n' $P $P | lanedoku count", 0, "0\n1\n", NULL);
    expect("echo '{\"puzzle\":\"'$P'\",\"constraints\":\".Thermo~R1C1~R1C2\"}' | lanedoku count", 0, "0\n", NULL);
    expect("echo '{\"cages\":[[1,2]],\"puzzle\":\".Thermo~R1C1~R1C2\"}' | lanedoku count", 1, "invalid\n",
           "rules in two fields");
    expect("echo .Thermo~R1C1~R1C2.Zipper~R2C1~R2C2 | lanedoku count", 1, "invalid\n",
           "'Zipper' is a rule that is not read");
    expect("lanedoku convert --format f-puzzles .Sum~5~R1C1~R2C2", 1, "invalid\n", "f-puzzles cannot hold Sum");
}

Test(variant_commands, a_rule_is_never_taken_for_a_remark) {
    expect("(yes \"$P 1.5\" | head -3; echo $P .AntiKnight) | lanedoku count", 0, "1\n1\n1\n0\n", NULL);
    expect("echo $P Thermo~R1C1~R1C2 | lanedoku count", 0, "0\n", NULL);
    expect("echo $P .GlobalEntropy | lanedoku count", 1, "invalid\n", "'GlobalEntropy' is a rule that is not read");
    expect("echo .Shape~4x4 .AntiTaxicab | lanedoku count", 1, "invalid\n", "'AntiTaxicab' is a rule that is not read");
    expect("printf '.Shape~4x4.~R1C1_1\\xe2\\x80\\x8b.Thermo~R1C2~R1C1\\n' | lanedoku count", 1, "invalid\n", "R1C1_1");
    expect("echo $P | fold -w 9 | sed '9s/$/ .Thermo~R1C1~R1C2/' | lanedoku count", 1, "invalid\n", "among other text");
    expect("echo $P Hard~ish ...Finally | lanedoku count", 0, "1\n", NULL);
}

Test(variant_commands, rules_in_a_json_list_are_not_passed_over) {
    expect("echo '{\"puzzle\":\"'$P'\",\"rules\":[\".AntiKnight\"]}' | lanedoku count", 1, "invalid\n", "'rules'");
    expect("echo '{\"puzzle\":[\"'$P'\"],\"rules\":[\".Thermo~R1C1~R1C2\"]}' | lanedoku count", 1, "invalid\n",
           "'rules'");
    expect("echo '[[1,\"'$P'\",\".AntiKnight\"]]' | lanedoku count", 0, "0\n", NULL);
    expect("echo '{\"a\":[\".Shape~4x4\"],\"b\":[\".Shape~4x4.~R1C1_1\"]}' | lanedoku count", 0, "288\n72\n", NULL);
}

Test(variant_commands, each_row_of_pandas_has_its_own_rules) {
    expect("echo '{\"id\":{\"0\":1,\"1\":2},\"puzzle\":{\"0\":\".Shape~4x4\",\"1\":\".Shape~4x4.~R1C1_1\"}}' | "
           "lanedoku count",
           0, "288\n72\n", NULL);
    expect("echo '[[1,\".Shape~4x4\"],[2,\".Shape~4x4.~R1C1_1\"]]' | lanedoku count", 0, "288\n72\n", NULL);
    expect("echo '{\"puzzle\":{\"0\":\"'$P'\",\"1\":\"'$P'\"},\"rules\":{\"0\":\"\",\"1\":\".AntiKnight\"}}' | "
           "lanedoku count",
           1, "invalid\n", "'rules'");
    expect(
        "echo '{\"puzzles\":[\"'$P'\",\"'$P'\"],\"a\":\".AntiKnight\",\"b\":\".Thermo~R1C2~R1C1\"}' | lanedoku count",
        1, "invalid\n", "two fields");
}

// F is the JSON of a 4x4 puzzle that has 144 solutions, and E an empty grid.
#define WITH_F_PUZZLES(script)                                                                                         \
    "R='[{},{},{},{}]'; E=................;"                                                                           \
    "F='{\"size\":4,\"grid\":['$R,$R,$R,$R'],\"antiking\":0,\"odd\":[{\"cell\":\"R1C1\"}]}';" script

Test(variant_commands, f_puzzles_json_is_read_from_a_field_or_beside_other_text) {
    expect(WITH_F_PUZZLES("printf '%s\\n' $E \"Monday $F\" \"$E $F\" | lanedoku count --size 4"), 0, "288\n144\n144\n",
           NULL);
    expect(WITH_F_PUZZLES("printf 'id\\tpuzzle\\n1\\t%s\\n' \"$F\" | lanedoku count"), 0, "144\n", NULL);
    expect(WITH_F_PUZZLES("printf 'puzzle,rules\\n%s,\\n%s,\"%s\"\\n' $E $E \"${F//\\\"/\\\"\\\"}\" | "
                          "lanedoku count --size 4"),
           0, "288\n144\n", NULL);
    expect(WITH_F_PUZZLES("printf '{\"puzzle\":\"%s\",\"rules\":\"%s\"}\\n' $E '' $E \"${F//\\\"/\\\\\\\"}\" | "
                          "lanedoku count --size 4"),
           0, "288\n144\n", NULL);
}

Test(variant_commands, cages_and_sums_need_no_options) {
    expect("printf 'cages,sums\\n,\\nAAAABBBBCCDDCCDD,10 10 10 10\\n,\\n' | lanedoku count --size 4", 0, "288\n", NULL);
    expect("echo '{\"sums\":[10,10,10,9,1],\"cages\":\"AAAABBBBCCDDCCDE\"}' | lanedoku count --size 4", 0, "72\n",
           NULL);
    expect("echo '{\"puzzle\":\"'$P'\",\"cages\":[],\"sums\":[]}' | lanedoku count", 0, "1\n", NULL);
    expect("echo '{\"puzzle\":\"'$P'\",\"cages\":\"AB\"}' | lanedoku count", 1, "invalid\n", "'cages'");
}

Test(variant_commands, killers_are_read_from_tables_strings_and_json) {
    expect(
        "printf 'a,b\\nAAAABBBBCCDDCCDD,\"10,10,10,10\"\\n' | lanedoku count --size 4 --cages-column a --sums-column b",
        0, "288\n", NULL);
    expect("echo '[{\"m\":[[1,1,1,1],[2,2,2,2],[3,3,4,4],[3,3,4,5]],\"s\":[10,10,10,9,1]}]' | lanedoku count --size 4 "
           "--cages-column m --sums-column s",
           0, "72\n", NULL);
    expect("printf 'cages,sums\\nAAAABBBBCCDDCCDD,10 10\\n' | lanedoku count --size 4", 1, "invalid\n",
           "4 cages, but 2 sums");
    expect("printf '%s\\n' 2x2k:p,gba_a_a_a_a,10c10c10a10e 2x2:1o | lanedoku count", 0, "288\n72\n", NULL);
    expect("printf 'j<<<<<<<<%.0s' {1..9} | lanedoku convert | cut -c 1-18", 0, ".Cage~45~R1C1~R1C2\n", NULL);
    expect("echo 3x3:d:k:769:769$(printf ':0%.0s' {1..79}): | lanedoku convert", 0,
           ".Diagonal~1.Diagonal~-1.Cage~3~R1C1~R1C2\n", NULL);
    expect("R='[{},{},{},{}]'; echo '{\"size\": 4,\n\"grid\": ['$R,$R,$R,$R'],\n\"odd\": [{\"cell\": \"R1C1\"}]}' | "
           "lanedoku count",
           0, "144\n", NULL);
}

Test(variant_commands, generated_killers_read_back) {
    expect("lanedoku generate --rules killer -n 20 --seed 1 --solutions -t 1 >one; lanedoku check one | grep -c '20 "
           "unique.*0 of 20 solutions wrong';"
           "lanedoku generate --rules killer -n 20 --seed 1 --solutions -t 3 | cmp - one",
           0, "1\n", NULL);
    expect("lanedoku generate --rules killer,x --size 6 -n 3 --seed 1 --format f-puzzles | lanedoku count", 0,
           "1\n1\n1\n", NULL);
    expect("lanedoku generate --rules killer --clues 20", 2, "", "excludes --clues");
}

Test(variant_commands, candidates_are_those_of_some_solution_or_the_legal_ones) {
    expect("lanedoku candidates --format grid .Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3", 0,
           "1   2   3   4\n3   4   12  12\n24  13  124 123\n24  13  124 123\n\n", NULL);
    expect("lanedoku candidates --size 4 --legal 12.......3......", 0,
           "1....2....34..34..34...412341234.2.4..3.12.412.4.2.41..412341234\n", NULL);
    expect("lanedoku candidates --legal .Shape~4x4.Cage~4~R1C1~R1C2 | cut -c 1-12", 0, "1.3.1.3.1234\n", NULL);
    expect("lanedoku candidates $TWO | lanedoku candidates | lanedoku count", 0, "2\n", NULL);
    expect("lanedoku candidates -q $NONE", 1, "none\n", NULL);
}
