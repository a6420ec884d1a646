#include "lanedoku.h"
#include "support/shell.h"

TestSuite(commands, .init = shell_enter, .fini = shell_leave);

#define MIXED "printf '%s\\n' $P $TWO $NONE ${P:1} >in; "
#define S UNIQUE_SOLUTION

Test(commands, solve_prints_solutions_and_verdicts) {
    expect("echo $P | lanedoku solve", 0, S "\n", NULL);
    expect("lanedoku solve $P", 0, S "\n", NULL);
    expect(MIXED "lanedoku solve in", 1, S "\nmultiple\nnone\ninvalid\n",
           "lanedoku: in:4: invalid: 80 cells, not 81\n");
    expect("lanedoku solve $TWO", 1, "multiple\n", "--first");
    expect("lanedoku solve -q $TWO", 1, "multiple\n", NULL);
    expect("lanedoku solve --first $TWO | lanedoku count", 0, "1\n", NULL);
    expect("lanedoku solve --max-guesses 3 $EMPTY", 1, "unknown\n", NULL);
}

// Their lanes wait for one another before the solutions are written.
Test(commands, rare_solutions_reach_their_own_lines) {
    expect("lanedoku generate -n 100 --seed 1 --solutions >pairs; "
           "while read p s; do echo $p; yes $TWO$'\\n'$NONE | head -n 40; done <pairs >in;"
           "lanedoku solve -q -t 1 --engine lanes in | sed -n 1~41p | cmp - <(cut -c 83- pairs); wc -l <in",
           0, "4100\n", NULL);
}

Test(commands, solve_all_numbers_records_across_files) {
    expect(MIXED "lanedoku solve --all in $P | sed -E 's/[1-9]{81}/grid/'", 1,
           "1\tgrid\n2\tgrid\n2\tgrid\n3\tnone\n4\tinvalid\n5\tgrid\n", "in:4");
    expect("lanedoku solve --all --limit 60000 -t 3 $MILLION $P | sort -u | cut -f1 | uniq -c | xargs", 0,
           "60000 1 1 2\n", NULL);
}

Test(commands, count_marks_the_limit) {
    expect(MIXED "lanedoku count in", 1, "1\n2\n0\ninvalid\n", "in:4");
    expect("lanedoku count --limit 2 $P $TWO $NONE", 0, "1\n2+\n0\n", NULL);
    expect("lanedoku count $MILLION; lanedoku count --limit 0 -t 3 $MILLION", 0, "1000000+\n1287587\n", NULL);
}

Test(commands, check_lists_findings_and_totals) {
    expect(MIXED "lanedoku check in | grep -v clues", 1,
           "in:2: multiple: more than one solution\nin:3: none: no solution\nin:4: invalid: 80 cells, not 81\n"
           "4 puzzles: 1 unique, 1 multiple, 1 none, 1 invalid, 0 unknown\n",
           "in:4");
    expect("lanedoku check --json $P", 0,
           "{\"puzzles\":1,\"unique\":1,\"multiple\":0,\"none\":0,\"invalid\":0,\"unknown\":0,\"solutions\":0,\"wrong_"
           "solution\":0,\"not_minimal\":0,\"unchecked\":0,\"clues\":{\"30\":1},\"version\":\"" LANEDOKU_VERSION
           "\",\"checked\":[\"unique\"],\"is_complete\":true,\"skipped_lines\":0,\"files\":[{\"name\":\"" UNIQUE_PUZZLE
           "\",\"puzzles\":1,\"failures\":0}]}\n",
           NULL);
    expect("lanedoku check", 2, "", "empty");
    expect("lanedoku solve", 0, "", NULL);
}

Test(commands, csv_and_jsonl_name_their_fields) {
    expect("lanedoku solve -q --format csv $P $NONE", 1,
           "record,puzzle,verdict,solution\n1," UNIQUE_PUZZLE ",unique," S "\n2," NO_SOLUTION ",none,\n", NULL);
    expect("lanedoku solve --first --format jsonl $P", 0,
           "{\"record\":1,\"puzzle\":\"" UNIQUE_PUZZLE "\",\"verdict\":null,\"solution\":\"" S "\"}\n", NULL);
    expect("lanedoku count --format jsonl $TWO", 0,
           "{\"record\":1,\"puzzle\":\"" TWO_SOLUTIONS "\",\"verdict\":\"multiple\",\"count\":2,\"at_limit\":false}\n",
           NULL);
}

Test(commands, what_convert_writes_reads_back) {
    expect(MIXED
           "echo $EMPTY >>in; for marks in 123456789 1.3.5.... ....5.... .........; do printf \"$marks%.0s\" {1..81}; "
           "echo; done >>in;"
           "lanedoku convert in >lines; for format in line grid csv $(lanedoku info | grep -q json && echo jsonl); do"
           "  lanedoku convert --format $format in | lanedoku convert >again; cmp lines again; done; wc -l <lines",
           0, "9\n", "in:4");
}

Test(commands, pencilmarks_mix_with_clues) {
    expect("marks=$(echo $P | sed -E 's/\\./A/g; s/[1-9]/<&>/g; s/A/123456789/g' | awk '{ for (d = 1; d < 10; d++) {"
           " m = \"........\"; gsub(\"<\" d \">\", substr(m, 1, d - 1) d substr(m, d)) } print }');"
           "printf '%s\\n' $TWO $marks $P | lanedoku solve -q",
           1, "multiple\n" S "\n" S "\n", NULL);
}

