#include "io/parser.h"

#include <stdlib.h>

#include "grid/encoding.h"
#include "io/fail.h"

enum { SHOWN_TEXT = 60, LONGEST_OPEN_ROW = 64 << 10 };

bool dialects_are_equal(const Dialect *a, const Dialect *b) {
    return a->column == b->column && a->fields == b->fields && a->separator == b->separator &&
           a->is_confirmed == b->is_confirmed && a->has_record == b->has_record &&
           a->has_json_lines == b->has_json_lines && a->is_after_cr == b->is_after_cr &&
           a->knows_solutions == b->knows_solutions && a->solution_column == b->solution_column &&
           a->solution_separator == b->solution_separator && a->last_line == b->last_line;
}

bool parser_is_at_rest(const Parser *parser) {
    return parser->habits.has_record && !parser->partial.size && !parser->has_title && !parser->grid.rows &&
           !parser->json.depth && !parser->xml && !parser->held.size && !parser->open_row.size;
}

Parser *parser_new(const ReadOptions *options, const Dialect *dialect) {
    Parser *parser = must_have(malloc(sizeof *parser));
    *parser = (Parser){.options = options, .habits = dialect ? *dialect : (Dialect){0}};
    return parser;
}

void parser_free(Parser *parser) {
    if (!parser) return;
    buffer_free(&parser->partial);
    buffer_free(&parser->json.text);
    buffer_free(&parser->first_text);
    buffer_free(&parser->held);
    buffer_free(&parser->open_row);
    xml_free(parser->xml);
    free(parser);
}

static void count_title_as_text(Parser *parser) {
    Note *skipped = &parser->records->notes[NOTE_TEXT];
    if (parser->has_title && !skipped->count++) skipped->first_line = parser->title_line;
    parser->has_title = false;
}

void parser_add(Parser *parser, int64_t line, const Found *found, Origin origin) {
    count_title_as_text(parser);
    if (found->kind == FOUND_CLUES) records_add_text(parser->records, line, found->clues);
    else if (found->kind != FOUND_PENCILMARKS) records_add_invalid(parser->records, line, found->cause);
    else if (parser->options->refuses_pencilmarks)
        records_add_invalid(parser->records, line, "this command takes clues, not pencilmarks");
    else records_add_pencilmarks(parser->records, line, found->pencilmarks);
    if (parser->options->reads_solutions && origin == FROM_LINE)
        solution_take(parser, parser->current, found->kind != FOUND_DAMAGE);
    if (parser->options->keeps_text) passage_take(parser, origin);
    parser->habits.has_record = true;
}

// Whatever comes before the first record is a title, a header or a count.
void parser_skip(Parser *parser, int64_t line) {
    count_title_as_text(parser);
    parser->has_title = parser->habits.has_record, parser->title_line = line;
}

static bool find_in_line(const Parser *parser, Span line, Found *found, Span *where) {
    *where = line;
    if (span_is(trimmed(line), "invalid")) return found_damage(found, "an earlier run could not read this record");
    if (span_is(trimmed(line), "\"\"")) return found_damage(found, "the puzzle cell is empty");
    if (find_puzzle(line, found, where)) {
        Span rest = found->kind == FOUND_DAMAGE || is_full_grid(found) ? solution_skip(parser, line, *where) : line;
        if (rest.start != line.start && !find_puzzle(rest, found, where))
            found_damage(found, "the row has a solution, but no puzzle");
        return true;
    }
    return span_size(line) == CELLS && consists_of(line, " 123456789") &&
           found_damage(found, "its blanks are spaces; write them as . or 0");
}

static bool take_one_line_puzzle(Parser *parser, Span line) {
    const ReadOptions *options = parser->options;
    Found found;
    Span where;
    if (!find_in_line(parser, line, &found, &where)) return false;
    grid_close(parser);
    if (options->column_name && !parser->habits.fields && !options->may_lack_column) {
        records_fail(parser->records, parser->line, "no header before this line has a column named '%s'",
                     parser->options->column_name);
        return true;
    }
    if ((options->column_name || options->column_number > 1) &&
        !(options->may_lack_column && !parser->habits.is_confirmed))
        found_damage(&found, "the row has too few fields to hold the puzzle column");
    else if (found.kind != FOUND_DAMAGE && parser->options->layout != INPUT_LINE) table_learn(parser, line, where);
    parser_add(parser, parser->line, &found, FROM_LINE);
    return true;
}

