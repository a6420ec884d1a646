// The parts of an explanation, in prose and in JSON. describe.c decides which parts a puzzle gets.
#pragma once

#include "grid/encoding.h"
#include "logic/chains/scratch.h"

// It grows as needed. After a lack of memory it takes no more.
typedef struct {
    Scratch room;
    size_t size;
} PassageText;

__attribute__((format(printf, 2, 3))) void passage_add(PassageText *text, const char *format, ...);

// The same without a format, which is several times faster.
static inline void passage_add_text(PassageText *text, const char *piece) {
    size_t size = strlen(piece);
    if (text->room.has_failed || !scratch_reserve(&text->room, text->size + size + 1)) return;
    memcpy((char *)text->room.data + text->size, piece, size + 1);
    text->size += size;
}

// What every part may tell.
typedef struct {
    uint64_t record;
    unsigned flags;                   // of lanedoku_describe_flag
    const uint16_t *puzzle, *entries; // masks, or NULL
    lanedoku_verdict verdict;
    char solution[CELLS]; // if it is unique
    uint64_t steps;       // so far, with the present one
    int hardest;          // of those
} Account;

// Each adds whole lines. In JSON that is one line, or none.
typedef struct {
    // The puzzle, and whatever `facts` has about why it is not proper.
    void (*opening)(PassageText *text, const Account *account, const lanedoku_passage *facts);
    void (*step)(PassageText *text, const Account *account, const lanedoku_step *step);
    void (*ending)(PassageText *text, const Account *account); // after the last step; may be NULL
    void (*out_of_time)(PassageText *text, const Account *account);
} Wording;

extern const Wording IN_PROSE, IN_JSON;

// ---- What both wordings tell

// The cells in which solutions differ, with their digits; 0 elsewhere.
static inline void find_differing(const uint16_t possible[CELLS], uint16_t differing[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) differing[cell] = is_single(possible[cell]) ? 0 : possible[cell];
}

// The cells of a conflict, with their digits; 0 elsewhere. Returns a cell that has no candidate, or -1.
static inline int find_conflicting(const uint16_t conflict[CELLS], uint16_t conflicting[CELLS]) {
    int empty = -1;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!conflict[cell]) empty = cell;
        conflicting[cell] = conflict[cell] == ALL_DIGITS ? 0 : conflict[cell];
    }
    return empty;
}

// As 81 characters, with a blank for each cell that has not just one candidate.
static inline void passage_add_grid(PassageText *text, const uint16_t candidates[CELLS]) {
    char cells[CELLS];
    record_write(LANEDOKU_TEXT, candidates, (uint8_t *)cells);
    passage_add(text, "%.81s", cells);
}
