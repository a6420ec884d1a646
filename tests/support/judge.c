#include "support/judge.h"

#include <stdlib.h>
#include <string.h>

static bool share_house(const Judge *judge, int a, int b) {
    for (int house = 0; house < judge->house_count; house++)
        if (memchr(judge->houses[house], a, (size_t)judge->size) &&
            memchr(judge->houses[house], b, (size_t)judge->size))
            return true;
    return false;
}

void judge_build(Judge *judge, JudgedRules rules) {
    int size = rules.size, filled[JUDGE_MOST_HOUSES] = {0};
    *judge = (Judge){size, size * size, 3 * size + (rules.has_diagonals ? 2 : 0),
                     .has_extra_peers = rules.is_anti_king || rules.is_anti_knight};
    for (int cell = 0; cell < judge->cells; cell++) {
        int row = cell / size, column = cell % size;
        int box =
            rules.regions ? rules.regions[cell] - '1' : row - row % rules.box_rows + column / (size / rules.box_rows);
        int houses[] = {row, size + column, 2 * size + box, row == column ? 3 * size : JUDGE_MOST_HOUSES,
                        row + column == size - 1 ? 3 * size + 1 : JUDGE_MOST_HOUSES};
        for (int i = 0; i < 5; i++)
            if (houses[i] < judge->house_count) judge->houses[houses[i]][filled[houses[i]]++] = (uint8_t)cell;
    }
    for (int a = 0; a < judge->cells; a++)
        for (int b = 0; b < judge->cells; b++) {
            int area = abs(a / size - b / size) * abs(a % size - b % size);
            if (a != b &&
                (share_house(judge, a, b) || (rules.is_anti_king && area == 1) || (rules.is_anti_knight && area == 2)))
                judge->peers[a][judge->peer_counts[a]++] = (uint8_t)b;
        }
}

bool judge_accepts(const Judge *judge, const uint8_t *grid) {
    for (int house = 0; house < judge->house_count; house++) {
        uint64_t seen = 0;
        for (int i = 0; i < judge->size; i++) {
            uint8_t value = grid[judge->houses[house][i]];
            seen |= UINT64_C(1) << (value < 64 ? value : 0);
        }
        if (seen != (UINT64_C(2) << judge->size) - 2) return false;
    }
    for (int cell = 0; judge->has_extra_peers && cell < judge->cells; cell++)
        for (int i = 0; i < judge->peer_counts[cell]; i++)
            if (grid[cell] == grid[judge->peers[cell][i]]) return false;
    return true;
}

typedef struct {
    uint16_t candidates[JUDGE_MOST_CELLS];
    bool is_filled[JUDGE_MOST_CELLS];
} Position;

// Placements of which every solution has exactly one.
typedef struct {
    int count;
    int cells[16];
    unsigned digits[16];
} Choice;

enum { NOTHING_OPEN = 99 };

// The open cell with the fewest digits, or the digit with the fewest cells in a house.
static Choice narrowest_choice(const Judge *judge, const Position *position) {
    Choice best = {.count = NOTHING_OPEN};
    for (int cell = 0; cell < judge->cells && best.count > 1; cell++) {
        if (position->is_filled[cell] || __builtin_popcount(position->candidates[cell]) >= best.count) continue;
        best.count = 0;
        for (unsigned rest = position->candidates[cell]; rest; rest &= rest - 1) {
            best.cells[best.count] = cell;
            best.digits[best.count++] = rest & -rest;
        }
    }
    for (int house = 0; house < judge->house_count; house++)
        for (unsigned digit = 1; digit < 1U << judge->size && best.count > 1; digit *= 2) {
            Choice choice = {0};
            bool is_placed = false;
            for (int i = 0; i < judge->size && !is_placed; i++) {
                int cell = judge->houses[house][i];
                if (!(position->candidates[cell] & digit)) continue;
                is_placed = position->is_filled[cell];
                choice.cells[choice.count] = cell;
                choice.digits[choice.count++] = digit;
            }
            if (!is_placed && choice.count < best.count) best = choice;
        }
    return best;
}

static long count_from(const Judge *judge, const Position *position, long limit) {
    Choice choice = narrowest_choice(judge, position);
    if (choice.count == NOTHING_OPEN) return 1;
    long found = 0;
    for (int i = 0; i < choice.count && found < limit; i++) {
        Position next = *position;
        int cell = choice.cells[i];
        next.is_filled[cell] = true;
        next.candidates[cell] = (uint16_t)choice.digits[i];
        for (int peer = 0; peer < judge->peer_counts[cell]; peer++)
            next.candidates[judge->peers[cell][peer]] &= (uint16_t)~choice.digits[i];
        found += count_from(judge, &next, limit - found);
    }
    return found;
}

long judge_count(const Judge *judge, const uint16_t *candidates, long limit) {
    Position position = {0};
    memcpy(position.candidates, candidates, (size_t)judge->cells * sizeof *candidates);
    return count_from(judge, &position, limit);
}
