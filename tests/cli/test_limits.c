// Each limit in docs/limits.md is passed here, by endless input where the limit is on input. The refusal must come
// before a cap on memory or on processor time ends the program.
#include <stdio.h>

#include "support/shell.h"

TestSuite(limits, .init = shell_enter, .fini = shell_leave);

// AddressSanitizer reserves terabytes of addresses, so it cannot run under such a cap.
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define CAPS ""
#else
#define CAPS "ulimit -d 300000 -t 30;"
#endif

static void expect_refusal(const char *script, const char *message) {
    char capped[1024];
    snprintf(capped, sizeof capped,
             CAPS "export OMP_NUM_THREADS=2; endless() { yes \"$1\" | tr -d '\\n'; }; %s >/dev/null", script);
    expect(capped, 2, "", message);
}

Test(limits, on_text) {
    expect("{ echo $P; cat /dev/zero; } | lanedoku count", 2, "1\n",
           "<stdin>:2: the line is longer than the limit of 1 MiB");
    expect_refusal("endless y | lanedoku count", "longer than the limit of 1 MiB");
    expect_refusal("endless y | lanedoku count --size 16", "longer than the limit of 1 MiB");
    expect_refusal("{ printf '[\"'; endless y; } | lanedoku count", "longer than the limit of 64 MiB");
    expect_refusal("{ printf '{\"a\":'; endless '['; } | lanedoku count", "nested deeper than the limit of 64");
#ifdef HAVE_EXPAT
    expect_refusal("{ printf '<opensudoku><game data=\"'; endless y; } | lanedoku count", "XML tag is longer");
    expect_refusal("printf '<opensudoku><game note=\"%1100000s\" data=\"%s\"/></opensudoku>' x $P | lanedoku count",
                   "XML tag is longer");
    expect_refusal("{ echo '<opensudoku>'; yes '<a>'; } | lanedoku count", "nested deeper than the limit of 64");
#endif
}

#if defined(HAVE_ZLIB) && defined(HAVE_ZSTD) && defined(HAVE_LZMA)
Test(limits, on_compression) {
    expect("echo $P | gzip | gzip | gzip | gzip | lanedoku count", 0, "1\n", NULL);
    expect_refusal("echo $P | gzip | gzip | gzip | gzip | gzip | lanedoku count", "too many times over");
    // These headers ask for a window of 256 MiB, and for a dictionary of 512 MiB.
    expect_refusal("printf '\\x28\\xb5\\x2f\\xfd\\x00\\x90\\x09\\x00\\x00x' | lanedoku count", "window over 128 MiB");
    expect("echo $P | xz -T1 --lzma2=dict=512MiB,mf=hc3 >large.xz", 0, "", NULL);
    expect_refusal("lanedoku count large.xz", "memory");
}
#endif

Test(limits, on_small_files) {
    expect_refusal("lanedoku generate --pattern <(yes)", "larger than the limit of 1048576 bytes");
    expect_refusal(
        "truncate -s 1G map; echo aaaa | dd of=map conv=notrunc status=none; lanedoku generate --regions map",
        "larger than the limit of 65536 bytes");
#ifdef HAVE_JANSSON
    expect_refusal("lanedoku bench --compare <(yes) <(yes)", "larger than the limit of 1048576 bytes");
#endif
    expect_refusal("lanedoku-lab mahjong deal --layout <(yes)", "larger than the limit of 1048576 bytes");
    expect_refusal("for i in {0..512}; do echo $((i % 20 * 2)) $((i / 20 * 2)) 0; done >layout; lanedoku-lab mahjong "
                   "deal --layout layout",
                   "at most 512 tiles");
}

Test(limits, on_options) {
    expect_refusal("lanedoku solve -t 4097 $P", "to 4096");
    expect_refusal("lanedoku generate --size 17", "sizes past 16");
    expect_refusal("lanedoku near --remove 4 $P", "to 3");
    expect_refusal("lanedoku near --add 4 $P", "to 3");
    expect_refusal("lanedoku unavoidable --max-size 17 $P", "to 16");
    expect_refusal("lanedoku generate --minimal --clues 41", "so many clues");
    expect_refusal("lanedoku solve --keep --prefix $(printf %065d 0 | tr 0 a) $P", "64");
    expect_refusal("lanedoku-lab queens 1000001", "to 1000000");
    expect_refusal("lanedoku-lab queens 1001 --format grid", "to 1000 ");
    expect_refusal("lanedoku-lab queens 33 --html page", "to 32");
    expect_refusal("lanedoku-lab queens 29 --count", "to 28 ");
    expect_refusal("lanedoku-lab compare --copies 16777217 $P", "at most 16777216");
}

Test(limits, on_results) {
    expect(CAPS "lanedoku count -t 2 --limit 0 $EMPTY", 1, "18446744073709551614+\n", "64 bits");
    expect(CAPS "yes $S | sed 101q >in; lanedoku explain -t 2 in --html page >/dev/null", 0, "", "first 100 puzzles");
#ifdef HAVE_CAIRO
    expect_refusal("yes $P | lanedoku print -o book.pdf", "up to 10000 puzzles");
#endif
}
