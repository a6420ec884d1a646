#include "logic/chains/templates.h"

#include <string.h>

enum { MOST_STEPS = 2000 }; // for each digit

typedef struct {
    uint16_t places[9], chosen[9]; // in each row
    uint16_t *in_some, *in_all;
    int steps;
} TemplateSearch;

// `columns` are those that earlier rows have taken, and `boxes` the columns of the boxes that they have in this band.
static void fill_rows(TemplateSearch *search, int row, unsigned columns, unsigned boxes) {
    if (row == 9) {
        for (int i = 0; i < 9; i++) {
            search->in_some[i] |= search->chosen[i];
            search->in_all[i] &= search->chosen[i];
        }
        return;
    }
    if (row % 3 == 0) boxes = 0;
    if (!search->places[row]) return fill_rows(search, row + 1, columns, boxes);
    EACH_DIGIT (column, search->places[row] & ~columns & ~boxes) {
        if (++search->steps > MOST_STEPS) return;
        search->chosen[row] = (uint16_t)(1U << column);
        fill_rows(search, row + 1, columns | 1U << column, boxes | 7U << column / 3 * 3);
    }
}

void find_templates(const Position *position, Templates *templates) {
    memset(templates->in_some, 0, sizeof templates->in_some);
    memset(templates->in_all, 0xff, sizeof templates->in_all);
    for (int d = 0; d < DIGITS; d++) {
        TemplateSearch search = {.in_some = templates->in_some[d], .in_all = templates->in_all[d]};
        for (int row = 0; row < 9; row++) search.places[row] = position->groups[house_group(FIRST_ROW + row, d)];
        fill_rows(&search, 0, 0, 0);
    }
}
