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

void picture_show_step(Picture *picture, const lanedoku_step *step) {
    memset(picture->marks, 0, sizeof picture->marks);
    for (int cell = 0; cell < CELLS; cell++) {
        picture->values[cell] = step->values[cell];
        picture->candidates[cell] = step->candidates[cell];
        picture->marks[MARK_REMOVED][cell] = step->removed[cell];
        picture->marks[MARK_PATTERN][cell] = step->pattern[cell];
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
