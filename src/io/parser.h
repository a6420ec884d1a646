// Turns text into records, recognising each layout from the lines so far. It can be fed in pieces of any size.
#pragma once

#include "io/cells.h"
#include "io/records.h"

enum { RECORD_LIMIT = 1 << 20, DOCUMENT_LIMIT = 64 << 20, NESTING_LIMIT = 64 };

typedef enum { INPUT_AUTO, INPUT_LINE, INPUT_GRID, INPUT_CSV, INPUT_JSON, INPUT_XML } InputLayout;

typedef struct {
    InputLayout layout;
    const char *column_name;   // or NULL
    int column_number;         // from 1, or 0
    const char *solution_name; // likewise
    int solution_number;
    bool needs_one_line_records;
    bool may_lack_column; // then the puzzles are found as usual
    bool reads_solutions, refuses_bad_solutions, refuses_pencilmarks, keeps_text;
} ReadOptions;

// What a record was read from.
typedef enum { FROM_LINE, FROM_ROWS, FROM_EARLIER_ROWS, FROM_DOCUMENT } Origin;

// All that a parser between records has learned. Two parsers that agree on it read the same text alike.
typedef struct {
    int column, fields; // of the table being read; 0 fields for none
    char separator;
    bool is_confirmed; // the column has held a puzzle
    bool has_record;
    bool has_json_lines; // so a value left open is damaged, and not the start of a document
    bool is_after_cr;
    bool knows_solutions; // whether the table has a column of them
    int solution_column;  // from 1, or 0; between words it counts from the puzzle
    char solution_separator;
    enum { LINE_UNCLAIMED, LINE_GIVEN, LINE_OF_GRID } last_line; // where text is kept
} Dialect;

typedef struct {
    int rows, size; // no rows: no grid is open
    int64_t first_line;
    int empty_rows;     // with nothing but separators
    bool spells_blanks; // some row has a blank that is not an empty field
    bool has_lists, has_band_gap;
    bool may_be_text; // its only row could also be a count or a title
    uint16_t candidates[CELLS];
    char cause[CAUSE_SIZE];
} OpenGrid;

typedef struct {
    Buffer text;
    int depth; // 0: no document is open
    char last; // its last character but white space
    int64_t first_line;
} OpenJson;

typedef struct {
    const ReadOptions *options;
    Records *records; // of the piece being fed
    int64_t line;     // from the piece's first line as 0
    Dialect habits;
    bool has_title; // text that is skipped without a word if a grid comes next
    int64_t title_line;
    Buffer partial;  // a line without its end
    Buffer open_row; // the lines of a row that end inside quotes
    int64_t open_row_line;
    OpenGrid grid;
    OpenJson json;
    struct OpenXml *xml;
    Buffer first_text; // the first line with content, until a record is found
    Span current;      // the line being taken

    Buffer held;                     // kept text that no record has claimed
    size_t held_line;                // where the current line starts in it
    size_t held_text, held_text_end; // its last earlier line that could be a header
    bool was_after_grid;
} Parser;

typedef enum { INPUT_GOES_ON, PART_ENDS, INPUT_ENDS } PieceEnd;

Parser *parser_new(const ReadOptions *options, const Dialect *dialect);
void parser_free(Parser *parser);

// Adds the records that `piece` completes, and returns how many lines it ended. They may borrow its bytes.
int64_t parser_feed(Parser *parser, char *piece, size_t size, PieceEnd end, Records *records);

static inline const Dialect *parser_dialect(const Parser *parser) { return &parser->habits; }

// Has it found a record, and does it now stand between two?
bool parser_is_at_rest(const Parser *parser);
bool dialects_are_equal(const Dialect *a, const Dialect *b);

// ---- For the readers of each layout

void parser_add(Parser *parser, int64_t line, const Found *found, Origin origin);
void parser_skip(Parser *parser, int64_t line);

// Each returns whether it took the line.
bool grid_take_line(Parser *parser, Span line);
bool table_take_row(Parser *parser, Span line);
bool table_take_header(Parser *parser, Span line);
bool json_take_line(Parser *parser, Span line);
bool xml_take_line(Parser *parser, Span line);

// Each ends what is open, as damaged if it is incomplete.
void grid_close(Parser *parser);
void json_close(Parser *parser);
void xml_close(Parser *parser);

void grid_take_gap(Parser *parser, bool is_rule);
// Notes which field of a line without a header held its puzzle.
void table_learn(Parser *parser, Span line, Span puzzle);
void xml_free(struct OpenXml *xml);

// Splits off the next field, quotes and all. `rest.start` is NULL after the last.
bool next_field(Span *rest, char separator, Span *field);
bool table_leaves_quote_open(const Parser *parser, Span row);
// Has the line the table's number of fields, and a puzzle in its column?
bool table_is_whole_row(const Parser *parser, Span line);
// Is this line of text the header of the record just found?
bool table_is_header(const Parser *parser, Span line);

bool is_solution_name(const ReadOptions *options, Span name);
void solution_note_header(Parser *parser, Span line, char separator, bool is_header);
// What follows the field at `where` if a header has named that the solution, and else the whole line.
Span solution_skip(const Parser *parser, Span line, Span where);
// Each gives the last record its stated solution. `found` is NULL for an empty one.
void solution_take(Parser *parser, Span line, bool is_sound);
void solution_add(Parser *parser, const Found *found);

void passage_begin_line(Parser *parser, Span line, Span ending);
void passage_end_line(Parser *parser, Span line, bool is_of_document);
void passage_take_line_feed(Parser *parser); // the second half of a line end
void passage_take(Parser *parser, Origin origin);

// This parser hands over every record as soon as it has read it.
static inline bool parser_has_backlog(const Parser *parser) { return (void)parser, false; }
static inline int64_t parser_resume(Parser *parser, Records *records) { return (void)parser, (void)records, 0; }
