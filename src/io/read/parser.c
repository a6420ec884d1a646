#include "io/read/parser.h"

#include <assert.h>
#include <stdlib.h>

#include "io/fail.h"
#include "io/read/decoration.h"
#include "io/read/reader.h"

enum { NO_READER = -1, SHOWN_TEXT = 60, LONGEST_WAIT = 64 << 10, LONGEST_WORD = 4096 };

struct Parser {
    Reading reading;
    void *states[MOST_READERS]; // made on first use
    int open;                   // the reader that is offered the next line first
    int64_t open_line;          // where it opened
    int last_taker;             // the reader that last added a record

    Buffer partial;       // a line without its end
    bool is_in_long_line; // Parts of that line have been offered.
    Buffer waiting;       // a line that a reader answered with NEEDS_NEXT, and the empty lines and comments after it
    int64_t waiting_line;
    Buffer first_text; // the first line with content, for the message that no puzzle was found
};

Parser *parser_new(const ReadOptions *options, const Dialect *dialect) {
    Parser *parser = must_have(calloc(1, sizeof *parser));
    parser->reading.options = options;
    if (dialect) parser->reading.dialect = *dialect;
    parser->open = parser->last_taker = NO_READER;
    return parser;
}

void parser_free(Parser *parser) {
    if (!parser) return;
    for (int i = 0; READERS[i]; i++) {
        if (parser->states[i] && READERS[i]->release) READERS[i]->release(parser->states[i]);
        free(parser->states[i]);
    }
    reading_free(&parser->reading);
    buffer_free(&parser->partial);
    buffer_free(&parser->waiting);
    buffer_free(&parser->first_text);
    free(parser);
}

const Dialect *parser_dialect(const Parser *parser) { return &parser->reading.dialect; }
bool parser_has_backlog(const Parser *parser) { return reading_has_backlog(&parser->reading); }

static bool is_between_records(const Parser *parser) {
    return parser->reading.dialect.has_record && parser->open == NO_READER && !parser->partial.size &&
           !parser->is_in_long_line && !parser->waiting.size && !parser_has_backlog(parser);
}

bool parser_is_at_rest(const Parser *parser) {
    return is_between_records(parser) && !parser->reading.has_title && !parser->reading.held.size;
}

// ---- Choosing the reader

static bool is_allowed(const Parser *parser, int reader) {
    InputLayout layout = parser->reading.options->layout;
    if (READERS[reader]->is_general != needs_general_readers(parser->reading.options)) return false;
    return layout == INPUT_AUTO || layout == INPUT_NPY || READERS[reader]->layouts >> layout & 1;
}

static void *state_of(Parser *parser, int reader) {
    assert(reader < MOST_READERS);
    if (!parser->states[reader] && READERS[reader]->state_size)
        parser->states[reader] = must_have(calloc(1, READERS[reader]->state_size));
    return parser->states[reader];
}

static void close_reader(Parser *parser) {
    if (parser->open != NO_READER && READERS[parser->open]->close)
        READERS[parser->open]->close(&parser->reading, parser->states[parser->open]);
    parser->open = NO_READER;
}

static Answer offer_to_readers(Parser *parser, const Line *line) {
    Reading *reading = &parser->reading;
    if (parser->open != NO_READER) {
        const Reader *reader = READERS[parser->open];
        Answer answer = line->is_unfinished && !reader->takes_long_lines
                            ? DECLINED
                            : reader->go_on(reading, parser->states[parser->open], line);
        if (answer == TAKEN) parser->open = NO_READER;
        if (answer != DECLINED) return answer;
        close_reader(parser);
    }
    for (int i = 0; READERS[i] && !line->is_continuation && !reading_has_failed(reading); i++) {
        if (!is_allowed(parser, i) || (line->is_unfinished && !READERS[i]->takes_long_lines)) continue;
        size_t count = reading->records->count;
        Answer answer = READERS[i]->start(reading, state_of(parser, i), line);
        if (answer == DECLINED) continue;
        if (answer == OPEN || reading->records->count > count) parser->last_taker = i;
        if (answer == OPEN) {
            parser->open = i;
            parser->open_line = line->number;
        }
        return answer;
    }
    return DECLINED;
}

