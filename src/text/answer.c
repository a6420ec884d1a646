#include "text/answer.h"

#include "grid/encoding.h"
#include "text/cells.h"
#include "text/decode.h"
#include "text/markup.h"
#include "text/named_rows.h"
#include "text/runs.h"
#include "text/skim.h"

// ---- Tags

typedef enum { TAG_NONE, TAG_ANSWER, TAG_THINK, TAG_REASONING } TagKind;

typedef struct {
    TagKind kind;
    bool closes;
    Span where; // With TAG_NONE it is the end of the text.
} Tag;

static TagKind kind_of_tag(Span name) {
    if (span_is(name, "think") || span_is(name, "thinking")) return TAG_THINK;
    if (span_is(name, "reasoning")) return TAG_REASONING;
    return span_is(name, "answer") ? TAG_ANSWER : TAG_NONE;
}

// Splits off the text up to the end of the next tag that matters.
static Tag next_tag(Span *rest) {
    for (const char *start; (start = span_find(*rest, '<'));) {
        bool closes = start + 1 < rest->end && start[1] == '/';
        Span name = {start + 1 + closes, start + 1 + closes};
        while (name.end < rest->end && is_letter(*name.end)) name.end++;
        rest->start = name.end;
        TagKind kind = starts_with(*rest, ">") ? kind_of_tag(name) : TAG_NONE;
        if (kind) return (Tag){kind, closes, {start, ++rest->start}};
    }
    rest->start = rest->end;
    return (Tag){TAG_NONE, false, *rest};
}

// After a tag that opens reasoning: passes all up to the one that closes it, or else to the end.
static void skip_reasoning(Span *rest, TagKind kind) {
    for (Tag tag; (tag = next_tag(rest)).kind && !(tag.kind == kind && tag.closes);) continue;
}

// The part of the reply that counts. Whole blocks of reasoning may still stand within it. A server that stops at the
// closing tag leaves that out, so an answer that never closes runs to the end, unless there is an earlier pair.
static Span find_answer(Span reply) {
    Span rest = reply, all = reply, pair = {0};
    const char *opened = NULL;
    for (Tag tag; (tag = next_tag(&rest)).kind;) {
        if (tag.kind != TAG_ANSWER && !tag.closes) skip_reasoning(&rest, tag.kind);
        else if (tag.kind != TAG_ANSWER) {
            all.start = tag.where.end;
            pair.start = opened = NULL;
        } else {
            if (tag.closes && opened) pair = (Span){opened, tag.where.start};
            opened = tag.closes ? NULL : tag.where.end;
        }
    }
    return pair.start ? pair : opened ? (Span){opened, reply.end} : all;
}

// ---- Finding the last grid
//
// Decoding takes long, and a reply is mostly prose. So its lines are sifted from the end backwards, and only a stretch
// with enough cells for a grid is decoded. A skim passes over most prose before the sieve sees it.

typedef struct {
    Span text;
    size_t cells;  // Characters that may be cells, apart from those in words such as r1c3.
    bool is_prose; // Words stand between its cells, so that it holds no row.
} SiftedLine;

enum { IS_CELL = 1, IS_LOWER = 2, IS_UPPER = 4, IS_SPACE = 8, IS_COMMA = 16 };

typedef struct {
    const Notation *notation;
    Skim skim;
    uint8_t classes[UINT8_MAX + 1];
} Sieve;

static void start_sieve(Sieve *sieve, const Notation *notation) {
    uint8_t *classes = memset(sieve->classes, 0, sizeof sieve->classes);
    sieve->notation = notation;
    sieve->skim = (Skim){notation->geometry->size, 0};
    memset(&classes['0'], IS_CELL, 10);
    memset(&classes['a'], IS_LOWER, 26);
    memset(&classes['A'], IS_UPPER, 26);
    // A separator stands for an empty field. The last two bytes occur in typeset dots and frames.
    for (const char *blank = "._*x-+?,;|&/\t\xb7\xe2"; *blank; blank++) classes[(uint8_t)*blank] |= IS_CELL;
    for (char letter = 'A'; is_grid_cell(notation, cell_of_char(letter)); letter++) {
        classes[(uint8_t)letter] |= IS_CELL;
        classes[letter | ' '] |= IS_CELL;
        sieve->skim.letters++;
    }
    classes[','] |= IS_COMMA;
    classes[' '] = IS_SPACE;
}

