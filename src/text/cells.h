// Cells as they are written, and the one step from them to a grid.
//
// What a cell means depends on the whole grid, since 0 may be a blank or a value. So text first becomes Cells:
//
//     0 to 16       a number              CELL_STRAY + c   the character c, which is no cell
//     17 to 32      the letters A to P    CELL_LABEL + n   a label such as r3, or a number past 16
//     33 to 37      the kinds of blank    CELL_LIST + m    a list of candidates, as a mask
#pragma once

#include "text/found.h"

typedef uint16_t Cell;

enum {
    CELL_LETTER = LARGEST_SIZE + 1,
    CELL_BLANK = CELL_LETTER + LARGEST_SIZE, // . _ x * -1 NaN null
    CELL_EMPTY,                              // an empty field, or a space in a frame
    CELL_DASH,                               // These three have other uses, so each is a blank only in a grid that
    CELL_PLUS,                               // has no other.
    CELL_QUERY,
    CELL_STRAY = 0x200,
    CELL_LABEL = 0x400,
    CELL_LIST = 0x600,
    CELL_DETAIL = 0x1ff,
    CELL_BULLET = CELL_LABEL + CELL_DETAIL // a label that is the same on every row
};

static inline int cell_kind(Cell cell) { return cell & ~CELL_DETAIL; }
static inline bool is_blank_cell(Cell cell) { return cell >= CELL_BLANK && cell <= CELL_QUERY; }

extern const uint8_t CELL_OF_CHAR[UINT8_MAX + 1]; // plus 1, and 0 for a stray

static inline Cell cell_of_char(char c) {
    uint8_t entry = CELL_OF_CHAR[(uint8_t)c];
    return (Cell)(entry ? entry - 1 : CELL_STRAY + (uint8_t)c);
}

// A word as one cell: 5, 12, 5.0, NaN, r3, or the candidates 1459.
Cell cell_of_word(const Notation *notation, Span word);

// The words that programs write for a missing value.
bool is_missing_word(Span word);

// Whether it can stand in a grid of this size, apart from a number that is too high.
bool is_grid_cell(const Notation *notation, Cell cell);

bool has_only_cells(const Notation *notation, Span word);

// Whether a word has only cells, and dots that no number or sentence has: 6.. and .3 do, but 7.1 and 3. do not.
bool is_dotted_piece(const Notation *notation, Span word);

// Its place in a series of labels: 3 for 3, C or r3. NO_ORDINAL for any other cell.
enum { NO_ORDINAL = -1 };
int ordinal_of(Cell cell);

// Whether the cells count up from 0, from 1 or from A.
bool are_ordinals(const Cell *cells, int count);

typedef struct {
    int count; // may pass the number that are kept
    Cell at[MOST_CELLS + 1];
} Cells;

static inline void cells_add(Cells *cells, Cell cell) {
    if (cells->count <= MOST_CELLS) cells->at[cells->count] = cell;
    cells->count++;
}

static inline int cells_kept(const Cells *cells) { return cells->count <= MOST_CELLS ? cells->count : MOST_CELLS + 1; }

void cells_add_characters(Cells *cells, Span word);

// How many cannot stand in a grid. Past those that are kept, they are taken to go on alike.
int count_strays(const Notation *notation, const Cells *cells);

// The grid that the cells spell, or why they are none. It leaves `found->where` alone.
FoundKind decode_cells(const Notation *notation, const Cells *cells, Found *found);
