// Lists of cells as Python, JavaScript, C and Java write them, and as NumPy prints them:
//
//     board = [[5, 3, 0, 0, 7, 0, 0, 0, 0],        int grid[9][9] = {{5, 3, 0, 0, 7, 0, 0, 0, 0},
//
// Only the innermost lists matter. One of 81 cells is a puzzle, and so are nine of 9 cells with no other code between.
#include <ctype.h>

#include "io/read/cell_list.h"
#include "io/read/find.h"
#include "io/read/reader.h"
#include "platform/memory.h"

enum { FEWEST_IN_ROW = 8 };

typedef struct {
    int depth;                 // of brackets
    bool is_in_list;           // Only cells have come since the last opening bracket.
    int count;                 // of those cells
    int rows;                  // complete lists of the current puzzle
    int bad_row, bad_row_size; // the first that is not 9 long, from 1
    int64_t first_line;
    uint16_t list[CELLS], grid[CELLS];
} Lists;

typedef enum { TOKEN_END, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_CELLS, TOKEN_CODE } Token;

static bool is_word_character(char c) { return isalnum((unsigned char)c) || is_one_of(c, "._-"); }

static void skip_space_and_comments(Span *rest) {
    while (span_size(*rest)) {
        const char *end = starts_with(*rest, "/*") ? find_bytes(rest->start, span_size(*rest), "*/", 2) : NULL;
        // Java writes "new int[] {" before a list.
        enum { LONGEST_NEW = 23 };
        if (starts_with(*rest, "new "))
            end = find_bytes(rest->start, span_size(*rest) < LONGEST_NEW ? span_size(*rest) : LONGEST_NEW, "[] {", 4);
        if (end) rest->start = end + 2;
        else if (starts_with(*rest, "#") || starts_with(*rest, "//")) rest->start = rest->end;
        else if (space_size(*rest) || is_one_of(*rest->start, ",;\\")) rest->start++;
        else return;
    }
}

// A string is one cell, or a row of them.
static bool holds_cells(Span string) {
    return span_size(string) <= 1 ? read_cell(trimmed(string))
                                  : span_size(string) == 9 && consists_of(string, "0123456789._x*- ");
}

static Token next_token(Span *rest, Span *cells) {
    skip_space_and_comments(rest);
    if (!span_size(*rest)) return TOKEN_END;
    const char *start = rest->start++;
    if (is_one_of(*start, "[{(")) return TOKEN_OPEN;
    if (is_one_of(*start, "]})")) return TOKEN_CLOSE;
    if (is_one_of(*start, "'\"")) {
        const char *end = span_find((Span){rest->start, span_size(*rest) > 10 ? rest->start + 10 : rest->end}, *start);
        if (!end || !holds_cells(*cells = (Span){rest->start, end})) return TOKEN_CODE;
        rest->start = end + 1;
        return TOKEN_CELLS;
    }
    while (span_size(*rest) && is_word_character(*start) && is_word_character(*rest->start)) rest->start++;
    *cells = (Span){start, rest->start};
    if (span_size(*cells) == 2 && is_digit(*start) && start[1] == '.') cells->end--; // as NumPy prints a float
    unsigned candidates = span_size(*cells) == 9 ? 0 : read_cell(*cells);
    return candidates && (is_single(candidates) || candidates == ALL_DIGITS) ? TOKEN_CELLS : TOKEN_CODE;
}

static void add_cell(Lists *lists, Span word, int64_t line) {
    if (!lists->count && !lists->rows) lists->first_line = line;
    if (lists->count < CELLS) lists->list[lists->count] = (uint16_t)read_cell(trimmed(word));
    lists->count += lists->count < RECORD_LIMIT;
}

static void add_puzzle(Reading *reading, const Lists *lists, const Found *found) {
    reading->has_title = false;
    reading_add(reading, &(Record){lists->first_line, .puzzle = found});
}

static void end_grid(Reading *reading, Lists *lists) {
    Found found;
    if (lists->bad_row)
        found_damage(&found, "row %d of the list has %d cells, not 9", lists->bad_row, lists->bad_row_size);
    else if (lists->rows < 9) found_damage(&found, "the list is cut short after %d of 9 rows", lists->rows);
    else found_candidates(&found, lists->grid, false);
    // One row alone is just a list of numbers.
    if (lists->rows == 1) reading_skip(reading, lists->first_line, span_of(""));
    else if (lists->rows) add_puzzle(reading, lists, &found);
    lists->rows = lists->bad_row = 0;
}

static void add_row(Reading *reading, Lists *lists, int count) {
    if (count == 9) memcpy(lists->grid + 9 * (size_t)lists->rows, lists->list, sizeof(uint16_t[9]));
    lists->rows++;
    if (count != 9 && !lists->bad_row) {
        lists->bad_row = lists->rows;
        lists->bad_row_size = count;
    }
    if (lists->rows == 9) end_grid(reading, lists);
}

