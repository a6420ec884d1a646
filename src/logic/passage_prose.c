// An explanation in English.
#include <inttypes.h>

#include "logic/passage.h"
#include "logic/techniques.h"
#include "text/words.h"

enum { MOST_INDENT = 20, LINK_INDENT = 7 };

static int count_masks(const uint16_t masks[CELLS]) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) count += masks[cell] != 0;
    return count;
}

// As "r1c2 (34), r5c6 (7)".
static void add_cells(PassageText *text, const uint16_t masks[CELLS]) {
    for (int cell = 0, shown = 0; cell < CELLS; cell++) {
        if (!masks[cell]) continue;
        passage_add(text, "%sr%dc%d (", shown++ ? ", " : "", CELL_NAME(cell));
        EACH_DIGIT (d, masks[cell]) passage_add(text, "%u", d + 1);
        passage_add(text, ")");
    }
}

// As "r1c2 = 3, r1c2 = 4".
static void add_clues(PassageText *text, const uint16_t masks[CELLS]) {
    for (int cell = 0, shown = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, masks[cell]) passage_add(text, "%sr%dc%d = %u", shown++ ? ", " : "", CELL_NAME(cell), d + 1);
}

// As " Remove 3 from r1c2, r1c3; 4 from r1c2."
static void add_removals(PassageText *text, const uint16_t removed[CELLS]) {
    size_t start = text->size;
    for (int d = 0; d < DIGITS; d++)
        for (int cell = 0, shown = 0; cell < CELLS; cell++) {
            if (!(removed[cell] >> d & 1)) continue;
            if (shown++) passage_add(text, ",");
            else passage_add(text, "%s %d from", text->size == start ? " Remove" : ";", d + 1);
            passage_add(text, " r%dc%d", CELL_NAME(cell));
        }
    if (text->size > start) passage_add(text, ".");
}

static void add_ambiguity(PassageText *text, const uint16_t possible[CELLS], const uint16_t deciding[CELLS]) {
    uint16_t differing[CELLS];
    find_differing(possible, differing);
    passage_add(text, "It has several solutions. All share: ");
    passage_add_grid(text, possible);
    passage_add(text, "\nThey differ in %d cells: ", count_masks(differing));
    add_cells(text, differing);
    passage_add(text, ".\n%s",
                count_masks(deciding) ? "Any one of these clues makes it unique: " : "No single clue makes it unique");
    add_clues(text, deciding);
    passage_add(text, ".\n");
}

static void add_conflict(PassageText *text, const uint16_t conflict[CELLS]) {
    uint16_t conflicting[CELLS];
    int empty = find_conflicting(conflict, conflicting);
    if (empty >= 0) return passage_add(text, "It has no solution, as r%dc%d has no candidate.\n", CELL_NAME(empty));
    passage_add(text, "It has no solution. These %d %s contradict one another, and each is needed for that: ",
                count_masks(conflicting), has_pencilmarks(conflict) ? "cells" : "clues");
    (has_pencilmarks(conflict) ? add_cells : add_clues)(text, conflicting);
    passage_add(text, ".\n");
}

static void add_opening(PassageText *text, const Account *account, const lanedoku_passage *facts) {
    passage_add(text, "%sPuzzle %" PRIu64 ": ", account->record > 1 ? "\n" : "", account->record);
    if (!account->puzzle) return passage_add(text, "%s\n", verdict_word(account->verdict));
    passage_add_grid(text, account->puzzle);
    passage_add(text, "%s\n", has_pencilmarks(account->puzzle) ? " with pencilmarks" : "");
    if (facts->possible) add_ambiguity(text, facts->possible, facts->deciding);
    if (facts->conflict) add_conflict(text, facts->conflict);
}

static void add_step(PassageText *text, const Account *account, const lanedoku_step *step) {
    char rating[RATING_SIZE];
    passage_add(text, "%*s%3" PRIu64 ". %s", 2 * (step->level < MOST_INDENT ? step->level : MOST_INDENT), "",
                account->steps, lanedoku_technique_name(step->technique));
    if (step->rating < LANEDOKU_RATING_BEYOND) passage_add(text, " (%s)", show_rating(step->rating, 0, rating));
    passage_add(text, ": %s%s%s", step->name ? step->name : "", step->name ? ". " : "", step->reason);
    if (step->digit && step->technique != LANEDOKU_TECHNIQUE_ASSUMPTION)
        passage_add(text, " Place %d in r%dc%d.", step->digit, CELL_NAME(step->cell));
    add_removals(text, step->removed);
    passage_add(text, "\n");
    if (step->notation) passage_add(text, "%*s%s\n", LINK_INDENT, "", step->notation);
    for (size_t i = 0; i < step->link_count; i++)
        passage_add(text, "%*s%s\n", LINK_INDENT + 2 * step->links[i].level, "", step->links[i].reason);
}

static void add_ending(PassageText *text, const Account *account) {
    char rating[RATING_SIZE];
    if (!account->steps) passage_add(text, "The grid is full, and right.\n");
    else if (!(account->flags & LANEDOKU_DESCRIBE_HINT))
        passage_add(text, "Solution: %.81s\nRating: %s\n", account->solution,
                    show_rating(account->hardest, HARDEST_PATTERN, rating));
}

static void add_out_of_time(PassageText *text, const Account *account) {
    (void)account;
    passage_add(text, "The time limit ran out here.\n");
}

const Wording IN_PROSE = {add_opening, add_step, add_ending, add_out_of_time};
