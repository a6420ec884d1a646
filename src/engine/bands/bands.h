// The bands engine counts the solutions of a sparse grid without visiting them.
//
// A box's filling splits the nine digits into three rows, and into three columns. The boxes of a band fit together if
// their row splits share no digit in a row, and those of a stack likewise by their column splits. So:
//
//  1. List the fillings of each box, and the triples of splits that fit in each band and each stack.
//  2. For each band, make a table of how many ways it can be filled, by the column splits of its three boxes.
//  3. For each choice of a triple in all three stacks, multiply the three bands' entries, and add up the products.
//
// The work is about the number of ways to fill one band, which is far below the number of solutions once that is some
// thousands. A grid too large for the tables is first divided by guesses, in which interchangeable digits are
// tried in one order only.
#pragma once

#include "engine/search.h"

// Puzzles with fewer solutions than this are counted sooner by visiting them.
enum { MANY_SOLUTIONS = 1 << 14 };

// It keeps no budget and stores no solution.
extern const Engine engine_bands;
