// Marks predicted solutions of puzzles of any geometry.
#pragma once

#include "corpus/audit.h"

typedef enum { SCORE_CORRECT, SCORE_WRONG, SCORE_UNREADABLE, SCORE_INVALID, SCORES } Score;

typedef struct {
    uint16_t score;       // Any valid solution is correct.
    uint16_t cells_right; // A cell is right if some solution has that value there.
    Fault fault;          // of a prediction that is wrong or unreadable
} Mark;

typedef struct {
    Puzzles puzzles;
    // What a search for two solutions of each puzzle found, without a budget.
    const uint8_t *verdicts;
    Puzzles solutions;
    // These are in the solutions' encoding. One that is invalid, or past their count, is unreadable.
    Puzzles predictions;
} Predictions;

lanedoku_status score_batch(const lanedoku_options *options, const Predictions *given, Mark *marks);