static bool allows(const Parser *parser, InputLayout layout) {
    return parser->options->layout == INPUT_AUTO || parser->options->layout == layout;
}

static void take_text(Parser *parser, Span line, Span bare) {
    if (is_comment(bare)) return;
    if (allows(parser, INPUT_CSV) && !parser->grid.rows && table_take_row(parser, line)) return;
    if (allows(parser, INPUT_GRID) && !is_rule(bare) && grid_take_line(parser, line)) return;
    if (consists_of(bare, ",;\t ") || is_rule(bare)) return grid_take_gap(parser, is_rule(bare));
    if ((allows(parser, INPUT_LINE) || allows(parser, INPUT_CSV)) && take_one_line_puzzle(parser, line)) return;
    grid_close(parser);
    if (!allows(parser, INPUT_CSV) || !table_take_header(parser, line)) parser_skip(parser, parser->line);
}

static void take_line(Parser *parser, Span line, Span ending) {
    if (span_size(line) >= 3 && !memcmp(line.start, "\xef\xbb\xbf", 3))
        line.start += 3; // on any line: files get joined
    Span bare = trimmed(line);
    parser->current = line;
    if (!parser->habits.has_record && !parser->first_text.size)
        buffer_add_escaped(&parser->first_text, bare, SHOWN_TEXT);
    if (parser->options->keeps_text) passage_begin_line(parser, line, ending);
    bool is_of_document = (allows(parser, INPUT_XML) && !parser->json.depth && xml_take_line(parser, bare)) ||
                          (allows(parser, INPUT_JSON) && json_take_line(parser, line));
    if (!is_of_document) take_text(parser, line, bare);
    if (parser->options->keeps_text) passage_end_line(parser, line, is_of_document);
}

static bool is_too_long(Parser *parser, Span line) {
    if (span_size(line) <= RECORD_LIMIT) return false;
    Span start = {line.start + (*line.start == '\xef' ? 3 : 0), line.start + 256};
    start = trimmed(start);
    bool is_document = parser->json.depth || parser->xml || (span_size(start) && memchr("[{<", *start.start, 3));
    if (!is_document) records_fail(parser->records, parser->line, "the line is longer than the limit of 1 MiB");
    else if (span_size(line) > DOCUMENT_LIMIT)
        records_fail(parser->records, parser->line,
                     "the document is larger than the limit of 64 MiB; use JSON Lines, one puzzle a line");
    return parser->records->failure.size;
}

// May a line with a puzzle in the usual place skip the readers, as they would only take that puzzle?
static bool expects_puzzle(const Parser *parser) {
    const Dialect *habits = &parser->habits;
    return parser_is_at_rest(parser) && (allows(parser, INPUT_LINE) || allows(parser, INPUT_CSV)) &&
           (!habits->fields || habits->is_confirmed) && (habits->column || parser->options->column_number <= 1);
}

// The usual place is the start of the line, or the table's column after fields of digits.
static inline bool take_expected_puzzle(Parser *parser, Span line, Span ending) {
    const Dialect *habits = &parser->habits;
    const char *at = line.start;
    for (int column = 0; column < habits->column; column++) {
        for (int digits = 0; digits < SHORTEST_DAMAGED && at < line.end && *at >= '0' && *at <= '9'; digits++) at++;
        if (at == line.end || *at++ != habits->separator) return false;
    }
    if (line.end - at < CELLS || span_size(line) > RECORD_LIMIT || !text_is_valid(at)) return false;
    if (at + CELLS != line.end && at[CELLS] != (habits->separator ? habits->separator : ' ')) return false;
    if (habits->fields > 1 && memchr(at + CELLS, '"', (size_t)(line.end - at - CELLS)) &&
        table_leaves_quote_open(parser, line))
        return false;
    records_add_text(parser->records, parser->line, at);
    if (parser->options->reads_solutions && (habits->solution_column || !habits->knows_solutions))
        solution_take(parser, line, true);
    if (parser->options->keeps_text) passage_begin_line(parser, line, ending), passage_take(parser, FROM_LINE);
    return true;
}

