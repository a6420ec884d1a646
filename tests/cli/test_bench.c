// The benchmark command.
#include "support/shell.h"

TestSuite(bench, .init = shell_enter, .fini = shell_leave);

Test(bench, warns_of_too_many_threads) {
    expect("taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') lanedoku bench --quick -t 3 $P >/dev/null", 0, "",
           "3 threads share the 1 CPU");
}

Test(bench, has_one_checksum_everywhere) {
    expect("lanedoku bench -q --quick -t 2 | grep checksum", 0,
           "checksum          0be565c529caf39b (every answer verified)\n", NULL);
    expect("for engine in lanes masks; do lanedoku bench -q --quick --json -t 1 --kernel portable --engine $engine $P "
           "$TWO $NONE |"
           "  grep -o '\"checksum\":\"[0-9a-f]*\"'; done | uniq -c | awk '{ print $1 }'",
           0, "2\n", NULL);
}

#ifdef HAVE_JANSSON
Test(bench, compares_saved_runs_and_keeps_their_text_as_text) {
    expect("cp $SOURCE/tests/data/bench-format-1.json a; sed 's/\"cpu\":\"/&<b>/; "
           "s/\"rate\":\\([0-9]*\\)[.0-9]*,/\"rate\":\\1e1,/g' a >b;"
           "lanedoku bench --compare a b --svg c.svg | grep -c ' 10.00 +-[0-9]'; grep -c '&#60;b&#62;' c.svg",
           0, "12\n1\n", NULL);
    expect("lanedoku bench -q --quick --json -t 1 $P -o b; lanedoku bench --compare b b >/dev/null && lanedoku bench "
           "--compare a b",
           2, "", "different checksums");
    expect("echo '{}' >b; lanedoku bench --compare a b", 2, "", "b is not a run saved");
}

Test(bench, a_run_that_shared_its_cpu_is_marked) {
    expect("cpu=$(taskset -cp $$ | grep -o '[0-9]*$'); taskset -c $cpu lanedoku bench --quick --json -t 3 $P -o a;"
           "grep -cE '\"date\":\"20[-0-9]+T.*\"machine\":.\"system\":\"[A-Z].*\"cpus\":1.*\"is_disturbed\":true' a;"
           "sed 's/\"spread\":[.0-9]*/\"spread\":0.04/g; s/\"cpu_share\":[.0-9]*/\"cpu_share\":0.99/' a >b;"
           "lanedoku bench --compare b a | grep -c 'disturbed: it got only\\|[*]$'; lanedoku bench --compare b b | "
           "grep -c ' 1.00 +-0.03$'",
           0, "1\n5\n4\n", "it got only");
}

Test(bench, compares_any_number_of_runs_and_says_which_are_unlike) {
    expect("cp $SOURCE/tests/data/bench-format-1.json a; lanedoku bench --compare $(yes a | sed 28q || true) | grep -c "
           "'AB *B/A .* AB/A$'",
           0, "2\n", NULL);
    expect("sed s/avx512/neon/ a >b; lanedoku bench --compare a a b >/dev/null", 0, "",
           "A has the kernel avx512 and C has neon");
    expect("sed s/0.1.0/9.0.0/ a >b; lanedoku bench --compare a b >/dev/null", 0, "",
           "A has lanedoku 0.1.0 and B has 9.0.0");
    expect("lanedoku bench --stress 0.1 --json $P >b; lanedoku bench --compare a b", 2, "", "does not take");
}
#endif

Test(bench, scores_each_cpu_that_it_may_use) {
    expect("cpu=$(taskset -cp $$ | grep -o '[0-9]*$'); taskset -c $cpu lanedoku bench -q --per-core --quick --svg "
           "c.svg $P |"
           "awk -v cpu=$cpu '/%$/ { print $1 == cpu, ($2 > 0), $4 }'; grep -c \">CPU $cpu<\" c.svg",
           0, "1 1 100%\n1\n", NULL);
}

Test(bench, a_stress_test_plots_every_interval) {
    expect("lanedoku bench --stress 1 --json --svg c.svg $P $TWO $NONE | grep -cE "
           "'\"passed\":true.*\"rates\":.[1-9][0-9]*,[1-9][0-9]*]'; grep -c polyline c.svg",
           0, "1\n1\n", NULL);
    expect("lanedoku bench --stress 0.2 $P | grep -c '|#'", 0, "10\n", NULL);
    expect("lanedoku bench --stress 1 --per-core", 2, "", "exclude each other");
}

Test(bench, a_wrong_answer_ends_the_stress_test_and_names_the_cpu) {
    expect("cpu=$(taskset -cp $$ | grep -o '[0-9]*$'); FAULT=answer:9 taskset -c $cpu lanedoku-faulty bench --stress "
           "1000 $P >out 2>err;"
           "echo $?; grep -c \"wrong answer on CPU $cpu after .*$P\" err; grep -c FAILED out",
           0, "1\n1\n1\n", NULL);
    expect("FAULT=answer:9 lanedoku-faulty bench --quick $P", 2, "", "wrong answer");
}
