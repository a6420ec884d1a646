// What stands in a text in place of one grid.
#pragma once

#include "grid/geometry.h"
#include "grid/grid.h"
#include "text/span.h"
#include "text/symbols.h"

// How the grids of a text are written, as far as that is known before reading it.
typedef struct {
    const lanedoku_geometry *geometry;
    Symbols symbols;   // the user's choice, or SYMBOLS_UNKNOWN
    Symbols earlier;   // those of the last puzzle, which settle a doubt
    bool text_goes_on; // More text may follow, so whatever touches the end is FOUND_UNFINISHED.
    int offset;        // by which the numbers of a list in brackets are too high
    bool is_reply;     // There #### may stand before the answer, and some rows may be quoted after it.
} Notation;

typedef enum {
    FOUND_NOTHING,
    FOUND_UNFINISHED,
    FOUND_MAP,   // the geometry's own map of regions, which is no puzzle
    FOUND_PIECE, // a short run of cells: damage, unless a puzzle stands beside it and shows it to be an identifier
    FOUND_DAMAGE,
    FOUND_RULE, // the text of a variant, which is not decoded yet; a puzzle beside it must not be solved without it
    FOUND_CLUES,
    FOUND_PENCILMARKS
} FoundKind;

enum { CAUSE_SIZE = 160 };

typedef struct {
    FoundKind kind;
    bool is_full;  // It has no blank, so it may be a solution, even if it is damaged.
    bool is_short; // It is damaged by having too few rows.
    Symbols symbols;
    Span where;
    union {
        uint8_t values[MOST_CELLS];
        uint16_t pencilmarks[CELLS];
        char cause[CAUSE_SIZE];
    };
} Found;

static inline bool is_sound(const Found *found) { return found->kind >= FOUND_CLUES; }

// More than three quarters of a grid's cells are meant as a puzzle, wherever they stand.
static inline bool is_nearly_whole(const Notation *notation, size_t cells) {
    return 4 * cells >= 3 * (size_t)notation->geometry->cells;
}

// Each of these sets FOUND_DAMAGE and returns it.
__attribute__((format(printf, 2, 3))) FoundKind found_damage(Found *found, const char *format, ...);
// Names a wrong number of cells, as another size of puzzle where it is one.
FoundKind found_wrong_count(const Notation *notation, Found *found, size_t cells);

// Sets FOUND_RULE and returns it. The cause is for callers that take only grids.
FoundKind found_variant(Found *found, Span where);

// Sets FOUND_PIECE and returns it.
FoundKind found_piece(const Notation *notation, Found *found, Span where, size_t cells);

// Whether `grid` is full and keeps most of the puzzle's clues, as even a wrong solution does.
bool could_be_solution(const Notation *notation, const Found *grid, const Found *puzzle);

// A stray character for a message: 'a' or \xNN.
const char *show_char(char c, char shown[8]);
