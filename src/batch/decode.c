// The public calls that decode texts.
#include "text/decode.h"

#include <stdio.h>
#include <stdlib.h>

#include "batch/each.h"
#include "text/answer.h"
#include "text/variants/grids.h"

enum { MOST_GRAIN = 4096, GRAIN_BYTES = 256 << 10 };

const char *lanedoku_symbols_name(lanedoku_symbols symbols) {
    static const char *const names[] = {NULL, "1-9A-G", "0-9A-F", "A-P", "numbers"};
    return (unsigned)symbols <= SYMBOLS_NUMBERS ? names[symbols] : NULL;
}

const char *lanedoku_symbols_series(lanedoku_symbols symbols) {
    return symbols >= SYMBOLS_FROM_ONE && symbols <= SYMBOLS_LETTERS ? series_of(symbols) : NULL;
}

typedef struct {
    Puzzles grids;
    lanedoku_text_role role;
    Symbols chosen;
    const char *text;
    const int64_t *offsets;
    uint8_t *symbols;
} Decoding;

// A link that holds only a plain puzzle is that puzzle. Anything else stays FOUND_RULE, and its cause names a rule.
static void open_variant(const lanedoku_geometry *geometry, Span text, Found *found) {
    Draft *draft = malloc(sizeof *draft);
    if (!draft) return;
    const Variant *variant = &draft->variant;
    bool is_read =
        read_variant_with_grids(geometry, text, draft) && (variant->rule_count || draft_finish(draft, geometry, NULL));
    if (!is_read || !is_plain_puzzle(geometry, variant, found)) {
        if (!is_read) found_damage(found, "%s", draft->problem);
        else if (variant->rule_count)
            found_damage(found, "this text is a variant with the rule %s, which this call does not take",
                         kind_of((const Rule *)(variant + 1))->name);
        else
            found_damage(found,
                         "this text is a variant with its own size, regions or rules, which this call does not take");
        found->kind = FOUND_RULE;
    }
    free(draft);
}

static void find_grid(const Notation *notation, lanedoku_text_role role, Span text, Found *found) {
    bool has_other = false, is_puzzle = role == LANEDOKU_AS_PUZZLE || role == LANEDOKU_AS_PUZZLE_OR_VARIANT;
    found->symbols = SYMBOLS_FROM_ONE;
    if (starts_with(text, BYTE_ORDER_MARK)) text.start += strlen(BYTE_ORDER_MARK);
    if (is_puzzle) decode_puzzle_or_variant(notation, text, found, &has_other);
    else if (role == LANEDOKU_AS_ANSWER) decode_answer(notation, text, found);
    else if (role == LANEDOKU_AS_REGIONS) {
        if (decode_regions(notation->geometry->size, text, found) == FOUND_MAP) found->kind = FOUND_CLUES;
    } else if (span_size(trimmed(text))) decode_solution(notation, text, found);
    else *found = (Found){FOUND_CLUES, .symbols = notation->earlier ? notation->earlier : SYMBOLS_FROM_ONE};
    if (is_puzzle && found->kind == FOUND_RULE) open_variant(notation->geometry, text, found);
    else if (has_other) found_damage(found, "the text holds several puzzles");
    else if (found->kind < FOUND_PIECE)
        found_damage(found, "the text holds no grid of %d cells", notation->geometry->cells);
}

static void write_found(const Found *found, int cells, lanedoku_encoding encoding, uint8_t *grid) {
    uint16_t candidates[CELLS];
    if (encoding == LANEDOKU_VALUES) memcpy(grid, found->values, (size_t)cells);
    else if (encoding == LANEDOKU_TEXT) values_write(encoding, found->values, grid);
    else {
        if (found->kind == FOUND_CLUES) record_read(LANEDOKU_VALUES, found->values, candidates);
        memcpy(grid, found->kind == FOUND_CLUES ? candidates : found->pencilmarks, sizeof candidates);
    }
}

