#include "draw/book.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "io/fail.h"
#include "rules/variant.h"

#ifdef HAVE_CAIRO
// All lengths are in points. A page, from the top:
//
//     margin
//     head     the book's title on one side, and the section's on the other
//     rules    any further ones
//     grids    each under its caption
//     foot     the page's number
//     margin
enum { LEAST_MARGIN = 27, HEAD = 26, FOOT = 20, CAPTION = 15, LEAST_GAP = 16 };
enum { CELL_TO_WRITE_IN = 20, CELL_TO_READ = 11 };
enum { BLACK = 0, GREY = 0x707070 };

static const Style TITLE = {"title", BLACK, 34, .is_bold = true}, SUBTITLE = {"subtitle", GREY, .size = 13},
                   HEADING = {"heading", BLACK, 14, .is_bold = true}, NUMBER = {"number", BLACK, 10, .is_bold = true},
                   TEXT = {"text", BLACK, .size = 10}, STRONG_TEXT = {"text", BLACK, 10, .is_bold = true},
                   LIGHT = {"light", GREY, .size = 8};

typedef struct {
    double left, top, width, height;
} Area;

static double centre_of(Area area) { return area.left + area.width / 2; }

// A thicker book loses more of each page in its binding. The first page is a right-hand one.
static Area within_margins(const Book *book, int page) {
    double margin = fmax(LEAST_MARGIN, 0.06 * fmin(book->width, book->height));
    double gutter = book->has_gutter ? fmin(18 + 0.05 * book->page_count, book->width / 6) : 0;
    return (Area){margin + (page % 2 ? 0 : gutter), margin, book->width - 2 * margin - gutter,
                  book->height - 2 * margin};
}

static Area between_head_and_foot(Area area) {
    return (Area){area.left, area.top + HEAD, area.width, area.height - HEAD - FOOT};
}

// ---- Rows and columns of grids

typedef struct {
    int columns, rows;
    double side;
} Arrangement;

// The one with the largest grids.
static Arrangement arrange(Area area, int count) {
    Arrangement best = {1, count, 0};
    for (int columns = 1; columns <= count; columns++) {
        int rows = count / columns;
        double side = fmin((area.width + LEAST_GAP) / columns - LEAST_GAP,
                           (area.height + LEAST_GAP / 2.0) / rows - LEAST_GAP / 2.0 - CAPTION);
        if (rows * columns == count && side > best.side) best = (Arrangement){columns, rows, side};
    }
    return best;
}

// Where the thing of that index starts, of `count` that share the room. They reach its edges unless that would leave
// more than the least gap between them; what is left over then goes evenly between and around them.
static double place_evenly(double room, double size, int count, double least_gap, int index) {
    double spare = fmax(0, room - count * size - (count - 1) * least_gap) / (count + 1);
    return spare + index * (size + least_gap + spare);
}

// The first of the numbers, which end with 1, at which a cell is large enough.
static int most_that_fit(const Book *book, const int *numbers, double least_cell) {
    Area area = between_head_and_foot(within_margins(book, 0));
    while (*numbers > 1 && arrange(area, *numbers).side < least_cell * book->largest_size) numbers++;
    return *numbers;
}

// ---- The plan

// A few puzzles may be in order by chance.
static bool is_ordered_by_grade(const Book *book, int per_page) {
    int rises = 0, falls = 0;
    for (int i = 1; i < book->count; i++) {
        rises += book->puzzles[i].rank > book->puzzles[i - 1].rank;
        falls += book->puzzles[i].rank < book->puzzles[i - 1].rank;
    }
    return book->count > per_page && !rises != !falls && book->count >= 2 * (rises + falls + 1);
}

static void add_section(Book *book, Section section) {
    assert(book->section_count < MOST_SECTIONS);
    section.first_page = book->page_count;
    book->sections[book->section_count++] = section;
    book->page_count += (section.count + section.per_page - 1) / section.per_page;
}

// Returns whether any puzzle is a variant.
static bool survey_puzzles(Book *book) {
    bool has_variants = false;
    for (const BookPuzzle *first = book->puzzles, *puzzle = first; puzzle < first + book->count; puzzle++) {
        int size = puzzle->variant ? puzzle->variant->size : book->geometry->size;
        if (size > book->largest_size) book->largest_size = size;
        has_variants |= puzzle->variant != NULL;
        book->has_mixed_rules |= strcmp(puzzle->further_rules, first->further_rules) != 0 ||
                                 ((puzzle->variant || first->variant) && strcmp(puzzle->rules, first->rules) != 0);
    }
    return has_variants;
}

