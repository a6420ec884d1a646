#include <stdio.h>
#include <stdlib.h>

#include "io/bytes/source.h"
#include "io/fail.h"
#include "lab/mahjong/mahjong.h"
#include "text/span.h"

enum { FARTHEST = 1000, LARGEST_FILE = 1 << 20 };

static void add_row(Layout *layout, int x, int y, int z, int count) {
    for (int i = 0; i < count; i++) layout->positions[layout->count++] = (Position){x + 2 * i, y, z};
}

static void build_turtle(Layout *layout) {
    static const int lengths[8] = {12, 8, 10, 12, 12, 10, 8, 12};
    for (int row = 0; row < 8; row++) add_row(layout, 14 - lengths[row], 2 * row, 0, lengths[row]);
    add_row(layout, 0, 7, 0, 1);
    add_row(layout, 26, 7, 0, 2);
    for (int z = 1, side = 6; z <= 3; z++, side -= 2)
        for (int row = 0; row < side; row++) add_row(layout, 14 - side, 8 - side + 2 * row, z, side);
    add_row(layout, 13, 7, 4, 1);
}

static bool overlap(Position a, Position b) { return abs(a.x - b.x) < 2 && abs(a.y - b.y) < 2; }

static void add_position(Layout *layout, Span line, const char *path, int number) {
    long values[3];
    char text[64], *end = text;
    snprintf(text, sizeof text, "%.*s", (int)span_size(line), line.start);
    for (int i = 0; i < 3; i++) {
        char *start = end + strspn(end, ",");
        values[i] = strtol(start, &end, 10);
        if (end == start || values[i] < 0 || values[i] > FARTHEST ||
            (i == 2 && (size_t)(end - text) != span_size(line)))
            fail("%s:%d: a tile is three whole numbers from 0 to %d: x, y and level", path, number, FARTHEST);
    }
    Position position = {(int)values[0], (int)values[1], (int)values[2]};
    for (int tile = 0; tile < layout->count; tile++)
        if (layout->positions[tile].z == position.z && overlap(layout->positions[tile], position))
            fail("%s:%d: this tile overlaps tile %d; a tile is 2 wide and 2 high", path, number, tile + 1);
    if (layout->count == MOST_TILES) fail("%s:%d: a layout may have at most %d tiles", path, number, MOST_TILES);
    layout->positions[layout->count++] = position;
}

static void read_positions(Layout *layout, const char *path) {
    Buffer text = source_read_all(path, LARGEST_FILE);
    int number = 1;
    for (Span rest = buffer_span(&text), line; next_text_line(&rest, &line); number++) {
        const char *comment = memchr(line.start, '#', span_size(line));
        line = trimmed((Span){line.start, comment ? comment : line.end});
        if (span_size(line)) add_position(layout, line, path, number);
    }
    buffer_free(&text);
    if (!layout->count || layout->count % 2)
        fail("%s: a layout needs an even number of tiles, not %d", path, layout->count);
}

void layout_load(Layout *layout, const char *path) {
    Buffer blocks = {0};
    layout->count = layout->first_block[0] = 0;
    if (path) read_positions(layout, path);
    else build_turtle(layout);
    buffer_room(&blocks, sizeof(Link));
    for (int tile = 0; tile < layout->count; tile++) {
        for (int other = 0; other < layout->count; other++) {
            Position a = layout->positions[tile], b = layout->positions[other];
            bool is_beside = a.z == b.z && abs(a.y - b.y) < 2 && abs(a.x - b.x) == 2;
            Link block = {(uint16_t)other, !is_beside ? BLOCKED_ABOVE : a.x < b.x ? BLOCKED_LEFT : BLOCKED_RIGHT};
            if (is_beside || (a.z > b.z && overlap(a, b))) buffer_add(&blocks, &block, sizeof block);
        }
        layout->first_block[tile + 1] = (int)(blocks.size / sizeof(Link));
    }
    layout->blocks = (Link *)blocks.data;
}

void tableau_set(Tableau *tableau, const Layout *layout, int tile, bool is_present) {
    tableau->is_present[tile] = is_present;
    for (int i = layout->first_block[tile]; i < layout->first_block[tile + 1]; i++)
        tableau->blockers[layout->blocks[i].tile][layout->blocks[i].direction] += is_present ? 1 : -1;
}

void tableau_start(Tableau *tableau, const Layout *layout, const Deal *deal) {
    *tableau = (Tableau){0};
    for (int tile = 0; tile < layout->count; tile++)
        if (deal->faces[tile]) tableau_set(tableau, layout, tile, true);
}
