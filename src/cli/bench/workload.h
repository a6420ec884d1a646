// Puzzles to time, with answers that have been verified.
#pragma once

#include "run/program.h"
#include "workload/sets.h"

enum { NAME_SIZE = 16 };

typedef struct {
    char name[NAME_SIZE];
    size_t count;
    char (*puzzles)[CELLS], (*solutions)[CELLS];
    uint8_t *verdicts;
} Workload;

void workload_build(Workload *workload, int index);
void workload_read(Workload *workload, const Settings *settings);
void workload_free(Workload *workload);

// Checks the answers to `count` puzzles from `first` on. Returns the index of the first that is wrong, or -1.
int64_t workload_find_wrong(const Workload *workload, size_t first, size_t count, const char *solutions,
                            const uint8_t *verdicts);

// Adds the verdicts and the unique solutions to a checksum.
uint64_t workload_checksum(const Workload *workload, uint64_t checksum);
