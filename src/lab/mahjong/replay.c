#include "lab/mahjong/mahjong.h"

static bool can_take(const Layout *layout, const uint16_t *faces, int tile) {
    bool is_left_shut = false, is_right_shut = false;
    for (int other = 0; other < layout->count; other++) {
        const Position *own = &layout->positions[tile], *near = &layout->positions[other];
        if (!faces[other] || near->y <= own->y - 2 || near->y >= own->y + 2) continue;
        if (near->z > own->z && near->x > own->x - 2 && near->x < own->x + 2) return false;
        is_left_shut |= near->z == own->z && near->x == own->x - 2;
        is_right_shut |= near->z == own->z && near->x == own->x + 2;
    }
    return faces[tile] && !(is_left_shut && is_right_shut);
}

bool replay_wins(const Layout *layout, const Deal *deal) {
    Deal left = *deal;
    for (int move = 0; move + 1 < deal->line_size; move += 2) {
        int a = deal->line[move], b = deal->line[move + 1];
        if (a == b || left.faces[a] != left.faces[b] || !can_take(layout, left.faces, a) ||
            !can_take(layout, left.faces, b))
            return false;
        left.faces[a] = left.faces[b] = 0;
    }
    for (int tile = 0; tile < layout->count; tile++)
        if (left.faces[tile]) return false;
    return true;
}
