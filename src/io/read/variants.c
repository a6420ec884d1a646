#include "io/read/variants.h"

#include "io/read/fields.h"
#include "io/symbols.h"
#include "text/answer.h"
#include "text/decode.h"
#include "text/variants/formats.h"

bool has_other_rules(Span fields, Span rules, Span reply) {
    if (!reply.start || reply.start < fields.start || reply.end > fields.end)
        return mentions_other_rules(fields, rules);
    return mentions_other_rules((Span){fields.start, reply.start}, rules) ||
           mentions_other_rules((Span){reply.end, fields.end}, rules);
}

static bool take_field(const Notation *notation, Span field, Draft *draft, Found *solution) {
    Found grid;
    if (!field.start || !span_size(trimmed(field))) return true;
    if (decode_puzzle(notation, field, &grid, NULL) < FOUND_PIECE)
        return draft_refuse(draft, "the field beside the rules does not hold a grid of %d cells",
                            notation->geometry->cells);
    return take_grid_beside(draft, &grid, solution);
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

// The readers look only for grids of the command's size. Of a variant with another, any field that is one full grid
// states the solution.
static void find_solution_field(const Notation *notation, Span text, Found *solution) {
    Found grid;
    for (GridWalk walk = {text, true}; next_grid(notation, &walk, &grid);) {
        Span before = trimmed_of((Span){text.start, grid.where.start}, " "),
             after = trimmed_of((Span){grid.where.end, text.end}, " ");
        bool is_field = (!span_size(before) || ends_with_one_of(before, FIELD_SEPARATORS "\":")) &&
                        (!span_size(after) || starts_with_one_of(after, FIELD_SEPARATORS "\"]}\r\n"));
        if (!is_field || !grid.is_full || grid.kind < FOUND_DAMAGE || grid.kind == FOUND_RULE) continue;
        *solution = grid;
        return;
    }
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
    if (record->is_free_text && !(take_text_beside(&notation, (Span){text.start, where.start}, draft, solution) &&
                                  take_text_beside(&notation, (Span){where.end, text.end}, draft, solution)))
        return false;
    if (has_other_size && solution->kind == FOUND_MAP && !record->is_free_text && !record->cages.start &&
        reading->options->reads_solutions && !chooses(reading->options, PART_SOLUTION))
        find_solution_field(&notation, text, solution);
    Found regions;
    bool has_map = has_own_regions(geometry) && record->regions.start;
    if (has_map && decode_regions(geometry->size, record->regions, &regions) != FOUND_MAP)
        return draft_refuse(draft, "%s", regions.cause);
    return draft_finish(draft, geometry, has_map ? regions.values : NULL);
}
