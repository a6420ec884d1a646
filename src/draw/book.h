// Lays out a book: pages of numbered puzzles, and then pages of their solutions.
#pragma once

#include "draw/pages.h"

typedef struct {
    uint8_t clues[MOST_CELLS], solution[MOST_CELLS], regions[MOST_CELLS];
    const char *series; // as in a Picture
    const char *grade;  // or NULL
} BookPuzzle;

typedef struct {
    const lanedoku_geometry *geometry;
    const char *title, *rules; // `rules` is a line for the foot of each page
    double width, height;      // in points
    int per_page;              // 1, 2, 4 or 6
    bool has_solutions;
    const BookPuzzle *puzzles;
    int count;
} Book;

int book_pages(const Book *book);
// `page` counts from 0.
void book_draw_page(const Book *book, int page, Pages *pages);
