// One job in parts: by --shard, and over MPI ranks on loopback.
#include <unistd.h>

#include "support/shell.h"

TestSuite(parts, .init = shell_enter, .fini = shell_leave);

// A table with a title, CRLF, a line longer than any buffer's overlap, damage, a wrong solution and no final line end.
#define TABLE                                                                                                          \
    "{ echo Title; lanedoku generate -n 300 --solutions --format csv --seed 1; printf '#%9000s\\n' x; echo "           \
    "7,${P:1},; echo 8,$TWO,$S; } |"                                                                                   \
    "sed 's/$/\\r/' | head -c -2 >in;"

Test(parts, shards_join_to_the_whole) {
    expect(TABLE "for command in solve 'solve --all' 'count --format csv' 'convert --format jsonl' canon 'shuffle "
                 "--seed 1 --format csv' 'minimize --seed 1' rate"
                 " 'near --remove 1' 'explain --hint'; do lanedoku $command -q in >whole 2>errors; for n in 1 7; do"
                 "  for ((i = 0; i < n; i++)); do lanedoku $command -q --shard $i/$n in; done >parts 2>part-errors;"
                 "  cmp <(sort whole) <(sort parts) && cmp errors part-errors && { [[ $command = *all ]] || cmp whole "
                 "parts; } || echo $command $n; done; done",
           0, "", NULL);
    expect("for i in {0..199}; do lanedoku check -q --shard $i/200 in; done 2>/dev/null >out; grep ^in out | cut -c "
           "1-16; awk '/puzzle.*unique,/ { n += $1 } END { print n }' out",
           0, "in:304: invalid:\nin:305: multiple\n302\n", NULL);
    expect("for i in 0 1 2; do lanedoku generate -n 7 --seed 1 --format csv --shard $i/3; done | cmp - <(lanedoku "
           "generate -n 7 --seed 1 --format csv)",
           0, "", NULL);
}

Test(parts, an_empty_shard_succeeds) {
    expect("printf 'puzzle,x\\n%s,1\\n' $P >in; : >empty; for i in {0..19}; do lanedoku count --shard $i/20 in && "
           "lanedoku check --shard $i/20 in >/dev/null || exit; done",
           0, "1\n", NULL);
    expect("for i in 0 1; do lanedoku check --shard $i/2 empty; echo $?; done", 0, "2\n2\n", "the input is empty");
}

Test(parts, a_last_line_without_an_end_belongs_to_one_shard) {
    expect(
        "printf $P >one; printf 'puzzle\\n%s' $P >headed; printf '%s\\n%s' $P $TWO >two; for file in one headed two; do"
        " for format in line csv; do for i in {0..7}; do lanedoku count --format $format --shard $i/8 $file; done |"
        " cmp - <(lanedoku count --format $format $file) || exit; done; done",
        0, "", NULL);
}

#ifdef HAVE_ZLIB
Test(parts, several_files_and_compressed_ones_go_whole) {
    expect("for n in 30 5 70 9; do lanedoku generate -n $n --solutions --format csv --seed $n -o f$n.csv.gz; done;"
           "for files in 'f*.gz' f5.csv.gz; do for command in solve 'count --format csv' 'count --keep' 'shuffle "
           "--seed 1 --format csv' 'filter --part 0/2';"
           "do for n in 2 7; do for ((i = 0; i < n; i++)); do lanedoku $command --shard $i/$n $files; done |"
           "  cmp - <(lanedoku $command $files) || echo $command $n; done; done; done",
           0, "", NULL);
    expect("for i in 0 1 2; do lanedoku check --json --against f5.csv.gz --shard $i/3 f*.gz; done | grep -o "
           "'\"leaks\":[0-9]*' | sort",
           0, "\"leaks\":0\n\"leaks\":0\n\"leaks\":5\n", NULL);
}
#endif

Test(parts, what_cannot_be_split_is_refused) {
    expect("echo $P >in; lanedoku dedupe --shard 0/2 in", 2, "", "twin");
    expect("cat in | lanedoku solve --shard 0/2", 2, "", "regular file");
    expect("lanedoku check --shard 0/2 --distinct in", 2, "", "every record");
    expect("lanedoku shuffle --shard 0/2 in", 2, "", "needs --seed");
    expect("lanedoku solve --shard 2/2 in", 2, "", "I/N");
    expect("lanedoku convert --format grid $P $P >grids; lanedoku count --shard 1/2 grids", 2, "",
           "one line to a record");
    expect("printf '%s\\n' $P 1,$P >in; lanedoku count --shard 0/1 in >/dev/null", 2, "", "same columns");
}

#define MPI "export UCX_TLS=self,sm; mpi() { mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo -n \"$@\"; };"