static void close_row(Parser *parser, Span ending) {
    int64_t line = parser->line;
    Span row = buffer_span(&parser->open_row);
    parser->open_row.size = 0, parser->line = parser->open_row_line;
    if (span_size(row)) take_line(parser, row, ending);
    parser->line = line;
}

// A quoted field may hold line ends. But a stray quote must not swallow the rows after it, so a whole row ends it.
static bool continues_row(Parser *parser, Span line, Span ending) {
    Buffer *row = &parser->open_row;
    if (row->size && (row->size > LONGEST_OPEN_ROW || table_is_whole_row(parser, line))) close_row(parser, span_of(""));
    if (!row->size) {
        bool is_row = !parser->json.depth && !parser->xml && span_size(line) && !memchr("#[{", *line.start, 3);
        if (!is_row || !table_leaves_quote_open(parser, line)) return false;
        parser->open_row_line = parser->line;
    }
    buffer_add(row, line.start, span_size(line));
    if (table_leaves_quote_open(parser, buffer_span(row))) buffer_add(row, ending.start, span_size(ending));
    else close_row(parser, ending);
    return true;
}

// A shard knows the start of the file and its own lines, so no line may depend on others.
static void refuse_context(Parser *parser, const Dialect *before) {
    const Dialect *now = &parser->habits;
    bool is_settled = before->has_record && (before->is_confirmed || !before->fields);
    bool has_moved =
        before->column != now->column || (before->knows_solutions && before->solution_column != now->solution_column);
    const char *need = parser->grid.rows > 1 || parser->json.depth || parser->xml || parser->open_row.size
                           ? "one line to a record"
                       : is_settled && has_moved ? "the same columns throughout"
                                                 : NULL;
    if (need)
        records_fail(parser->records, parser->line, "--shard needs %s; 'lanedoku convert' writes such a file", need);
}

// Takes `text` as the rest of the current line.
static void end_line(Parser *parser, Span text, Span ending) {
    if (parser->partial.size)
        buffer_add(&parser->partial, text.start, span_size(text)), text = buffer_span(&parser->partial);
    parser->partial.size = 0;
    Dialect before = parser->habits;
    if (!(expects_puzzle(parser) && take_expected_puzzle(parser, text, ending)) && !is_too_long(parser, text) &&
        !continues_row(parser, text, ending))
        take_line(parser, text, ending);
    if (parser->options->needs_one_line_records) refuse_context(parser, &before);
    parser->line++;
}

// Finds line ends. Most input lacks one of the two kinds, so each search is remembered until it is passed.
typedef struct {
    const char *next_lf, *next_cr, *end;
} LineEnds;

static inline const char *find_line_end(LineEnds *ends, const char *from) {
    const char *found;
    if (!ends->next_lf || ends->next_lf < from)
        ends->next_lf = (found = memchr(from, '\n', (size_t)(ends->end - from))) ? found : ends->end;
    if (!ends->next_cr || ends->next_cr < from)
        ends->next_cr = (found = memchr(from, '\r', (size_t)(ends->end - from))) ? found : ends->end;
    return ends->next_lf < ends->next_cr ? ends->next_lf : ends->next_cr;
}

static bool is_plain_line(const char *line, const char *end) {
    return end - line >= SLOT && line[CELLS] == '\n' && text_is_valid(line);
}

static char *borrow_plain_lines(Parser *parser, char *first, const char *end) {
    char *line = first;
    while (is_plain_line(line, end)) line += SLOT;
    size_t count = (size_t)(line - first) / SLOT;
    if (count) records_borrow(parser->records, first, count, parser->line);
    parser->line += (int64_t)count;
    parser->habits.has_record |= count > 0;
    parser->habits.knows_solutions |= count && parser->options->reads_solutions;
    return line;
}

