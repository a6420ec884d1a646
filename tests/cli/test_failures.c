// Whatever goes wrong, the status is not 0, the cause is named, and an older output file is as it was.
#include <stdlib.h>

#include "io/buffer.h"
#include "support/shell.h"

TestSuite(failures, .init = shell_enter, .fini = shell_leave);

#define SETUP "mkdir d; echo old >d/out; for i in 1 2 3 4 5 6; do cat $SOURCE/corpora/minimal.txt; done >in; "
#define AFTERMATH "; echo $?; ls -A d; cat d/out; rm -r d"

Test(failures, a_full_disk_keeps_the_older_file) {
    expect(SETUP "(ulimit -f 100; lanedoku solve in -o d/out)" AFTERMATH, 0, "2\nout\nold\n",
           "cannot write d/out: File too large");
    expect("lanedoku solve $P >/dev/full", 2, "", "No space left");
    expect("lanedoku solve $P -o missing/out", 2, "", "cannot write missing/out");
}

Test(failures, a_signal_keeps_the_older_file) {
    expect(SETUP "timeout --preserve-status -s INT 2 lanedoku count --limit 0 $SPARSE -o d/out" AFTERMATH, 0,
           "130\nout\nold\n", "interrupted");
    expect(SETUP "timeout --preserve-status 2 lanedoku count --limit 0 $SPARSE -o d/out" AFTERMATH, 0,
           "143\nout\nold\n", "terminated");
}

Test(failures, a_closed_pipe_is_quiet) {
    expect("trap '' PIPE; lanedoku solve --all --limit 0 $EMPTY | head -c 2", 141, "1\t", NULL);
}

Test(failures, output_may_be_the_input_a_link_a_device_or_a_fifo) {
    expect("echo $P >f; chmod 640 f; ln -s f link; lanedoku solve f -o link; cat f; stat -c %a f; test -L link", 0,
           UNIQUE_SOLUTION "\n640\n", NULL);
    expect("lanedoku solve $P -o /dev/null && test -c /dev/null", 0, "", NULL);
    expect("mkfifo fifo; cat fifo & lanedoku solve $P -o fifo; wait", 0, UNIQUE_SOLUTION "\n", NULL);
}

// Fails each call of each kind in turn. Either the run ends with status 2 and the older files, or it is unharmed.
static void inject_faults(const char *kinds, const char *arguments) {
    char *script =
        text_print("c=$SOURCE/corpora; cat $c/{minimal,minimal,minimal,multiple}.txt >in; echo ${P:1} >>in; head -n 5 "
                   "in >few; gzip -k in; mkdir d;"
                   "run() { echo old | tee d/out d/out.gz >d/page; cat in | $1 %s 2>err; status=${PIPESTATUS[1]}; };"
                   "state() { ls -A d; zcat -f d/* | cksum; };"
                   "run true; old=$(state); run lanedoku; right=$(state); usual=$status; [ \"$old\" != \"$right\" ] || "
                   "echo no output;"
                   "for kind in %s; do for ((n = 1; ; n++)); do FAULT=$kind:$n run lanedoku-faulty;"
                   "  if [ $status = 2 ]; then grep -qE 'out of memory|Input/output error|No space' err &&"
                   "  { [ \"$(state)\" = \"$old\" ] || grep -q 'incomplete, as a file' d/out; };"
                   "  else [ $status = $usual ] && [ \"$(state)\" = \"$right\" ]; fi || echo wrong $kind $n;"
                   "  grep -q injected err || break; done; [ $n -gt 1 ] || echo no $kind; done; rm -r d in.gz",
                   arguments, kinds);
    expect(script, 0, "", NULL);
    free(script);
}

Test(failures, solve_survives_or_reports_every_injected_fault) {
    inject_faults("malloc read write", "solve -t 2 in - -o d/out");
}

#ifdef HAVE_ZLIB
Test(failures, faults_are_reported_with_compressed_files_too) {
    inject_faults("malloc read write", "solve -t 2 in.gz -o d/out.gz");
}
#endif

