#include "web/puzzles.h"

#include "grid/encoding.h"
#include "io/allocation.h"
#include "io/symbols.h"

Shape shape;
WebPuzzles puzzles;
lanedoku_options *options;

// ---- Settings

// A `rating_limit` below 0 is the default.
void EXPORT(set_options)(uint64_t max_guesses, int rating_limit, double seconds) {
    lanedoku_options_free(options);
    options = must_have(lanedoku_options_new());
    lanedoku_options_set_max_guesses(options, max_guesses);
    if (rating_limit >= 0) lanedoku_options_set_rating_limit(options, rating_limit);
    lanedoku_options_set_time_limit(options, seconds);
}

static bool find_symbols(const char *name, lanedoku_symbols *symbols) {
    for (*symbols = 1; lanedoku_symbols_name(*symbols); ++*symbols)
        if (!strcmp(name, lanedoku_symbols_name(*symbols))) return true;
    *symbols = LANEDOKU_SYMBOLS_UNKNOWN;
    return !*name || refuse("there are no symbols '%.64s'", name);
}

static bool add_rule(const char *name, unsigned *rules) {
    for (unsigned rule = 1; rule; rule *= 2)
        if (lanedoku_rule_name(rule) && !strcmp(name, lanedoku_rule_name(rule))) {
            *rules |= rule;
            return true;
        }
    return refuse("there is no rule '%.64s'", name);
}

static bool make_geometry(int size, int box_rows, unsigned rules, const uint8_t *map, lanedoku_geometry **geometry) {
    char problem[LANEDOKU_PROBLEM_SIZE];
    lanedoku_status status = lanedoku_geometry_new(size, box_rows, rules, map, geometry, problem);
    return status == LANEDOKU_ERROR_ARGUMENT ? refuse("%s", problem) : succeeds(status);
}

static bool decode_map(int size, Span text, uint8_t map[MOST_CELLS]) {
    lanedoku_geometry *plain;
    char problem[LANEDOKU_PROBLEM_SIZE];
    if (!make_geometry(size, 0, LANEDOKU_RULE_LATIN, NULL, &plain)) return false;
    lanedoku_status status =
        lanedoku_decode(plain, LANEDOKU_VALUES, LANEDOKU_AS_REGIONS, text.start, span_size(text), map, NULL, problem);
    lanedoku_geometry_free(plain);
    return !status || refuse("regions: %s", problem);
}

// The texts are the symbols, the one map of regions, and the rules. The first two may be empty.
bool EXPORT(set_shape)(int size, int box_rows, bool has_own_regions, size_t rule_count) {
    Shape wanted = {.cells = (size_t)size * (size_t)size, .has_own_regions = has_own_regions};
    unsigned rules = has_own_regions ? LANEDOKU_RULE_OWN_REGIONS : 0;
    uint8_t map[MOST_CELLS];
    bool has_map = span_size(text_at(1));
    for (size_t i = 0; i < rule_count; i++)
        if (!add_rule(string_at(2 + i), &rules)) return false;
    if (!find_symbols(string_at(0), &wanted.symbols) || (has_map && !decode_map(size, text_at(1), map)) ||
        !make_geometry(size, box_rows, rules, has_map ? map : NULL, &wanted.geometry))
        return false;
    lanedoku_geometry_free(shape.geometry);
    shape = wanted;
    return true;
}

// ---- Puzzles

static bool decode_puzzles(size_t count, lanedoku_encoding encoding) {
    static Buffer records, symbols;
    size_t stride = shape.cells * (encoding == LANEDOKU_MASKS || shape.has_own_regions ? 2 : 1);
    puzzles.stride = stride;
    puzzles.encoding = encoding;
    puzzles.records = fresh_room(&records, count * stride);
    puzzles.symbols = zeroed_room(&symbols, 2 * count);
    return succeeds(lanedoku_decode_batch(options, shape.geometry, encoding, LANEDOKU_AS_PUZZLE_OR_VARIANT,
                                          shape.symbols, count, input.data, text_offsets(), puzzles.records, stride,
                                          puzzles.symbols));
}

// A text that failed has left a grid of this byte alone, and no mask has it as its high byte.
static bool has_failed(const uint8_t *grid) { return grid[1] == UINT8_MAX; }

static void find_problem(size_t text_index, lanedoku_text_role role, char problem[LANEDOKU_PROBLEM_SIZE]) {
    uint8_t grid[MOST_CELLS];
    lanedoku_symbols symbols = shape.symbols;
    Span text = text_at(text_index);
    lanedoku_decode(shape.geometry, puzzles.encoding, role, text.start, span_size(text), grid, &symbols, problem);
}

