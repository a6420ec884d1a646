// The choice of kernel, the kernels that this machine may lack, and the fingerprint of the search.
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

#include "platform/cpu.h"
#include "support/samples.h"

extern const Kernel kernel_emulated_32, kernel_emulated_64;
bool emulates_gfni;

static const Kernel *const EMULATED[] = {&kernel_emulated_32, &kernel_emulated_64};

Test(kernels, emulated_avx512_agrees_with_the_reference) {
    enum { CLUES = 1100, PENCILMARKS = 200 };
    Sample *samples = samples_new(11, CLUES, false), *marked = samples_new(12, PENCILMARKS, true);
    for (int variant = 0; variant < 4; variant++) {
        emulates_gfni = variant / 2;
        lanedoku_options options = {.threads = 2, .kernel = EMULATED[variant % 2], .engine = LANEDOKU_ENGINE_LANES};
        const char *fault = samples_check(&options, emulates_gfni ? LANEDOKU_TEXT : LANEDOKU_VALUES, samples, CLUES);
        if (!fault) fault = samples_check(&options, LANEDOKU_MASKS, marked, PENCILMARKS);
        cr_expect_null(fault, "%s, GFNI %d: %s", options.kernel->name, emulates_gfni, fault);
    }
    free(samples);
    free(marked);
}

static size_t read_corpus(const char *path, char (*puzzles)[CELLS + 1], size_t count) {
    FILE *file = fopen(path, "r");
    cr_assert(file, "%s", path);
    char line[256];
    size_t read = 0;
    while (read < count && fgets(line, sizeof line, file))
        if (*line != '#') memcpy(puzzles[read++], line, CELLS);
    fclose(file);
    cr_assert_eq(read, count);
    return count;
}

// A change that should not alter the search must leave these numbers alone. One that should gives the new ones here.
Test(kernels, a_fixed_workload_takes_a_fixed_number_of_guesses) {
    static const struct {
        size_t lanes;
        uint64_t guesses;
    } expected[] = {{64, 43899}, {128, 44345}, {256, 44472}, {512, 46310}};
    enum { IN_MASKS = 7658, IN_COLUMNS = 51, EACH = 400, FOR_COLUMNS = 60 };
    static char puzzles[4 * EACH][CELLS + 1];
    size_t count = read_corpus(SOURCE_DIR "/corpora/minimal.txt", puzzles, EACH);
    count += read_corpus(SOURCE_DIR "/corpora/multiple.txt", puzzles + count, EACH);
    count += read_corpus(SOURCE_DIR "/corpora/unsolvable.txt", puzzles + count, EACH);
    count += read_corpus(SOURCE_DIR "/corpora/hard.txt", puzzles + count, EACH);
    for (size_t k = 0; k < 2 || kernel_at(k - 2); k++) {
        const Kernel *kernel = k < 2 ? EMULATED[k] : kernel_at(k - 2);
        uint64_t guesses[3] = {0};
        for (int engine = LANEDOKU_ENGINE_AUTO; engine <= LANEDOKU_ENGINE_MASKS; engine++) {
            Batch batch = {LANEDOKU_TEXT, engine ? count : FOR_COLUMNS, puzzles, sizeof puzzles[0], .limit = 2};
            batch_solve(&(lanedoku_options){.threads = 1, .kernel = kernel, .engine = (lanedoku_engine)engine}, &batch);
            guesses[engine] = batch.guesses;
        }
        uint64_t counts[EACH];
        Batch counting = {LANEDOKU_TEXT, EACH, puzzles + EACH, sizeof puzzles[0], .limit = 200, .counts = counts};
        batch_solve(&(lanedoku_options){.threads = 1, .kernel = kernel}, &counting);
        guesses[LANEDOKU_ENGINE_LANES] += counting.guesses;
        size_t width = 0;
        while (expected[width].lanes != kernel->lane_count) width++;
        cr_expect(guesses[LANEDOKU_ENGINE_LANES] == expected[width].guesses &&
                      guesses[LANEDOKU_ENGINE_MASKS] == IN_MASKS && guesses[LANEDOKU_ENGINE_AUTO] == IN_COLUMNS,
                  "%s: lanes %zu, masks %zu, columns %zu", kernel->name, (size_t)guesses[LANEDOKU_ENGINE_LANES],
                  (size_t)guesses[LANEDOKU_ENGINE_MASKS], (size_t)guesses[LANEDOKU_ENGINE_AUTO]);
    }
}

#ifdef __x86_64__
static const CpuReport FULL = {"GenuineIntel", 0x50654, UINT32_MAX, UINT32_MAX, UINT32_MAX, 0xe7};

static void expect_default(CpuReport report, const char *name, size_t lanes) {
    const Kernel *kernel = kernel_for_cpu(cpu_decode(&report), 0);
    cr_expect(!strcmp(kernel->name, name) && kernel->lane_count == lanes, "%s with %zu lanes, not %s with %zu",
              kernel->name, kernel->lane_count, name, lanes);
}

Test(kernels, the_default_width_follows_the_cpu) {
    CpuReport amd = FULL;
    memcpy(amd.vendor, "AuthenticAMD", sizeof amd.vendor);
    expect_default(FULL, "avx512", 512);
    amd.leaf1_eax = 0xa10f11; // Zen 4
    expect_default(amd, "avx512", 256);
    amd.leaf1_eax = 0xb00f21; // Zen 5
    expect_default(amd, "avx512", 512);
}

Test(kernels, each_missing_feature_rules_out_the_kernels_that_use_it) {
    enum { BMI1 = 3, AVX2 = 5, BMI2 = 8, F = 16, DQ = 17, BW = 30, VL = 31 };
    static const int bits[] = {BMI1, AVX2, BMI2, F, DQ, BW, VL};
    for (size_t i = 0; i < sizeof bits / sizeof bits[0]; i++) {
        CpuReport report = FULL;
        memcpy(report.vendor, i % 2 ? "HygonGenuine" : "CentaurHauls", sizeof report.vendor);
        report.leaf7_ebx ^= 1U << bits[i];
        expect_default(report, bits[i] < F ? "sse2" : "avx2", bits[i] < F ? 128 : 256);
    }
    CpuReport report = FULL;
    report.saved_state = 0x07;
    expect_default(report, "avx2", 256);
    report.saved_state = 0x03;
    expect_default(report, "sse2", 128);
}
#endif
