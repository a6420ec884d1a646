#include "draw/picture.h"

#include <math.h>

#include "draw/rules.h"
#include "grid/grid.h"

enum {
    BLACK = 0x1a202c,
    WHITE = 0xffffff,
    PURPLE = 0x6b46c1,
    DIGIT_SIZE = 38,
    TWO_DIGIT_SIZE = 30,
    MARK_SIDE = CELL_SIDE / 3
};

static const Style SHADE = {"shade", .colour = 0xe6e9ee}, INVOLVED = {"involved", .colour = 0xfff6c2};
static const Style THIN = {"thin", 0xa0aec0, .size = 1}, THICK = {"thick", BLACK, .size = 2 * PICTURE_MARGIN};
static const Style DIGITS_IN[INKS] = {{"clue", BLACK, DIGIT_SIZE, .is_bold = true},
                                      {"found", 0x2b6cb0, .size = DIGIT_SIZE},
                                      {"assumed", 0x9c4221, DIGIT_SIZE, .is_italic = true}};
static const Style DISCS[MARK_KINDS] = {{"placed", 0x276749, .size = 9},
                                        {"removed", 0xc53030, .size = 9},
                                        {"true", 0x9ae6b4, .size = 9},
                                        {"pattern", 0xbee3f8, .size = 9}};
static const Style CANDIDATE = {"candidate", 0x4a5568, .size = 14},
                   CANDIDATE_ON_DARK = {"candidate", WHITE, 14, .is_bold = true};
static const Style STRONG = {"link strong", PURPLE, .size = 2}, WEAK = {"link weak", PURPLE, 2, 4, .gap = 5},
                   OTHER_LINK = {"link pattern-link", PURPLE, 2, 1, .gap = 5}, ARROW_HEAD = {"head", .colour = PURPLE};

static Point corner_of(const Picture *picture, int cell) {
    return (Point){cell % picture->geometry->size * CELL_SIDE, cell / picture->geometry->size * CELL_SIDE};
}

static void fill_cell(Canvas *canvas, const Picture *picture, const Style *style, int cell) {
    Point at = corner_of(picture, cell);
    canvas->polygon(
        canvas, style,
        (Point[]){at, {at.x + CELL_SIDE, at.y}, {at.x + CELL_SIDE, at.y + CELL_SIDE}, {at.x, at.y + CELL_SIDE}}, 4);
}

// The diagonals and the windows are shaded, where they are houses. Beside windows, the diagonals are lines instead.
static bool is_shaded(const lanedoku_geometry *geometry, int cell) {
    int row = cell / geometry->size, column = cell % geometry->size, step = geometry->box_rows + 1;
    if (geometry->rules & LANEDOKU_RULE_WINDOKU) return row % step && column % step;
    return geometry->rules & LANEDOKU_RULE_X && (row == column || row + column == geometry->size - 1);
}

static const uint8_t *regions_of(const Picture *picture) {
    return picture->regions ? picture->regions : picture->geometry->regions;
}

// Counts the areas that thick lines enclose, by giving each cell the lowest number within its area.
static int count_areas(const uint8_t *regions, int size) {
    int areas[MOST_CELLS] = {0}, count = 0;
    for (int cell = 0; cell < size * size; cell++) areas[cell] = cell;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int cell = 0; cell < size * size; cell++) {
            const int neighbours[] = {cell % size ? cell - 1 : cell, cell >= size ? cell - size : cell};
            for (int i = 0; i < 2; i++) {
                int other = neighbours[i];
                if (regions[other] != regions[cell] || areas[other] == areas[cell]) continue;
                areas[cell] = areas[other] = areas[other] < areas[cell] ? areas[other] : areas[cell];
                has_changed = true;
            }
        }
    }
    for (int cell = 0; cell < size * size; cell++) count += areas[cell] == cell;
    return count;
}

