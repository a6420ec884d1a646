#include "compose/hunt/hunt.h"
#include "compose/pattern.h"
#include "logic/techniques.h"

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

static bool is_score(lanedoku_goal goal, int score) {
    enum { LOWEST_RATING = 10 };
    if (score == LANEDOKU_BEST_SO_FAR) return true;
    return goal == LANEDOKU_HARDEST ? score >= LOWEST_RATING && score <= TOP_OF_SCALE
                                    : score >= FEWEST_CLUES && score <= CELLS;
}

static bool is_as_good(lanedoku_goal goal, int score, int other) {
    return goal == LANEDOKU_FEWEST_CLUES ? score <= other : score >= other;
}

const char *lanedoku_hunt_problem(lanedoku_goal goal, int same_pattern, int threshold, int target) {
    if ((unsigned)goal > LANEDOKU_HARDEST) return "there is no such goal";
    if (same_pattern && goal != LANEDOKU_HARDEST)
        return "keeping the pattern fixes the number of clues, so it goes only with a hunt for the hardest";
    if (!is_score(goal, threshold) || !is_score(goal, target))
        return goal == LANEDOKU_HARDEST ? "a threshold or a target must be a rating from 1.0 to 11.9"
                                        : "a threshold or a target must be a number of clues from 17 to 81";
    if (threshold != LANEDOKU_BEST_SO_FAR && target != LANEDOKU_BEST_SO_FAR && !is_as_good(goal, target, threshold))
        return "the target is weaker than the threshold, so the hunt could stop before it gives anything";
    return NULL;
}

int lanedoku_hunt_has_met(const lanedoku_hunt *hunt, int target) {
    return hunt && target != LANEDOKU_BEST_SO_FAR && hunt->best != NO_SCORE &&
           is_as_good(hunt->goal, hunt->best, target);
}
