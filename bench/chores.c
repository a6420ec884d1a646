// The work beyond solving, and the plain loops that it is measured against.
#include "chores.h"

#include <stdlib.h>

#include "compose/mixing.h"
#include "grid/encoding.h"
#include "io/fail.h"
#include "lab/queens/queens.h"
#include "run/report.h"

enum { RATED = 2000, GENERATED = 4096, SEARCHED = 64, PEER_GENERATED = 200, PEER_SEARCHED = 8, QUEENS = 13 };
static const lanedoku_options ONE_THREAD = {.threads = 1};

static size_t at_most(const Corpus *corpus, size_t most) { return corpus->count < most ? corpus->count : most; }

static int count_neighbour(void *count, size_t index, const void *puzzle) {
    (void)index, (void)puzzle;
    return !++*(size_t *)count;
}

size_t run_chore(Chore chore, const Corpus *corpus) {
    size_t count = chore == CHORE_GENERATE ? GENERATED
                                           : at_most(corpus, chore == CHORE_RATE   ? RATED
                                                             : chore == CHORE_NEAR ? SEARCHED
                                                                                   : SIZE_MAX),
           found = 0;
    const char *in = corpus->records;
    void *out = must_have(malloc(count * CELLS));
    lanedoku_classes *classes = must_have(lanedoku_classes_new(false));
    const lanedoku_options *options = &ONE_THREAD;
    switch (chore) {
    case CHORE_CANON:
        must_succeed(lanedoku_canonical_batch(options, LANEDOKU_TEXT, count, in, corpus->stride, out, CELLS, NULL));
        break;
    case CHORE_DEDUPE:
        must_succeed(lanedoku_classify_batch(options, classes, LANEDOKU_TEXT, count, in, corpus->stride, out));
        break;
    case CHORE_RATE:
        must_succeed(lanedoku_rate_batch(options, LANEDOKU_TEXT, count, in, corpus->stride, out, NULL, NULL, NULL));
        break;
    case CHORE_GENERATE:
        must_succeed(lanedoku_generate_batch(options, NULL, LANEDOKU_TEXT, count, 1, 0, out, CELLS, NULL, 0));
        break;
    case CHORE_NEAR:
        must_succeed(lanedoku_near_batch(options, LANEDOKU_TEXT, count, in, corpus->stride, 1, 1, false,
                                         count_neighbour, &found));
        break;
    }
    lanedoku_classes_free(classes);
    free(out);
    return count;
}

size_t generate_with_peer(PeerCount count_solutions) {
    Random random = {1};
    for (int made = 0; made < PEER_GENERATED; made++) {
        uint8_t values[CELLS], order[CELLS];
        char puzzle[CELLS + 1] = {0};
        draw_mixed_grids(&random, 1, &values);
        random_order(&random, order, CELLS);
        values_write(LANEDOKU_TEXT, values, (uint8_t *)puzzle);
        for (int i = 0; i < CELLS; i++) {
            puzzle[order[i]] = '.';
            if (count_solutions(puzzle) != 1) puzzle[order[i]] = (char)('0' + values[order[i]]);
        }
    }
    return PEER_GENERATED;
}

// It skips the clues that clash, as anyone would.
static void add_each_clue(char *puzzle, PeerCount count_solutions) {
    UsedDigits taken = {0};
    for (int cell = 0; cell < CELLS; cell++)
        if (puzzle[cell] != '.') used_toggle(&taken, cell, puzzle[cell] - '0');
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, puzzle[cell] == '.' ? used_allows(&taken, cell) : 0)
            puzzle[cell] = (char)('1' + d), count_solutions(puzzle), puzzle[cell] = '.';
}

size_t search_near_with_peer(const Corpus *corpus, PeerCount count_solutions) {
    for (size_t i = 0; i < at_most(corpus, PEER_SEARCHED); i++)
        for (int cell = 0; cell < CELLS; cell++) {
            char puzzle[730];
            corpus_text(corpus, i, puzzle);
            if (puzzle[cell] != '.') puzzle[cell] = '.', add_each_clue(puzzle, count_solutions);
        }
    return at_most(corpus, PEER_SEARCHED);
}

static size_t count_as_in_textbooks(unsigned all, unsigned columns, unsigned left, unsigned right) {
    size_t count = columns == all;
    for (unsigned safe = all & ~(columns | left | right); safe; safe &= safe - 1) {
        unsigned queen = safe & -safe;
        count += count_as_in_textbooks(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

size_t run_queens(int as_in_textbooks) {
    return as_in_textbooks ? count_as_in_textbooks((1U << QUEENS) - 1, 0, 0, 0) : count_queens(QUEENS, 1, NULL, NULL);
}
