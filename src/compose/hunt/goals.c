#include "compose/hunt/hunt.h"

// A clue fewer or more is worth this much promise, and so is a point of rating. A move with a penalty of over a point
// waits until the puzzles that are one point worse have had their first move.
enum { POINT = 100 };

// A rating tells little about a neighbour's, so the estimate of hardness counts for much: 20 candidates equal a point.
enum { HARDNESS_WEIGHT = 10 };

#define RATE                                                                                                           \
    { 0 }
#define CHANGE(removes, adds)                                                                                          \
    { removes, adds, false, false }
#define CHANGE_TO_MINIMAL(removes, adds)                                                                               \
    { removes, adds, true, false }
#define CHANGE_DIGITS(count)                                                                                           \
    { count, count, false, true }

// Each list ends with a cost of 0.
static const HuntMove MOVES[][MOST_MOVES + 1] = {
    [LANEDOKU_FEWEST_CLUES] = {{CHANGE(1, 1), 1, 0}, {CHANGE(2, 1), 8, 50}, {CHANGE(2, 2), 600, 140}},
    [LANEDOKU_MOST_CLUES] = {{CHANGE_TO_MINIMAL(1, 2), 4, 0},
                             {CHANGE_TO_MINIMAL(1, 1), 1, 10},
                             {CHANGE_TO_MINIMAL(2, 1), 8, 110},
                             {CHANGE_TO_MINIMAL(2, 2), 100, 120}},
    [LANEDOKU_HARDEST] = {{RATE, 8, 0}, {CHANGE(1, 1), 4, 0}, {CHANGE(2, 1), 8, 20}, {CHANGE(2, 2), 600, 150}}};

static const HuntMove SAME_PATTERN_MOVES[MOST_MOVES + 1] = {
    {RATE, 8, 0}, {CHANGE_DIGITS(1), 1, 0}, {CHANGE_DIGITS(2), 16, 10}, {CHANGE_DIGITS(3), 600, 80}};

const HuntMove *next_move_of(const lanedoku_hunt *hunt, const Entry *entry) {
    const HuntMove *move = &(hunt->keeps_pattern ? SAME_PATTERN_MOVES : MOVES[hunt->goal])[entry->next_move];
    return move->cost ? move : NULL;
}

int promise_of(const lanedoku_hunt *hunt, const Entry *entry) {
    int penalty = next_move_of(hunt, entry)->penalty + (entry->is_minimal ? 0 : POINT / 2);
    if (hunt->goal != LANEDOKU_HARDEST) return POINT * merit_of(hunt, entry->score) - penalty;
    int rating = entry->score == NO_SCORE ? entry->parent_score : entry->score;
    return rating * POINT / 10 + HARDNESS_WEIGHT * entry->hardness - penalty;
}