void book_plan(Book *book) {
    // The small print of a variant needs as much room as a large grid does.
    bool is_large = survey_puzzles(book) || book->largest_size > 10;
    if (book->has_mixed_rules && book->per_page > 1)
        fail("these puzzles have different rules, so each needs a page of its own; leave out --per-page");
    int per_page = book->has_mixed_rules ? 1
                   : book->per_page
                       ? book->per_page
                       : most_that_fit(book, is_large ? (int[]){2, 1} : (int[]){6, 4, 2, 1}, CELL_TO_WRITE_IN);
    int solutions_per_page =
        most_that_fit(book, is_large ? (int[]){6, 4, 2, 1} : (int[]){12, 6, 4, 2, 1}, CELL_TO_READ);
    bool has_grades = is_ordered_by_grade(book, per_page);
    book->page_count = book->has_title_page;
    for (int first = 0, end = 0; first < book->count; first = end) {
        while (end < book->count && (!has_grades || book->puzzles[end].rank == book->puzzles[first].rank)) end++;
        add_section(
            book, (Section){has_grades ? book->puzzles[first].grade : NULL, first, end - first, .per_page = per_page});
    }
    if (book->has_solutions)
        add_section(book,
                    (Section){"solutions", 0, book->count, .per_page = solutions_per_page, .has_solutions = true});
}

// ---- Pages

enum { LONGEST_WORDS = 32 };

static const char *capitalised(const char *word, char copy[LONGEST_WORDS]) {
    snprintf(copy, LONGEST_WORDS, "%c%s", *word - 'a' + 'A', word + 1);
    return copy;
}

static const char *spelled(int number, char copy[LONGEST_WORDS]) {
    snprintf(copy, LONGEST_WORDS, "%d", number);
    return copy;
}

static void draw_contents(const Book *book, Pages *pages, Area area, double top) {
    enum { WIDTH = 130, LINE = 16 };
    char text[LONGEST_WORDS];
    for (const Section *section = book->sections; section < book->sections + book->section_count; section++) {
        const char *heading = section->heading ? section->heading : "puzzles";
        top += LINE;
        if (top > area.top + area.height) return;
        pages_text(pages, &TEXT, centre_of(area) - WIDTH / 2.0, top, ALIGN_LEFT, WIDTH, capitalised(heading, text));
        pages_text(pages, &TEXT, centre_of(area) + WIDTH / 2.0, top, ALIGN_RIGHT, WIDTH,
                   spelled(section->first_page + 1, text));
    }
}

static void draw_title_page(const Book *book, Pages *pages) {
    enum { WIDEST_TEXT = 300, SPACE = 10 };
    Area area = within_margins(book, 0);
    Style title = TITLE;
    title.size = (int)fmin(TITLE.size, area.width / 9);
    while (title.size > TEXT.size &&
           pages_paragraph(pages, &title, 0, 0, area.width, book->title, false) > area.height / 4)
        title.size--;
    double centre = centre_of(area), top = area.top + area.height / 5, width = fmin(WIDEST_TEXT, area.width);
    char count[LONGEST_WORDS];
    snprintf(count, sizeof count, "%d puzzle%s", book->count, book->count == 1 ? "" : "s");
    top += pages_paragraph(pages, &title, centre, top, area.width, book->title, true);
    top += pages_paragraph(pages, &SUBTITLE, centre, top, area.width, count, true) + area.height / 8;
    const char *rules = book->has_mixed_rules ? "The rules of each puzzle stand above it." : book->puzzles->rules;
    const char *further_rules = book->has_mixed_rules ? "" : book->puzzles->further_rules;
    top += pages_paragraph(pages, &TEXT, centre, top, width, rules, true) + SPACE;
    top += pages_paragraph(pages, &STRONG_TEXT, centre, top, width, further_rules, true) + area.height / 16;
    if (book->section_count > 1) draw_contents(book, pages, area, top);
}

