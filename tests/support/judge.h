// The rules of any geometry, with a checker and an exact-cover search. It shares no code with the library.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { JUDGE_MOST_CELLS = 256, JUDGE_MOST_HOUSES = 64, JUDGE_MOST_PEERS = 96 };

typedef struct {
    int size, cells, house_count;
    uint8_t houses[JUDGE_MOST_HOUSES][16];
    bool has_extra_peers; // Some cells must differ though they share no house.
    int peer_counts[JUDGE_MOST_CELLS];
    uint8_t peers[JUDGE_MOST_CELLS][JUDGE_MOST_PEERS];
} Judge;

typedef struct {
    int size, box_rows;
    bool has_diagonals, is_anti_king, is_anti_knight;
    const char *regions; // digits from 1 in place of boxes, or NULL
} JudgedRules;

void judge_build(Judge *judge, JudgedRules rules);

// Whether the values from 1 to the size form a valid full grid.
bool judge_accepts(const Judge *judge, const uint8_t *grid);

// Counts up to `limit` solutions of the candidate masks. It never gives up.
long judge_count(const Judge *judge, const uint16_t *candidates, long limit);