// Nine lines such as "Column 1: 5 6 1" check a solution, and are no grid.
static bool is_other_house(Span line) {
    line = trimmed_of(span_start(line, sizeof "- **Column 1"), "-* ");
    return span_is(span_start(line, 3), "col")
               ? span_find(line, ':') || span_find(line, ' ')
               : span_is(span_start(line, 3), "box") || span_is(span_start(line, 5), "block");
}

// Prose shows itself by a word that another follows: two small letters, a space and a letter. Such a line may still
// hold a row, if that has no word within it. "Row 3 has 1, 2, 5 and 7, so it lacks 3, 4, 6, 8, 9" holds none.
static SiftedLine sift_last_line(const Sieve *sieve, Span text) {
    enum { PROSE_MASK = IS_LOWER | IS_LOWER << 8 | IS_SPACE << 16 };
    const char *at = text.end;
    size_t cells = 0, run = 0, longest_run = 0;
    uint32_t next = 0, has_words = 0; // `next` has the classes of this byte and of the three after it.
    for (; at > text.start && at[-1] != '\n'; at--) {
        next = next << 8 | sieve->classes[(uint8_t)at[-1]];
        uint32_t ends_word = (next & PROSE_MASK) == PROSE_MASK;
        // In r1c3 and in words, the cell that was just counted follows a small letter.
        size_t is_cell = (next & IS_CELL) & ~((next >> 1) & (next >> 9) & 1);
        size_t follows_letter = (next >> 1) & (next >> 8) & ~next & ~(next >> 9) & 1;
        cells += is_cell - follows_letter;
        // A comma stands for an empty field only where no cell follows it.
        size_t parts_cells =
            (next & IS_COMMA) && (next & IS_SPACE << 8 ? next >> 16 & 0xff : next >> 8 & 0xff) == IS_CELL;
        run = (run + is_cell - follows_letter - parts_cells) & ((size_t)ends_word - 1);
        longest_run = run > longest_run ? run : longest_run;
        has_words |= ends_word & ((next >> 24 & (IS_LOWER | IS_UPPER)) != 0);
    }
    Span line = {at, text.end};
    bool is_prose = (has_words && longest_run < (size_t)sieve->notation->geometry->size) || is_other_house(line);
    return (SiftedLine){line, is_prose ? 0 : cells, is_prose};
}

// A few rows in the middle of prose are a quotation. At the end of the reply they are a grid that was cut short.
static bool counts_as_grid(const Notation *notation, const Found *grid, const char *reply_end) {
    if (grid->kind >= FOUND_PIECE && is_rule(trimmed(grid->where))) return false;
    if (is_sound(grid) || grid->kind < FOUND_PIECE) return is_sound(grid);
    size_t size = (size_t)notation->geometry->size;
    if (grid->kind == FOUND_DAMAGE && !grid->is_short) return true;
    Span after = {grid->where.end, reply_end};
    if (span_size(after) > 4 * size) return grid->kind == FOUND_DAMAGE && count_char(grid->where, '\n') + 2 >= size;
    return (grid->kind == FOUND_DAMAGE || span_size(grid->where) >= size) &&
           consists_of(after, DIGIT_CHARACTERS " \t\r\n`*|,[]-+:Rrow");
}

static bool decode_last(const Notation *notation, Span stretch, const char *reply_end, Found *found) {
    bool has_grid = false;
    Found grid;
    for (GridWalk walk = {.rest = stretch}; next_grid(notation, &walk, &grid);) {
        if (!counts_as_grid(notation, &grid, reply_end)) continue;
        *found = grid;
        has_grid = true;
    }
    if (has_grid && is_sound(found)) return true;
    // What the lines gave may be the end of such a grid, but must not be a later one.
    if (!find_named_rows(notation, stretch, &grid) || (has_grid && found->where.start > grid.where.end))
        return has_grid;
    *found = grid;
    return true;
}

// At the end of a reply, one row may be a grid that was cut short.
static bool may_hold_grid(const Notation *notation, size_t cells, bool is_at_end) {
    return 2 * cells >= (size_t)notation->geometry->cells || (is_at_end && cells >= (size_t)notation->geometry->size);
}

