// Finds the earlier removals that made propagation remove some digits. This is done only when a contradiction asks.
#pragma once

#include <string.h>

#include "engine/diagrams/balance_walks.h"
#include "engine/diagrams/propagator.h"
#include "engine/diagrams/subset_walks.h"

typedef struct {
    Propagator *propagator;
    uint16_t candidates[MOST_CELLS]; // as they were before the removal that is to be explained
    uint16_t assumed[MOST_CELLS];    // missing digits that cost nothing to name, so they are preferred
} Explainer;

static Literal literal(int cell, unsigned digits) { return (Literal){(uint16_t)cell, (uint16_t)digits}; }
static unsigned all_digits(const Model *model) { return (1U << model->size) - 1; }

// ---- Diagrams. With the removed digits put into their cell, no path is left. From the root on, each place gets back
// every missing digit that opens no path either. The digits that are still missing are the explanation.

enum { UNKNOWN, CUT_OFF, LEADS_TO_END, REACHED = 4 };

typedef struct {
    const uint16_t *nodes, *open;
    size_t width;
    uint32_t *marks;
} Paths;

// It recurses once for each place.
static bool leads_to_end(const Paths *paths, unsigned node, int place) {
    if (paths->marks[node] != UNKNOWN) return paths->marks[node] == LEADS_TO_END;
    const uint16_t *edges = paths->nodes + node * paths->width;
    paths->marks[node] = CUT_OFF;
    EACH_DIGIT (digit, edges[0] & paths->open[place])
        if (leads_to_end(paths, edges[1 + digit], place + 1)) {
            paths->marks[node] = LEADS_TO_END;
            return true;
        }
    return false;
}

static void cut_diagram(Propagator *propagator, const Part *part, const uint16_t *open, uint16_t *missing) {
    Paths paths = {part->diagram.nodes, open, (size_t)propagator->model->size + 1, propagator->needs};
    uint16_t *reached = propagator->reached;
    memset(paths.marks, UNKNOWN, part->diagram.node_count * sizeof *paths.marks);
    paths.marks[END_NODE] = LEADS_TO_END;
    reached[0] = part->diagram.root;
    for (int place = 0, first = 0, count = 1; place < part->count; place++) {
        unsigned harmless = missing[place];
        int end = count;
        for (int i = first; i < end && harmless; i++) {
            const uint16_t *node = paths.nodes + reached[i] * paths.width;
            EACH_DIGIT (digit, node[0] & harmless)
                if (leads_to_end(&paths, node[1 + digit], place + 1)) harmless ^= 1U << digit;
        }
        missing[place] ^= (uint16_t)harmless;
        for (; first < end; first++) {
            const uint16_t *node = paths.nodes + reached[first] * paths.width;
            EACH_DIGIT (digit, node[0] & (open[place] | harmless)) {
                uint16_t to = reached[count] = node[1 + digit];
                assert(!leads_to_end(&paths, to, place + 1));
                count += paths.marks[to] != REACHED;
                paths.marks[to] = REACHED;
            }
        }
    }
}

static int explain_part(Explainer *explainer, const Part *part, int cell, unsigned digits, Literal *premises) {
    const Model *model = explainer->propagator->model;
    uint16_t open[MOST_CELLS], missing[MOST_CELLS], kept[MOST_CELLS];
    unsigned all = all_digits(model), taken = is_single(digits) ? digits : 0, shut = digits ? all ^ digits : 0;
    open[0] = 0;
    for (int place = 0; place < part->count; place++) {
        int other = part->cells[place];
        unsigned possible =
            all & ~(taken & -(unsigned)set_has(&model->peers[cell], other)) & ~(shut & -(unsigned)(other == cell));
        open[place] = (uint16_t)(possible & explainer->candidates[other]);
        kept[place] = (uint16_t)(possible & explainer->assumed[other]);
        missing[place] = (uint16_t)(possible & ~open[place] & ~kept[place]);
    }
    if (part->layers) cut_subsets(&model->subsets, part->layers, part->count, open, missing);
    else if (part->goal) cut_balance(model, part, open, missing);
    else cut_diagram(explainer->propagator, part, open, missing);
    int count = 0;
    for (int place = 0; place < part->count; place++) {
        premises[count] = literal(part->cells[place], missing[place] | kept[place]);
        count += premises[count].digits != 0;
    }
    return count;
}

// ---- The other causes

static int explain_house(const Model *model, Removal removal, unsigned digits, Literal *premises) {
    CellSet cells = model->houses[removal.source / LARGEST_SIZE];
    if (!set_has(&cells, removal.cell)) cells = set_without(cells, model->peers[removal.cell]);
    else if (digits) set_remove(&cells, removal.cell);
    int count = 0;
    for (int i = 0; i < SET_WORDS; i++)
        EACH_BIT (bit, cells.words[i])
            premises[count++] = literal(64 * i + (int)bit, 1U << removal.source % LARGEST_SIZE);
    return count;
}

static int explain_clause(const Clause *clause, int cell, unsigned digits, Literal *premises) {
    int count = 0;
    for (int i = 0; i < clause->count; i++)
        if (!digits || clause->literals[i].cell != cell) premises[count++] = clause->literals[i];
    return count;
}

// Writes cells with digits that they lack, which together rule out `digits` in the removal's cell, and returns how many
// there are. With no digits, it explains why the cause cannot be met at all.
static int explain_removal(Explainer *explainer, Removal removal, unsigned digits, Literal *premises) {
    Propagator *propagator = explainer->propagator;
    const Model *model = propagator->model;
    assert(removal.cause != CAUSE_CHOICE);
    if (removal.cause == CAUSE_HOUSE) return explain_house(model, removal, digits, premises);
    if (removal.cause == CAUSE_PART)
        return explain_part(explainer, &model->parts[removal.source], removal.cell, digits, premises);
    if (removal.cause == CAUSE_CLAUSE)
        return explain_clause(clause_at(&propagator->clauses, removal.source), removal.cell, digits, premises);
    premises[0] = literal((int)removal.source, all_digits(model) & ~digits);
    return 1;
}

static bool is_within_cause(const Model *model, Removal removal) {
    if (removal.cause == CAUSE_HOUSE) return set_has(&model->houses[removal.source / LARGEST_SIZE], removal.cell);
    if (removal.cause == CAUSE_PART) return set_has(&model->parts[removal.source].set, removal.cell);
    return removal.cause == CAUSE_CLAUSE;
}

// The same for the removal that would have emptied a cell. It may write MOST_CELLS + 1.
static int explain_failure(Explainer *explainer, Removal failure, Literal *premises) {
    const Model *model = explainer->propagator->model;
    if (is_within_cause(model, failure)) return explain_removal(explainer, failure, 0, premises);
    premises[0] = literal(failure.cell, all_digits(model) & ~failure.digits);
    return 1 + explain_removal(explainer, failure, failure.digits, premises + 1);
}
