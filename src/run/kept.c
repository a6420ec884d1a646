#include "run/kept.h"

#include <inttypes.h>

#include "io/fail.h"
#include "text/cells.h"

enum { LONGEST_GRID_TEXT = 4096 };

// One span of a chunk's source.
typedef struct {
    const SourceSpan *source;
    Span text;
} Kept;

static size_t count_spans(const Chunk *chunk) { return chunk->records.source_spans.size / sizeof(SourceSpan); }

static Kept kept_at(const Chunk *chunk, size_t span) {
    const SourceSpan *spans = (const SourceSpan *)chunk->records.source_spans.data;
    const char *all = buffer_span(&chunk->records.source).start;
    return (Kept){&spans[span], {all + (span ? spans[span - 1].end : 0), all + spans[span].end}};
}

static bool is_record(Kept kept) { return kept.source->kind < SOURCE_TEXT; }
static bool is_json(Kept kept) { return kept.source->kind == SOURCE_JSON || kept.source->kind == SOURCE_ELEMENT; }

// The comma that parts a JSON element from the one before it, or NULL.
static const char *leading_comma(Span text) {
    text = trimmed(text);
    return starts_with(text, ",") ? text.start : NULL;
}

static _Noreturn void refuse_lost_text(const Chunk *chunk, size_t index, const char *what) {
    fail("%s:%" PRIu64
         ": this record cannot be taken out of the text around it, so %s; 'lanedoku convert' writes it as a line",
         chunk->file, chunk_line(chunk, index), what);
}

// A table for pyarrow has no place for comments.
static void write_between(Chunk *chunk, Kept kept) {
    if (kept.source->kind == SOURCE_HEADER || !chunk->settings->writes_columnar)
        buffer_add_span(&chunk->output, kept.text);
}

// ---- Adding fields

static const char *prefix_of(const Chunk *chunk) { return chunk->settings->reading.result_prefix; }

void kept_refuse_names(const char *file, const char *prefix, unsigned taken) {
    if (taken)
        fail("%s already has a field named '%s%s'; give the added ones other names with --prefix, as in --prefix new_",
             file, prefix, field_name(taken & -taken));
}

static void refuse_taken_names(const Chunk *chunk, Kept kept, unsigned fields) {
    if (fields & FIELD_COUNT && (is_json(kept) || chunk->settings->writes_columnar)) fields |= NAME_AT_LIMIT;
    kept_refuse_names(chunk->file, prefix_of(chunk), fields & kept.source->taken_fields);
}

// `result` is NULL for the header.
static void add_to_row(Chunk *chunk, Kept kept, unsigned fields, const Result *result) {
    Buffer *out = &chunk->output;
    char separator = kept.source->separator;
    if (!separator) fields &= ~FIELD_VERDICT;
    if (!result) {
        refuse_taken_names(chunk, kept, fields);
        write_added_names(out, (char)(separator ? separator : '\t'), prefix_of(chunk), fields);
    } else if (separator) {
        // A short row is padded, so that the results stand under their names.
        for (int i = 0; i < kept.source->missing_fields; i++) buffer_add_char(out, separator);
        write_added_columns(out, separator, fields, result);
    } else write_added_words(out, '\t', fields, result);
}

// A value that is no object becomes the member "puzzle" of a new one.
static void write_json(Chunk *chunk, Kept kept, unsigned fields, const Result *result) {
    Buffer *out = &chunk->output;
    const char *value = kept.text.start + kept.source->value_at, *end = kept.text.start + kept.source->results_at;
    bool is_object = *value == '{';
    refuse_taken_names(chunk, kept, fields);
    buffer_add_span(out, (Span){kept.text.start, value});
    buffer_add_text(out, is_object ? "" : "{\"puzzle\":");
    buffer_add_span(out, (Span){value, end});
    write_added_members(out, prefix_of(chunk), fields, result);
    buffer_add_text(out, is_object ? "" : "}");
    buffer_add_span(out, (Span){end, kept.text.end});
}

static bool is_markdown(Kept kept) { return kept.source->separator == '|' && starts_with(kept.text, "|"); }

static void write_with_results(Chunk *chunk, Kept kept, unsigned fields, const Result *result) {
    Buffer *out = &chunk->output;
    const char *place = kept.text.start + kept.source->results_at;
    if (kept.source->kind == SOURCE_GRID && fields) {
        // Above a grid the results are a comment, so that the file reads back.
        buffer_add_char(out, '#');
        write_added_words(out, ' ', fields, result);
        buffer_add_char(out, '\n');
    }
    if (!fields || !kept.source->results_at || kept.source->kind == SOURCE_GRID) return buffer_add_span(out, kept.text);
    if (is_json(kept)) return write_json(chunk, kept, fields, result);
    place -= is_markdown(kept) && place[-1] == '|';
    buffer_add_span(out, (Span){kept.text.start, place});
    add_to_row(chunk, kept, fields, result);
    buffer_add_span(out, (Span){place, kept.text.end});
}

