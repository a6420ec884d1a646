#include "draw/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/variant.h"

enum { BLACK = 0, WHITE = 0xffffff, GREY = 0x808080, LIGHT_GREY = 0xdcdcdc };
enum { HALF = CELL_SIDE / 2, LINE_RADIUS = 6, BULB_RADIUS = 23, RING_RADIUS = 24, OUTSIDE_MARGIN = 50 };

static const Style PAPER = {"rule-paper", .colour = WHITE}, SHADING = {"rule-area", .colour = LIGHT_GREY};
static const Style OUTLINE = {"rule-outline", BLACK, .size = 1}, STROKE = {"rule-outline", BLACK, .size = 2},
                   SHAFT = {"rule-shaft", GREY, .size = 3}, CAGE = {"rule-outline", BLACK, 1, 3, .gap = 5};
static const Style SMALL_TEXT = {"rule-text", BLACK, .size = 15}, TEXT = {"rule-text", BLACK, 22, .is_bold = true};

typedef struct {
    Canvas *canvas;
    const Picture *picture;
    int size;
    int letters_used;
    // These count what each cell already has, so that the next one is drawn beside it.
    uint8_t cages[MOST_CELLS], sums[MOST_CELLS], letters[MOST_CELLS];
} Drawing;

// ---- Shapes

static Point centre_of(const Drawing *drawing, int cell) {
    return (Point){cell % drawing->size * CELL_SIDE + HALF, cell / drawing->size * CELL_SIDE + HALF};
}

static Point point_in(const Drawing *drawing, const Rule *rule, int place) {
    return centre_of(drawing, rule->cells[place]);
}

static Point mean_of(const Drawing *drawing, const Rule *rule, int count) {
    Point sum = {0, 0};
    for (int i = 0; i < count; i++)
        sum = (Point){sum.x + point_in(drawing, rule, i).x, sum.y + point_in(drawing, rule, i).y};
    return count ? (Point){sum.x / count, sum.y / count} : sum;
}

static void segment(Canvas *canvas, const Style *style, Point from, Point to) {
    canvas->lines(canvas, style, (const Point[][2]){{from, to}}, 1);
}

static void disc(Canvas *canvas, Style style, Point centre, int radius) {
    style.size = radius;
    canvas->disc(canvas, &style, centre);
}