Test(failures, every_command_that_writes_survives_or_reports_every_injected_fault) {
    static const char *const commands[] = {"solve --all",
                                           "count",
                                           "check --minimal",
                                           "convert --format jsonl",
                                           "canon",
                                           "shuffle --seed 1",
                                           "dedupe --against $P",
                                           "minimize --seed 1",
                                           "near --remove 1",
                                           "rate",
                                           "explain --hint --html d/page"};
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++) {
        char *arguments = text_print("%s -t 1 few -o d/out", commands[i]);
        inject_faults("malloc read write", arguments);
        free(arguments);
    }
    inject_faults("malloc write", "generate -t 1 -n 2 --seed 1 -o d/out");
    inject_faults("malloc write", "info -o d/out");
#ifdef HAVE_JANSSON
    inject_faults("malloc write", "bench --compare $SOURCE/tests/data/bench-format-1.json{,} -o d/out --svg d/page");
#endif
}

// This count is large enough for the bands engine to share it among threads.
Test(failures, a_long_count_is_right_or_fails_when_memory_is_short) {
    expect("grid=$(echo $S | tr 1-6 .); right=$(lanedoku count --limit 0 $grid);"
           "for ((n = 1; n < 200; n++)); do FAULT=malloc:$n lanedoku-faulty count --limit 0 -t 2 $grid >out 2>err;"
           "  case $?:$(<out) in 0:$right | 2:) ;; *) echo $n; cat out err;; esac; grep -q injected err || break; done",
           0, "", NULL);
}

Test(failures, a_run_that_fails_replaces_no_file) {
    expect("echo old >out; for args in \"explain $P --html /dev/full -o out\" \"explain $P --html out -o /dev/full\"; "
           "do lanedoku $args; echo $?; done;"
           "lanedoku-lab queens 8 --html out >/dev/full; lanedoku-lab mahjong deal --svg /dev/full -o out; cat out",
           0, "2\n2\nold\n", "No space");
    expect("lanedoku solve 20240101120000123456 -o out; cat out", 0, "old\n", "No such file");
    expect("echo $P >train; ln train same; lanedoku dedupe --against train $P -o same", 2, "", "given to --against");
}

Test(failures, every_input_is_checked_before_any_work) {
    expect("lanedoku solve $P missing", 2, "", "missing: No such file");
    expect("lanedoku solve $P .", 2, "", "Is a directory");
    expect("lanedoku dedupe --against missing </dev/zero", 2, "", "missing: No such file");
    expect("printf 'PAR1\\x15\\x04%s\\n' $P >f; lanedoku solve $P f", 2, "", "Parquet");
    expect("printf '\\x93NUMPY\\x01\\n%s\\n' $P | lanedoku solve", 2, "", ".npy");
    expect("echo $P >f; tar cf f.tar f; lanedoku solve f.tar", 2, "", "tar archive");
}

Test(failures, a_log_stays_whole_behind_a_link_to_standard_output) {
    expect("ln -s /dev/stdout link; echo first >log; lanedoku count $P -o link >>log; cat log", 0, "first\n1\n", NULL);
    expect("ln -s later dangling; lanedoku count $P -o dangling; cat later", 0, "1\n", NULL);
}

Test(failures, a_replaced_file_keeps_its_owner_and_acl) {
    if (shell("touch f && chown 12:34 f && setfacl -m u:56:r f")->status) cr_skip_test("it needs root, and ACLs");
    expect("getfacl -n f >before; lanedoku count $P -o f; getfacl -n f | cmp - before; cat f", 0, "1\n", NULL);
    expect("mkdir d; touch d/f; setfacl -d -m u:56:r d; lanedoku count $P -o d/f; getfacl -n d/f | grep -c 56; true", 0,
           "0\n", NULL);
}

Test(failures, a_file_that_cannot_be_replaced_is_refused_at_the_start) {
    if (shell("touch a b && unshare -m mount --bind a b")->status) cr_skip_test("it needs root, and namespaces");
    expect("unshare -m sh -c 'mount --bind a b; lanedoku count --limit 0 $SPARSE -o b'", 2, "", "mount point");
    expect("chmod 1777 .; chmod 666 a; cp $(command -v lanedoku) .; setpriv --reuid 12 ./lanedoku count --limit 0 "
           "$EMPTY -o a",
           2, "", "sticky");
}

