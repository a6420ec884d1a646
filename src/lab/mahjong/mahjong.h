// This folder deals, solves and draws games of mahjong solitaire.
//
// A tile is free when nothing lies on it and its left or right side is open, and a move takes two
// free tiles of one face. Tiles count from 0, in the order of their layout.
#pragma once

#include "grid/random.h"
#include "io/buffer.h"

enum { MOST_TILES = 512, MOST_FACES = MOST_TILES / 2 };

// In half tiles: a tile covers x and x + 1, y and y + 1, on level z.
typedef struct {
    int x, y, z;
} Position;

typedef enum { BLOCKED_ABOVE, BLOCKED_LEFT, BLOCKED_RIGHT, DIRECTIONS } Direction;

typedef struct {
    uint16_t tile, direction;
} Link;

// The tiles that tile t blocks are blocks[first_block[t]] up to blocks[first_block[t + 1]].
typedef struct {
    int count;
    Position positions[MOST_TILES];
    int first_block[MOST_TILES + 1];
    Link *blocks;
} Layout;

// NULL is the turtle. A bad file ends the program.
void layout_load(Layout *layout, const char *path);

// A position in play.
typedef struct {
    uint16_t blockers[MOST_TILES][DIRECTIONS];
    bool is_present[MOST_TILES];
} Tableau;

static inline bool is_free(const Tableau *tableau, int tile) {
    const uint16_t *blockers = tableau->blockers[tile];
    return tableau->is_present[tile] && !blockers[BLOCKED_ABOVE] &&
           (!blockers[BLOCKED_LEFT] || !blockers[BLOCKED_RIGHT]);
}

// Faces count from 1, and 0 is a tile that is gone. The line is the tiles in the order of their removal.
typedef struct {
    uint16_t faces[MOST_TILES];
    int line_size;
    uint16_t line[MOST_TILES];
} Deal;

void tableau_start(Tableau *tableau, const Layout *layout, const Deal *deal);
void tableau_set(Tableau *tableau, const Layout *layout, int tile, bool is_present);

typedef enum { WINNABLE, DEAD, UNDECIDED } Winnability;

// Finds a winning line. The budget counts scans. No face may have more than four tiles, or an odd number.
Winnability decide_deal(const Layout *layout, Deal *deal, uint64_t budget);

// Gives the same faces other places, so that the deal can be won, and sets its line. DEAD means that no faces would do.
Winnability redeal(const Layout *layout, Deal *deal, Random *random, uint64_t budget);
void shuffle_numbers(uint16_t *numbers, int count, Random *random);

// Plays the line by the rules and the positions alone, sharing nothing with the code that found it.
bool replay_wins(const Layout *layout, const Deal *deal);

// Returns NULL, or what is wrong.
const char *read_deal(const Layout *layout, Span text, Deal *deal);
void write_faces(Buffer *out, const Layout *layout, const Deal *deal);
void write_line(Buffer *out, const Deal *deal);
void save_drawing(const char *path, const Layout *layout, const Deal *deal);

// Splits off the next line, without its end. Returns false when none is left.
bool next_text_line(Span *rest, Span *line);
