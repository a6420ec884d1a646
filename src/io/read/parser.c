#include "io/read/parser.h"

#include <assert.h>
#include <stdlib.h>

#include "io/allocation.h"
#include "io/read/reader.h"
#include "text/markup.h"

enum { NO_READER = -1, SHOWN_TEXT = 60, LONGEST_LEAD = 4096 };

struct Parser {
    Reading reading;
    void *states[MOST_READERS]; // made on first use
    int open;                   // the reader that goes on
    Buffer carried;             // the text that is left, where that is not in the caller's piece
    size_t line_size;           // of its last line, where nothing can happen before that ends; else 0
    bool has_backlog, ends_input;
    Buffer first_text; // the first line with content, for the message that no puzzle was found
};

Parser *parser_new(const ReadOptions *options, const Dialect *dialect) {
    Parser *parser = must_have(calloc(1, sizeof *parser));
    Reading *reading = &parser->reading;
    reading->options = options;
    if (dialect) reading->dialect = *dialect;
    reading->notation = (Notation){options->geometry ? options->geometry : classic_geometry(), options->symbols,
                                   reading->dialect.symbols, true, .offset = options->offset};
    parser->open = NO_READER;
    return parser;
}

void parser_free(Parser *parser) {
    if (!parser) return;
    for (int i = 0; READERS[i]; i++) {
        if (parser->states[i] && READERS[i]->release) READERS[i]->release(parser->states[i]);
        free(parser->states[i]);
    }
    buffer_free(&parser->carried);
    buffer_free(&parser->first_text);
    free(parser);
}

const Dialect *parser_dialect(const Parser *parser) { return &parser->reading.dialect; }
bool parser_has_backlog(const Parser *parser) { return parser->has_backlog; }

bool parser_is_at_rest(const Parser *parser) {
    return parser->reading.dialect.has_record && parser->open == NO_READER && !parser->carried.size;
}

// ---- Choosing the reader

static bool is_allowed(const Parser *parser, int reader) {
    InputLayout layout = parser->reading.options->layout;
    return layout == INPUT_AUTO || layout == INPUT_NPY || READERS[reader]->layouts >> layout & 1;
}

static void *state_of(Parser *parser, int reader) {
    assert(reader < MOST_READERS);
    if (!parser->states[reader] && READERS[reader]->state_size)
        parser->states[reader] = must_have(calloc(1, READERS[reader]->state_size));
    return parser->states[reader];
}

static Answer offer_to_readers(Parser *parser, const Line *line) {
    for (int i = 0; READERS[i]; i++) {
        if (!is_allowed(parser, i) || (line->is_long && !READERS[i]->takes_long_lines)) continue;
        Answer answer = READERS[i]->start(&parser->reading, state_of(parser, i), line);
        if (answer == OPEN) parser->open = i;
        if (answer != DECLINED) return answer;
    }
    return DECLINED;
}

static void take_runs(Parser *parser) {
    const Dialect *dialect = &parser->reading.dialect;
    if (!dialect->has_record || dialect->is_numbered || dialect->is_among_solutions || *dialect->xml_root) return;
    for (int i = 0; READERS[i]; i++)
        if (READERS[i]->take_run && is_allowed(parser, i)) READERS[i]->take_run(&parser->reading, state_of(parser, i));
}

// ---- Decoration: the lines that no reader takes

static bool is_solution_title(Span text) {
    Name name = name_in_title(text, NULL);
    return name && !names_puzzle(name);
}

// Titles, numbers and rules wait in the lead, since they may belong to a grid below them. Other lines wait only behind
// those. A heading of Markdown, such as "## Solution", is a title though it starts like a comment.
static void take_decoration(Reading *reading, const Line *line) {
    Lead *lead = &reading->lead;
    Span bare = line->bare;
    bool has_lead = line->text.start > reading->text.start, is_empty = is_empty_row(bare) || span_is(bare, CTRL_Z);
    if (is_comment(bare) && is_solution_title(bare)) lead->comment = bare;
    else if (is_empty || is_comment(bare) || is_rule(bare)) {
        bool is_trailer = reading->dialect.is_after_grid && !is_comment(bare);
        if (!has_lead && (is_trailer || !is_rule(bare) || is_empty))
            reading_pass(reading, line->next, is_trailer ? SOURCE_TRAILER : SOURCE_TEXT);
        if (!has_lead) reading->dialect.is_after_grid = is_trailer && !is_empty;
    } else if (is_number_line(bare) && span_find(bare, '.') && reading->dialect.is_after_grid && !has_lead) {
        reading_pass(reading, line->next, SOURCE_TRAILER); // a rating
    } else if (is_number_line(bare)) {
        lead->number_line = line->text;
        lead->numbers++;
    } else {
        if (lead->title.start) reading_pass_lead(reading, line->text.start);
        lead->title = line_with_end(line);
    }
    if (line->next - reading->text.start > LONGEST_LEAD && lead->title.start != line->text.start)
        reading_pass_lead(reading, line->next);
}

// ---- Lines

