#include "support/reference.h"

#include <string.h>

enum { MOST_STEPS = 100000 };

typedef struct {
    const uint16_t *candidates;
    bool is_filled[81];
    unsigned rows[9], cols[9], boxes[9]; // the digits used
    long found, limit, steps;
} ReferenceSearch;

static void toggle(ReferenceSearch *search, int cell, unsigned digit) {
    search->is_filled[cell] = !search->is_filled[cell];
    search->rows[cell / 9] ^= digit;
    search->cols[cell % 9] ^= digit;
    search->boxes[cell / 27 * 3 + cell % 9 / 3] ^= digit;
}

static unsigned options_at(const ReferenceSearch *search, int cell) {
    return search->candidates[cell] &
           ~(search->rows[cell / 9] | search->cols[cell % 9] | search->boxes[cell / 27 * 3 + cell % 9 / 3]);
}

static void fill(ReferenceSearch *search) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; cell++)
        if (!search->is_filled[cell] && __builtin_popcount(options_at(search, cell)) < fewest) {
            best = cell;
            fewest = __builtin_popcount(options_at(search, cell));
        }
    if (best < 0) search->found++;
    else
        for (unsigned digit = 1, options = options_at(search, best); digit < 512; digit *= 2) {
            if (!(options & digit) || search->found >= search->limit || ++search->steps > MOST_STEPS) continue;
            toggle(search, best, digit);
            fill(search);
            toggle(search, best, digit);
        }
}

long reference_count(const uint16_t candidates[81], long limit) {
    ReferenceSearch search = {.candidates = candidates, .limit = limit};
    fill(&search);
    return search.steps > MOST_STEPS ? REFERENCE_GAVE_UP : search.found;
}

bool reference_accepts(const uint16_t candidates[81], const char solution[81]) {
    ReferenceSearch search = {.candidates = candidates};
    for (int cell = 0; cell < 81; cell++) {
        if (solution[cell] < '1' || solution[cell] > '9') return false;
        unsigned digit = 1U << (solution[cell] - '1');
        if (!(options_at(&search, cell) & digit)) return false;
        toggle(&search, cell, digit);
    }
    return true;
}

void reference_read(const char text[81], uint16_t candidates[81]) {
    for (int cell = 0; cell < 81; cell++)
        candidates[cell] = (uint16_t)(text[cell] < '1' ? 511 : 1 << (text[cell] - '1'));
}

int reference_first_redundant(const uint16_t candidates[81]) {
    for (int cell = 0; cell < 81; cell++) {
        uint16_t fewer[81];
        memcpy(fewer, candidates, sizeof fewer);
        fewer[cell] = 0x1ff;
        if (candidates[cell] == 0x1ff) continue;
        long count = reference_count(fewer, 2);
        if (count == REFERENCE_GAVE_UP) return REFERENCE_GAVE_UP;
        if (count == 1) return cell;
    }
    return 255;
}
