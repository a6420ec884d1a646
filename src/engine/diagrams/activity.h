// Tells which candidates have lately been in many contradictions, and chooses guesses by that.
//
// A choice is among the candidates of a cell, or among the places of a digit in a house. The best has the highest mean
// activity for its number of branches. Sums tie cells to each other and say little of where a digit goes, so a puzzle
// of sums chooses only in cells, and credits the digits that were placed. Each way takes several times the guesses on
// the other's puzzles.
#pragma once

#include "engine/diagrams/propagator.h"
#include "grid/grid.h"

typedef struct {
    float of[MOST_CELLS][LARGEST_SIZE];
    float step; // A contradiction adds this, and it grows, so that old ones fade.
} Activity;

typedef struct {
    int cell;
    unsigned digit; // as a mask
} Guess;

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

// A contradiction calls this once, and activity_add for each removal that led to it.
static void activity_fade(Activity *activity, const Model *model) {
    activity->step *= model->is_mostly_sums ? 1.03F : 1.015F;
    if (activity->step < 1e6F) return;
    // A floor keeps the numbers clear of zero, and of subnormal ones, which are slow.
    for (int cell = 0; cell < model->cells; cell++)
        for (int digit = 0; digit < LARGEST_SIZE; digit++)
            activity->of[cell][digit] = activity->of[cell][digit] / activity->step + 1e-6F;
    activity->step = 1;
}

static void activity_add(Activity *activity, const Model *model, Removal removal) {
    float step = activity->step;
    if (model->is_mostly_sums && removal.cause == CAUSE_PEER) {
        step *= 0.2F;
        activity->of[removal.source][__builtin_ctz(removal.digits)] += step;
    }
    EACH_DIGIT (digit, removal.digits) activity->of[removal.cell][digit] += step;
}

// ---- Choosing

typedef struct {
    float total, count;
} Choice;

static bool is_better(Choice a, Choice b) { return a.total * b.count * b.count > b.total * a.count * a.count; }

static Guess choose_in_cells(const Activity *activity, const Model *model, const Board *board, Choice *best) {
    Guess guess = {0};
    for (int cell = 0; cell < model->cells; cell++) {
        unsigned digits = board->candidates[cell];
        if (is_single(digits)) continue;
        Choice choice = {0};
        EACH_DIGIT (digit, digits) choice.total += activity->of[cell][digit], choice.count++;
        if (is_better(choice, *best)) *best = choice, guess = (Guess){cell, digits & -digits};
    }
    if (model->is_mostly_sums) return guess;
    const float *of = activity->of[guess.cell];
    EACH_DIGIT (digit, guess.digit ? board->candidates[guess.cell] : 0)
        if (of[digit] > of[__builtin_ctz(guess.digit)]) guess.digit = 1U << digit;
    return guess;
}

static int most_active_place(const Activity *activity, CellSet places, int digit) {
    uint8_t cells[LARGEST_SIZE] = {0};
    int count = set_list(places, cells), best = cells[0];
    for (int i = 1; i < count; i++)
        if (activity->of[cells[i]][digit] > activity->of[best][digit]) best = cells[i];
    return best;
}

static void choose_in_houses(const Activity *activity, const Model *model, const Board *board, Choice best,
                             Guess *guess) {
    for (int digit = 0; digit < model->size; digit++)
        EACH_BIT (house, ~board->placed[digit] & UINT64_MAX >> (MODEL_HOUSES - model->house_count)) {
            CellSet places = set_both(board->places[digit], model->houses[house]);
            Choice choice = {0};
            for (int i = 0; 64 * i < model->cells; i++)
                EACH_BIT (bit, places.words[i]) choice.total += activity->of[64 * i + (int)bit][digit], choice.count++;
            assert(choice.count > 1);
            if (is_better(choice, best))
                best = choice, *guess = (Guess){most_active_place(activity, places, digit), 1U << digit};
        }
}

// It has no digit if the board is full.
static Guess choose_guess(const Activity *activity, const Model *model, const Board *board) {
    Choice best = {0, 1};
    Guess guess = choose_in_cells(activity, model, board, &best);
    if (guess.digit && !model->is_mostly_sums) choose_in_houses(activity, model, board, best, &guess);
    return guess;
}