// A stretch ends above at prose, which may be its title. Where grids follow one another without prose, an empty line
// above enough cells for one is tried first.
static bool find_last_grid(const Sieve *sieve, Span text, const char *reply_end, Found *found) {
    const Notation *notation = sieve->notation;
    size_t cells = 0, size = (size_t)notation->geometry->size;
    bool may_try_early = true;
    for (Span above = text, stretch = text;; above.end = stretch.start - 1) {
        SiftedLine line = sift_last_line(sieve, above);
        stretch.start = line.text.start;
        cells += line.cells;
        bool is_top = stretch.start == text.start, is_gap = !line.cells && cells >= size * size && may_try_early;
        if (line.is_prose || is_top) {
            bool is_enough = may_hold_grid(notation, cells, stretch.end == reply_end);
            if (line.is_prose && is_other_house(line.text)) stretch.start = line.text.end;
            if (is_enough && decode_last(notation, stretch, reply_end, found)) return true;
            stretch = (Span){line.text.start, line.text.start};
            cells = 0;
            may_try_early = true;
        } else if (is_gap) {
            Found early;
            may_try_early = false;
            if (!decode_last(notation, stretch, reply_end, &early) || !is_sound(&early)) continue;
            *found = early;
            return true;
        }
        if (is_top) return false;
    }
}

// Passes, from the end backwards, the pieces that hold no row. Returns a place safely after the last that may hold one,
// and in `unsure` that piece's start.
static const char *pass_prose(Skim skim, Span text, const char **unsure) {
    enum { PIECE = 8 * SKIM_BLOCK };
    const char *end = text.end;
    while (end - text.start >= PIECE && !may_hold_row(skim, (Span){end - PIECE, end})) end -= PIECE;
    *unsure = end - text.start >= PIECE ? end - PIECE : text.start;
    return text.end - end > PIECE ? end + PIECE : text.end;
}

// Each stretch goes to the sieve with the line of prose above it.
static void skim_for_last_grid(const Sieve *sieve, Span text, Found *found) {
    size_t cells = 0;
    const char *end = text.end, *unsure = text.end;
    for (Span above = text;;) {
        SkimmedLine line = skim_last_line(sieve->skim, above);
        bool is_top = line.start == text.start;
        cells += line.most_cells;
        if (line.is_prose || is_top) {
            if (may_hold_grid(sieve->notation, cells, end == text.end) &&
                find_last_grid(sieve, (Span){line.start, end}, text.end, found))
                return;
            end = line.start;
            cells = 0;
        }
        if (is_top) return;
        above.end = line.start - 1;
        if (line.is_prose && end <= unsure) {
            const char *resumed = pass_prose(sieve->skim, above, &unsure);
            if (resumed < above.end) end = above.end = resumed;
        }
    }
}

// Elsewhere, digits without blanks are a number. At the very end of a reply they are a line that was cut short.
static bool ends_in_cut_line(const Notation *notation, Span text, Found *found) {
    Span run = trimmed(text);
    const char *start = run.start;
    for (run.start = run.end; run.start > start && is_digit(run.start[-1]);) run.start--;
    size_t size = span_size(run);
    if (size < 2 * (size_t)notation->geometry->size || size >= (size_t)notation->geometry->cells) return false;
    return (run.start == start || is_one_of(run.start[-1], " \n:\"`")) && found_piece(notation, found, run, size);
}

FoundKind decode_answer(const Notation *notation, Span reply, Found *found) {
    if (span_size(reply) == (size_t)notation->geometry->cells && read_run(notation, reply, found) >= FOUND_CLUES)
        return found->kind;
    Notation whole = *notation;
    whole.text_goes_on = false;
    whole.is_reply = true;
    Sieve sieve;
    start_sieve(&sieve, &whole);
    found->kind = FOUND_NOTHING;
    for (Span rest = find_answer(reply), part = rest; span_size(rest); part.start = rest.start) {
        Tag tag = next_tag(&rest);
        part.end = tag.where.start;
        if (span_size(part) >= (size_t)notation->geometry->size && !ends_in_cut_line(notation, part, found))
            skim_for_last_grid(&sieve, part, found);
        if (tag.kind > TAG_ANSWER) skip_reasoning(&rest, tag.kind);
    }
    return found->kind;
}
