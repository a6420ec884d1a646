#include "io/read/variants.h"

#include "io/symbols.h"
#include "text/answer.h"
#include "text/decode.h"
#include "text/variants/formats.h"

static bool add_clues(Draft *draft, const Found *clues) {
    if (!is_sound(clues)) return draft_refuse(draft, "the grid beside the rules: %s", clues->cause);
    if (clues->kind == FOUND_CLUES) draft_add_clues(draft, clues->values);
    else
        for (int cell = 0; cell < CELLS; cell++) draft->variant.candidates[cell] &= clues->pencilmarks[cell];
    return true;
}

// A full grid is the stated solution, unless the record has another.
static bool take_grid(Draft *draft, const Found *grid, Found *solution) {
    if (grid->kind == FOUND_RULE) return draft_refuse(draft, "the record has rules in two places");
    if (!grid->is_full || solution->kind > FOUND_MAP) return add_clues(draft, grid);
    *solution = *grid;
    return true;
}

static bool take_field(const Notation *notation, Span field, Draft *draft, Found *solution) {
    Found grid;
    if (!field.start || !span_size(trimmed(field))) return true;
    if (decode_puzzle(notation, field, &grid, NULL) < FOUND_PIECE)
        return draft_refuse(draft, "the field beside the rules does not hold a grid of %d cells",
                            notation->geometry->cells);
    return take_grid(draft, &grid, solution);
}

// In free text a piece is an identifier, and a second full grid may be anything.
static bool take_free_text(const Notation *notation, Span text, Draft *draft, Found *solution) {
    Found grid;
    for (GridWalk walk = {text, true}; next_grid(notation, &walk, &grid);)
        if (grid.kind > FOUND_PIECE && !(grid.is_full && solution->kind > FOUND_MAP) &&
            !take_grid(draft, &grid, solution))
            return false;
    return true;
}

static bool read_rules(const Reading *reading, const Record *record, Draft *draft) {
    int size = reading->notation.geometry->size;
    draft->is_out_of_memory = false;
    if (!record->cages.start) return read_variant(record->puzzle->where, size, draft);
    if (!record->sums.start) return draft_refuse(draft, "the record has cages, but no sums");
    return read_cage_map(record->cages, record->sums, size, draft);
}

static FoundKind decode_stated(const Reading *reading, const Notation *notation, Span text, Found *solution) {
    return (reading->options->has_replies[PART_SOLUTION] ? decode_answer : decode_solution)(notation, text, solution);
}

bool draft_record(const Reading *reading, const Record *record, Draft *draft, Found *solution) {
    const lanedoku_geometry *geometry = reading->notation.geometry;
    solution->kind = FOUND_MAP;
    if (!read_rules(reading, record, draft)) return false;
    Notation notation = {geometry, .symbols = reading->notation.symbols};
    bool has_other_size = draft->variant.size != geometry->size;
    if (has_other_size) notation.geometry = geometry_to_spell(draft->variant.size, true);
    if (record->solution && !(has_other_size && record->is_free_text)) *solution = *record->solution;
    if (has_other_size && solution->kind > FOUND_MAP &&
        decode_stated(reading, &notation, record->solution_text, solution) < FOUND_PIECE)
        solution->kind = FOUND_DAMAGE;

    Span where = record->puzzle->where, text = record->text;
    if (!take_field(&notation, record->clues, draft, solution)) return false;
    if (record->is_free_text && !(take_free_text(&notation, (Span){text.start, where.start}, draft, solution) &&
                                  take_free_text(&notation, (Span){where.end, text.end}, draft, solution)))
        return false;
    Found regions;
    bool has_map = has_own_regions(geometry) && record->regions.start;
    if (has_map && decode_regions(geometry->size, record->regions, &regions) != FOUND_MAP)
        return draft_refuse(draft, "%s", regions.cause);
    return draft_finish(draft, geometry, has_map ? regions.values : NULL);
}

bool is_plain_puzzle(const Reading *reading, const Variant *variant, Found *puzzle) {
    const lanedoku_geometry *geometry = reading->notation.geometry;
    if (variant->rule_count || !variant_has_geometry(variant, geometry)) return false;
    *puzzle = (Found){FOUND_CLUES, .symbols = SYMBOLS_FROM_ONE};
    if (variant_clues(variant, puzzle->values)) return true;
    puzzle->kind = FOUND_PENCILMARKS;
    memcpy(puzzle->pencilmarks, variant->candidates, sizeof puzzle->pencilmarks);
    return geometry->is_classic && !(reading->options->refuses_pencilmarks && reading->options->reads_variants);
}
