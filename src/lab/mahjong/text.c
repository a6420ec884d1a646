// Deals as lines of text, and as pictures.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/bytes/sink.h"
#include "lab/mahjong/mahjong.h"

bool next_text_line(Span *rest, Span *line) {
    if (!next_line(rest, false, line)) return false;
    if (starts_with(*line, BYTE_ORDER_MARK)) line->start += strlen(BYTE_ORDER_MARK);
    return true;
}

const char *read_deal(const Layout *layout, Span text, Deal *deal) {
    static _Thread_local char cause[96];
    int count = 0, tiles[MOST_FACES + 1] = {0};
    for (const char *c = text.start; c < text.end && *c != '\t';) {
        if (*c == ' ' || *c == ',') {
            c++;
            continue;
        }
        int face = 0;
        const char *start = c;
        for (; c < text.end && isdigit((unsigned char)*c) && face <= MOST_FACES; c++) face = 10 * face + *c - '0';
        c += c == start && *c == '.';
        if (c == start || face > MOST_FACES) {
            snprintf(cause, sizeof cause, "tile %d is not a face from 1 to %d, or a dot", count + 1, MOST_FACES);
            return cause;
        }
        if (count < layout->count) {
            deal->faces[count] = (uint16_t)face;
            tiles[face]++;
        }
        count++;
    }
    if (count != layout->count) {
        snprintf(cause, sizeof cause, "%d tile%s, where the layout has %d", count, count == 1 ? "" : "s",
                 layout->count);
        return cause;
    }
    for (int face = 1; face <= MOST_FACES; face++)
        if (tiles[face] % 2 || tiles[face] > 4) {
            snprintf(cause, sizeof cause, "face %d is on %d of the tiles, not 2 or 4", face, tiles[face]);
            return cause;
        }
    deal->line_size = 0;
    return NULL;
}

void write_faces(Buffer *out, const Layout *layout, const Deal *deal) {
    for (int tile = 0; tile < layout->count; tile++) {
        if (tile) buffer_add_char(out, ' ');
        if (deal->faces[tile]) buffer_add_number(out, deal->faces[tile]);
        else buffer_add_char(out, '.');
    }
}

void write_line(Buffer *out, const Deal *deal) {
    for (int i = 0; i < deal->line_size; i++) {
        buffer_add_char(out, " -\t"[i ? i % 2 : 2]);
        buffer_add_number(out, deal->line[i] + 1U);
    }
}

enum { HALF_WIDTH = 24, HALF_HEIGHT = 30, LIFT = 6, MARGIN = 12 };

// Levels step up and to the left, so within one level tiles are drawn from the top left.
static bool is_drawn_before(Position p, Position q) { return p.z != q.z ? p.z < q.z : p.x + p.y < q.x + q.y; }

static void sort_for_drawing(const Layout *layout, int order[MOST_TILES]) {
    for (int tile = 1; tile < layout->count; tile++) {
        int place = tile;
        for (; place && is_drawn_before(layout->positions[tile], layout->positions[order[place - 1]]); place--)
            order[place] = order[place - 1];
        order[place] = tile;
    }
}

void save_drawing(const char *path, const Layout *layout, const Deal *deal) {
    Position far = {0};
    int order[MOST_TILES];
    for (int tile = 0; tile < layout->count; tile++) {
        Position p = layout->positions[order[tile] = tile];
        far = (Position){p.x > far.x ? p.x : far.x, p.y > far.y ? p.y : far.y, p.z > far.z ? p.z : far.z};
    }
    sort_for_drawing(layout, order);
    int inset = MARGIN + LIFT * far.z;
    Buffer out = {0};
    buffer_print(&out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" "
                 "text-anchor=\"middle\">\n"
                 "<rect width=\"100%%\" height=\"100%%\" fill=\"#22543d\"/>\n",
                 inset + (far.x + 2) * HALF_WIDTH + 2 * MARGIN, inset + (far.y + 2) * HALF_HEIGHT + 2 * MARGIN);
    for (const int *tile = order; tile < order + layout->count; tile++) {
        Position p = layout->positions[*tile];
        if (!deal->faces[*tile]) continue;
        buffer_print(&out, "<g transform=\"translate(%d %d)\">", inset + p.x * HALF_WIDTH - LIFT * p.z,
                     inset + p.y * HALF_HEIGHT - LIFT * p.z);
        for (int side = 1; side >= 0; side--)
            buffer_print(&out,
                         "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\" stroke=\"#1a202c\" "
                         "fill=\"hsl(%d,%d%%,%d%%)\"/>",
                         side * LIFT, side * LIFT, 2 * HALF_WIDTH, 2 * HALF_HEIGHT,
                         side ? 35 : deal->faces[*tile] * 137 % 360, side ? 40 : 70, side ? 45 : 88);
        buffer_print(&out,
                     "<text x=\"%d\" y=\"32\" font-size=\"22\" font-weight=\"bold\">%d</text><text x=\"%d\" y=\"51\" "
                     "font-size=\"11\">#%d</text></g>\n",
                     HALF_WIDTH, deal->faces[*tile], HALF_WIDTH, *tile + 1);
    }
    buffer_add_text(&out, "</svg>\n");
    sink_save(path, buffer_span(&out));
    buffer_free(&out);
}