// Outlines cannot show which parts of a scattered region belong together, so then each cell gets its region's letter.
static void draw_region_letters(Canvas *canvas, const Picture *picture) {
    int size = picture->geometry->size;
    if (count_areas(regions_of(picture), size) <= size) return;
    Label labels[MOST_CELLS];
    for (int cell = 0; cell < size * size; cell++) {
        Point at = corner_of(picture, cell);
        labels[cell] =
            (Label){{at.x + MARK_SIDE / 2, at.y + MARK_SIDE / 2}, {(char)('a' + regions_of(picture)[cell] - 1)}};
    }
    canvas->labels(canvas, &CANDIDATE, labels, size * size);
}

static void draw_backgrounds(Canvas *canvas, const Picture *picture) {
    for (int cell = 0; cell < picture->geometry->cells; cell++) {
        if (picture->marks[MARK_PATTERN][cell] | picture->marks[MARK_PLACED][cell])
            fill_cell(canvas, picture, &INVOLVED, cell);
        else if (is_shaded(picture->geometry, cell)) fill_cell(canvas, picture, &SHADE, cell);
    }
    int side = picture->geometry->size * CELL_SIDE;
    if (picture->geometry->rules & LANEDOKU_RULE_X && picture->geometry->rules & LANEDOKU_RULE_WINDOKU)
        canvas->lines(canvas, &THIN, (const Point[][2]){{{0, 0}, {side, side}}, {{side, 0}, {0, side}}}, 2);
    draw_region_letters(canvas, picture);
}

// Thick lines part the regions. Each runs on for as long as it can.
static void draw_lines(Canvas *canvas, const Picture *picture) {
    int size = picture->geometry->size, thin_count = 0, thick_count = 0;
    const uint8_t *regions = regions_of(picture);
    Point thin[2 * LARGEST_SIZE][2], thick[LARGEST_SIZE * (LARGEST_SIZE + 1)][2];
    for (int is_upright = 0; is_upright < 2; is_upright++)
        for (int line = 0; line <= size; line++) {
            int across = is_upright ? 1 : size, along = is_upright ? size : 1;
            bool was_thick = false, is_frame = !line || line == size;
            for (int i = 0; i < size; i++) {
                Point from =
                    is_upright ? (Point){line * CELL_SIDE, i * CELL_SIDE} : (Point){i * CELL_SIDE, line * CELL_SIDE};
                Point to = {from.x + !is_upright * CELL_SIDE, from.y + is_upright * CELL_SIDE};
                bool is_thick =
                    is_frame || regions[line * across + i * along] != regions[(line - 1) * across + i * along];
                if (is_thick && !was_thick) thick[thick_count++][0] = from;
                if (is_thick) thick[thick_count - 1][1] = to;
                if (!is_frame && !i) thin[thin_count++][0] = from;
                if (!is_frame) thin[thin_count - 1][1] = to;
                was_thick = is_thick;
            }
        }
    canvas->lines(canvas, &THIN, (const Point(*)[2])thin, thin_count);
    canvas->lines(canvas, &THICK, (const Point(*)[2])thick, thick_count);
}

Label label_of_value(const Picture *picture, int value, Point centre) {
    if (picture->series) return (Label){centre, {picture->series[value - 1]}};
    return value > 9 ? (Label){centre, {'1', (char)('0' + value - 10)}} : (Label){centre, {(char)('0' + value)}};
}

static void draw_values(Canvas *canvas, const Picture *picture) {
    for (int ink = 0; ink < INKS; ink++) {
        Label labels[MOST_CELLS];
        int count = 0;
        for (int cell = 0; cell < picture->geometry->cells; cell++) {
            int value = picture->values[cell];
            if (!value || picture->inks[cell] != ink) continue;
            Point at = corner_of(picture, cell);
            labels[count++] = label_of_value(picture, value, (Point){at.x + CELL_SIDE / 2, at.y + CELL_SIDE / 2});
        }
        Style style = DIGITS_IN[ink];
        if (!picture->series && picture->geometry->size > 9) style.size = TWO_DIGIT_SIZE;
        if (count) canvas->labels(canvas, &style, labels, count);
    }
}

// `digit` counts from 0.
static Point centre_of_candidate(int cell, int digit) {
    return (Point){cell % 9 * CELL_SIDE + digit % 3 * (MARK_SIDE - 1) + MARK_SIDE / 2 + 1,
                   cell / 9 * CELL_SIDE + digit / 3 * (MARK_SIDE - 1) + MARK_SIDE / 2 + 1};
}