// A part of a file can be read alone only if it needs nothing from other lines but the first.
static void refuse_context(Parser *parser, const Line *line, const Dialect *before) {
    Reading *reading = &parser->reading;
    const Columns *old = &before->columns, *now = &reading->dialect.columns;
    bool is_settled = before->has_record && (old->is_confirmed || !old->fields);
    bool has_moved = old->puzzle != now->puzzle ||
                     (reading->options->reads_solutions && old->knows_solution && old->solution != now->solution);
    // One line alone may yet turn out to be a title, and so may rules and empty lines.
    bool spans_lines = parser->open != NO_READER && parser->open_line < line->number && !is_rule(line->bare) &&
                       !is_empty_row(line->bare);
    const char *need = spans_lines               ? "one line to a record"
                       : is_settled && has_moved ? "the same columns throughout"
                                                 : NULL;
    if (need)
        reading_fail(reading, line->number, "%s needs %s; 'lanedoku convert' writes such a file",
                     reading->options->needs_lone_lines, need);
}

static void pass_source(Parser *parser, const Line *line, bool was_after_grid) {
    Reading *reading = &parser->reading;
    if (was_after_grid && is_rule(line->bare) && line->source.start == reading->held_start && parser->open == NO_READER)
        reading_add_trailer(reading, line->source);
    else if (parser->open == NO_READER)
        reading_pass(reading, line->source, !is_empty_row(line->bare) && !is_comment(line->bare));
}

static Answer offer(Parser *parser, const Line *line) {
    Reading *reading = &parser->reading;
    Dialect before = reading->dialect;
    if (!before.has_record && !parser->first_text.size) buffer_add_escaped(&parser->first_text, line->bare, SHOWN_TEXT);
    reading->dialect.is_after_grid = false;
    int was_open = parser->open;
    Answer answer = offer_to_readers(parser, line);
    if (answer == DECLINED && (line->is_unfinished || line->is_continuation))
        reading_fail(reading, line->number, "the line is longer than the limit of 1 MiB");
    else if (answer == DECLINED) reading_skip(reading, line->number, line->bare);
    if (reading->options->keeps_source && answer != NEEDS_NEXT)
        pass_source(parser, line, before.is_after_grid || (was_open != NO_READER && reading->dialect.is_after_grid));
    if (reading->options->needs_lone_lines) refuse_context(parser, line, &before);
    return answer;
}

// ---- Cutting lines

static Line make_line(Parser *parser, Span text, Span ending, int64_t number) {
    // Files get joined, so any line may start with a byte order mark.
    if (starts_with(text, "\xef\xbb\xbf") && !parser->is_in_long_line) text.start += 3;
    Line line = {text, trimmed(text), number, .is_continuation = parser->is_in_long_line};
    if (parser->reading.options->keeps_source) line.source = reading_hold(&parser->reading, text, ending);
    return line;
}

// Offers the line that has waited, and then the lines that were held back behind it.
static void end_waiting(Parser *parser, bool is_followed) {
    Span rest = buffer_span(&parser->waiting);
    for (int64_t number = parser->waiting_line; span_size(rest); number++) {
        size_t size;
        memcpy(&size, rest.start, sizeof size);
        const char *start = rest.start + sizeof size + 1;
        Span text = {start, start + size}, ending = {text.end, text.end + start[-1]};
        rest.start = ending.end;
        Line line = make_line(parser, text, ending, number);
        line.next = is_followed ? NEXT_EXISTS : NEXT_NONE;
        offer(parser, &line);
    }
    parser->waiting.size = 0;
}

// Each waiting line is stored as the size of its text, the size of its ending in one byte, the text and the ending.
static void add_waiting(Parser *parser, Span text, Span ending) {
    size_t size = span_size(text);
    buffer_add(&parser->waiting, &size, sizeof size);
    buffer_add_char(&parser->waiting, (char)span_size(ending));
    buffer_add(&parser->waiting, text.start, size);
    buffer_add(&parser->waiting, ending.start, span_size(ending));
}

