#include "text/variants/grids.h"

#include <stdlib.h>

#include "text/decode.h"
#include "text/json_scanner.h"
#include "text/rule_names.h"
#include "text/variants/formats.h"

static bool add_clues(Draft *draft, const Found *clues) {
    if (!is_sound(clues)) return draft_refuse(draft, "the grid beside the rules: %s", clues->cause);
    if (clues->kind == FOUND_CLUES) draft_add_clues(draft, clues->values);
    else
        for (int cell = 0; cell < CELLS; cell++) draft->variant.candidates[cell] &= clues->pencilmarks[cell];
    return true;
}

bool take_grid_beside(Draft *draft, const Found *grid, Found *solution) {
    if (grid->kind == FOUND_RULE) return draft_refuse(draft, "the record has rules in two places");
    if (!grid->is_full || solution->kind > FOUND_MAP) return add_clues(draft, grid);
    *solution = *grid;
    return true;
}

// In free text a piece is an identifier, and a second full grid may be anything.
bool take_text_beside(const Notation *notation, Span text, Draft *draft, Found *solution) {
    Found grid;
    for (GridWalk walk = {text, true}; next_grid(notation, &walk, &grid);)
        if (grid.kind > FOUND_PIECE && !(grid.is_full && solution->kind > FOUND_MAP) &&
            !take_grid_beside(draft, &grid, solution))
            return false;
    return true;
}

bool is_plain_puzzle(const lanedoku_geometry *geometry, const Variant *variant, Found *puzzle) {
    if (variant->rule_count || !variant_has_geometry(variant, geometry)) return false;
    *puzzle = (Found){FOUND_CLUES, .symbols = SYMBOLS_FROM_ONE};
    if (variant_clues(variant, puzzle->values)) return true;
    puzzle->kind = FOUND_PENCILMARKS;
    memcpy(puzzle->pencilmarks, variant->candidates, sizeof puzzle->pencilmarks);
    return geometry->is_classic;
}

bool has_objects_for_cells(Span grid) {
    JsonScanner scanner = {.rest = grid};
    JsonToken rows = json_next(&scanner), row = json_next(&scanner);
    return rows == TOKEN_ARRAY && row == TOKEN_ARRAY && json_next(&scanner) == TOKEN_OBJECT;
}

// Its solution must not pass for the puzzle. In a field, its quotes and line ends may be escaped.
static bool holds_f_puzzles(Span text) {
    static const char key[] = "\"grid";
    if (!span_find(text, '{')) return false;
    for (const char *at; (at = span_find_text(text, key));) {
        const char *next = ":[[{";
        for (text.start = at + strlen(key); *next && span_size(text); text.start++)
            if (*text.start == *next) next++;
            else if (text.start[-1] != '\\' && !is_one_of(*text.start, "\"\\ \t\r\n")) break;
        if (!*next) return true;
    }
    return false;
}

bool is_variant_field(Span text) {
    return starts_with(text, "{") ? holds_f_puzzles(text) : span_size(find_variant_text(text)) > 0;
}

FoundKind decode_puzzle_or_variant(const Notation *notation, Span text, Found *found, bool *has_other) {
    *has_other = false;
    if (span_size(text) != (size_t)notation->geometry->cells && holds_f_puzzles(text))
        return found_variant(found, text);
    decode_puzzle(notation, text, found, has_other);
    if (is_sound(found) && span_size(found->where) < span_size(text))
        find_faulty_entry(notation->geometry, text, found);
    return found->kind;
}

static bool holds_grid(const Notation *notation, Span text) {
    Found grid;
    for (GridWalk walk = {text, true}; next_grid(notation, &walk, &grid);)
        if (grid.kind > FOUND_PIECE && grid.kind != FOUND_RULE) return true;
    return false;
}

// The grids have the variant's size, which need not be the caller's.
static bool take_both_sides(Span text, Span where, Draft *draft) {
    lanedoku_geometry *geometry = malloc(sizeof *geometry);
    if (!geometry) return draft_refuse_for_memory(draft);
    geometry_init(geometry, draft->variant.size, usual_box_rows(draft->variant.size), LANEDOKU_RULE_LATIN, NULL);
    Notation notation = {.geometry = draft->variant.size == DIGITS ? classic_geometry() : geometry};
    Found solution = {.kind = FOUND_MAP};
    Span after = {where.end, text.end};
    // Constraint text may go on in further lines.
    bool goes_on = where.start == text.start && starts_with(text, ".") && !holds_grid(&notation, after);
    bool is_read = goes_on ? read_variant(text, draft->variant.size, draft)
                           : take_text_beside(&notation, (Span){text.start, where.start}, draft, &solution) &&
                                 take_text_beside(&notation, after, draft, &solution);
    free(geometry);
    return is_read;
}

bool read_variant_with_grids(const lanedoku_geometry *geometry, Span text, Draft *draft) {
    if (starts_with(text, BYTE_ORDER_MARK)) text.start += strlen(BYTE_ORDER_MARK);
    text = trimmed(text);
    Found found = {.kind = FOUND_NOTHING};
    bool has_other;
    if (span_size(text) <= LINK_LIMIT && !starts_with(text, "{") && find_variant_text(text).end != text.end)
        decode_puzzle_or_variant(&(Notation){.geometry = geometry}, text, &found, &has_other);
    Span where = found.kind == FOUND_RULE ? found.where : text;
    return read_variant(where, geometry->size, draft) &&
           (span_size(where) == span_size(text) || take_both_sides(text, where, draft));
}