static void need_mpi(void) {
    if (access(BINARY_DIR "/lanedoku-mpi", X_OK) || shell("command -v mpiexec.mpich")->status)
        cr_skip_test("there is no lanedoku-mpi, or no MPICH");
    const Outcome *outcome = shell(MPI "mpi 2 lanedoku-mpi solve $P");
    cr_assert_str_eq(outcome->out, UNIQUE_SOLUTION "\n", "MPI does not start: %s", outcome->err);
}

Test(parts, ranks_give_the_same_bytes) {
    need_mpi();
    expect(MPI TABLE
           "for i in {1..9}; do cat $SOURCE/corpora/minimal.txt; done >big; printf '1.3.5....%.0s' {1..81} >marks;"
           "same() { lanedoku \"${@:2}\" >one 2>one-errors; a=$?; mpi $1 lanedoku-mpi \"${@:2}\" -t 2 >many 2>errors; "
           "[ $? = $a ] && cmp one many &&"
           "  cmp <(cut -d: -f2- one-errors) <(cut -d: -f2- errors) || echo \"$@\"; };"
           "for n in 1 2 3; do same $n check big in marks; same $n solve -q big in; done;"
           "same 3 shuffle --seed 1 --copies 120 --format csv in $SOURCE/corpora/easy.txt; same 3 rate -q in; same 2 "
           "explain --hint in; same 3 near --remove 1 --add 1 in",
           0, "", NULL);
    expect(MPI
           "mpi 3 lanedoku-mpi --version | wc -l; mpi 3 lanedoku-mpi solve --bad 2>&1 | grep -c 'unknown option'; true",
           0, "1\n1\n", NULL);
    expect("UCX_TLS=self,sm OMPI_COMM_WORLD_SIZE=2 lanedoku-mpi solve $P", 2, "", "launcher");
}

Test(parts, ranks_carry_any_geometry) {
    need_mpi();
    expect(MPI "same() { lanedoku \"$@\" >one; a=$?; mpi 3 lanedoku-mpi \"$@\" -t 1 >many; "
               "[ $? = $a ] && [ -s one ] && cmp one many || echo \"$@\"; };"
               "lanedoku generate -q --size 12 --symbols A-P --clues 90 --seed 1 -n 50 --solutions --format csv >some;"
               "{ cat some; for i in {1..400}; do tail -n +2 some; done; } >in;"
               "same solve -q --size 12 in; same check --size 12 in; same minimize -q --seed 1 --size 12 some;"
               "same count -q --rules x $SOURCE/corpora/minimal.txt",
           0, "", NULL);
}

Test(parts, an_error_on_the_first_rank_is_status_2) {
    need_mpi();
    expect(MPI "for args in 'solve missing' 'solve -o no/out' dedupe; do mpi 3 lanedoku-mpi $args; echo $?; done", 0,
           "2\n2\n2\n", "every record");
}

#ifdef HAVE_ZLIB
Test(parts, a_truncated_archive_ends_with_whole_lines_and_one_message) {
    need_mpi();
    expect(MPI
           "for i in {1..20}; do cat $SOURCE/corpora/minimal.txt; done | gzip -1 | head -c 2000000 >in.gz; lanedoku "
           "solve in.gz >one 2>/dev/null;"
           "mpi 3 lanedoku-mpi solve -t 2 in.gz 2>errors >many; echo $?; cmp one many; wc -l <errors; cat errors >&2",
           0, "2\n1\n", "cut short");
}
#endif

Test(parts, a_limit_on_threads_idles_no_rank) {
    need_mpi();
    expect(MPI "for i in {1..4}; do cat $SOURCE/corpora/minimal.txt; done >in; export OMP_THREAD_LIMIT=1 TIMEFORMAT=%U;"
               "mpi 2 bash -c '{ time lanedoku-mpi rate in -o out; } 2>used$PMI_RANK'; cat used0 used1 | xargs | awk "
               "'{ print ($2 > $1 / 4) }'",
           0, "1\n", NULL);
}

Test(parts, a_failed_rank_leaves_no_output) {
    need_mpi();
    // The second rank is killed only once the first has its output open, which shows that the job was running.
    expect(MPI "mkdir d; echo $SPARSE >in; export args='count --limit 0 -t 1 in -o d/out';"
               "mpi 1 bash -c 'echo $$ >first; exec lanedoku-mpi $args' : -n 1 bash -c 'echo $$ >second; exec "
               "lanedoku-mpi $args' &>log &"
               "for i in {1..600}; do [ -s first ] && ls -l /proc/$(<first)/fd | grep \"$FOLDER/d/\" >open && break; "
               "sleep 0.1; done;"
               "wc -l <open; kill -9 $(<second); wait $! || ls -A d | wc -l",
           0, "1\n0\n", NULL);
}
