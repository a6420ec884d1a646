#include "draw/book.h"

#include <math.h>
#include <stdio.h>

#ifdef HAVE_CAIRO
// In points.
enum { MARGIN = 48, HEAD = 34, FOOT = 18, GAP = 22, CAPTION = 16 };

static const Style TITLE = {"title", 0x1a202c, 18, .is_bold = true}, NUMBER = {"number", 0x1a202c, 11, .is_bold = true},
                   NOTE = {"note", 0x4a5568, .size = 10};

// Large grids get more room, so that their solutions can be read.
static int solutions_per_page(const Book *book) { return book->geometry->size <= 10 ? 12 : 6; }
static int pages_for(int count, int per_page) { return (count + per_page - 1) / per_page; }
static int puzzle_pages(const Book *book) { return pages_for(book->count, book->per_page); }

int book_pages(const Book *book) {
    return puzzle_pages(book) + (book->has_solutions ? pages_for(book->count, solutions_per_page(book)) : 0);
}

static void draw_entry(const Book *book, int index, bool is_solution, Pages *pages, double x, double y, double side) {
    const BookPuzzle *puzzle = &book->puzzles[index];
    Picture picture = {book->geometry, has_own_regions(book->geometry) ? puzzle->regions : NULL,
                       .series = puzzle->series};
    for (int cell = 0; cell < book->geometry->cells; cell++) {
        picture.values[cell] = is_solution ? puzzle->solution[cell] : puzzle->clues[cell];
        picture.inks[cell] = puzzle->clues[cell] ? INK_CLUE : INK_FOUND;
    }
    char number[16];
    snprintf(number, sizeof number, "%d", index + 1);
    pages_text(pages, &NUMBER, x, y - CAPTION / 3.0, ALIGN_LEFT, side / 2, number);
    if (puzzle->grade && !is_solution)
        pages_text(pages, &NOTE, x + side, y - CAPTION / 3.0, ALIGN_RIGHT, side / 2, puzzle->grade);
    pages_picture(pages, &picture, x, y, side);
}

void book_draw_page(const Book *book, int page, Pages *pages) {
    bool has_solutions = page >= puzzle_pages(book);
    int per_page = has_solutions ? solutions_per_page(book) : book->per_page;
    int first = (has_solutions ? page - puzzle_pages(book) : page) * per_page;
    int columns = per_page <= 2 ? 1 : per_page <= 6 ? 2 : 3, rows = per_page / columns;
    double width = book->width - 2 * MARGIN, height = book->height - 2 * MARGIN - HEAD - FOOT;
    double side = fmin((width - (columns - 1) * GAP) / columns, (height - (rows - 1) * GAP) / rows - CAPTION);
    double left = (book->width - columns * side - (columns - 1) * GAP) / 2, row_height = height / rows;
    for (int i = 0; i < per_page && first + i < book->count; i++) {
        int row = i / columns;
        draw_entry(book, first + i, has_solutions, pages, left + i % columns * (side + GAP),
                   MARGIN + HEAD + row * row_height + (row_height - side + CAPTION) / 2, side);
    }
    char number[16];
    snprintf(number, sizeof number, "%d", page + 1);
    pages_text(pages, &TITLE, book->width / 2, MARGIN + TITLE.size, ALIGN_CENTRE, width,
               has_solutions ? "Solutions" : book->title);
    pages_text(pages, &NOTE, book->width / 2, book->height - MARGIN, ALIGN_CENTRE, width,
               has_solutions ? "" : book->rules);
    pages_text(pages, &NOTE, book->width / 2, book->height - MARGIN + FOOT, ALIGN_CENTRE, width, number);
    pages_end_page(pages);
}
#endif
