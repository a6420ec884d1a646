// Lays out a book: a title page, pages of numbered puzzles, and then pages of their solutions.
#pragma once

#include "draw/pages.h"

typedef struct {
    uint8_t clues[MOST_CELLS], solution[MOST_CELLS], regions[MOST_CELLS];
    lanedoku_variant *variant; // or NULL for a puzzle of the book's geometry
    char *rules;               // those of every Sudoku of its size, which are stated once
    char *further_rules;       // stated above the puzzles of every page too; may be empty
    const char *series;        // as in a Picture
    const char *grade;         // or NULL
    int rank;                  // of the grade, from the easiest
} BookPuzzle;

// Puzzles or solutions that start on a new page.
typedef struct {
    const char *heading; // or NULL
    int first, count, first_page;
    int per_page;
    bool has_solutions;
} Section;

enum { MOST_SECTIONS = 6 }; // the grades, and the solutions

typedef struct {
    const lanedoku_geometry *geometry;
    const char *title;
    double width, height; // in points
    int per_page;         // 1, 2, 4 or 6, or 0 for as many as leave room to write
    bool has_title_page, has_solutions, has_gutter;
    const BookPuzzle *puzzles;
    int count;

    // book_plan sets the rest.
    Section sections[MOST_SECTIONS];
    int section_count, page_count, largest_size;
    bool has_mixed_rules; // Then each puzzle has a page, with all its rules.
} Book;

void book_plan(Book *book);
// `page` counts from 0.
void book_draw_page(const Book *book, int page, Pages *pages);