// Returns false if the text ends before the line does.
static bool cut_line(Parser *parser, const char *start, Line *line) {
    Reading *reading = &parser->reading;
    Span rest = text_from(reading, start);
    // Files get joined, so any line may start with a byte order mark.
    rest.start += starts_with(rest, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    Span first = span_start(rest, LINE_LIMIT + 1);
    *line = (Line){.text = {rest.start, find_line_end(first)}};
    line->is_long = span_size(line->text) > LINE_LIMIT;
    line->bare = trimmed(line->text);
    if (line->text.end == rest.end && !line->is_long && reading->notation.text_goes_on) {
        parser->line_size = (size_t)(rest.end - start);
        return false;
    }
    rest.start = line->text.end;
    line->next = rest.start + (line->is_long ? 0 : starts_with(rest, "\r\n") ? 2 : span_size(rest) > 0);
    if (start == reading->text.start) reading_pass(reading, line->text.start, SOURCE_LOST);
    return true;
}

// Takes the lines of a lead, up to one that a reader takes or that ends the lead.
static Answer take_lines(Parser *parser) {
    Reading *reading = &parser->reading;
    reading->lead = (Lead){0};
    Line line = {.next = reading->text.start};
    do {
        if (line.next == reading->text.end && !reading->notation.text_goes_on) {
            reading_pass_lead(reading, line.next);
            break;
        }
        if (!cut_line(parser, line.next, &line)) return NEEDS_MORE;
        // Kept source drops a count, and the line after the first record tells whether a first number is one.
        if (reading->lead.numbers && !reading->dialect.has_record && reading->options->keeps_source && !line.is_long &&
            reading_following(reading, line.next) == MAY_FOLLOW)
            return NEEDS_MORE;
        if (!reading->dialect.has_record && !parser->first_text.size)
            buffer_add_escaped(&parser->first_text, line.bare, SHOWN_TEXT);
        Answer answer = span_size(line.bare) || line.is_long ? offer_to_readers(parser, &line) : DECLINED;
        if (answer != DECLINED) return answer;
        if (line.is_long) reading_fail(reading, line.text.start, "the line is longer than the limit of 1 MiB");
        else take_decoration(reading, &line);
    } while (line.next > reading->text.start && !reading_has_failed(reading));
    return TAKEN;
}

static Answer take_next(Parser *parser) {
    Reading *reading = &parser->reading;
    if (reading->dialect.is_after_cr && span_size(reading->text)) {
        reading_pass_lines(reading, reading->text.start + (*reading->text.start == '\n'), 0);
        reading->dialect.is_after_cr = false;
    }
    if (parser->open != NO_READER) {
        Answer answer = READERS[parser->open]->go_on(reading, parser->states[parser->open]);
        if (answer == TAKEN) parser->open = NO_READER;
        return answer;
    }
    take_runs(parser);
    return span_size(reading->text) ? take_lines(parser) : NEEDS_MORE;
}

// ---- Pieces

static void end_input(Parser *parser) {
    Reading *reading = &parser->reading;
    if (reading->dialect.has_record && *reading->dialect.xml_root)
        reading_fail(reading, NULL, "bad XML: the document is cut short");
    if (reading->dialect.has_record || !parser->first_text.size) return;
    reading_fail(reading, NULL, "no puzzle found; the input starts \"%.*s\"%s", (int)parser->first_text.size,
                 parser->first_text.data,
                 geometry_is_classic(reading->notation.geometry) ? " (a size other than 9x9 needs --size)" : "");
}

// `end` is that of all the text, which may be past the end of `reading->text`.
static int64_t take_text(Parser *parser, const char *end, Records *records) {
    Reading *reading = &parser->reading;
    assert(!records->count);
    reading->records = records;
    records->geometry = reading->notation.geometry;
    reading->first_line = reading->line;
    Answer answer = parser->line_size ? NEEDS_MORE : TAKEN;
    while (answer != NEEDS_MORE && !reading_has_failed(reading) && !reading_is_full(reading))
        answer = take_next(parser);
    parser->has_backlog = answer != NEEDS_MORE && !reading_has_failed(reading);
    if (parser->has_backlog) return reading->line - reading->first_line;
    if (parser->ends_input) end_input(parser);
    if (!reading->notation.text_goes_on) parser->carried.size = 0;
    else if (reading->is_in_piece) buffer_add_span(&parser->carried, (Span){reading->text.start, end});
    else buffer_drop_start(&parser->carried, (size_t)(reading->text.start - parser->carried.data));
    return reading->line - reading->first_line;
}

// A last line gets an end if it has none, so that kept text of a later file starts on a line of its own. DOS ends a
// file with Ctrl-Z. Returns whether it had none.
static bool end_last_line(Buffer *text) {
    text->size -= ends_with_one_of(buffer_span(text), CTRL_Z);
    bool lacks_end = text->size && !ends_with_one_of(buffer_span(text), "\r\n");
    if (lacks_end) buffer_add_char(text, '\n');
    return lacks_end;
}

int64_t parser_feed(Parser *parser, char *piece, size_t size, PieceEnd end, Records *records) {
    Reading *reading = &parser->reading;
    assert(!parser->has_backlog);
    Span text = size ? (Span){piece, piece + size} : span_of("");
    bool goes_on = end == INPUT_GOES_ON;
    bool is_in_same_line =
        parser->line_size && goes_on && parser->line_size + size <= LINE_LIMIT && find_line_end(text) == text.end;
    parser->line_size = is_in_same_line ? parser->line_size + size : 0;
    reading->is_in_piece = !parser->carried.size && (goes_on || ends_with_one_of(text, "\r\n"));
    if (!reading->is_in_piece) {
        buffer_add_span(&parser->carried, text);
        if (!goes_on) reading->lacks_last_end = end_last_line(&parser->carried);
        text = buffer_span(&parser->carried);
    }
    reading->text = text;
    // Kept source must have its whole line end, so there a CR waits for a possible LF.
    if (goes_on && reading->options->keeps_source) reading->text.end -= ends_with_one_of(text, "\r");
    reading->notation.text_goes_on = goes_on;
    reading->is_part = end == PART_ENDS;
    parser->ends_input = end == INPUT_ENDS;
    return take_text(parser, text.end, records);
}

int64_t parser_resume(Parser *parser, Records *records) { return take_text(parser, NULL, records); }
