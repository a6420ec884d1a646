// Finds each record's twin: the first record of its class. check and dedupe share this.
//
// Threads make the keys. The classes are then numbered in input order.
#pragma once

#include "run/run.h"

extern const Option OPTION_SAME, OPTION_EXACT;

typedef struct {
    lanedoku_classes *classes;
    bool compares_grids, keeps_places;
    uint64_t class_count, last_place;
    uint64_t trained_classes; // The classes below this number come from the files given to --against.
    Buffer files, places;
} Twins;

// Only with `keeps_places` can a twin's place be written.
Twins twins_start(const Settings *settings, bool keeps_places);
void twins_free(Twins *twins);

// Reads the files of every use of `against`. Returns how many records they held.
uint64_t twins_read_against(Twins *twins, Run *run, const Option *against);

// On any thread. `solutions` has a SLOT for each record, and with `verdicts` is needed only to compare grids.
void twins_make_keys(const Twins *twins, Chunk *chunk, char *solutions, const uint8_t *verdicts);
// The same, but it solves where it must, and adds to the chunk's totals.
void twins_solve_and_make_keys(const Twins *twins, Chunk *chunk, Worker *worker);

#define NO_TWIN UINT64_MAX
// In input order. For each record: the class of an earlier twin, or NO_TWIN. The array lives in the chunk.
const uint64_t *twins_find(Twins *twins, Chunk *chunk);

// As FILE:LINE.
void twins_add_place(const Twins *twins, uint64_t twin, Buffer *out);
