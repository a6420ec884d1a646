// Tells which candidates have lately been in many contradictions, and chooses guesses by that.
//
// A choice is among the candidates of a cell, or among the places of a digit in a house. The best has the highest mean
// activity for its number of branches. Sums tie cells to each other and say little of where a digit goes, so a puzzle
// of sums chooses only in cells, and credits the digits that were placed. Each way takes several times the guesses on
// the other's puzzles.
#pragma once

#include <string.h>

#include "engine/diagrams/propagator.h"
#include "grid/grid.h"
#include "platform/unrolled.h"

// A number for each of four digits.
typedef float Quad __attribute__((vector_size(16), may_alias));
typedef int32_t QuadMask __attribute__((vector_size(16)));
enum { QUADS = LARGEST_SIZE / 4, NARROW_QUADS = 3 };

typedef struct {
    alignas(Quad) float of[MOST_CELLS][LARGEST_SIZE];
    float step; // Weights are in this unit, and it grows, so that old ones fade.
} Activity;

typedef struct {
    int cell;
    unsigned digit; // as a mask
} Guess;

INLINE Quad only_of_digits(Quad numbers, unsigned digits, int quad) {
#define MASK_OF(n)                                                                                                     \
    { -((n)&1), -((n) >> 1 & 1), -((n) >> 2 & 1), -((n) >> 3) }
#define FOUR_MASKS(n) MASK_OF(n), MASK_OF((n) + 1), MASK_OF((n) + 2), MASK_OF((n) + 3)
    static const QuadMask masks[] = {FOUR_MASKS(0), FOUR_MASKS(4), FOUR_MASKS(8), FOUR_MASKS(12)};
    return (Quad)((QuadMask)numbers & masks[digits >> 4 * quad & 15]);
}

// A cell starts with more the more parts it is in, and the smaller they are.
static void activity_start(Activity *activity, const Model *model) {
    float weights[MOST_CELLS];
    for (int cell = 0; cell < model->cells; cell++) weights[cell] = 1;
    for (const Part *part = model->parts; part < model->parts + model->part_count; part++)
        for (int i = 0; i < part->count; i++) weights[part->cells[i]] += 2.0F / (float)part->count;
    for (int cell = 0; cell < model->cells; cell++)
        for (int digit = 0; digit < LARGEST_SIZE; digit++) activity->of[cell][digit] = weights[cell];
    activity->step = 1;
}

static int list_open_cells(const Model *model, const Board *board, uint8_t *open) {
    int count = 0;
    for (int cell = 0; cell < model->cells; cell++) {
        open[count] = (uint8_t)cell;
        count += !is_single(board->candidates[cell]);
    }
    return count;
}

// Starts a contradiction, and returns its weight. One that leaves many cells open has cut off far more of the search.
static float activity_weigh(Activity *activity, const Model *model, const Board *board) {
    if ((activity->step *= 1.004F) >= 1e6F) {
        // A floor keeps the numbers clear of zero, and of subnormal ones, which are slow.
        for (int cell = 0; cell < model->cells; cell++)
            for (int digit = 0; digit < LARGEST_SIZE; digit++)
                activity->of[cell][digit] = activity->of[cell][digit] / activity->step + 1e-6F;
        activity->step = 1;
    }
    uint8_t open[MOST_CELLS];
    float share = 2 * (float)list_open_cells(model, board, open) / (float)model->cells;
    return activity->step * (share * share) * (share * share);
}

// Credits a removal that led to a contradiction. It has no branch, since none could be predicted.
INLINE void activity_add(Activity *activity, const Model *model, Removal removal, float weight) {
    const float own_weights[] = {weight, weight / 5}, peer_weights[] = {0, weight / 5};
    unsigned credits_peer = model->is_mostly_sums & (removal.cause == CAUSE_PEER);
    Quad step = (Quad){0} + own_weights[credits_peer], *own = (Quad *)activity->of[removal.cell];
    UNROLLED (quad, NARROW_QUADS) own[quad] += only_of_digits(step, removal.digits, quad);
    if (model->size > 4 * NARROW_QUADS) own[NARROW_QUADS] += only_of_digits(step, removal.digits, NARROW_QUADS);
    activity->of[(uint8_t)removal.source][__builtin_ctz(removal.digits)] += peer_weights[credits_peer];
}