static void take_line(Parser *parser, Span text, Span ending) {
    Reading *reading = &parser->reading;
    if (parser->waiting.size) {
        bool is_empty = is_empty_row(trimmed(text)) || is_comment(trimmed(text));
        if (is_empty && parser->waiting.size < RECORD_LIMIT + LONGEST_WAIT) return add_waiting(parser, text, ending);
        end_waiting(parser, true);
    }
    Line line = make_line(parser, text, ending, reading->line);
    if (offer(parser, &line) != NEEDS_NEXT) return;
    reading->held.size -= line.source.end - line.source.start;
    parser->waiting_line = line.number;
    add_waiting(parser, text, ending);
}

// Offers the start of a long line in parts that end after a word, and returns what is left of it.
static Span take_long_start(Parser *parser, Span text) {
    while (span_size(text) > RECORD_LIMIT && !reading_has_failed(&parser->reading)) {
        if (parser->waiting.size) end_waiting(parser, true);
        const char *limit = text.start + RECORD_LIMIT, *cut = limit;
        while (cut > limit - LONGEST_WORD && !is_one_of(cut[-1], ",; \t|>")) cut--;
        Line part = make_line(parser, (Span){text.start, cut}, span_of(""), parser->reading.line);
        part.is_unfinished = true;
        offer(parser, &part);
        parser->is_in_long_line = true;
        text.start = cut;
    }
    return text;
}

static void add_to_partial(Parser *parser, Span text) {
    buffer_add(&parser->partial, text.start, span_size(text));
    Span all = buffer_span(&parser->partial);
    // A CR at the end is waiting for its LF, and is no part of the line.
    if (span_size(all) <= RECORD_LIMIT + 1) return;
    all.end -= all.end[-1] == '\r';
    buffer_drop_start(&parser->partial, (size_t)(take_long_start(parser, all).start - all.start));
}

// Takes `text` as the rest of the current line.
static void end_line(Parser *parser, Span text, Span ending) {
    if (parser->partial.size) {
        buffer_add(&parser->partial, text.start, span_size(text));
        text = buffer_span(&parser->partial);
        parser->partial.size = 0;
    }
    text = take_long_start(parser, text);
    if (!reading_has_failed(&parser->reading)) take_line(parser, text, ending);
    parser->is_in_long_line = false;
    parser->reading.line++;
}

// Finds line ends. Most input lacks one of the two kinds, so each search is remembered until it is passed.
typedef struct {
    const char *next_lf, *next_cr, *end;
} LineEnds;

static const char *find_next(const char **next, char c, const char *from, const char *end) {
    if (*next && *next >= from) return *next;
    const char *found = span_find((Span){from, end}, c);
    return *next = found ? found : end;
}

static const char *find_line_end(LineEnds *ends, const char *from) {
    const char *feed = find_next(&ends->next_lf, '\n', from, ends->end),
               *carriage_return = find_next(&ends->next_cr, '\r', from, ends->end);
    return feed < carriage_return ? feed : carriage_return;
}

static void keep_lines(Reading *reading, Span text) {
    for (const char *feed; (feed = span_find(text, '\n')); text.start = feed + 1) {
        records_add_source(reading->records, SOURCE_ROW, (Span){text.start, feed + 1}, &reading->dialect.columns);
        reading->dialect.is_after_grid = false;
    }
}

// Shortcuts are not tried between the records of a layout that has none.
static char *take_runs(Parser *parser, char *at, const char *end) {
    Reading *reading = &parser->reading;
    bool keeps_source = reading->options->keeps_source;
    if (!is_between_records(parser) || reading->held.size) return at;
    if (!records_hold_text(reading->records)) return at;
    if (parser->last_taker != NO_READER && !READERS[parser->last_taker]->take_run) return at;
    const char *start = at;
    reading->is_in_run = true;
    for (int i = 0; READERS[i]; i++)
        if (READERS[i]->take_run && is_allowed(parser, i) && (READERS[i]->runs_by_line || !keeps_source))
            at = READERS[i]->take_run(reading, state_of(parser, i), at, end);
    reading->is_in_run = false;
    if (keeps_source) keep_lines(reading, (Span){start, at});
    return at;
}

