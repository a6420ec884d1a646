// Takes solutions out of the lanes. They wait in planes until enough have gathered to pay for a transpose.
#pragma once

#include "engine/lanes/transpose.h"

// Copies unsaved solutions aside, so that their lanes can go on to look for another.
NOINLINE void save_answers(Lanes *lanes) {
    Plane saving = lanes->unsaved;
    for (int box = 0; box < BOXES; box++)
        UNROLLED (d, DIGITS) {
            const Triads *triads = &lanes->searches.grids.triads[box][d];
            Plane *answer = lanes->answers[box][d];
            UNROLLED (i, 2) {
                answer[i] = blend(answer[i], triads->row[i], saving);
                answer[2 + i] = blend(answer[2 + i], triads->col[i], saving);
            }
        }
    lanes->answered |= saving;
    lanes->unsaved = NO_LANES;
}

// Turns the place of each digit into the digit at each place, from `answers` or straight from the grids.
INLINE void spell_digits(Lanes *lanes, bool from_answers) {
    for (int box = 0; box < BOXES; box++)
        UNROLLED (i, 3) {
            Plane bits[3][4] = {0};
            UNROLLED (d, DIGITS) {
                const Plane *answer = lanes->answers[box][d];
                const Triads *triads = &lanes->searches.grids.triads[box][d];
                Plane row = !from_answers ? triads->row[i] : i < 2 ? answer[i] : ~(answer[0] | answer[1]);
                UNROLLED (j, 3) {
                    Plane col = !from_answers ? triads->col[j] : j < 2 ? answer[2 + j] : ~(answer[2] | answer[3]);
                    UNROLLED (bit, 4)
                        if ((d + 1) >> bit & 1) bits[j][bit] = or_both(bits[j][bit], row, col);
                }
            }
            UNROLLED (j, 3) memcpy(cell_nibble(lanes, box_cell(box, 3 * i + j)), bits[j], sizeof bits[j]);
        }
}

NOINLINE void write_answers(Lanes *lanes) {
    if (any_lane(lanes->answered) && any_lane(lanes->unsaved)) save_answers(lanes);
    Plane writing = lanes->answered | lanes->unsaved;
    if (!any_lane(writing)) return;
    if (any_lane(lanes->answered)) spell_digits(lanes, true);
    else spell_digits(lanes, false);
    planes_to_nibbles(lanes);
    lanes->answered = lanes->unsaved = NO_LANES;

    const Results results = lanes->search->results;
    lanedoku_encoding encoding = lanes->search->request.encoding;
    if (encoding != LANEDOKU_MASKS) {
        uint8_t zero = encoding == LANEDOKU_TEXT ? '0' : 0;
        EACH_LANE (lane, writing) get_nibbles(lanes, lane, zero, solution_of(&results, lanes->puzzles[lane]));
        return;
    }
    EACH_LANE (lane, writing) {
        uint8_t values[CELLS];
        uint16_t masks[CELLS];
        get_nibbles(lanes, lane, 0, values);
        record_read(LANEDOKU_VALUES, values, masks);
        record_write(LANEDOKU_MASKS, masks, solution_of(&results, lanes->puzzles[lane]));
    }
}
