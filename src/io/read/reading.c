#include "io/read/reading.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "grid/random.h"
#include "io/read/fields.h"

enum {
    MOST_HELD = 8192,        // More text than this between records is no title.
    BACKLOG_PORTION = 12288, // About as many records as a megabyte of lines has.
    LONGEST_FAILURE = 512
};

// ---- Source text

SourceRange reading_hold(Reading *reading, Span text, Span ending) {
    uint64_t start = reading->held_start + reading->held.size;
    buffer_add(&reading->held, text.start, span_size(text));
    buffer_add(&reading->held, ending.start, span_size(ending));
    return (SourceRange){start, reading->held_start + reading->held.size};
}

static Span held_text(const Reading *reading, SourceRange range) {
    if (range.start < reading->held_start) range.start = reading->held_start;
    if (range.end <= range.start) return span_of("");
    assert(range.end <= reading->held_start + reading->held.size);
    const char *start = reading->held.data + (range.start - reading->held_start);
    return (Span){start, start + (range.end - range.start)};
}

void reading_drop_held(Reading *reading, uint64_t end) {
    if (end <= reading->held_start) return;
    buffer_drop_start(&reading->held, end - reading->held_start);
    reading->held_start = end;
}

void reading_pass(Reading *reading, SourceRange source, bool is_text) {
    if (is_text) reading->last_text = source;
    if (reading->held.size > MOST_HELD) reading_drop_held(reading, source.end);
}

Span reading_last_text(const Reading *reading) { return held_text(reading, reading->last_text); }

static void keep_header(Reading *reading) {
    Span header = reading_last_text(reading), names = trimmed(header);
    char separator = guess_separator(names);
    uint32_t hash = 1;
    for (const char *c = names.start; c < names.end; c++) hash = (uint32_t)mix_bits((uint64_t)hash << 8 | (uint8_t)*c);
    reading->dialect.columns.header_fields = count_fields(names, (char)(separator ? separator : ' '));
    if (reading->options->needs_one_header && reading->dialect.last_header && hash != reading->dialect.last_header)
        reading_fail(reading, NO_LINE,
                     "its columns differ from those before, so --keep cannot write them as one table");
    if (hash != reading->dialect.last_header)
        records_add_source(reading->records, SOURCE_HEADER, header, &reading->dialect.columns);
    reading->dialect.last_header = hash;
}

static void keep_source(Reading *reading, const Record *record) {
    const Columns *columns = &reading->dialect.columns;
    reading->dialect.is_after_grid = record->origin == FROM_GRID;
    if (record->origin == FROM_JSON_TEXT)
        return records_add_source(reading->records, record->json_kind, record->json_text, columns);
    if (record->has_header) keep_header(reading);
    SourceRange range = {record->origin == FROM_GRID ? 0 : record->source.start,
                         record->origin ? record->source.end : 0};
    SourceKind kind = record->origin == FROM_JSON_LINE ? SOURCE_JSON
                      : record->origin == FROM_GRID    ? SOURCE_GRID
                                                       : SOURCE_ROW;
    records_add_source(reading->records, kind, held_text(reading, range), columns);
    reading_drop_held(reading, record->origin ? record->source.end : reading->held_start + reading->held.size);
}

void reading_add_trailer(Reading *reading, SourceRange source) {
    if (!reading->options->keeps_source) return;
    records_add_source(reading->records, SOURCE_TRAILER, held_text(reading, (SourceRange){0, source.end}),
                       &reading->dialect.columns);
    reading_drop_held(reading, source.end);
}

// ---- Messages

void reading_note(Reading *reading, NoteKind kind, int64_t line) {
    note_add(&reading->records->notes[kind], 1, piece_line(reading, line));
}

void reading_settle_title(Reading *reading) {
    if (reading->has_title) reading_note(reading, NOTE_TEXT, reading->title_line);
    reading->has_title = false;
}

// What comes before the first record is a title, a header or a count, unless it has enough cells to be a puzzle.
static void skip_preamble(Reading *reading, int64_t line, Span text) {
    size_t cells = 0, letters = 0;
    for (const char *c = text.start; c < text.end; c++) {
        cells += is_digit(*c) || *c == '.';
        letters += (*c | ' ') >= 'a' && (*c | ' ') <= 'z';
    }
    if (cells <= 3 * letters) return;
    note_add(&reading->preamble, 1, line);
    reading->preamble_cells += cells;
}

void reading_skip(Reading *reading, int64_t line, Span text) {
    if (!reading->dialect.has_record) return skip_preamble(reading, line, text);
    reading_settle_title(reading);
    reading->has_title = true;
    reading->title_line = line;
}

