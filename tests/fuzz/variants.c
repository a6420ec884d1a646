// Any text is refused or becomes a variant. One that does is searched a little, and must read back from both formats.
// The first byte may put it in a link, or make it a map of cages.
#include <stdlib.h>

#include "text/variants/formats.h"

static void require(bool holds) {
    if (!holds) abort();
}

static void write_and_read(const lanedoku_variant *variant, lanedoku_variant_format format, const uint8_t *solution) {
    static char text[1 << 20];
    size_t length;
    lanedoku_variant *again;
    uint8_t fit;
    if (lanedoku_variant_write(variant, format, text, sizeof text, &length, NULL)) return;
    require(!lanedoku_variant_new(text, length, NULL, &again, NULL));
    require(!solution ||
            (!lanedoku_variant_verify_batch(NULL, 1, (const Variant *[]){again}, solution, 0, &fit) && !fit));
    lanedoku_variant_free(again);
}

static void use(const lanedoku_variant *variant) {
    static lanedoku_options *options;
    uint8_t solution[MOST_CELLS], verdict, fit;
    uint16_t legal[MOST_CELLS];
    if (!options) options = lanedoku_options_new();
    lanedoku_options_set_threads(options, 1);
    lanedoku_options_set_max_guesses(options, 200);
    require(!lanedoku_variant_solve_batch(options, 1, &variant, solution, 0, &verdict));
    require(!lanedoku_variant_verify_batch(options, 1, &variant, solution, 0, &fit));
    require(!fit == (verdict == LANEDOKU_UNIQUE || verdict == LANEDOKU_MULTIPLE));
    require(!lanedoku_variant_candidates_batch(options, 1, &variant, 1, legal, 0, NULL));
    write_and_read(variant, LANEDOKU_FORMAT_CONSTRAINTS, fit ? NULL : solution);
    write_and_read(variant, LANEDOKU_FORMAT_F_PUZZLES, fit ? NULL : solution);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    Span text = {(const char *)data + 1, (const char *)data + size};
    Writing made = {0};
    lanedoku_variant *variant = NULL;
    require(find_variant_text(text).end <= text.end);
    if (*data == 'L' || *data == 'K') {
        for (const char *c = text.start; c < text.end; c++) writing_add(&made, (char)(*c & INT8_MAX));
        writing_add(&made, 0);
    }
    if (*data == 'K') lanedoku_variant_new_killer(made.data + made.size / 2, made.data, NULL, NULL, &variant, NULL);
    else if (*data == 'L') {
        Writing link = {0};
        writing_print(&link, "https://f-puzzles.com/?load=");
        lz_pack((Span){made.data, made.data + made.size - 1}, &link);
        lanedoku_variant_new(link.data, link.size, NULL, &variant, NULL);
        free(link.data);
    } else lanedoku_variant_new(text.start, span_size(text), NULL, &variant, NULL);
    if (variant) use(variant);
    lanedoku_variant_free(variant);
    free(made.data);
    return 0;
}
