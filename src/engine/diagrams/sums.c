// Sums that follow from the stated ones. A house adds up to 45, so the cages in and around some houses tell the sum of
// the cells that stick into them, less that of the cells that stick out:
//
//     | a  a  b  b  b  c  c  x  d |      x - y = 45 - a - b - c - d
//                               y
#include <stdlib.h>
#include <string.h>

#include "engine/diagrams/model.h"

enum { QUICK_CELLS = 4, QUICK_LINES = 3, THOROUGH_CELLS = 6, MIXED_CELLS = 5, THOROUGH_REGIONS = 3 };

// The digits of `added` less those of `taken` make the total.
typedef struct {
    CellSet added, taken;
    int total;
} Balance;

typedef struct {
    Model *model;
    Depth depth;
    int most_cells;
    int cage_count;
    uint16_t cages[MOST_CELLS]; // stated sums that do not overlap
    int seen_count;
    uint64_t seen[MOST_DERIVED_PARTS]; // hashes of the balances so far; a false match would only leave one out
} Deriving;

// A place with a mark counts negatively.
static int32_t step_balance(const Form *form, int place, int32_t state, int digit) {
    state += form->places[place].mark ? -digit : digit;
    return place == form->count - 1 && state != form->numbers[0] ? REJECT : state;
}

int32_t step_partial_sums(const Form *form, int place, int32_t state, int digit) {
    int sum = form->places[place].mark;
    return sum && state + digit != sum ? REJECT : step_sum(form, place, state, digit);
}

// ---- Balances

// Lists the cells so that peers stand together, which gives the diagram long runs.
static int list_by_peers(const Model *model, CellSet rest, uint8_t *cells) {
    int count = 0;
    for (CellSet common = {{0}}; !set_is_empty(rest);) {
        uint8_t choices[MOST_CELLS];
        if (set_is_empty(common)) common = rest;
        int best = 0, most = -1;
        for (int i = 0, choice_count = set_list(common, choices); i < choice_count; i++) {
            int peers = set_size(set_both(common, model->peers[choices[i]]));
            if (peers > most) most = peers, best = choices[i];
        }
        cells[count++] = (uint8_t)best;
        rest.words[best / 64] &= ~(1ULL << best % 64);
        common = set_both(common, model->peers[best]);
    }
    return count;
}

static uint64_t hash_set(CellSet set) {
    uint64_t hash = 0;
    for (int i = 0; i < SET_WORDS; i++) hash = (hash ^ hash >> 29 ^ set.words[i]) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 32;
}

static bool is_new(Deriving *deriving, const Balance *balance) {
    uint64_t hash = hash_set(balance->added) + hash_set(balance->taken);
    for (int i = 0; i < deriving->seen_count; i++)
        if (deriving->seen[i] == hash) return false;
    if (deriving->seen_count == MOST_DERIVED_PARTS) return false;
    deriving->seen[deriving->seen_count++] = hash;
    return true;
}

static void add_balance(Deriving *deriving, Balance balance) {
    Model *model = deriving->model;
    int count = set_size(set_either(balance.added, balance.taken));
    model->is_impossible |= !count && balance.total;
    bool is_mixed = !set_is_empty(balance.added) && !set_is_empty(balance.taken);
    if (!count || count > (is_mixed ? (deriving->depth ? MIXED_CELLS : 0) : deriving->most_cells) ||
        !is_new(deriving, &balance))
        return;
    if (set_is_empty(balance.added)) balance = (Balance){balance.taken, balance.added, -balance.total};
    if (abs(balance.total) > LARGEST_NUMBER) return;
    uint8_t cells[MOST_CELLS];
    int added = list_by_peers(model, balance.added, cells);
    list_by_peers(model, balance.taken, cells + added);
    Form form = {is_mixed ? step_balance : step_sum, (int16_t)model->size, (int16_t)count,
                 .numbers = {(int16_t)balance.total}};
    for (int i = added; i < count; i++) form.places[i].mark = true;
    model_add_derived(model, &form, cells);
    if (!is_mixed) model->sums[model->sum_count++] = (KnownSum){balance.added, balance.total};
}

static inline void take_cage(Balance *balance, const KnownSum *cage, CellSet outside) {
    balance->added = set_without(balance->added, cage->cells);
    balance->taken = set_either(balance->taken, outside);
    balance->total -= cage->total;
}

