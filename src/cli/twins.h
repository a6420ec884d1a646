// Finds each record's twin: the first record of its class. check and dedupe share this.
//
// Threads make the keys. The classes are then numbered in input order.
#pragma once

#include "corpus/findings.h"
#include "run/run.h"

extern const Option OPTION_SAME, OPTION_EXACT;

// The sum of lanedoku_comparison that those two options give. It ends the program if the geometry rules that out.
unsigned comparison_of(const Settings *settings);

typedef struct {
    lanedoku_audit *audit;
    bool compares_grids, keeps_places;
    uint64_t last_place;
    Buffer files, places;
} Twins;

// `findings` is LANEDOKU_FINDING_DUPLICATE, LANEDOKU_FINDING_LEAK or both. Only with `keeps_places` can a twin's place
// be written.
Twins twins_start(const Settings *settings, unsigned findings, bool keeps_places);
void twins_free(Twins *twins);

// Reads the files of every use of `against`. Returns how many records they held.
uint64_t twins_read_against(Twins *twins, Run *run, const Option *against);

// On any thread, for a chunk that has been searched if grids are compared.
void twins_make_keys(const Twins *twins, Chunk *chunk);
// The same, but it searches where it must, and adds to the chunk's totals.
void twins_solve_and_make_keys(const Twins *twins, Chunk *chunk, Worker *worker);

// Each array has an entry for each record, and lives in the chunk.
typedef struct {
    const uint8_t *findings; // 0 where it has no twin
    const uint64_t *classes;
} FoundTwins;

// In input order.
FoundTwins twins_find(Twins *twins, Chunk *chunk);

// Adds the place of the first record of that class, as FILE:LINE.
void twins_add_place(const Twins *twins, uint64_t class, Buffer *out);
