// The digits that no clue rules out.
#include <stdlib.h>

#include "corpus/candidates.h"
#include "corpus/possible.h"
#include "rules/diagram.h"

static uint16_t clue_in(uint16_t candidates) { return is_single(candidates) ? candidates : 0; }

// A clue that stands twice rules itself out.
static void rule_out_among(const uint8_t *cells, int count, const uint16_t *given, uint16_t *legal) {
    uint16_t once = 0, twice = 0;
    for (int i = 0; i < count; i++) {
        twice |= once & clue_in(given[cells[i]]);
        once |= clue_in(given[cells[i]]);
    }
    for (int i = 0; i < count; i++) legal[cells[i]] &= (uint16_t) ~(is_single(given[cells[i]]) ? twice : once);
}

static void rule_out_by_houses(const lanedoku_geometry *geometry, const uint16_t *given, uint16_t *legal) {
    memcpy(legal, given, (size_t)geometry->cells * sizeof *legal);
    for (int house = 0; house < geometry->stated_houses; house++)
        rule_out_among(geometry->houses[house], geometry->size, given, legal);
    for (int cell = 0; cell < geometry->cells; cell++)
        for (int i = 0; i < geometry->links[cell].rival_count; i++)
            legal[cell] &= (uint16_t)~clue_in(given[geometry->links[cell].rivals[i]]);
}

bool find_legal(const Puzzles *puzzles, size_t index, uint16_t *legal) {
    const lanedoku_geometry *geometry = geometry_or_classic(puzzles->geometry);
    uint16_t given[MOST_CELLS];
    if (!read_puzzle_at(puzzles, index, given)) return false;
    rule_out_by_houses(geometry, given, legal);
    for (int region = 1; region <= geometry->size && has_own_regions(geometry); region++) {
        uint8_t cells[LARGEST_SIZE];
        int count = 0;
        for (int cell = 0; cell < geometry->cells; cell++)
            if (puzzle_at(puzzles, index)[geometry->cells + cell] == region) cells[count++] = (uint8_t)cell;
        rule_out_among(cells, count, given, legal);
    }
    return true;
}

// ---- In a variant a digit must also leave each of its rules, taken alone with the clues, a way to be met.

typedef struct {
    const Variant *variant;
    uint16_t *legal;
    lanedoku_geometry geometry;
    DiagramRoom room;
    bool is_reached[MOST_NODES], leads_to_end[MOST_NODES];
} Legality;

static bool has_repeated_cell(const uint8_t *cells, int count) {
    for (int i = 1; i < count; i++)
        if (memchr(cells, cells[i], (size_t)i)) return true;
    return false;
}

// The draft has made sure that the diagram without runs fits.
static int unroll_with_runs(const Rule *rule, Form *form, DiagramRoom *room) {
    bool has_run = kind_of(rule)->is_distinct && !has_repeated_cell(rule->cells, rule->count);
    for (int i = 1; i < form->count; i++) form->places[i].is_in_run = has_run;
    int nodes = diagram_unroll(form, MOST_NODES, room);
    for (int i = 1; i < form->count && !nodes; i++) form->places[i].is_in_run = false;
    return nodes ? nodes : diagram_unroll(form, MOST_NODES, room);
}

static unsigned allowed_by_clue(const Variant *variant, int cell) {
    return is_single(variant->candidates[cell]) ? variant->candidates[cell] : variant_digits(variant);
}

static bool rule_out_by_part(void *context, const Rule *rule, Form *form, const uint8_t *cells) {
    Legality *legality = context;
    const DiagramRoom *room = &legality->room;
    size_t nodes = (size_t)unroll_with_runs(rule, form, &legality->room);
    bool *is_reached = memset(legality->is_reached, 0, nodes), *leads_to_end = memset(legality->leads_to_end, 0, nodes);
    is_reached[room->layers[0]] = leads_to_end[END_NODE] = true;
    for (int place = 0; place < form->count; place++)
        for (int node = room->layers[place]; node < room->layers[place + 1]; node++)
            EACH_DIGIT (digit, allowed_by_clue(legality->variant, cells[place]))
                is_reached[room->edges[node][digit]] |= is_reached[node];
    for (int place = form->count - 1; place >= 0; place--) {
        unsigned used = 0;
        for (int node = room->layers[place]; node < room->layers[place + 1]; node++)
            EACH_DIGIT (digit, allowed_by_clue(legality->variant, cells[place]))
                if (is_reached[node] && leads_to_end[room->edges[node][digit]])
                    leads_to_end[node] = true, used |= 1U << digit;
        legality->legal[cells[place]] &= (uint16_t)used;
    }
    return true;
}

lanedoku_status find_legal_in_variant(const Variant *variant, uint16_t *legal) {
    Legality *legality = malloc(sizeof *legality);
    if (!legality) return LANEDOKU_ERROR_MEMORY;
    legality->variant = variant;
    legality->legal = legal;
    rule_out_by_houses(variant_geometry(variant, &legality->geometry), variant->candidates, legal);
    EACH_RULE (rule, variant) {
        uint8_t cells[MOST_CELLS];
        int count = 0;
        for (int i = 0; i < rule->count && kind_of(rule)->is_distinct; i++)
            if (!memchr(rule->cells, rule->cells[i], (size_t)i)) cells[count++] = rule->cells[i];
        rule_out_among(cells, count, variant->candidates, legal);
    }
    visit_parts(variant, rule_out_by_part, legality);
    free(legality);
    return LANEDOKU_OK;
}