// Returns the symbols that were found. `found` tells whether the grid was written.
static Symbols decode_one(const Decoding *decoding, Symbols earlier, Span text, uint8_t *grid, Found *found) {
    const Puzzles *grids = &decoding->grids;
    Notation notation = {geometry_or_classic(grids->geometry), decoding->chosen,
                         .earlier = earlier > SYMBOLS_NUMBERS ? SYMBOLS_UNKNOWN : earlier};
    find_grid(&notation, decoding->role, text, found);
    bool tells_variant = found->kind == FOUND_RULE && decoding->role == LANEDOKU_AS_PUZZLE_OR_VARIANT;
    Symbols symbols = found->kind == FOUND_PENCILMARKS ? LANEDOKU_SYMBOLS_PENCILMARKS
                      : is_sound(found)                ? found->symbols
                      : tells_variant                  ? LANEDOKU_SYMBOLS_VARIANT
                                                       : SYMBOLS_UNKNOWN;
    if (found->kind == FOUND_PENCILMARKS && grids->encoding != LANEDOKU_MASKS)
        found_damage(found, "it has pencilmarks, where clues are needed");
    if (is_sound(found)) write_found(found, notation.geometry->cells, grids->encoding, grid);
    else memset(grid, UINT8_MAX, puzzles_grid_size(grids));
    return symbols;
}

static bool is_sound_request(const Decoding *decoding) {
    return are_grids(&decoding->grids) && (unsigned)decoding->role <= LANEDOKU_AS_PUZZLE_OR_VARIANT &&
           (unsigned)decoding->chosen <= SYMBOLS_NUMBERS;
}

lanedoku_status lanedoku_decode(const lanedoku_geometry *geometry, lanedoku_encoding encoding, lanedoku_text_role role,
                                const char *text, size_t size, void *grid, lanedoku_symbols *symbols,
                                char problem[LANEDOKU_PROBLEM_SIZE]) {
    Decoding decoding = {{encoding, 1, grid, 0, geometry}, role, .chosen = symbols ? *symbols : SYMBOLS_UNKNOWN};
    if (problem) *problem = 0;
    if (!is_sound_request(&decoding) || (size && !text)) return LANEDOKU_ERROR_ARGUMENT;
    Found found;
    Symbols told = decode_one(&decoding, SYMBOLS_UNKNOWN, size ? (Span){text, text + size} : span_of(""), grid, &found);
    if (symbols) *symbols = told;
    if (is_sound(&found)) return LANEDOKU_OK;
    if (problem) snprintf(problem, LANEDOKU_PROBLEM_SIZE, "%.*s", LANEDOKU_PROBLEM_SIZE - 1, found.cause);
    return LANEDOKU_ERROR_ARGUMENT;
}

static void decode_at(const Decoding *decoding, size_t index, Symbols earlier) {
    Found found;
    Span text = {decoding->text + decoding->offsets[index], decoding->text + decoding->offsets[index + 1]};
    decoding->symbols[index] =
        (uint8_t)decode_one(decoding, earlier, text, (uint8_t *)puzzle_at(&decoding->grids, index), &found);
}

static lanedoku_status decode_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Decoding *decoding = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) decode_at(decoding, i, decoding->symbols[i]);
    return LANEDOKU_OK;
}

// Threads cannot know the symbols of the grid before, so the texts that failed get a second try in order.
static void settle_doubts(const Decoding *decoding) {
    Symbols earlier = SYMBOLS_UNKNOWN;
    for (size_t i = 0; i < decoding->grids.count; i++) {
        if (!decoding->symbols[i] && earlier) decode_at(decoding, i, earlier);
        if (decoding->symbols[i] && decoding->symbols[i] != LANEDOKU_SYMBOLS_VARIANT) earlier = decoding->symbols[i];
    }
}

lanedoku_status lanedoku_decode_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                      lanedoku_encoding encoding, lanedoku_text_role role, lanedoku_symbols chosen,
                                      size_t count, const char *text, const int64_t *offsets, void *grids,
                                      size_t grid_stride, uint8_t *symbols) {
    Decoding decoding = {
        {encoding, count, grids, grid_stride, geometry}, role, chosen, text ? text : "", offsets, symbols};
    if (!is_sound_request(&decoding) || (count && (!offsets || !symbols))) return LANEDOKU_ERROR_ARGUMENT;
    if (!count) return LANEDOKU_OK;
    for (size_t i = 0; i < count; i++)
        if (offsets[i] < 0 || offsets[i + 1] < offsets[i] || (!text && offsets[i + 1])) return LANEDOKU_ERROR_ARGUMENT;
    size_t grain = 1 + GRAIN_BYTES / (1 + (size_t)(offsets[count] - offsets[0]) / count);
    lanedoku_status status =
        batch_each(options, count, grain < MOST_GRAIN ? grain : MOST_GRAIN, decode_part, &decoding);
    if (!status && !chosen && geometry_or_classic(geometry)->size > DIGITS) settle_doubts(&decoding);
    return status;
}