Test(failures, the_first_process_of_a_container_ends_on_a_signal) {
    if (shell("unshare -pf true")->status) cr_skip_test("it needs namespaces");
    expect("mkfifo f; unshare -pf sh -c '(exec 3>f; kill 1; sleep 60) & exec lanedoku count f -o out'; echo $?; ls", 0,
           "143\nf\n", "not written");
}

Test(failures, an_ignored_interrupt_stays_ignored) {
    expect("mkfifo f; trap '' INT; lanedoku count f & exec 3>f; kill -INT $!; echo $P >&3; exec 3>&-; wait $!", 0,
           "1\n", NULL);
}

Test(failures, utf16_is_read_in_both_orders) {
    expect("for code in UTF-16 UTF-16BE UTF-16LE; do printf 'Title\\r\\n%s\\r\\n' $P | iconv -t $code | lanedoku "
           "solve; done | uniq -c | xargs",
           0, "3 " UNIQUE_SOLUTION "\n", NULL);
    expect("{ echo $P | iconv -t UTF-16; printf x; } | lanedoku count", 2, "1\n", "half a character");
}

#if defined(HAVE_ZLIB) && defined(HAVE_ZSTD)
Test(failures, archives_are_read_and_written_and_checked) {
    expect(SETUP
           "for tool in gzip:gz zstd:zst; do f=in.${tool#*:}; lanedoku convert in -o $f; ${tool%:*} -dc $f | cmp - in;"
           "  cat $f $f | lanedoku convert | cmp - <(cat in in); echo $P | iconv -t UTF-16 | ${tool%:*} | lanedoku "
           "count; done; rm -r d",
           0, "1\n1\n", NULL);
    expect(SETUP "head -c -3 in.gz | lanedoku solve -o d/out" AFTERMATH, 0, "2\nout\nold\n",
           "the gzip data is cut short");
    expect(SETUP "head -c -3 in.zst | lanedoku solve -o d/out" AFTERMATH, 0, "2\nout\nold\n",
           "the zstd data is cut short");
    expect("{ head -c -8 in.gz; echo 1234567; } | lanedoku solve >/dev/null", 2, "", "the gzip data is corrupt");
    expect("{ head -c -4 in.zst; echo 123; } | lanedoku solve >/dev/null", 2, "", "the zstd data is corrupt");
}
#endif

#if defined(HAVE_ZLIB) && defined(HAVE_ZSTD) && defined(HAVE_LZMA) && defined(HAVE_ZIP)
Test(failures, archives_may_come_a_byte_at_a_time_or_empty) {
    expect("echo $P >named; gzip -k named; xz -k named; zstd -q named; for f in named.*; do cat $f $f | dd bs=1 "
           "status=none | lanedoku count; done | xargs",
           0, "1 1 1 1 1 1\n", NULL);
    expect("for n in {0..9} {a..f}; do { printf \"\\x5$n\\x2a\\x4d\\x18\\1\\0\\0\\0x\"; cat named.zst; } | lanedoku "
           "count; done | uniq -c | xargs",
           0, "16 1\n", NULL);
    expect("for f in e.gz e.zst; do lanedoku count -o $f </dev/null; lanedoku count $f; done; gzip -t e.gz && zstd -qt "
           "e.zst",
           0, "", NULL);
    expect("head -c -3 named.xz | lanedoku count", 2, "1\n", "the xz data is cut short");
}

Test(failures, a_zip_archive_must_be_a_file_with_one_data_file) {
    expect("mkdir d; echo $P >d/a.csv; echo hello >d/README.md; touch d/.DS_Store; zip -qr0 one.zip d; lanedoku count "
           "one.zip - <one.zip",
           0, "1\n1\n", NULL);
    expect("cat one.zip | lanedoku count", 2, "", "only from a file");
    expect("head -c -30 one.zip >cut.zip; lanedoku count cut.zip", 2, "", "cut short");
    expect("sed s/53..7/5...7/ one.zip >bad.zip; lanedoku count bad.zip >/dev/null", 2, "", "corrupt");
    expect("echo $P >d/b.csv; zip -qr two.zip d; lanedoku count two.zip", 2, "", "several files");
}
#endif