// The commonest table has a puzzle and its solution in each row, and nothing else. Its rows need no search for their
// ends.
static char *take_paired_rows(Parser *parser, char *row, const char *end) {
    enum { PAIR = 2 * CELLS + 1 };
    const Dialect *habits = &parser->habits;
    bool reads_solutions = parser->options->reads_solutions;
    if (!habits->separator || habits->column || parser->options->keeps_text ||
        (reads_solutions &&
         (!habits->knows_solutions || habits->solution_column != 2 || habits->solution_separator != habits->separator)))
        return row;
    while (end - row > PAIR + 1 && row[CELLS] == habits->separator) {
        char *last = row + PAIR + (row[PAIR] == '\r');
        if (*last != '\n' || !text_is_valid(row) || !text_is_valid(row + CELLS + 1)) break;
        records_add_text(parser->records, parser->line++, row);
        if (reads_solutions) memcpy(records_state_solution(parser->records), row + CELLS + 1, CELLS);
        row = last + 1;
    }
    return row;
}

// Lines of records begun in earlier pieces are counted back from this piece's first.
static void start_piece(Parser *parser, Records *records) {
    parser->grid.first_line -= parser->line, parser->json.first_line -= parser->line,
        parser->title_line -= parser->line, parser->open_row_line -= parser->line;
    parser->line = 0;
    parser->records = records;
}

static int64_t feed(Parser *parser, char *piece, size_t size, Records *records) {
    start_piece(parser, records);
    if (!size) return 0;
    char *end = piece + size, *at = piece + (parser->habits.is_after_cr && *piece == '\n');
    const ReadOptions *options = parser->options;
    bool is_untouched = !parser->first_text.size && !parser->partial.size && !parser->habits.has_record &&
                        !parser->grid.rows && !options->layout && !options->column_name && !options->column_number;
    bool needs_lines =
        options->keeps_text || parser->habits.solution_column || options->solution_name || options->solution_number;
    if (at > piece && parser->open_row.size) buffer_add_char(&parser->open_row, '\n');
    else if (at > piece && options->keeps_text) passage_take_line_feed(parser);
    if (!records->count && !needs_lines && (is_untouched || (expects_puzzle(parser) && !parser->habits.column)))
        at = borrow_plain_lines(parser, at, end);
    LineEnds ends = {.end = end};
    for (bool is_quick = expects_puzzle(parser); at < end && !records->failure.size;) {
        if (is_quick && (at = take_paired_rows(parser, at, end)) == end) break;
        Span line = {at, find_line_end(&ends, at)};
        if (line.end == end) {
            buffer_add(&parser->partial, at, span_size(line));
            is_too_long(parser, buffer_span(&parser->partial));
            break;
        }
        at += span_size(line) + 1;
        at += *line.end == '\r' && at < end && *at == '\n';
        Span ending = {line.end, at};
        if (is_quick && take_expected_puzzle(parser, line, ending)) parser->line++;
        else end_line(parser, line, ending), is_quick = expects_puzzle(parser);
    }
    parser->habits.is_after_cr = end[-1] == '\r';
    return parser->line;
}

static void finish(Parser *parser, PieceEnd end) {
    Records *records = parser->records;
    if (parser->partial.size && !records->failure.size) end_line(parser, span_of(""), span_of("\n"));
    if (records->failure.size) return;
    close_row(parser, span_of(""));
    parser->held_line = parser->held.size;
    grid_close(parser);
    json_close(parser);
    xml_close(parser);
    count_title_as_text(parser);
    if (end == INPUT_ENDS && !parser->habits.has_record && parser->first_text.size)
        records_fail(records, NO_LINE, "no puzzle found; the input starts \"%.*s\"", (int)parser->first_text.size,
                     parser->first_text.data);
}

int64_t parser_feed(Parser *parser, char *piece, size_t size, PieceEnd end, Records *records) {
    int64_t lines = feed(parser, piece, size, records);
    if (end != INPUT_GOES_ON) finish(parser, end);
    return lines;
}
