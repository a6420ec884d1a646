#include "logic/chains/notation.h"

#include <stdio.h>
#include <string.h>

// ---- Eureka notation
//
//     (5)r1c2=(5)r1c7-(5=3)r4c7     "=" is a strong link and "-" a weak one; links within a cell share its brackets
//     a|b=c                         c is true once both a and b are false
//     a=[pattern]-b                 with a false, a pattern makes b false
//     ..., ...                      the branch goes on from an earlier candidate
//     ... || ...                    the next case
//     {...}                         an inner chain
//     => r4c2<>3                    the conclusion

typedef struct {
    char *start, *end;
    const lanedoku_link *last; // the link whose candidate ends the text, or NULL
} Text;

static void add_text(Text *text, const char *more) {
    size_t size = strlen(more);
    text->end = (char *)memcpy(text->end, more, size + 1) + size;
    text->last = NULL;
}

static void add_candidate(Text *text, const char *sign, const lanedoku_link *link) {
    enum { LONGEST = 16 };
    bool shares_cell = text->last && text->last->cell == link->cell && strchr("=-", *sign);
    if (shares_cell) text->end -= strlen(")r1c1");
    text->end +=
        snprintf(text->end, LONGEST, "%s%s%d)r%dc%d", sign, shares_cell ? "" : "(", link->digit, CELL_NAME(link->cell));
    text->last = *sign == '|' ? NULL : link;
}

static void add_premises(Text *text, const lanedoku_link *links, const lanedoku_link *link) {
    const lanedoku_link *shown = NULL;
    for (size_t i = 0; i < link->premise_count; i++)
        if (&links[link->premises[i]] == text->last) shown = text->last;
    if (!shown) add_text(text, ", ");
    for (size_t i = 0, count = shown != NULL; i < link->premise_count; i++)
        if (&links[link->premises[i]] != shown) add_candidate(text, count++ ? "|" : "", &links[link->premises[i]]);
}

static void add_link(Text *text, const lanedoku_link *links, const lanedoku_link *link) {
    int level_before = link > links ? link[-1].level : 0;
    if (link->kind == LANEDOKU_LINK_ASSUMPTION) {
        add_text(text, link == links ? "" : link->level > level_before ? ", {" : " || ");
        add_candidate(text, "", link);
    } else if (link->kind == LANEDOKU_LINK_CONCLUSION) {
        char conclusion[32];
        snprintf(conclusion, sizeof conclusion, "%sr%dc%d%s%d%s", link->level < level_before ? " => " : ", ",
                 CELL_NAME(link->cell), link->is_true ? "=" : "<>", link->digit, link->level ? "}" : "");
        add_text(text, conclusion);
    } else {
        add_premises(text, links, link);
        if (link->kind == LANEDOKU_LINK_PATTERN) add_text(text, "=[pattern]");
        add_candidate(text, link->is_true ? "=" : "-", link);
    }
}

const char *write_eureka(Scratch *scratch, const lanedoku_link *links, size_t count) {
    enum { ROOM_FOR_LINK = 32, ROOM_FOR_PREMISE = 8 };
    size_t size = ROOM_FOR_LINK;
    for (size_t i = 0; i < count; i++) size += ROOM_FOR_LINK + ROOM_FOR_PREMISE * links[i].premise_count;
    if (!scratch_reserve(scratch, size)) return NULL;
    Text text = {scratch->data, scratch->data, NULL};
    for (size_t i = 0; i < count; i++) add_link(&text, links, &links[i]);
    return text.start;
}

// ---- Names

enum { BY_ROW = 2, BY_COLUMN = 3 };

static bool share_group(const LinkGraph *graph, const int *pair, int kind) {
    return graph->of[pair[0]].groups[kind] == graph->of[pair[1]].groups[kind];
}

static bool is_strong_in(const LinkGraph *graph, const int *pair, int kind) {
    return partner_of(graph, &graph->start, pair[0], kind) == pair[1];
}

// Two strong links on one digit.
static const char *turbot_name(const LinkGraph *graph, const int *nodes) {
    for (int line = BY_ROW, crossing = BY_COLUMN; line <= BY_COLUMN; line++, crossing--) {
        if (!is_strong_in(graph, nodes, line)) continue;
        if (is_strong_in(graph, nodes + 2, line) && share_group(graph, nodes + 1, crossing)) return "Skyscraper";
        if (is_strong_in(graph, nodes + 2, crossing) && share_group(graph, nodes + 1, BY_BOX)) return "Two-String Kite";
    }
    return "Turbot Fish";
}

// Three strong links on two digits, of which those in `in_cell` lie within a cell.
static const char *wing_name(const LinkGraph *graph, const int *nodes, unsigned in_cell) {
    bool ends_match = digit_mask_of(graph, nodes[0]) == digit_mask_of(graph, nodes[5]);
    if (in_cell == 05 && ends_match) return "W-Wing";
    if ((in_cell == 01 && share_group(graph, nodes + 3, BY_CELL) && ends_match) ||
        (in_cell == 04 && share_group(graph, nodes + 1, BY_CELL) && ends_match))
        return "M-Wing";
    return in_cell == 02 ? "S-Wing" : NULL;
}

const char *everyday_name(const LinkGraph *graph, const Path *path, bool is_closed) {
    enum { WING_SIZE = 6 };
    int nodes[WING_SIZE] = {0}, strong_in_cells = 0;
    unsigned digits = 0, in_cell = 0;
    for (int i = 0; i < path->count; i++) {
        digits |= digit_mask_of(graph, candidate_of(path->literals[i]));
        bool is_in_cell = i % 2 && path->groups[i] < CELLS;
        strong_in_cells += is_in_cell;
        if (i >= WING_SIZE) continue;
        nodes[i] = candidate_of(path->literals[i]);
        in_cell |= (unsigned)is_in_cell << i / 2;
    }
    bool is_all_in_cells = 2 * strong_in_cells == path->count;
    if (is_closed) return is_single(digits) ? "X-Cycle" : is_all_in_cells ? "XY-Cycle" : "Continuous Nice Loop";
    if (path->literals[0] == opposite_of(path->literals[path->count - 1]))
        return is_single(digits) ? "X-Chain" : "Discontinuous Nice Loop";
    if (is_single(digits)) return path->count == 4 ? turbot_name(graph, nodes) : "X-Chain";
    bool has_two_digits = count_digits(digits) == 2;
    if (is_all_in_cells) return "XY-Chain";
    const char *wing = path->count == WING_SIZE && has_two_digits ? wing_name(graph, nodes, in_cell) : NULL;
    return wing ? wing : "Alternating Inference Chain";
}