static void draw_candidates(Canvas *canvas, const Picture *picture, bool are_on_dark) {
    Label labels[CELLS * DIGITS];
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (digit, picture->values[cell] ? 0 : picture->candidates[cell]) {
            int kind = 0;
            while (kind < MARK_KINDS && !(picture->marks[kind][cell] >> digit & 1)) kind++;
            if ((kind <= MARK_REMOVED) != are_on_dark) continue;
            labels[count] = (Label){centre_of_candidate(cell, (int)digit), {(char)('1' + digit)}};
            if (kind < MARK_KINDS) canvas->disc(canvas, &DISCS[kind], labels[count].centre);
            count++;
        }
    if (count) canvas->labels(canvas, are_on_dark ? &CANDIDATE_ON_DARK : &CANDIDATE, labels, count);
}

// ---- Arrows

static double distance(Point from, Point to) {
    return sqrt((double)(to.x - from.x) * (to.x - from.x) + (double)(to.y - from.y) * (to.y - from.y));
}

Point moved(Point from, Point to, double forward, double left) {
    double length = distance(from, to);
    if (length == 0) return from;
    double dx = (to.x - from.x) / length, dy = (to.y - from.y) / length;
    return (Point){from.x + (int)lround(dx * forward + dy * left), from.y + (int)lround(dy * forward - dx * left)};
}

// An arrow bends a little, so that it misses the candidates between its ends.
static void draw_arrow(Canvas *canvas, const lanedoku_link *premise, const lanedoku_link *link) {
    enum { HEAD_LENGTH = 8, HEAD_HALF_WIDTH = 4, MOST_BEND = 22, CLEARANCE = 8 };
    Point from = centre_of_candidate(premise->cell, premise->digit - 1),
          to = centre_of_candidate(link->cell, link->digit - 1);
    double length = distance(from, to);
    if (length == 0) return;
    double gap = fmin(CLEARANCE, length / 4);
    Point control = moved(from, to, length / 2, fmin(MOST_BEND, length / 6)), tip = moved(to, control, gap, 0);
    const Style *style = link->kind == LANEDOKU_LINK_STRONG ? &STRONG
                         : link->kind == LANEDOKU_LINK_WEAK ? &WEAK
                                                            : &OTHER_LINK;
    canvas->curve(canvas, style, moved(from, control, gap, 0), control, moved(to, control, gap + 2, 0));
    canvas->polygon(canvas, &ARROW_HEAD,
                    (Point[]){tip, moved(to, control, gap + HEAD_LENGTH, HEAD_HALF_WIDTH),
                              moved(to, control, gap + HEAD_LENGTH, -HEAD_HALF_WIDTH)},
                    3);
}

// Only the outermost branches are drawn. The conclusion of an inner chain gets an arrow from each link of those that
// the inner chain uses.
static void draw_arrows(Canvas *canvas, const Picture *picture) {
    const lanedoku_link *links = picture->links;
    for (size_t index = 0; index < picture->link_count; index++) {
        if (links[index].level != 1) continue;
        size_t first = index;
        while (links[index].kind == LANEDOKU_LINK_CONCLUSION && first && links[first - 1].level > 1) first--;
        uint16_t is_drawn[CELLS] = {0};
        for (const lanedoku_link *user = links + first; user <= links + index; user++)
            for (size_t i = 0; i < user->premise_count; i++) {
                const lanedoku_link *premise = &links[user->premises[i]];
                if (premise->level != 1 || is_drawn[premise->cell] >> premise->digit & 1) continue;
                is_drawn[premise->cell] |= 1U << premise->digit;
                draw_arrow(canvas, premise, &links[index]);
            }
    }
}

void draw_picture(Canvas *canvas, const Picture *picture) {
    draw_backgrounds(canvas, picture);
    draw_rules_below_grid(canvas, picture);
    draw_lines(canvas, picture);
    draw_rules_above_grid(canvas, picture);
    draw_values(canvas, picture);
    draw_candidates(canvas, picture, false);
    draw_candidates(canvas, picture, true);
    draw_arrows(canvas, picture);
}