Test(commands, bad_usage_is_status_2_with_the_cause) {
    expect("lanedoku", 2, "", "no command");
    expect("lanedoku slove", 2, "", "unknown command 'slove'");
    expect("lanedoku solve --fir", 2, "", "unknown option --fir");
    expect("lanedoku solve -t", 2, "", "-t needs a value");
    expect("lanedoku solve -t -1", 2, "", "whole number");
    expect("lanedoku convert --first", 2, "", "convert does not take --first");
    expect("lanedoku solve --format xls", 2, "", "line|grid|csv|jsonl");
    expect("lanedoku solve --kernel neon && lanedoku solve --kernel sse2", 2, "", "this CPU cannot run the kernel");
    expect("lanedoku solve $'miss\\eing'", 2, "", "miss\\x1bing: No such file");
    expect("lanedoku solve .", 2, "", "Is a directory");
}

Test(commands, every_example_in_the_help_runs) {
    expect("ln -s $SOURCE/corpora; { lanedoku --help; for command in $(lanedoku -h | grep -oP '^  "
           "\\K(?!lanedoku|bench)\\w+'); do lanedoku "
           "$command -h; done; } |"
           "grep '^  lanedoku ' >examples; bash -e examples >/dev/null && test $(wc -l <examples) -ge 10",
           0, "", "seed ");
}

// Chunks end inside grids, tables, CRLF pairs and long lines here, and the parser's guesses are often wrong.
Test(commands, output_is_the_same_on_any_threads_from_a_file_or_a_pipe) {
    expect("c=$SOURCE/corpora; for i in {1..3}; do cat $c/minimal.txt $c/multiple.txt; echo ${P:$i}; lanedoku convert "
           "--format grid $c/minimal.txt;"
           "  printf '# %9000s\\n' x; lanedoku convert --format csv $c/minimal.txt | sed 's/$/\\r/'; done >in;"
           "lanedoku check -t 1 <in >one 2>/dev/null; lanedoku solve -t 1 in >>one 2>/dev/null;"
           "for t in 2 7; do { lanedoku check -t $t <in; lanedoku solve -t $t in; } >file; { cat in | lanedoku check "
           "-t $t; cat in | lanedoku solve -t $t; } >pipe;"
           "  cmp one file; cmp one pipe; done; grep puzzles: one",
           0, "48003 puzzles: 45000 unique, 3000 multiple, 0 none, 3 invalid, 0 unknown\n", "in:6001: invalid");
}

Test(commands, answers_a_pipe_at_once) {
    expect("coproc lanedoku solve -t 2; for end in '\\n' '\\r' '\\r\\n'; do printf \"$P$end\" >&${COPROC[1]}; read -t "
           "20 line <&${COPROC[0]}; echo $line; done;"
           "fold -w 9 <<<$P >&${COPROC[1]}; read -t 20 line <&${COPROC[0]}; echo $line",
           0, S "\n" S "\n" S "\n" S "\n", NULL);
}

Test(commands, threads_list_every_solution_of_a_heavy_puzzle_once) {
    expect("echo ${MILLION:0:1}4${MILLION:2} >in; lanedoku count in; for t in 1 4; do lanedoku solve --all -t $t $P in "
           "$TWO >all; "
           "cut -f1 all | uniq -c | xargs; sort -u all | cut -f2 | lanedoku count | uniq -c | xargs; done",
           0, "186406\n1 1 186406 2 2 3\n186409 1\n1 1 186406 2 2 3\n186409 1\n", NULL);
    expect("lanedoku solve --all --limit 30000 --format csv -t 3 $EMPTY | cut -d, -f3 | uniq -c | xargs", 0,
           "1 verdict 30000 multiple\n", NULL);
}

Test(commands, an_interrupted_count_says_how_far_it_got) {
    expect("timeout --preserve-status -s INT 2 lanedoku count --limit 0 <(printf '%s\\n' $P $SPARSE)", 130, "",
           "interrupted; record 2 has at least ");
}

Test(commands, a_digit_without_a_template_is_found_out) {
    expect("for engine in auto lanes masks; do lanedoku count --max-guesses 100000 --engine $engine "
           "$SOURCE/tests/data/confined-digit.txt; done",
           0, "0\n0\n0\n", NULL);
}

Test(commands, caps_its_messages) {
    expect("for i in {1..50}; do echo ${P:1+i%2}; done | lanedoku solve 2>err | grep -c invalid; wc -l <err; tail -n 1 "
           "err >&2",
           0, "50\n21\n", "50 invalid records");
    expect("yes ${P:1} | head -n 50 | lanedoku solve 2>&1 >/dev/null | wc -l; true", 0, "2\n", NULL);
}

#ifdef __x86_64__
Test(commands, info_names_the_cpu_as_the_system_does) {
    expect(
        "lanedoku info | grep -cF \"$(grep -m 1 '^model name' /proc/cpuinfo | sed 's/^[^:]*: *//; s/ *$//') (family\"",
        0, "1\n", NULL);
}
#endif

#ifdef _OPENMP
// OpenMP tells of each team that it starts.
Test(commands, an_argument_gets_threads_only_for_a_long_search) {
    expect("export OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='team of %N';"
           "for run in \"solve $P\" \"check --minimal $P\" \"count --engine lanes $MILLION\" \"solve --all --limit "
           "200000 $MILLION\";"
           "do lanedoku $run -t 3 2>&1 | grep -c 'team of 3' || true; done",
           0, "0\n0\n3\n3\n", NULL);
}
#endif