void reading_fail(Reading *reading, int64_t line, const char *format, ...) {
    char message[LONGEST_FAILURE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    records_fail(reading->records, line == NO_LINE ? line : piece_line(reading, line), message);
}

// ---- Records

static void settle_skipped_text(Reading *reading, Origin origin) {
    if (origin == FROM_GRID) reading->has_title = false;
    reading_settle_title(reading);
    // A small grid whose blanks are not understood has few cells left to count.
    size_t most_in_title = !geometry_is_classic(reading->options->geometry) || needs_general_readers(reading->options)
                               ? (size_t)reading->options->geometry->size
                               : NEARLY_WHOLE;
    if (!reading->dialect.has_record && reading->preamble_cells > most_in_title)
        note_add(&reading->records->notes[NOTE_TEXT], reading->preamble.count,
                 piece_line(reading, reading->preamble.first_line));
    reading->dialect.has_record = true;
}

static void add_to(Records *records, const ReadOptions *options, int64_t line, const Found *puzzle,
                   const Found *solution) {
    uint8_t values[CELLS];
    if (!options->reads_solutions) solution = NULL;
    bool is_unreadable = solution && solution->kind && solution->kind != FOUND_CLUES;
    if (!is_sound(puzzle)) records_add_invalid(records, line, puzzle->cause);
    else if (puzzle->kind == FOUND_PENCILMARKS && options->refuses_pencilmarks)
        records_add_invalid(records, line, "this command takes clues, not pencilmarks");
    else if (puzzle->kind == FOUND_PENCILMARKS) records_add_pencilmarks(records, line, puzzle->pencilmarks);
    else if (is_unreadable && options->refuses_bad_solutions)
        records_add_invalid(records, line, "the solution beside the puzzle is not a grid");
    else if (records_hold_text(records)) records_add_text(records, line, puzzle->clues);
    else {
        copy_as_values(values, puzzle->clues, CELLS);
        records_add_clues(records, line, values, SYMBOLS_FROM_ONE, NULL);
    }
    if (!solution) return;
    if (solution->kind == FOUND_CLUES) copy_as_values(values, solution->clues, CELLS);
    records_state_solution(records,
                           is_unreadable    ? SOLUTION_UNREADABLE
                           : solution->kind ? SOLUTION_READ
                                            : SOLUTION_EMPTY,
                           values);
}

void reading_add(Reading *reading, const Record *record) {
    assert(record->puzzle->kind != FOUND_NOTHING);
    if (reading->has_title || !reading->dialect.has_record) settle_skipped_text(reading, record->origin);
    if (record->values)
        records_add_clues(reading->records, piece_line(reading, record->line), record->values, record->symbols,
                          record->regions);
    else
        add_to(reading->records, reading->options, piece_line(reading, record->line), record->puzzle, record->solution);
    if (reading->options->keeps_source && !reading->is_in_run) keep_source(reading, record);
}

static void unpack(const Reading *reading, Backlog *backlog, Records *records, size_t most) {
    Span all = buffer_span(&backlog->bytes), rest = {all.start + backlog->done, all.end};
    for (size_t i = 0; i < most && span_size(rest); i++) {
        Found puzzle, solution;
        bool has_solution = backlog->unpack(&rest, &puzzle, &solution);
        add_to(records, reading->options, piece_line(reading, backlog->line), &puzzle, has_solution ? &solution : NULL);
        if (reading->options->keeps_source)
            records_add_source(records, SOURCE_ROW, span_of(""), &reading->dialect.columns);
    }
    backlog->done = (size_t)(rest.start - all.start);
}

void reading_add_backlog(Reading *reading, Backlog backlog) {
    settle_skipped_text(reading, FROM_PART);
    reading->dialect.is_after_grid = false;
    // A second backlog comes from the same piece, so it is small.
    unpack(reading, &backlog, reading->records, reading_has_backlog(reading) ? SIZE_MAX : BACKLOG_PORTION);
    if (backlog.done == backlog.bytes.size) return buffer_free(&backlog.bytes);
    reading->backlog = backlog;
    reading->records = &reading->after_backlog;
    records_clear(reading->records);
}

void reading_unpack_backlog(Reading *reading, Records *records) {
    Backlog *backlog = &reading->backlog;
    if (backlog->done < backlog->bytes.size) return unpack(reading, backlog, records, BACKLOG_PORTION);
    buffer_free(&backlog->bytes);
    *backlog = (Backlog){0};
    Records spare = *records;
    *records = reading->after_backlog;
    reading->after_backlog = spare;
}

void reading_free(Reading *reading) {
    buffer_free(&reading->backlog.bytes);
    buffer_free(&reading->held);
    records_free(&reading->after_backlog);
}
