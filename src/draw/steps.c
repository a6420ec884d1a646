#include "draw/steps.h"

#include <string.h>

void picture_of_puzzle(Picture *picture, const lanedoku_geometry *classic, const uint16_t puzzle[CELLS]) {
    *picture = (Picture){.geometry = classic};
    for (int cell = 0; cell < CELLS; cell++) {
        picture->values[cell] = (uint8_t)(is_single(puzzle[cell]) ? digit_in(puzzle[cell]) : 0);
        picture->inks[cell] = picture->values[cell] ? INK_CLUE : INK_FOUND;
        picture->candidates[cell] = puzzle[cell] == ALL_DIGITS ? 0 : puzzle[cell];
    }
}

// A cell with any mark of the pattern is lit. This one is no digit, so it gets no disc.
enum { LIT_CELL = 1 << 15 };

static bool is_in_houses(const lanedoku_step *step, int cell) {
    return step->houses & (1U << cell / 9 | 1U << (9 + cell % 9) | 1U << (18 + box_of(cell)));
}

static unsigned digits_seen_from(const lanedoku_step *step, int cell) {
    unsigned seen = 0;
    for (int other = 0; other < CELLS; other++)
        if (step->values[other] && are_peers(cell, other)) seen |= 1U << (step->values[other] - 1);
    return seen;
}

// A single that the filled cells alone force is clearer without candidates.
static bool follows_from_values(const lanedoku_step *step) {
    if (step->technique == LANEDOKU_TECHNIQUE_NAKED_SINGLE)
        return is_single(ALL_DIGITS & ~digits_seen_from(step, step->cell));
    if (!step->digit || step->technique > LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_LINE) return false;
    for (int cell = 0; cell < CELLS; cell++)
        if (cell != step->cell && !step->values[cell] && is_in_houses(step, cell) &&
            !(digits_seen_from(step, cell) >> (step->digit - 1) & 1))
            return false;
    return true;
}

// The digit that a cell shows large on a disc, or 0. Such a cell has a mark, but no value and no candidates.
static int large_mark(const Picture *picture, MarkKind kind, int cell) {
    unsigned mark = picture->marks[kind][cell];
    return mark && !picture->values[cell] && !picture->candidates[cell] ? digit_in(mark) : 0;
}

void draw_large_marks(Canvas *canvas, const Picture *picture) {
    static const struct {
        MarkKind kind;
        Style disc, digit;
    } LOOKS[] = {{MARK_TRUE, {"cause", 0xbee3f8, .size = 25}, {"cause-digit", 0x1a202c, 38, .is_bold = true}},
                 {MARK_PLACED, {"placed", 0x276749, .size = 25}, {"placed-digit", 0xffffff, 38, .is_bold = true}}};
    for (int cell = 0; cell < CELLS; cell++)
        for (size_t i = 0; i < sizeof LOOKS / sizeof *LOOKS; i++) {
            int digit = large_mark(picture, LOOKS[i].kind, cell);
            if (!digit) continue;
            Point centre = {cell % 9 * CELL_SIDE + CELL_SIDE / 2, cell / 9 * CELL_SIDE + CELL_SIDE / 2};
            canvas->disc(canvas, &LOOKS[i].disc, centre);
            canvas->labels(canvas, &LOOKS[i].digit, &(Label){centre, {(char)('0' + digit)}}, 1);
        }
}

void picture_show_step(Picture *picture, const lanedoku_step *step) {
    memset(picture->marks, 0, sizeof picture->marks);
    bool is_plain = follows_from_values(step);
    for (int cell = 0; cell < CELLS; cell++) {
        picture->values[cell] = step->causes[cell] ? 0 : step->values[cell];
        picture->candidates[cell] = is_plain ? 0 : step->candidates[cell];
        picture->marks[MARK_TRUE][cell] = (uint16_t)(step->causes[cell] ? 1U << step->values[cell] >> 1 : 0);
        picture->marks[MARK_REMOVED][cell] = step->removed[cell];
        picture->marks[MARK_PATTERN][cell] = step->pattern[cell] | (is_in_houses(step, cell) ? LIT_CELL : 0);
    }
    for (size_t i = 0; i < step->link_count; i++)
        if (step->links[i].level == 1 && step->links[i].is_true)
            picture->marks[MARK_TRUE][step->links[i].cell] |= 1U << (step->links[i].digit - 1);
    if (step->digit) {
        picture->marks[MARK_PLACED][step->cell] = (uint16_t)(1U << (step->digit - 1));
        picture->inks[step->cell] = step->level ? INK_ASSUMED : INK_FOUND; // for the later steps, in which it is filled
    }
    picture->links = step->links;
    picture->link_count = step->link_count;
}

void picture_apply_step(Picture *picture) {
    for (int cell = 0; cell < CELLS; cell++) picture->values[cell] |= (uint8_t)large_mark(picture, MARK_TRUE, cell);
    for (int cell = 0; cell < CELLS; cell++) {
        unsigned placed = picture->marks[MARK_PLACED][cell];
        picture->candidates[cell] &= (uint16_t)~picture->marks[MARK_REMOVED][cell];
        if (placed) picture->values[cell] = (uint8_t)digit_in(placed);
        for (int other = 0; other < CELLS && placed; other++)
            if (are_peers(cell, other)) picture->candidates[other] &= (uint16_t)~placed;
    }
    memset(picture->marks, 0, sizeof picture->marks);
    picture->link_count = 0;
}

void picture_show_ambiguity(Picture *picture, const uint16_t possible[CELLS], const uint16_t deciding[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        if (is_single(possible[cell])) picture->values[cell] = (uint8_t)digit_in(possible[cell]);
        else picture->candidates[cell] = picture->marks[MARK_PATTERN][cell] = possible[cell];
        picture->marks[MARK_PLACED][cell] = deciding[cell];
    }
}
