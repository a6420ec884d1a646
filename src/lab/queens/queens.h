// This folder places N queens on a board so that none attacks another, and counts the ways to do so.
#pragma once

#include <stdint.h>

enum { MOST_COUNTED_QUEENS = 28 }; // so that the count fits 64 bits

// The column, from 0, of a row's queen in one placement. `size` must not be 2 or 3.
int queen_column(int size, int row);

// `progress` may be NULL. It is called on the calling thread with the share that is done.
uint64_t count_queens(int size, int threads, void (*progress)(void *context, double share), void *context);