// ---- Choosing

// The candidates of each digit in a house.
typedef struct {
    Quad totals[QUADS], counts[QUADS];
} HouseActivity;

INLINE float score_of_cell(const Activity *activity, int cell, unsigned digits, int quads) {
    Quad totals = {0}, counts = {0};
    UNROLLED (quad, quads) {
        totals += only_of_digits(((const Quad *)activity->of[cell])[quad], digits, quad);
        counts += only_of_digits((Quad){0} + 1, digits, quad);
    }
    float count = (counts[0] + counts[2]) + (counts[1] + counts[3]);
    return ((totals[0] + totals[2]) + (totals[1] + totals[3])) / (count * count);
}

static unsigned most_active_digit(const Activity *activity, int cell, unsigned digits) {
    unsigned best = (unsigned)__builtin_ctz(digits);
    EACH_DIGIT (digit, digits) best = activity->of[cell][digit] > activity->of[cell][best] ? digit : best;
    return 1U << best;
}

static int most_active_place(const Activity *activity, CellSet places, int digit) {
    uint8_t cells[LARGEST_SIZE] = {0};
    int count = set_list(places, cells), best = cells[0];
    for (int i = 1; i < count; i++)
        if (activity->of[cells[i]][digit] > activity->of[best][digit]) best = cells[i];
    return best;
}

INLINE void add_to_houses(const Activity *activity, const Model *model, int cell, unsigned digits,
                          HouseActivity *houses, int quads) {
    EACH_BIT (house, model->houses_of[cell])
        UNROLLED (quad, quads) {
            houses[house].totals[quad] += only_of_digits(((const Quad *)activity->of[cell])[quad], digits, quad);
            houses[house].counts[quad] += only_of_digits((Quad){0} + 1, digits, quad);
        }
}

// A digit that is placed has no candidate in the house, so its score is not a number, and never the better one.
INLINE void choose_in_houses(const Activity *activity, const Model *model, const Board *board,
                             const HouseActivity *houses, float best, Guess *guess, int quads) {
    for (int house = 0; house < model->house_count; house++)
        UNROLLED (quad, quads) {
            Quad counts = houses[house].counts[quad], scores = houses[house].totals[quad] / (counts * counts);
            QuadMask is_better = scores > best;
            uint64_t halves[2];
            memcpy(halves, &is_better, sizeof halves);
            for (int i = 0, digit = 4 * quad; i < 4 && halves[0] | halves[1]; i++, digit++) {
                if (!(scores[i] > best)) continue;
                best = scores[i];
                *guess =
                    (Guess){most_active_place(activity, set_both(board->places[digit], model->houses[house]), digit),
                            1U << digit};
            }
        }
}

INLINE Guess choose_with(const Activity *activity, const Model *model, const Board *board, int quads) {
    uint8_t open[MOST_CELLS];
    int count = list_open_cells(model, board, open), cell = 0;
    if (!count) return (Guess){0};
    float best = -1;
    for (int i = 0; i < count; i++) {
        float score = score_of_cell(activity, open[i], board->candidates[open[i]], quads);
        cell = score > best ? open[i] : cell;
        best = score > best ? score : best;
    }
    unsigned digits = board->candidates[cell];
    if (model->is_mostly_sums) return (Guess){cell, digits & -digits};
    Guess guess = {cell, most_active_digit(activity, cell, digits)};
    HouseActivity houses[MODEL_HOUSES];
    memset(houses, 0, (size_t)model->house_count * sizeof *houses);
    for (int i = 0; i < count; i++) add_to_houses(activity, model, open[i], board->candidates[open[i]], houses, quads);
    choose_in_houses(activity, model, board, houses, best, &guess, quads);
    return guess;
}

// It has no digit if the board is full.
static Guess choose_guess(const Activity *activity, const Model *model, const Board *board) {
    return model->size <= 4 * NARROW_QUADS ? choose_with(activity, model, board, NARROW_QUADS)
                                           : choose_with(activity, model, board, QUADS);
}