// The line under the header of a Markdown table needs a cell for each added column too.
static void widen_markdown_rule(Chunk *chunk, Kept *rule) {
    const char *end = find_line_end(rule->text);
    buffer_add_span(&chunk->output, (Span){rule->text.start, end});
    for (unsigned left = chunk->kept_fields; left; left &= left - 1) buffer_add_text(&chunk->output, "---|");
    rule->text.start = end;
}

static void write_next_between(Chunk *chunk) {
    Kept kept = kept_at(chunk, chunk->kept_spans++),
         above = kept_at(chunk, chunk->kept_spans - 1 - (chunk->kept_spans > 1));
    if (kept.source->kind == SOURCE_TEXT && above.source->kind == SOURCE_HEADER && is_markdown(above) &&
        starts_with(kept.text, "|"))
        widen_markdown_rule(chunk, &kept);
    if (kept.source->kind == SOURCE_HEADER) write_with_results(chunk, kept, chunk->kept_fields, NULL);
    else if (kept.source->kind != SOURCE_COUNT || !chunk->settings->repeats_records) write_between(chunk, kept);
}

// Writes what precedes the record, and returns the record.
static Kept move_to(Chunk *chunk, size_t index) {
    bool is_again = chunk->kept_records > index;
    while (chunk->kept_records <= index) {
        bool is_next_record = is_record(kept_at(chunk, chunk->kept_spans));
        if (!is_next_record) write_next_between(chunk);
        chunk->kept_spans += is_next_record;
        chunk->kept_records += is_next_record;
    }
    Kept kept = kept_at(chunk, chunk->kept_spans - 1);
    if (kept.source->kind == SOURCE_LOST) refuse_lost_text(chunk, index, "--keep cannot write it back");
    if (!is_again || kept.source->kind != SOURCE_ELEMENT) return kept;
    if (span_find(span_start(kept.text, kept.source->value_at), ':'))
        fail("%s:%" PRIu64 ": --keep cannot write copies of a record that has a key of its own", chunk->file,
             chunk_line(chunk, index));
    if (!leading_comma(kept.text)) buffer_add_char(&chunk->output, ',');
    return kept;
}

void kept_write(Chunk *chunk, unsigned fields, const Result *result) {
    size_t index = result->record - chunk->first_record;
    Kept kept = move_to(chunk, index);
    if (kept.source->is_embedded && added_fields(fields)) refuse_lost_text(chunk, index, "--keep cannot add to it");
    write_with_results(chunk, kept, added_fields(fields), result);
}

void kept_finish(Chunk *chunk) {
    while (chunk->kept_spans < count_spans(chunk)) write_next_between(chunk);
}

// ---- Changing grids in place

// Where a grid stands in a record, and how it is written there.
typedef struct {
    int count;
    Symbols symbols;
    Span cells[MOST_CELLS];
    char blank;          // its last, or 0
    char lower_case;     // the bit that makes a letter so, if it has such a letter
    const char *changed; // the grid to write in its place
} Placing;

enum { NO_VALUE = -1 };

// 0 for a blank. A letter past the size is no cell, but a digit past it is a wrong one.
static inline int value_written(char c, Symbols symbols, int size) {
    Cell cell = cell_of_char(c);
    if (cell < CELL_LETTER)
        return symbols == SYMBOLS_LETTERS && cell ? NO_VALUE : cell + (symbols == SYMBOLS_FROM_ZERO);
    if (cell >= CELL_BLANK) return cell == CELL_BLANK ? 0 : NO_VALUE;
    int value = cell - CELL_LETTER + (symbols == SYMBOLS_LETTERS ? 1 : symbols == SYMBOLS_FROM_ZERO ? 11 : 10);
    return symbols == SYMBOLS_NUMBERS || value > size ? NO_VALUE : value;
}

// Finds the grid's cells from the start of the text on, with anything but other cells between them. A dash is a cell
// only if the grid's first blank is one.
static bool match_cells(Span text, const lanedoku_geometry *geometry, const uint8_t *values, Placing *found) {
    Symbols symbols = found->symbols;
    int count = 0, size = geometry->size, cells = geometry->cells;
    char blank = 0, lower_case = 0;
    for (const char *c = text.start; c < text.end && count < cells; c++) {
        const char *start = c;
        int wanted = values[count], value = value_written(*c, symbols, size);
        if (value == NO_VALUE && (wanted || !is_one_of(*c, "-+?") || (blank && blank != *c))) continue;
        if (value == NO_VALUE) value = 0;
        if (symbols == SYMBOLS_NUMBERS && is_digit(*c) && c + 1 < text.end && is_digit(c[1]))
            value = 10 * value + *++c - '0';
        if (value != wanted) return false;
        blank = (char)(wanted ? blank : *c);
        if (*c >= 'a' && wanted) lower_case = 'a' - 'A';
        found->cells[count++] = (Span){start, c + 1};
    }
    found->count = count;
    found->blank = blank;
    found->lower_case = lower_case;
    return count == cells;
}