// `is_closed` is false where something other than a bracket ends the list.
static void end_list(Reading *reading, Lists *lists, bool is_closed) {
    int count = lists->count;
    Found found;
    lists->count = 0;
    lists->is_in_list = false;
    if (is_closed && count && count < SHORTEST_DAMAGED && (lists->rows || count >= FEWEST_IN_ROW))
        return add_row(reading, lists, count);
    end_grid(reading, lists);
    if (count < SHORTEST_DAMAGED) return;
    if (count == CELLS) found_candidates(&found, lists->list, false);
    else found_wrong_count(&found, (size_t)count);
    add_puzzle(reading, lists, &found);
}

static void take_tokens(Reading *reading, Lists *lists, const Line *line) {
    Span rest = line->text, cells;
    for (Token token; (token = next_token(&rest, &cells));) {
        if (token == TOKEN_CELLS && lists->is_in_list && span_size(cells) == 9)
            for (const char *c = cells.start; c < cells.end; c++) add_cell(lists, (Span){c, c + 1}, line->number);
        else if (token == TOKEN_CELLS && lists->is_in_list) add_cell(lists, cells, line->number);
        else if (token != TOKEN_OPEN || lists->count) end_list(reading, lists, token == TOKEN_CLOSE);
        lists->is_in_list |= token == TOKEN_OPEN;
        lists->depth += (token == TOKEN_OPEN) - (token == TOKEN_CLOSE && lists->depth);
    }
}

typedef struct {
    bool has_row, has_code, ends_open;
    int cells; // in lists
} CodeFacts;

static CodeFacts survey(Span rest) {
    CodeFacts found = {0};
    Span cells;
    int count = -1; // outside a list
    for (Token token; (token = next_token(&rest, &cells));) {
        count = token == TOKEN_OPEN                  ? 0
                : token == TOKEN_CELLS && count >= 0 ? count + (span_size(cells) == 9 ? 9 : 1)
                                                     : -1;
        found.cells += count > 0;
        found.has_row |= count >= FEWEST_IN_ROW;
        found.has_code |= token == TOKEN_CODE;
        found.ends_open = token == TOKEN_OPEN || (token == TOKEN_CODE && rest.start[-1] == '=');
    }
    return found;
}

// A puzzle that is written as one string is another reader's. Beside a whole list, a full grid is only its solution.
static bool holds_run(Span text, CodeFacts lists) {
    Runs runs = runs_start(text);
    Found found;
    for (Span where; span_size(text) > NEARLY_WHOLE && next_run(&runs, &found, &where);)
        if (is_meant_as_puzzle(&found, where) && !(lists.cells >= CELLS && is_full_grid(&found))) return true;
    return false;
}

static Answer take(Reading *reading, Lists *lists, const Line *line, CodeFacts found) {
    if (found.has_code && !found.has_row && !line->is_continuation) reading_skip(reading, line->number, line->bare);
    take_tokens(reading, lists, line);
    if (reading->options->keeps_source) reading_drop_held(reading, line->source.end);
    return lists->depth || lists->rows || found.ends_open || line->is_unfinished ? OPEN : TAKEN;
}

static Answer start(Reading *reading, void *state, const Line *line) {
    Span text = line->text;
    if (!span_find(text, '[') && !span_find(text, '{') && !span_find(text, '(')) return DECLINED;
    CodeFacts found = survey(text);
    if (!(found.has_row || (found.ends_open && !line->is_unfinished)) || holds_list_field(text)) return DECLINED;
    if (holds_run(text, found)) {
        if (found.cells >= CELLS) reading_note(reading, NOTE_OTHER_PUZZLES, line->number);
        return DECLINED;
    }
    *(Lists *)state = (Lists){0};
    return take(reading, state, line, found);
}

static Answer go_on(Reading *reading, void *state, const Line *line) {
    Lists *lists = state;
    CodeFacts found = survey(line->text);
    bool has_run = holds_run(line->text, found);
    if (line->is_continuation && has_run) reading_note(reading, NOTE_TEXT, line->number);
    // Cells outside any list are the rows of a grid, and so are cells without commas after a bracket in a title.
    bool is_listed = span_find(line->text, ',') ||
                     (line->bare.start < line->bare.end && is_one_of(*line->bare.start, "[{(]})#/")) ||
                     !span_size(line->bare) || lists->count;
    bool fits = found.has_row || found.ends_open ||
                (is_listed && (!found.has_code || lists->count || is_one_of(*line->bare.start, "]})")));
    return line->is_continuation || (fits && !has_run) ? take(reading, lists, line, found) : DECLINED;
}

static void close_lists(Reading *reading, void *state) { end_list(reading, state, false); }

const Reader SOURCE_CODE_READER = {.layouts = LAYOUT(GRID),
                                   .state_size = sizeof(Lists),
                                   .takes_long_lines = true,
                                   .start = start,
                                   .go_on = go_on,
                                   .close = close_lists};