// The area is that many houses which do not overlap. Each balance takes other cages: those within it, all that touch
// it, or those that lie mostly within it.
static void balance_area(Deriving *deriving, CellSet area, int houses) {
    const Model *model = deriving->model;
    Balance within = {area, .total = houses * model->size * (model->size + 1) / 2}, touching = within, mostly = within;
    for (int i = 0; i < deriving->cage_count; i++) {
        const KnownSum *cage = &model->sums[deriving->cages[i]];
        CellSet inside = set_both(cage->cells, area), outside = set_without(cage->cells, area);
        if (set_is_empty(inside)) continue;
        take_cage(&touching, cage, outside);
        if (set_is_empty(outside)) take_cage(&within, cage, outside);
        if (deriving->depth && set_size(inside) > set_size(outside)) take_cage(&mostly, cage, outside);
    }
    add_balance(deriving, within);
    add_balance(deriving, touching);
    // Unless it has cells on both sides, which a quick search leaves out, it is one of the other two.
    if (deriving->depth) add_balance(deriving, mostly);
}

// ---- Areas

static void balance_lines(Deriving *deriving, const CellSet *lines) {
    int size = deriving->model->size;
    for (int first = 0; first < size; first++) {
        CellSet area = lines[first];
        for (int last = first + 1; last < size && (deriving->depth || !first || last - first < QUICK_LINES); last++)
            balance_area(deriving, area = set_either(area, lines[last]), last - first + 1);
    }
}

// Tries every set of up to `most` regions from `next` on, beside those that the area has.
static void balance_regions(Deriving *deriving, const CellSet *regions, CellSet area, int count, int next, int most) {
    for (int region = next; region < deriving->model->size && count < most; region++) {
        CellSet larger = set_either(area, regions[region]);
        if (count) balance_area(deriving, larger, count + 1);
        balance_regions(deriving, regions, larger, count + 1, region + 1, most);
    }
}

// ---- One diagram for a house and the cages within it knows which sets of digits can stand side by side.

static void add_caged_house(Model *model, CellSet rest) {
    Form form = {step_partial_sums, (int16_t)model->size, .numbers = {(int16_t)(model->size * (model->size + 1) / 2)}};
    uint8_t cells[MOST_CELLS];
    int cages = 0, total = 0;
    for (int i = 0; i < model->sum_count; i++) {
        const KnownSum *cage = &model->sums[i];
        if (!set_is_empty(set_without(cage->cells, rest)) || cage->total <= 0 || total + cage->total > UINT8_MAX)
            continue;
        rest = set_without(rest, cage->cells);
        form.count = (int16_t)(form.count + set_list(cage->cells, cells + form.count));
        form.places[form.count - 1].mark = (uint8_t)(total += cage->total);
        cages++;
    }
    form.count = (int16_t)(form.count + set_list(rest, cells + form.count));
    if (cages >= 2) model_add_derived(model, &form, cells);
}

static void choose_cages(Deriving *deriving) {
    CellSet covered = {{0}};
    for (int i = 0; i < deriving->model->sum_count; i++) {
        CellSet cells = deriving->model->sums[i].cells;
        if (!set_is_empty(set_both(cells, covered))) continue;
        covered = set_either(covered, cells);
        deriving->cages[deriving->cage_count++] = (uint16_t)i;
    }
}

void derive_sums(Model *model, Depth depth) {
    Deriving deriving;
    deriving.model = model;
    deriving.depth = depth;
    deriving.most_cells = depth ? THOROUGH_CELLS : QUICK_CELLS;
    deriving.cage_count = deriving.seen_count = 0;
    choose_cages(&deriving);
    // A geometry lists its rows, then its columns, and then any regions.
    const CellSet *rows = model->houses, *columns = rows + model->size, *regions = columns + model->size;
    for (int house = 0; house < model->house_count; house++) balance_area(&deriving, model->houses[house], 1);
    balance_lines(&deriving, rows);
    balance_lines(&deriving, columns);
    if (model->variant->regions[0])
        balance_regions(&deriving, regions, (CellSet){{0}}, 0, 0, depth ? THOROUGH_REGIONS : 1);
    for (int house = 0; house < model->house_count && depth; house++) add_caged_house(model, model->houses[house]);
}