// The grid's field starts at `at`. A stated solution need not have the symbols of its puzzle.
static bool find_grid(Span record, uint32_t at, const Result *result, const char *grid, Placing *found) {
    const lanedoku_geometry *geometry = geometry_or_classic(result->geometry);
    uint8_t values[MOST_CELLS];
    copy_as_values(values, grid, geometry->cells);
    const Symbols choices[] = {result->symbols, SYMBOLS_FROM_ONE, SYMBOLS_NUMBERS, SYMBOLS_FROM_ZERO, SYMBOLS_LETTERS};
    for (size_t i = 0; i < (geometry_is_classic(geometry) ? 2 : sizeof choices / sizeof *choices); i++) {
        found->symbols = choices[i];
        for (Span rest = {record.start + at, record.end}; span_size(rest) >= (size_t)geometry->cells; rest.start++) {
            bool is_inside = rest.start > record.start && is_digit(rest.start[-1]); // of a longer number
            if (!is_inside && match_cells(span_start(rest, LONGEST_GRID_TEXT), geometry, values, found)) return true;
        }
    }
    return false;
}

// Writes `rest` up to the grid's last cell, with the new grid in place of the old.
static void replace_grid(Buffer *out, Span *rest, const Placing *placing) {
    uint8_t values[MOST_CELLS];
    char spelled[LARGEST_SIZE + 1] = {placing->blank}; // each value's last character
    bool has_numbers = placing->symbols == SYMBOLS_NUMBERS;
    copy_as_values(values, placing->changed, placing->count);
    for (int value = 1; value <= LARGEST_SIZE; value++)
        spelled[value] =
            (char)(has_numbers ? '0' + value % 10 : series_of(placing->symbols)[value - 1] | placing->lower_case);
    const char *from = rest->start;
    char *start = buffer_room(out, span_size(*rest) + (size_t)placing->count), *to = start;
    for (int cell = 0; cell < placing->count; from = placing->cells[cell++].end) {
        while (from < placing->cells[cell].start) *to++ = *from++;
        if (has_numbers && values[cell] >= 10) *to++ = '1';
        *to++ = spelled[values[cell]];
    }
    out->size += (size_t)(to - start);
    rest->start = from;
}

void kept_write_changed(Chunk *chunk, size_t index, const char *puzzle, const char *solution) {
    Kept kept = move_to(chunk, index);
    Result old = chunk_result(chunk, index);
    Placing placings[2], *first = &placings[0], *second = &placings[1];
    first->count = second->count = 0;
    first->changed = puzzle;
    second->changed = solution;
    const char *stated = records_solution(&chunk->records, index);
    bool is_found = (!puzzle || find_grid(kept.text, kept.source->puzzle_at, &old, old.clues, first)) &&
                    (!solution || find_grid(kept.text, kept.source->solution_at, &old, stated, second));
    if (is_found && first->count && second->count) {
        if (second->cells[0].start < first->cells[0].start) first = &placings[1], second = &placings[0];
        is_found = first->cells[first->count - 1].end <= second->cells[0].start;
    }
    if (!is_found)
        fail("%s:%" PRIu64 ": --keep can change a grid only if each of its cells is one character or a whole number",
             chunk->file, chunk_line(chunk, index));
    if (first->count) replace_grid(&chunk->output, &kept.text, first);
    if (second->count) replace_grid(&chunk->output, &kept.text, second);
    buffer_add_span(&chunk->output, kept.text);
}

// ---- Leaving records out

static void write_as_line(Sieve *sieve, Chunk *chunk, size_t index) {
    if (chunk->is_output_input) refuse_lost_text(chunk, index, "the output must not replace the input");
    if (!sieve->has_lost_text && !chunk->settings->is_quiet)
        notify("%s: records that cannot be taken out of the text around them are written as plain lines", chunk->file);
    sieve->has_lost_text = true;
    Result result = chunk_result(chunk, index);
    write_result(&chunk->output, FORMAT_LINE, FIELD_PUZZLE, &result);
}

static void write_for_array(Chunk *chunk, const bool *leaves_out) {
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
        if (!leaves_out[i]) write_result(&chunk->output, FORMAT_LINE, FIELD_PUZZLE, &result);
    }
}

void kept_sift(Sieve *sieve, Chunk *chunk, const bool *leaves_out) {
    if (chunk->settings->writes_array) return write_for_array(chunk, leaves_out);
    for (size_t span = 0, index = 0; span < count_spans(chunk); span++) {
        Kept kept = kept_at(chunk, span);
        SourceKind kind = kept.source->kind;
        if (is_record(kept)) sieve->left_last_out = leaves_out[index++];
        if (kind == SOURCE_COUNT || (sieve->left_last_out && (is_record(kept) || kind == SOURCE_TRAILER))) {
            if (kept.source->is_embedded && chunk->is_output_input)
                refuse_lost_text(chunk, index - 1, "the output must not replace the input");
            sieve->drops_comma |= kind == SOURCE_ELEMENT && !leading_comma(kept.text);
            continue;
        }
        const char *comma = sieve->drops_comma ? leading_comma(kept.text) : NULL;
        if (comma) kept.text.start = comma + 1;
        sieve->drops_comma = false;
        if (kind == SOURCE_LOST) write_as_line(sieve, chunk, index - 1);
        else if (is_record(kept)) buffer_add_span(&chunk->output, kept.text);
        else write_between(chunk, kept);
    }
}