// The last piece ended in a CR. Kept source must have the whole line end, so there the line has waited for this piece.
static char *finish_line_end(Parser *parser, char *at, const char *end) {
    bool has_feed = at < end && *at == '\n';
    if (parser->reading.options->keeps_source) {
        parser->partial.size--;
        end_line(parser, span_of(""), span_of(has_feed ? "\r\n" : "\r"));
    }
    parser->reading.dialect.is_after_cr = false;
    return at + has_feed;
}

static void take_lines(Parser *parser, char *at, const char *end) {
    Reading *reading = &parser->reading;
    LineEnds ends = {.end = end};
    if (reading->dialect.is_after_cr) at = finish_line_end(parser, at, end);
    while (!reading_has_failed(reading) && (at = take_runs(parser, at, end)) < end) {
        Span text = {at, find_line_end(&ends, at)};
        bool ends_in_cr = text.end + 1 == end && *text.end == '\r';
        reading->dialect.is_after_cr = ends_in_cr;
        if (text.end == end || (ends_in_cr && reading->options->keeps_source))
            return add_to_partial(parser, (Span){at, end});
        at += span_size(text) + 1;
        at += *text.end == '\r' && at < end && *at == '\n';
        end_line(parser, text, (Span){text.end, at});
    }
}

static void finish(Parser *parser, PieceEnd end) {
    Reading *reading = &parser->reading;
    char nothing[1] = "";
    if (reading->dialect.is_after_cr) finish_line_end(parser, nothing, nothing);
    if (parser->partial.size || parser->is_in_long_line) end_line(parser, span_of(""), span_of("\n"));
    if (parser->waiting.size && !reading_has_failed(reading)) end_waiting(parser, end == PART_ENDS);
    if (reading_has_failed(reading)) return;
    if (end == PART_ENDS && parser->open != NO_READER && READERS[parser->open]->takes_long_lines &&
        reading->options->needs_lone_lines)
        reading_fail(reading, parser->open_line, "%s needs one line to a record; 'lanedoku convert' writes such a file",
                     reading->options->needs_lone_lines);
    else close_reader(parser);
    reading_settle_title(reading);
    if (end == INPUT_ENDS && !reading->dialect.has_record && parser->first_text.size)
        reading_fail(reading, NO_LINE, "no puzzle found; the input starts \"%.*s\"%s", (int)parser->first_text.size,
                     parser->first_text.data,
                     !geometry_is_classic(reading->options->geometry) || needs_general_readers(reading->options)
                         ? ""
                         : " (a size other than 9x9 needs --size)");
}

// The lines are counted only with the last of a piece's records, since all its records are numbered from its start.
static int64_t lines_passed(const Parser *parser) {
    return parser_has_backlog(parser) ? 0 : parser->reading.line - parser->reading.first_line;
}

int64_t parser_feed(Parser *parser, char *piece, size_t size, PieceEnd end, Records *records) {
    assert(!parser_has_backlog(parser) && !records->count);
    parser->reading.records = records;
    records->geometry = parser->reading.after_backlog.geometry = geometry_or_classic(parser->reading.options->geometry);
    parser->reading.first_line = parser->reading.line;
    if (size) take_lines(parser, piece, piece + size);
    if (end != INPUT_GOES_ON && !reading_has_failed(&parser->reading)) finish(parser, end);
    return lines_passed(parser);
}

int64_t parser_resume(Parser *parser, Records *records) {
    records->geometry = geometry_or_classic(parser->reading.options->geometry);
    reading_unpack_backlog(&parser->reading, records);
    return lines_passed(parser);
}