// The section's name and the page's number stand at the outer edge, which without a gutter is always the right.
static void draw_head_and_foot(const Book *book, const Section *section, int page, Pages *pages) {
    Area area = within_margins(book, page);
    bool is_left_page = book->has_gutter && page % 2, opens_section = page == section->first_page;
    double outer = is_left_page ? area.left : area.left + area.width, inner = 2 * centre_of(area) - outer,
           baseline = area.top + HEADING.size;
    Alignment to_outer = is_left_page ? ALIGN_LEFT : ALIGN_RIGHT, to_inner = is_left_page ? ALIGN_RIGHT : ALIGN_LEFT;
    char text[LONGEST_WORDS];
    pages_text(pages, page ? &LIGHT : &HEADING, inner, baseline, to_inner, area.width * 2 / 3, book->title);
    if (section->heading)
        pages_text(pages, opens_section ? &HEADING : &LIGHT, outer, baseline, to_outer, area.width / 3,
                   capitalised(section->heading, text));
    if (book->page_count > 1)
        pages_text(pages, &LIGHT, outer, area.top + area.height, to_outer, area.width, spelled(page + 1, text));
}

// Returns the area that is left for the grids.
static Area draw_rules(const Book *book, const BookPuzzle *puzzle, int page, Area area, Pages *pages) {
    enum { SPACE = 6 };
    const char *rules = !page || book->has_mixed_rules ? puzzle->rules : "";
    double height = pages_paragraph(pages, &TEXT, centre_of(area), area.top, area.width, rules, true);
    height += pages_paragraph(pages, &STRONG_TEXT, centre_of(area), area.top + height, area.width,
                              puzzle->further_rules, true);
    height += height ? SPACE : 0;
    return (Area){area.left, area.top + height, area.width, area.height - height};
}

static void draw_entry(const Book *book, const Section *section, int index, Pages *pages, Area square) {
    const BookPuzzle *puzzle = &book->puzzles[index];
    lanedoku_geometry room;
    const lanedoku_geometry *geometry = puzzle->variant ? variant_geometry(puzzle->variant, &room) : book->geometry;
    Picture picture = {geometry, has_own_regions(geometry) ? puzzle->regions : NULL, puzzle->variant,
                       .series = puzzle->series};
    for (int cell = 0; cell < geometry->cells; cell++) {
        picture.values[cell] = section->has_solutions ? puzzle->solution[cell] : puzzle->clues[cell];
        picture.inks[cell] = puzzle->clues[cell] ? INK_CLUE : INK_FOUND;
    }
    char number[LONGEST_WORDS];
    double baseline = square.top - CAPTION / 3.0;
    pages_text(pages, &NUMBER, square.left, baseline, ALIGN_LEFT, square.width / 2, spelled(index + 1, number));
    if (puzzle->grade && !section->heading)
        pages_text(pages, &LIGHT, square.left + square.width, baseline, ALIGN_RIGHT, square.width / 2, puzzle->grade);
    pages_picture(pages, &picture, square.left, square.top, square.width);
}

static void draw_grids(const Book *book, const Section *section, int page, Pages *pages) {
    Area area = between_head_and_foot(within_margins(book, page));
    int first = (page - section->first_page) * section->per_page;
    if (!section->has_solutions) area = draw_rules(book, &book->puzzles[section->first + first], page, area, pages);
    Arrangement grids = arrange(area, section->per_page);
    if (grids.side < 2 * book->largest_size)
        fail("the grids do not fit this paper; give a larger --paper or a lower --per-page");
    for (int i = 0; i < section->per_page && first + i < section->count; i++) {
        double left = place_evenly(area.width, grids.side, grids.columns, LEAST_GAP, i % grids.columns);
        double top = place_evenly(area.height, CAPTION + grids.side, grids.rows, LEAST_GAP / 2.0, i / grids.columns);
        draw_entry(book, section, section->first + first + i, pages,
                   (Area){area.left + left, area.top + top + CAPTION, grids.side, grids.side});
    }
}

void book_draw_page(const Book *book, int page, Pages *pages) {
    const Section *section = book->sections + book->section_count - 1;
    while (section > book->sections && section->first_page > page) section--;
    if (page < section->first_page) draw_title_page(book, pages);
    else {
        draw_head_and_foot(book, section, page, pages);
        draw_grids(book, section, page, pages);
    }
    pages_end_page(pages);
}
#endif