// Without a geometry, a variant may have any size.
static const lanedoku_variant *read_variant_at(size_t index, char problem[LANEDOKU_PROBLEM_SIZE]) {
    lanedoku_variant *variant = NULL;
    Span text = text_at(index);
    if (lanedoku_variant_new(text.start, span_size(text), geometry_is_classic(shape.geometry) ? NULL : shape.geometry,
                             &variant, problem) == LANEDOKU_ERROR_MEMORY)
        must_have(NULL);
    return variant;
}

static bool takes_variants;

static bool is_meant_as_variant(size_t index) {
    return takes_variants && puzzles.symbols[index] == LANEDOKU_SYMBOLS_VARIANT;
}

static void start_puzzles(size_t count) {
    static Buffer variants;
    for (size_t i = 0; i < puzzles.variant_count; i++) lanedoku_variant_free((lanedoku_variant *)puzzles.variants[i]);
    puzzles = (WebPuzzles){count, .variants = zeroed_room(&variants, count * sizeof *puzzles.variants)};
}

bool take_puzzles(size_t count, Taking taking) {
    start_puzzles(count);
    takes_variants = taking == TAKES_VARIANTS && !shape.has_own_regions;
    if (!decode_puzzles(count, LANEDOKU_VALUES)) return false;
    if (shape.has_own_regions)
        return succeeds(lanedoku_decode_batch(options, shape.geometry, LANEDOKU_VALUES, LANEDOKU_AS_REGIONS, 0, count,
                                              input.data, text_offsets() + count, puzzles.records + shape.cells,
                                              puzzles.stride, puzzles.symbols + count));
    for (size_t i = 0; i < count; i++)
        if (is_meant_as_variant(i) && (puzzles.variants[i] = read_variant_at(i, NULL))) puzzles.variant_count = count;
    bool needs_masks = taking >= TAKES_PENCILMARKS && geometry_is_classic(shape.geometry) &&
                       memchr(puzzles.symbols, LANEDOKU_SYMBOLS_PENCILMARKS, count);
    return !needs_masks || decode_puzzles(count, LANEDOKU_MASKS);
}

size_t cells_of(size_t index) {
    size_t size = (size_t)lanedoku_variant_tell(puzzles.variants[index], NULL, NULL, NULL, NULL);
    return size ? size * size : shape.cells;
}

void add_problem(size_t index) {
    const uint8_t *record = puzzles.records + index * puzzles.stride;
    char problem[LANEDOKU_PROBLEM_SIZE];
    *problem = 0;
    if (is_meant_as_variant(index)) {
        if (!puzzles.variants[index]) read_variant_at(index, problem);
    } else if (has_failed(record)) find_problem(index, LANEDOKU_AS_PUZZLE, problem);
    else if (shape.has_own_regions && has_failed(record + shape.cells))
        find_problem(puzzles.count + index, LANEDOKU_AS_REGIONS, problem);
    add_result(problem);
}

static void add_masks(const uint8_t *grid) {
    uint16_t masks[CELLS];
    memcpy(masks, grid, sizeof masks);
    if (has_pencilmarks(masks)) pencilmarks_write(masks, buffer_extend(&output, CELLS * DIGITS));
    else record_write(LANEDOKU_TEXT, masks, buffer_extend(&output, CELLS));
}

void add_grid(lanedoku_encoding encoding, const uint8_t *grid, lanedoku_symbols symbols) {
    if (encoding == LANEDOKU_MASKS) add_masks(grid);
    else write_grid_line(&output, shape.geometry, symbols ? symbols : LANEDOKU_SYMBOLS_FROM_ONE, (const char *)grid);
    end_result();
}

void add_variant_grid(const lanedoku_variant *variant, const uint8_t *values) {
    int size = lanedoku_variant_tell(variant, NULL, NULL, NULL, NULL);
    write_grid_line(&output, geometry_to_spell(size, false), LANEDOKU_SYMBOLS_FROM_ONE, (const char *)values);
    end_result();
}

void add_variant(const lanedoku_variant *variant) {
    size_t length;
    lanedoku_variant_format format =
        lanedoku_variant_write(variant, LANEDOKU_FORMAT_CONSTRAINTS, NULL, 0, &length, NULL)
            ? LANEDOKU_FORMAT_F_PUZZLES
            : LANEDOKU_FORMAT_CONSTRAINTS;
    if (lanedoku_variant_write(variant, format, NULL, 0, &length, NULL)) return end_result();
    lanedoku_variant_write(variant, format, buffer_extend(&output, length + 1), length + 1, &length, NULL);
}

// Gives each puzzle's problem, and the puzzle as one line.
bool EXPORT(convert)(size_t count) {
    if (!take_puzzles(count, TAKES_VARIANTS)) return false;
    for (size_t i = 0; i < count; i++) {
        size_t before = output.size;
        add_problem(i);
        if (output.size > before + 1) end_result();
        else if (puzzles.variants[i]) add_variant(puzzles.variants[i]);
        else add_grid(puzzles.encoding, puzzles.records + i * puzzles.stride, puzzles.symbols[i]);
    }
    return true;
}
