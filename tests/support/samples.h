// Seeded puzzles of every kind with the reference's counts, and a check of the library against them.
#pragma once

#include "batch/solve.h"
#include "grid/isomorph.h"
#include "support/reference.h"

enum { SAMPLE_LIMIT = 20 };

#define UNIQUE_PUZZLE "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define UNIQUE_SOLUTION "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
#define TWO_SOLUTIONS ".61...58..83...46.............58....9..36...7.28...31.4..83...2...49.....36...95."
#define NO_SOLUTION "...3.6.........2....2............................2..............................."
#define MILLION_PUZZLE "..............1..2..3.4..5.......6.....2...7..1.8.........351....9.......8......6"
#define EMPTY_GRID "................................................................................."
// Its solutions would take days to count.
#define SPARSE_GRID "1...........2...........3.....4..........................5......................."
#define JIGSAW_REGIONS "111233333111222333144442223114555522444456666775555688977766668999777888999997888"
enum { MILLION_COUNT = 1287587 };

typedef struct {
    uint16_t candidates[CELLS];
    long count; // up to SAMPLE_LIMIT
} Sample;

// Unique, multiple and unsolvable puzzles, each followed by an isomorph. Free the result.
Sample *samples_new(uint64_t seed, size_t count, bool with_pencilmarks);

// Solves and counts them. Returns NULL, or what was wrong.
const char *samples_check(const lanedoku_options *options, lanedoku_encoding encoding, const Sample *samples,
                          size_t count);

// Steps through every kernel that runs here with both engines. Start with `index` at 0.
bool next_setup(size_t *index, lanedoku_options *options);
#define EACH_SETUP(options) for (size_t setup_ = 0; next_setup(&setup_, &(options));)
