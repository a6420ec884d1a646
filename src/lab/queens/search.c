#include <stdbool.h>

#include "lab/queens/queens.h"
#include "platform/threads.h"

// Knight's moves through the even columns and then the odd ones. Where the size is 2 or 3 more than a multiple of 6 the
// two runs would share a diagonal, and a few queens trade places.
int queen_column(int size, int row) {
    int evens = size / 2, odds = size - evens, odd = row - evens;
    if (size % 6 == 3) return row < evens ? 2 * ((row + 1) % evens) + 1 : 2 * ((odd + 2) % odds);
    if (row < evens) return 2 * row + 1;
    return size % 6 != 2 ? 2 * odd : odd < 2 ? 2 - 2 * odd : odd == odds - 1 ? 4 : 2 * odd + 2;
}

// The next row: its free columns, those that the two kinds of diagonal attack, and the safe ones still to try.
typedef struct {
    uint32_t free, left, right, untried;
} Board;

static inline Board after(Board board, uint32_t queen) {
    Board next = {board.free ^ queen, (board.left | queen) << 1, (board.right | queen) >> 1, 0};
    next.untried = next.free & ~(next.left | next.right);
    return next;
}

// Plain backtracking spends most of its time on mispredicted branches. So this takes a step on many boards of one row
// in turn, stores each result whether it is needed or not, and only then decides to keep it. `boards` is used up.
static uint64_t count_from(Board *boards, int count, int rows_left) {
    enum { BOARDS = 128 };
    if (rows_left <= 1) return (uint64_t)count;
    Board children[2 * BOARDS], *child = children;
    uint64_t placements = 0;
    while (count) {
        Board *kept = boards + (count > BOARDS ? count - BOARDS : 0);
        for (const Board *next = kept, *end = boards + count; next < end; next++) {
            Board board = *next, placed = after(board, board.untried & -board.untried);
            board.untried &= board.untried - 1;
            *child = placed;
            child += placed.untried != 0;
            *kept = board;
            kept += board.untried != 0;
        }
        count = (int)(kept - boards);
        if (!count || child - children >= BOARDS) {
            placements += count_from(children, (int)(child - children), rows_left - 1);
            child = children;
        }
    }
    return placements;
}

// A task is the columns of the first rows, as the digits of a number. Of a placement and its mirror image, only the one
// counts whose first queen off the middle stands on the left.
static uint64_t count_task(int size, int rows, int task) {
    Board board = after((Board){.free = (1U << size) - 1}, 0);
    bool is_on_left = false;
    for (int row = 0; row < rows; row++, task /= size) {
        int column = task % size;
        if (!(board.untried >> column & 1) || (!is_on_left && 2 * column >= size)) return 0;
        is_on_left |= 2 * column + 1 < size;
        board = after(board, 1U << column);
    }
    return (is_on_left ? 2 : 1) * count_from(&board, board.untried || rows == size, size - rows);
}

uint64_t count_queens(int size, int threads, void (*progress)(void *context, double share), void *context) {
    // Each task fixes the queens of the first rows. Large boards get more tasks, so that threads finish together.
    enum { LARGE_BOARD = 14 };
    int rows = size < LARGE_BOARD ? 1 + (size > 1) : 4, tasks = 1;
    uint64_t count = 0;
    for (int row = 0; row < rows; row++) tasks *= size;
#pragma omp parallel for schedule(dynamic) reduction(+ : count) num_threads(threads)
    for (int task = 0; task < tasks; task++) {
        count += count_task(size, rows, task);
        if (progress && thread_number() == 0) progress(context, (double)task / tasks);
    }
    return count;
}
