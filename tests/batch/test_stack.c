// Every library call runs on a thread with a stack of 64 KB.
#include <criterion/criterion.h>
#include <pthread.h>
#include <stdlib.h>

#include "support/samples.h"

#define HARD_PUZZLE "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
#define SPARSE_CONTRADICTION "...241.53..................2........5........3....6...1.................4.....2.8"

enum { COUNT = 600 };
static char puzzles[COUNT][CELLS], outputs[COUNT][CELLS];
static uint16_t masks[COUNT][CELLS], digits[2][CELLS];
static uint8_t bytes[4][2 * COUNT];
static uint64_t numbers[COUNT];

static int ignore_neighbour(void *context, size_t index, const void *neighbour) {
    (void)context;
    (void)index;
    (void)neighbour;
    return 0;
}

static int ignore_step(void *context, const lanedoku_step *step) {
    (void)context;
    (void)step;
    return 0;
}

static int solve_and_audit(const lanedoku_options *options) {
    int status = lanedoku_solve(SPARSE_CONTRADICTION, NULL) != LANEDOKU_NONE;
    static const size_t sizes[] = {1, 32, COUNT};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        status |= lanedoku_solve_batch(options, LANEDOKU_TEXT, sizes[i], puzzles, CELLS, outputs, CELLS, bytes[0]);
        status |= lanedoku_count_batch(options, LANEDOKU_MASKS, sizes[i], masks, sizeof masks[0], 9, numbers, NULL);
    }
    status |= lanedoku_count_batch(options, LANEDOKU_TEXT, 1, MILLION_PUZZLE, CELLS, 100000, numbers, NULL);
    status |= lanedoku_verify_batch(options, LANEDOKU_TEXT, COUNT, puzzles, CELLS, outputs, CELLS, bytes[0]);
    status |= lanedoku_clash_batch(options, LANEDOKU_TEXT, COUNT, puzzles, CELLS, bytes[0]);
    status |= lanedoku_redundant_batch(options, LANEDOKU_MASKS, 20, masks, sizeof masks[0], bytes[0]);
    status |= lanedoku_canonical_batch(options, LANEDOKU_TEXT, 20, outputs, CELLS, outputs, CELLS, NULL);
    status |= lanedoku_shuffle_batch(options, LANEDOKU_TEXT, COUNT, puzzles, CELLS, 1, 0, outputs, CELLS, NULL);
    lanedoku_classes *classes = lanedoku_classes_new(0);
    status |= lanedoku_classify_batch(options, classes, LANEDOKU_TEXT, COUNT, puzzles, CELLS, numbers);
    lanedoku_classes_free(classes);
    return status;
}

static int compose_and_explain(const lanedoku_options *options) {
    lanedoku_recipe *recipe = lanedoku_recipe_new();
    int status = lanedoku_recipe_set_rating(recipe, 20, 50);
    status |= lanedoku_generate_batch(options, recipe, LANEDOKU_TEXT, 20, 1, 0, outputs, CELLS, NULL, 0);
    lanedoku_recipe_free(recipe);
    status |= lanedoku_minimize_batch(options, LANEDOKU_TEXT, 200, puzzles, CELLS, 1, 0, outputs, CELLS, NULL);
    status |= lanedoku_near_batch(options, LANEDOKU_TEXT, 1, HARD_PUZZLE, CELLS, 1, 1, 1, ignore_neighbour, NULL);
    status |= lanedoku_rate_batch(options, LANEDOKU_TEXT, 4, puzzles, CELLS, bytes[0], bytes[1], bytes[2], bytes[3]);
    status |= lanedoku_explain(options, LANEDOKU_TEXT, HARD_PUZZLE, ignore_step, NULL, bytes[0]);
    status |= lanedoku_hint(options, LANEDOKU_TEXT, HARD_PUZZLE, HARD_PUZZLE, ignore_step, NULL, bytes[0]);
    status |= lanedoku_ambiguity(options, LANEDOKU_TEXT, MILLION_PUZZLE, digits[0], digits[1]);
    status |= lanedoku_conflict(options, LANEDOKU_TEXT, SPARSE_CONTRADICTION, outputs);
    return status;
}

static int use_variants(const lanedoku_options *options) {
    static const char text[] = ".AntiKing.Cage~20~R1C1~R1C2~R1C3.Sandwich~10~R5.Arrow~R3C3~R3C4~R4C5";
    static char link[4096];
    size_t length = 0;
    lanedoku_mark mark;
    lanedoku_variant *first = NULL, *variant = NULL, *killer = NULL;
    int status = lanedoku_variant_new(text, sizeof text - 1, NULL, &first, NULL);
    status |= lanedoku_variant_write(first, LANEDOKU_FORMAT_F_PUZZLES, link, sizeof link, &length, NULL);
    status |= lanedoku_variant_new(link, length, NULL, &variant, NULL);
    const lanedoku_variant *batch[] = {variant};
    status |= lanedoku_variant_count_batch(options, 1, batch, 2000, numbers, NULL);
    status |= lanedoku_variant_candidates_batch(options, 1, batch, 1, digits[0], 0, NULL);
    status |= lanedoku_killer_generate_batch(options, NULL, 1, 1, 0, &killer, bytes[0], 0);
    status |= lanedoku_variant_score_batch(options, 1, batch, bytes[0], 0, &mark);
    status |= lanedoku_candidates_batch(options, NULL, LANEDOKU_TEXT, 1, MILLION_PUZZLE, 0, 0, digits[0], 0, NULL);
    lanedoku_variant_free(first);
    lanedoku_variant_free(variant);
    lanedoku_variant_free(killer);
    return status;
}

static void *call_everything(void *options) {
    return use_variants(options) | solve_and_audit(options) | compose_and_explain(options) ? options : NULL;
}

Test(stack, every_call_fits_in_64_kb) {
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
    cr_skip_test("the sanitizer makes every frame larger");
#endif
#endif
    static const char *const kinds[] = {SPARSE_CONTRADICTION, HARD_PUZZLE, UNIQUE_PUZZLE, TWO_SOLUTIONS};
    for (int i = 0; i < COUNT; i++) {
        memcpy(puzzles[i], kinds[i % 4], CELLS);
        reference_read(puzzles[i], masks[i]);
    }
    // The thread gets less than 64 KB, to leave room for the caller and for the wider planes of AVX-512.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    for (size_t k = 0; kernel_at(k / 2); k++) {
        lanedoku_options options = {.threads = 1 + (int)k % 2, .kernel = kernel_at(k / 2)};
        size_t kilobytes = options.kernel->lane_count == 512 ? 64 : 52;
        if (pthread_attr_setstacksize(&attributes, kilobytes << 10)) cr_skip_test("no stack may be so small here");
        pthread_t thread;
        void *failed;
        cr_assert(!pthread_create(&thread, &attributes, call_everything, &options) && !pthread_join(thread, &failed));
        cr_expect_null(failed, "%s", options.kernel->name);
    }
}