static void rectangle(Canvas *canvas, const Style *style, Point centre, int half_width, int half_height) {
    int left = centre.x - half_width, right = centre.x + half_width;
    int top = centre.y - half_height, bottom = centre.y + half_height;
    canvas->polygon(canvas, style, (Point[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4);
}

static void arrow_head(Canvas *canvas, const Style *style, Point from, Point tip, int length) {
    for (int side = -1; side <= 1; side += 2)
        segment(canvas, style, tip, moved(tip, from, length, side * length * 0.7));
}

static void write_label(Canvas *canvas, const Style *style, Label label) { canvas->labels(canvas, style, &label, 1); }

static int half_width_of(const Label *label) { return (int)strlen(label->text) * SMALL_TEXT.size * 3 / 10 + 1; }

static void write_on_paper(Canvas *canvas, Label label) {
    rectangle(canvas, &PAPER, label.centre, half_width_of(&label) + 1, SMALL_TEXT.size / 2);
    write_label(canvas, &SMALL_TEXT, label);
}

// The kind's tag, the rule's number and a suffix, where it has them.
static Label label_of(const Rule *rule, Point centre, bool has_number, const char *suffix) {
    Label label = {.centre = centre};
    const char *tag = kind_of(rule)->tag ? kind_of(rule)->tag : "";
    if (has_number) snprintf(label.text, sizeof label.text, "%.1s%hd%.3s", tag, (short)number_in_rule(rule), suffix);
    else snprintf(label.text, sizeof label.text, "%.1s%.3s", tag, suffix);
    return label;
}

// Rules are lettered a to z, then aa to zz and so on.
static Label next_letter(Drawing *drawing) {
    Label label = {0};
    char *end = label.text;
    for (int number = ++drawing->letters_used; number; number = (number - 1) / 26)
        *end++ = (char)('a' + (number - 1) % 26);
    return label;
}

// ---- Cages and other sets of cells

static void draw_letters(Drawing *drawing, const Rule *rule, Label letter) {
    for (int i = 0; i < rule->count; i++) {
        Point centre = point_in(drawing, rule, i);
        letter.centre =
            (Point){centre.x + HALF - 11, centre.y - HALF + 12 + 13 * (drawing->letters[rule->cells[i]]++ % 4)};
        write_label(drawing->canvas, &SMALL_TEXT, letter);
    }
}

static bool holds(const Drawing *drawing, const Rule *rule, int row, int column) {
    if (row < 0 || column < 0 || row >= drawing->size || column >= drawing->size) return false;
    return memchr(rule->cells, row * drawing->size + column, rule->count);
}

// Draws the side of a cell that lies that way, if the cage ends there. At each end the outline turns inwards, runs
// on, or turns outwards.
static void draw_cage_side(const Drawing *drawing, const Rule *rule, int cell, int down, int right, int inset) {
    int row = cell / drawing->size, column = cell % drawing->size;
    if (holds(drawing, rule, row + down, column + right)) return;
    Point centre = centre_of(drawing, cell), ends[2];
    for (int end = 0; end < 2; end++) {
        int y = (2 * end - 1) * abs(right), x = (2 * end - 1) * abs(down);
        int reach = !holds(drawing, rule, row + y, column + x)                 ? HALF - inset
                    : holds(drawing, rule, row + y + down, column + x + right) ? HALF + inset
                                                                               : HALF - 2;
        ends[end] =
            (Point){centre.x + right * (HALF - inset) + x * reach, centre.y + down * (HALF - inset) + y * reach};
    }
    segment(drawing->canvas, &CAGE, ends[0], ends[1]);
}

static bool is_connected(const Drawing *drawing, const Rule *rule) {
    bool is_reached[MOST_CELLS] = {true};
    int queue[MOST_CELLS] = {0}, count = 1;
    for (int next = 0; next < count; next++)
        for (int i = 0; i < rule->count; i++)
            if (!is_reached[i] && share_side(drawing->size, rule->cells[queue[next]], rule->cells[i]))
                is_reached[queue[count++] = i] = true;
    return count == rule->count;
}

// The parts of a scattered cage share a letter.
static void draw_cage(Drawing *drawing, const Rule *rule) {
    int depth = 0, first = rule->cells[0];
    for (int i = 0; i < rule->count; i++) {
        int cell = rule->cells[i];
        if (drawing->cages[cell] > depth) depth = drawing->cages[cell];
        if (cell < first) first = cell;
        drawing->cages[cell]++;
    }
    for (int i = 0; i < rule->count; i++)
        for (int side = 0; side < 4; side++)
            draw_cage_side(drawing, rule, rule->cells[i], (side == 0) - (side == 1), (side == 2) - (side == 3),
                           6 + 4 * (depth % 3));
    Label letter = is_connected(drawing, rule) ? (Label){0} : next_letter(drawing);
    if (*letter.text) draw_letters(drawing, rule, letter);
    Label sum = label_of(rule, centre_of(drawing, first), rule->number_count, letter.text);
    sum.centre.x += half_width_of(&sum) - HALF + 4;
    sum.centre.y += 11 - HALF + SMALL_TEXT.size * (drawing->sums[first]++ % 3);
    if (*sum.text) write_on_paper(drawing->canvas, sum);
}

static void draw_shading(Drawing *drawing, const Rule *rule) {
    for (int i = 0; i < rule->count; i++) rectangle(drawing->canvas, &SHADING, point_in(drawing, rule, i), HALF, HALF);
}

static void draw_letter_rule(Drawing *drawing, const Rule *rule) {
    Label letter = next_letter(drawing);
    draw_letters(drawing, rule, label_of(rule, letter.centre, false, letter.text));
}

// ---- Lines

// A wide line is made of areas, so that its ends and bends are round. A black one stays thin, to keep digits legible.
static void draw_line(Drawing *drawing, const Rule *rule) {
    Canvas *canvas = drawing->canvas;
    Style style = {"rule-area", .colour = kind_of(rule)->colour};
    for (int i = 0; i < rule->count; i++) {
        Point from = point_in(drawing, rule, i ? i - 1 : 0), to = point_in(drawing, rule, i);
        if (style.colour == BLACK) {
            segment(canvas, &SHAFT, from, to);
            continue;
        }
        disc(canvas, style, to,
             !i && kind_of(rule)->drawing == LANEDOKU_DRAWING_THERMOMETER ? BULB_RADIUS : LINE_RADIUS);
        Point corners[] = {moved(from, to, 0, LINE_RADIUS), moved(from, to, 0, -LINE_RADIUS),
                           moved(to, from, 0, LINE_RADIUS), moved(to, from, 0, -LINE_RADIUS)};
        if (i) canvas->polygon(canvas, &style, corners, 4);
    }
}

// It stands on the line's first link.
static void draw_tag(Drawing *drawing, const Rule *rule) {
    if (!kind_of(rule)->tag) return;
    Point centre = mean_of(drawing, rule, rule->count > 1 ? 2 : 1);
    write_on_paper(drawing->canvas, label_of(rule, centre, kind_of(rule)->has_number, ""));
}

// Runs from the ring around `start` through the places from `first` on, and stops short of the last by `gap`.
static void draw_shaft(Drawing *drawing, const Rule *rule, Point start, int first, int gap, bool has_head) {
    for (int i = first; i < rule->count; i++) {
        Point from = i == first ? start : point_in(drawing, rule, i - 1), to = point_in(drawing, rule, i);
        Point end = i == rule->count - 1 ? moved(to, from, gap, 0) : to;
        segment(drawing->canvas, &SHAFT, i == first ? moved(from, to, RING_RADIUS + 2, 0) : from, end);
        if (has_head && i == rule->count - 1) arrow_head(drawing->canvas, &SHAFT, from, end, 11);
    }
}

static void draw_ringed_line(Drawing *drawing, const Rule *rule) {
    drawing->canvas->ring(drawing->canvas, &SHAFT, point_in(drawing, rule, 0), RING_RADIUS);
    drawing->canvas->ring(drawing->canvas, &SHAFT, point_in(drawing, rule, rule->count - 1), RING_RADIUS);
    draw_shaft(drawing, rule, point_in(drawing, rule, 0), 1, RING_RADIUS + 2, false);
}

// A ring around two cells or three has cut corners.
static void draw_pill(Canvas *canvas, Point first, Point last) {
    enum { CORNERS = 8, R = RING_RADIUS };
    Point corners[CORNERS] = {moved(first, last, -R / 2.0, R),  moved(first, last, -R, R / 2.0),
                              moved(first, last, -R, -R / 2.0), moved(first, last, -R / 2.0, -R),
                              moved(last, first, -R / 2.0, R),  moved(last, first, -R, R / 2.0),
                              moved(last, first, -R, -R / 2.0), moved(last, first, -R / 2.0, -R)};
    for (int i = 0; i < CORNERS; i++) segment(canvas, &SHAFT, corners[i], corners[(i + 1) % CORNERS]);
}

static int distance_between(Point a, Point b) { return abs(a.x - b.x) + abs(a.y - b.y); }

static void draw_arrow(Drawing *drawing, const Rule *rule) {
    int ringed = rule->number_count ? rule->numbers[0] : 1;
    Point start = point_in(drawing, rule, 0), next = point_in(drawing, rule, ringed);
    if (ringed == 1) drawing->canvas->ring(drawing->canvas, &SHAFT, start, RING_RADIUS);
    else draw_pill(drawing->canvas, start, point_in(drawing, rule, ringed - 1));
    for (int i = 1; i < ringed; i++)
        if (distance_between(point_in(drawing, rule, i), next) < distance_between(start, next))
            start = point_in(drawing, rule, i);
    draw_shaft(drawing, rule, start, ringed, -6, true);
}

// ---- Marks between cells, and outside the grid

static void draw_dot(Drawing *drawing, const Rule *rule) {
    enum { RADIUS = 8 };
    Point centre = mean_of(drawing, rule, 2);
    uint32_t colour = kind_of(rule)->colour;
    disc(drawing->canvas, (Style){"rule-dot", .colour = colour}, centre, RADIUS);
    drawing->canvas->ring(drawing->canvas, &OUTLINE, centre, RADIUS);
    if (number_in_rule(rule) != kind_of(rule)->usual_number)
        write_label(drawing->canvas, &(Style){"rule-dot", WHITE - colour, 13, .is_bold = true},
                    label_of(rule, centre, true, ""));
}

static void draw_name(Drawing *drawing, const Rule *rule) {
    Point centre = mean_of(drawing, rule, 2);
    disc(drawing->canvas, PAPER, centre, 11);
    write_label(drawing->canvas, &TEXT, label_of(rule, centre, false, kind_of(rule)->name));
}

static void draw_inequality(Drawing *drawing, const Rule *rule) {
    Point centre = mean_of(drawing, rule, 2), greater = point_in(drawing, rule, 0);
    disc(drawing->canvas, PAPER, centre, 10);
    arrow_head(drawing->canvas, &STROKE, greater, moved(centre, greater, -5, 0), 10);
}

static void draw_corner(Drawing *drawing, const Rule *rule) {
    enum { RADIUS = 18, STEP = 6 };
    Point centre = mean_of(drawing, rule, rule->count);
    disc(drawing->canvas, PAPER, centre, RADIUS);
    drawing->canvas->ring(drawing->canvas, &OUTLINE, centre, RADIUS);
    for (int i = 0, count = rule->number_count; i < count; i++) {
        int x = i % 2 ? STEP : i == count - 1 ? 0 : -STEP, y = count < 3 ? 0 : i < 2 ? -STEP - 1 : STEP + 1;
        write_label(drawing->canvas, &SMALL_TEXT,
                    label_of_value(drawing->picture, rule->numbers[i], (Point){centre.x + x, centre.y + y}));
    }
}

// A diagonal of one cell is a corner of the grid, and passes it at a tangent.
static void draw_outside(Drawing *drawing, const Rule *rule) {
    Point first = point_in(drawing, rule, 0);
    Point second =
        rule->count > 1 ? point_in(drawing, rule, 1) : (Point){first.x + 1, first.y + (first.x == first.y ? -1 : 1)};
    bool has_arrow = kind_of(rule)->drawing == LANEDOKU_DRAWING_OUTSIDE_ARROW;
    write_label(drawing->canvas, &TEXT, label_of(rule, moved(first, second, has_arrow ? -87 : -52, 0), true, ""));
    if (!has_arrow) return;
    Point tail = moved(first, second, -68, 0), tip = moved(first, second, -50, 0);
    segment(drawing->canvas, &STROKE, tail, tip);
    arrow_head(drawing->canvas, &STROKE, tail, tip, 7);
}

// ---- Cells with fewer candidates

typedef enum { LIMIT_NONE, LIMIT_ODD, LIMIT_EVEN, LIMIT_LISTED, LIMITS } Limit;

static Limit limit_of(const Variant *variant, int cell) {
    enum { ODD_DIGITS = 0x5555 };
    unsigned digits = variant->candidates[cell], all = variant_digits(variant);
    if (digits == all || __builtin_popcount(digits) == 1) return LIMIT_NONE;
    return digits == (all & ODD_DIGITS) ? LIMIT_ODD : digits == (all & ~ODD_DIGITS) ? LIMIT_EVEN : LIMIT_LISTED;
}

// The disc and the square are large enough to show around a bulb or a ring.
static void draw_limit(const Drawing *drawing, int cell) {
    const Variant *variant = drawing->picture->variant;
    Point centre = centre_of(drawing, cell);
    Limit limit = limit_of(variant, cell);
    if (limit == LIMIT_ODD) disc(drawing->canvas, SHADING, centre, HALF - 2);
    if (limit == LIMIT_EVEN) rectangle(drawing->canvas, &SHADING, centre, HALF - 4, HALF - 4);
    if (limit != LIMIT_LISTED || drawing->picture->values[cell]) return;
    for (int digit = 0, count = 0; digit < drawing->size; digit++) {
        if (!(variant->candidates[cell] >> digit & 1)) continue;
        Point place = {centre.x - 20 + 10 * (count % 5), centre.y + 19 - 14 * (count / 5)};
        write_label(drawing->canvas, &SMALL_TEXT, label_of_value(drawing->picture, digit + 1, place));
        count++;
    }
}

// ---- The whole

typedef void (*DrawRule)(Drawing *drawing, const Rule *rule);
typedef enum { BELOW_GRID, ABOVE_GRID, LAYERS } Layer;

static const DrawRule DRAWINGS[][LAYERS] = {
    [LANEDOKU_DRAWING_CAGE] = {NULL, draw_cage},
    [LANEDOKU_DRAWING_SHADING] = {draw_shading, draw_letter_rule},
    [LANEDOKU_DRAWING_LINE] = {draw_line, draw_tag},
    [LANEDOKU_DRAWING_THERMOMETER] = {draw_line, NULL},
    [LANEDOKU_DRAWING_ARROW] = {draw_arrow, NULL},
    [LANEDOKU_DRAWING_RINGED_LINE] = {draw_ringed_line, draw_tag},
    [LANEDOKU_DRAWING_DOT] = {NULL, draw_dot},
    [LANEDOKU_DRAWING_NAME] = {NULL, draw_name},
    [LANEDOKU_DRAWING_INEQUALITY] = {NULL, draw_inequality},
    [LANEDOKU_DRAWING_CORNER] = {NULL, draw_corner},
    [LANEDOKU_DRAWING_OUTSIDE] = {NULL, draw_outside},
    [LANEDOKU_DRAWING_OUTSIDE_ARROW] = {NULL, draw_outside},
    [LANEDOKU_DRAWING_LETTER] = {NULL, draw_letter_rule},
};

// Kinds are drawn in the order of that table, so that shading hides no line, and a cage no dot.
static void draw_layer(Canvas *canvas, const Picture *picture, Layer layer) {
    if (!picture->variant) return;
    Drawing drawing = {canvas, picture, .size = picture->variant->size};
    for (size_t way = 0; way < sizeof DRAWINGS / sizeof *DRAWINGS; way++) {
        if (layer == BELOW_GRID && way == LANEDOKU_DRAWING_LINE)
            for (int cell = 0; cell < variant_cells(picture->variant); cell++) draw_limit(&drawing, cell);
        EACH_RULE (rule, picture->variant)
            if (kind_of(rule)->drawing == way && DRAWINGS[way][layer]) DRAWINGS[way][layer](&drawing, rule);
    }
}

void draw_rules_below_grid(Canvas *canvas, const Picture *picture) { draw_layer(canvas, picture, BELOW_GRID); }
void draw_rules_above_grid(Canvas *canvas, const Picture *picture) { draw_layer(canvas, picture, ABOVE_GRID); }

int margin_for(const Variant *variant) {
    if (!variant) return PICTURE_MARGIN;
    EACH_RULE (rule, variant)
        if (DRAWINGS[kind_of(rule)->drawing][ABOVE_GRID] == draw_outside) return OUTSIDE_MARGIN;
    return PICTURE_MARGIN;
}

void add_captions(Buffer *out, const Variant *variant) {
    static const char *const limits[LIMITS] = {"", "A grey disc holds an odd digit. ",
                                               "A grey square holds an even digit. ",
                                               "A cell with small digits at its foot holds one of them. "};
    for (int kind = 0; kind < RULE_KIND_COUNT; kind++)
        if (variant_has_kind(variant, kind)) buffer_print(out, "%s ", RULE_KINDS[kind].caption);
    unsigned present = 0;
    for (int cell = 0; cell < variant_cells(variant); cell++) present |= 1U << limit_of(variant, cell);
    for (int limit = 0; limit < LIMITS; limit++)
        if (present >> limit & 1) buffer_add_text(out, limits[limit]);
}
