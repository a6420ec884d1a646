// When a search escalates to the costly rules, which are pairs and matchings.
//
// On ordinary puzzles, however hard, these rules cost more than they save. But a sparse grid can hide a small
// contradiction that singles meet only dozens of guesses later, and then the search tries each of those guesses both
// ways. The sign of this is many dead ends deep in the tree, with no solution between them.
#pragma once

enum {
    DEEP_LEVEL = 12,            // a dead end under this many open guesses is deep
    DEEP_WEIGHT_BIT = 7,        // a deep one counts as 128 others
    DEAD_END_THRESHOLD_BIT = 10 // the costly rules run when the count reaches 1024, and each time it doubles
};

// In each band a digit takes one column of each stack. That choice is a number of three ternary figures.
enum { COLUMN_CHOICES = 27, COLUMN_TURNS = 8 };

// Rotates the column chosen in stack k by one place, or by two if bit k of `turns` is set. A choice and its rotations
// by `turns` and `~turns` use all nine columns.
static inline int turn_columns(int choice, unsigned turns) {
    return (choice + 1 + (int)(turns & 1)) % 3 + (choice / 3 + 1 + (int)(turns >> 1 & 1)) % 3 * 3 +
           (choice / 9 + 1 + (int)(turns >> 2 & 1)) % 3 * 9;
}
