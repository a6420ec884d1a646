// An explanation as JSON Lines. Every string is in the library's own words, and none of those needs an escape.
#include <inttypes.h>

#include "logic/passage.h"
#include "logic/techniques.h"
#include "text/words.h"

static inline void add_digit(PassageText *text, int digit) { passage_add_text(text, (char[]){(char)('0' + digit), 0}); }

// Each of these adds a member to an object that has one already.

static void add_key(PassageText *text, const char *key) {
    passage_add_text(text, ",\"");
    passage_add_text(text, key);
    passage_add_text(text, "\":");
}

static void add_string(PassageText *text, const char *key, const char *value) {
    add_key(text, key);
    if (!value) return passage_add_text(text, "null");
    passage_add_text(text, "\"");
    passage_add_text(text, value);
    passage_add_text(text, "\"");
}

static void add_grid(PassageText *text, const char *key, const uint16_t *masks, bool as_pencilmarks) {
    char cells[CELLS * DIGITS + 1] = "";
    if (masks && as_pencilmarks) pencilmarks_write(masks, cells);
    else if (masks) record_write(LANEDOKU_TEXT, masks, (uint8_t *)cells);
    add_string(text, key, masks ? cells : NULL);
}

static void add_candidates(PassageText *text, const char *key, const uint16_t masks[CELLS]) {
    add_key(text, key);
    passage_add_text(text, "[");
    for (int cell = 0, shown = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, masks[cell]) {
            // These are most of the output, and a format would be slow.
            if (shown++) passage_add_text(text, ",");
            passage_add_text(text, "{\"cell\":\"r");
            add_digit(text, cell / 9 + 1);
            passage_add_text(text, "c");
            add_digit(text, cell % 9 + 1);
            passage_add_text(text, "\",\"digit\":");
            add_digit(text, (int)d + 1);
            passage_add_text(text, "}");
        }
    passage_add_text(text, "]");
}

static void add_ambiguity(PassageText *text, const uint16_t possible[CELLS], const uint16_t deciding[CELLS]) {
    uint16_t differing[CELLS];
    find_differing(possible, differing);
    add_grid(text, "shared", possible, false);
    add_candidates(text, "differing", differing);
    add_candidates(text, "deciding_clues", deciding);
}

static void add_conflict(PassageText *text, const uint16_t conflict[CELLS]) {
    uint16_t conflicting[CELLS];
    int empty = find_conflicting(conflict, conflicting);
    if (empty >= 0) passage_add(text, ",\"empty_cell\":\"r%dc%d\"", CELL_NAME(empty));
    add_candidates(text, "conflict", conflicting);
}

static void add_causes(PassageText *text, const lanedoku_step *step) {
    uint16_t causes[CELLS];
    int shown = 0;
    for (int cell = 0; cell < CELLS; cell++)
        causes[cell] = (uint16_t)(step->causes[cell] ? 1U << (step->values[cell] - 1) : 0);
    add_candidates(text, "causes", causes);
    passage_add_text(text, ",\"houses\":[");
    EACH_DIGIT (house, step->houses)
        passage_add(text, "%s\"%s %u\"", shown++ ? "," : "", house_kind_name((int)house), house % 9 + 1);
    passage_add_text(text, "]");
}

static void add_links(PassageText *text, const lanedoku_step *step) {
    static const char *const kinds[] = {"assumption", "weak", "strong", "pattern", "conclusion"};
    add_string(text, "name", step->name);
    add_string(text, "notation", step->notation);
    passage_add_text(text, ",\"links\":[");
    for (const lanedoku_link *link = step->links; link < step->links + step->link_count; link++) {
        passage_add(text, "%s{\"kind\":\"%s\",\"level\":%d,\"cell\":\"r%dc%d\",\"digit\":%d,\"is_true\":%s",
                    link > step->links ? "," : "", kinds[link->kind], link->level, CELL_NAME(link->cell), link->digit,
                    link->is_true ? "true" : "false");
        passage_add_text(text, ",\"premises\":[");
        for (size_t i = 0; i < link->premise_count; i++)
            passage_add(text, "%s%" PRIu64, i ? "," : "", (uint64_t)link->premises[i]);
        passage_add(text, "],\"reason\":\"%s\"}", link->reason);
    }
    passage_add_text(text, "]");
}

// The grid and the candidates after the step. Among the candidates, a filled cell has its own digit.
static void add_state(PassageText *text, const lanedoku_step *step) {
    char grid[CELLS + 1] = "";
    uint16_t candidates[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        int value = cell == step->cell ? step->digit : step->values[cell];
        unsigned seen = step->digit && are_peers(cell, step->cell) ? 1U << (step->digit - 1) : 0;
        grid[cell] = ".123456789"[value];
        candidates[cell] =
            (uint16_t)(value ? 1U << (value - 1) : step->candidates[cell] & ~step->removed[cell] & ~seen);
    }
    add_string(text, "grid", grid);
    add_grid(text, "candidates", candidates, true);
}

// ---- Lines

static void add_opening(PassageText *text, const Account *account, const lanedoku_passage *facts) {
    char solution[CELLS + 1] = "";
    memcpy(solution, account->solution, CELLS);
    passage_add(text, "{\"record\":%" PRIu64, account->record);
    add_grid(text, "puzzle", account->puzzle, account->puzzle && has_pencilmarks(account->puzzle));
    add_string(text, "verdict", verdict_word(account->verdict));
    if (!(account->flags & LANEDOKU_DESCRIBE_HINT))
        add_string(text, "solution", account->verdict == LANEDOKU_UNIQUE ? solution : NULL);
    if (account->entries) add_grid(text, "entries", account->entries, has_pencilmarks(account->entries));
    if (facts->possible) add_ambiguity(text, facts->possible, facts->deciding);
    if (facts->conflict) add_conflict(text, facts->conflict);
    passage_add_text(text, "}\n");
}

static void add_step(PassageText *text, const Account *account, const lanedoku_step *step) {
    char rating[RATING_SIZE];
    uint16_t placed[CELLS] = {0};
    if (step->digit) placed[step->cell] = (uint16_t)(1U << (step->digit - 1));
    passage_add(text, "{\"record\":%" PRIu64 ",\"step\":%" PRIu64 ",\"level\":%d", account->record, account->steps,
                step->level);
    add_string(text, "technique", lanedoku_technique_name(step->technique));
    add_string(text, "rating",
               step->rating == LANEDOKU_UNRATED ? NULL : show_rating(step->rating, HARDEST_PATTERN, rating));
    add_string(text, "reason", step->reason);
    add_candidates(text, "placements", placed);
    add_candidates(text, "eliminations", step->removed);
    add_candidates(text, "pattern", step->pattern);
    add_causes(text, step);
    if (step->link_count) add_links(text, step);
    if (account->flags & LANEDOKU_DESCRIBE_STATES) add_state(text, step);
    passage_add_text(text, "}\n");
}

static void add_out_of_time(PassageText *text, const Account *account) {
    passage_add(text, "{\"record\":%" PRIu64 ",\"out_of_time\":true}\n", account->record);
}

const Wording IN_JSON = {add_opening, add_step, NULL, add_out_of_time};
