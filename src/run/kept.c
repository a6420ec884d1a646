#include "run/kept.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "io/fail.h"
#include "io/layouts/json_scanner.h"
#include "io/read/cell_list.h"
#include "io/read/fields.h"
#include "io/read/names.h"
#include "platform/memory.h"

enum { LONGEST_GRID_TEXT = 4096 };

Kept kept_at(const Chunk *chunk, size_t span) {
    const SourceSpan *spans = (const SourceSpan *)chunk->records.source_spans.data;
    const char *all = buffer_span(&chunk->records.source).start;
    return (Kept){
        spans[span].kind, {all + (span ? spans[span - 1].end : 0), all + spans[span].end}, &spans[span].columns};
}

void kept_require(const Chunk *chunk, size_t index, Kept kept, const char *option) {
    if (!span_size(kept.text))
        fail("%s:%" PRIu64
             ": %s needs records that are lines, grids, rows of a table, JSON Lines or the objects of one "
             "JSON array; 'lanedoku convert' writes such a file",
             chunk->file, chunk_line(chunk, index), option);
}

static Span without_line_end(Span text) {
    while (span_size(text) && is_one_of(text.end[-1], "\r\n")) text.end--;
    return text;
}

// 0 for a line of words. A lone column under a header becomes CSV.
static char separator_of(Kept kept) {
    const Columns *columns = kept.columns;
    if (columns->separator && columns->separator != ' ') return columns->separator;
    char of_cells = span_size(kept.text) > 2 * (size_t)CELLS - 2 ? guess_separator(kept.text) : 0;
    if (of_cells && count_fields(kept.text, of_cells) >= CELLS) return of_cells;
    return columns->header_fields == 1 ? ',' : 0;
}

// ---- JSON

static bool find_member(Span object, const char *name, Buffer *value) {
    JsonScanner scanner = {0};
    bool is_found = false;
    // A name may be a path such as meta.source. Its first `matched` parts name the objects that are open.
    const char *parts[NESTING_LIMIT + 1] = {name};
    int matched = 0;
    for (JsonToken token; !is_found && (token = json_next_in_text(&scanner, &object)) > TOKEN_TOO_DEEP;) {
        if (token != TOKEN_KEY || scanner.depth > matched + 1) continue;
        matched = scanner.depth - 1;
        size_t size = span_size(scanner.text);
        is_found = span_is(scanner.text, parts[matched]);
        if (strlen(parts[matched]) <= size || memcmp(parts[matched], scanner.text.start, size) != 0 ||
            parts[matched][size] != '.')
            continue;
        parts[matched + 1] = parts[matched] + size + 1;
        matched++;
    }
    if (is_found && value && json_next_in_text(&scanner, &object) >= TOKEN_STRING)
        buffer_add(value, scanner.text.start, span_size(scanner.text));
    buffer_free(&scanner.unescaped);
    return is_found;
}

static bool is_whole_json(Span text) {
    JsonScanner scanner = {0};
    JsonToken token;
    while ((token = json_next_in_text(&scanner, &text)) > TOKEN_TOO_DEEP) {
    }
    buffer_free(&scanner.unescaped);
    return token == TOKEN_TEXT_ENDS && json_is_complete(&scanner);
}

bool kept_find_group(Kept kept, const char *name, int number, Buffer *value) {
    if (is_kept_json(kept)) return find_member(kept.text, name, value);
    char separator = separator_of(kept);
    int column = number ? number : kept.columns->group;
    Span field;
    if (!column || kept.kind != SOURCE_ROW) return false;
    find_field(without_line_end(kept.text), (char)(separator ? separator : ' '), column - 1, &field);
    for (const char *c = field.start; c < field.end; c += starts_with((Span){c, field.end}, "\"\"") ? 2 : 1)
        buffer_add_char(value, *c);
    return true;
}

// ---- Adding fields

static const char *prefix_of(const Chunk *chunk) { return chunk->settings->prefix ? chunk->settings->prefix : ""; }

static bool has_name(Kept kept, const char *name) {
    if (is_kept_json(kept))
        return find_bytes(kept.text.start, span_size(kept.text), name, strlen(name)) &&
               find_member(kept.text, name, NULL);
    char separator = separator_of(kept);
    for (Span field; next_field(&kept.text, (char)(separator ? separator : ' '), &field);)
        if (span_is(unquoted(field), name)) return true;
    return false;
}

static void refuse_name(const Chunk *chunk, Kept kept, const char *field) {
    char name[2 * LONGEST_PREFIX];
    size_t size = strlen(prefix_of(chunk));
    memcpy(name, prefix_of(chunk), size);
    memcpy(name + size, field, strlen(field) + 1);
    if (has_name(kept, name))
        fail("%s already has a field named '%s'; give the added ones other names with --prefix, as in --prefix new_",
             chunk->file, name);
}

static void refuse_clashes(const Chunk *chunk, Kept kept, unsigned fields) {
    for (unsigned rest = fields; rest; rest &= rest - 1) refuse_name(chunk, kept, field_name(rest & -rest));
    if (fields & FIELD_COUNT && is_kept_json(kept)) refuse_name(chunk, kept, "at_limit");
}

static void add_span(Buffer *out, const char *start, const char *end) { buffer_add(out, start, (size_t)(end - start)); }

// `result` is NULL for the header.
static void write_row(Chunk *chunk, Kept kept, unsigned fields, const Result *result) {
    Buffer *out = &chunk->output;
    Span text = without_line_end(kept.text);
    char separator = separator_of(kept);
    add_span(out, text.start, text.end);
    if (!separator) fields &= ~FIELD_VERDICT;
    if (!result) {
        refuse_clashes(chunk, kept, fields);
        write_added_names(out, (char)(separator ? separator : '\t'), prefix_of(chunk), fields);
    } else if (fields && separator) {
        // A short row is padded, so that the results stand under their names.
        for (int count = count_fields(text, separator); count < kept.columns->header_fields; count++)
            buffer_add_char(out, separator);
        write_added_columns(out, separator, fields, result);
    } else if (fields) write_added_words(out, '\t', fields, result);
    add_span(out, text.end, kept.text.end);
}

// A value that is no object becomes the member "puzzle" of a new one. A broken line can only stay as it is.
static void write_json(Chunk *chunk, Kept kept, unsigned fields, const Result *result) {
    Buffer *out = &chunk->output;
    Span value = trimmed(kept.text);
    if (!fields || (!result->clues && !is_whole_json(value))) return add_span(out, kept.text.start, kept.text.end);
    bool is_object = *value.start == '{';
    const char *end = is_object ? trimmed((Span){value.start, value.end - 1}).end : value.end;
    if (is_object) refuse_clashes(chunk, kept, fields);
    else buffer_add_text(out, "{\"puzzle\":");
    add_span(out, kept.text.start, end);
    write_added_members(out, prefix_of(chunk), fields, result);
    if (!is_object) buffer_add_char(out, '}');
    add_span(out, end, kept.text.end);
}

static void write_between(Chunk *chunk, Kept kept, unsigned fields) {
    if (kept.kind == SOURCE_HEADER) write_row(chunk, kept, fields, NULL);
    else add_span(&chunk->output, kept.text.start, kept.text.end);
}

// Writes what precedes the record, and returns the record.
static Kept move_to(Chunk *chunk, size_t index, unsigned fields) {
    bool is_again = chunk->kept_records > index;
    while (chunk->kept_records <= index) {
        Kept kept = kept_at(chunk, chunk->kept_spans++);
        if (is_kept_record(kept)) chunk->kept_records++;
        else write_between(chunk, kept, fields);
    }
    Kept kept = kept_at(chunk, chunk->kept_spans - 1);
    kept_require(chunk, index, kept, "--keep");
    if (kept.kind == SOURCE_FIRST_ELEMENT && chunk->first_record + index > 1)
        fail("%s: --keep cannot join a JSON array to the records before it; run it on one file at a time", chunk->file);
    if (kept.kind == SOURCE_FIRST_ELEMENT || kept.kind == SOURCE_ELEMENT)
        buffer_add_char(&chunk->output, kept.kind == SOURCE_ELEMENT || is_again ? ',' : '[');
    return kept;
}

void kept_write(Chunk *chunk, unsigned fields, const Result *result) {
    fields &= ~(FIELD_PUZZLE | LEADS_WITH_PUZZLE);
    Kept kept = move_to(chunk, result->record - chunk->first_record, fields);
    if (is_kept_json(kept)) return write_json(chunk, kept, fields, result);
    if (kept.kind == SOURCE_ROW) return write_row(chunk, kept, fields, result);
    // Above a grid the results are a comment, so that the file reads back.
    buffer_add_char(&chunk->output, '#');
    write_added_words(&chunk->output, ' ', fields, result);
    buffer_add_char(&chunk->output, '\n');
    add_span(&chunk->output, kept.text.start, kept.text.end);
}

void kept_finish(Chunk *chunk) {
    while (chunk->kept_spans < kept_count(chunk)) write_between(chunk, kept_at(chunk, chunk->kept_spans++), 0);
}

// ---- Changing grids in place

// Finds the grid's 81 cells from `start` on, with anything but other cells between them. A dash is a cell only if the
// grid's first blank is one.
static bool match_cells(char *start, const char *end, const char *grid, char *cells[CELLS], char *blank) {
    int count = 0;
    *blank = 0;
    for (char *c = start; c < end && c - start < LONGEST_GRID_TEXT && count < CELLS; c++) {
        bool wants_blank = !is_clue(grid[count]);
        bool is_dash = *c == '-' && wants_blank && (!*blank || *blank == '-');
        if (!is_clue(*c) && !is_blank(*c) && !is_dash) continue;
        if (wants_blank ? is_clue(*c) : *c != grid[count]) return false;
        if (wants_blank) *blank = *c;
        cells[count++] = c;
    }
    return count == CELLS;
}

static bool names_grid(const ReadOptions *options, Span key, bool is_solution) {
    const char *name = is_solution ? options->solution_name : options->column_name;
    if (!name) return is_solution ? is_solution_name(key) : puzzle_name_rank(key);
    return span_is(key, name) || (strchr(name, '.') && span_is(key, strrchr(name, '.') + 1));
}

// Where the grid's own field starts, if that is known. An earlier field may hold the same grid, and must stay.
static const char *start_of_field(const Chunk *chunk, Kept kept, bool is_solution) {
    const Columns *columns = kept.columns;
    Span field = kept.text, rest = kept.text;
    JsonScanner scanner = {0};
    int best_rank = INT_MAX;
    for (JsonToken token; is_kept_json(kept) && (token = json_next_in_text(&scanner, &rest)) > TOKEN_TOO_DEEP;) {
        if (token != TOKEN_KEY || !names_grid(&chunk->settings->reading, scanner.text, is_solution)) continue;
        if (puzzle_name_rank(scanner.text) >= best_rank) continue;
        best_rank = puzzle_name_rank(scanner.text);
        field = rest;
    }
    buffer_free(&scanner.unescaped);
    char separator = (char)(is_solution ? columns->solution_separator : columns->separator);
    if (kept.kind == SOURCE_ROW && separator && separator == columns->separator)
        find_field(kept.text, separator, is_solution ? columns->solution - 1 : columns->puzzle, &field);
    return field.start;
}

// Looks in `original` from `from` on, and writes to the same places of `copy`.
static bool replace_grid_from(Span original, const char *from, char *copy, const char *before, const char *after) {
    char *cells[CELLS], blank;
    for (char *start = (char *)from; original.end - start >= CELLS; start++) {
        bool is_inside = start > original.start && is_digit(start[-1]); // of a longer number
        if (is_inside || !match_cells(start, original.end, before, cells, &blank)) continue;
        for (int cell = 0; cell < CELLS; cell++)
            copy[cells[cell] - original.start] = (char)(is_clue(after[cell]) ? after[cell] : blank);
        return true;
    }
    return false;
}

static bool replace_grid(const Chunk *chunk, Kept kept, bool is_solution, char *copy, const char *before,
                         const char *after) {
    return replace_grid_from(kept.text, start_of_field(chunk, kept, is_solution), copy, before, after) ||
           replace_grid_from(kept.text, kept.text.start, copy, before, after);
}

void kept_write_changed(Chunk *chunk, size_t index, const char *puzzle, const char *solution) {
    const Records *records = &chunk->records;
    Kept kept = move_to(chunk, index, 0);
    char *copy = memcpy(buffer_extend(&chunk->output, span_size(kept.text)), kept.text.start, span_size(kept.text));
    if ((puzzle && !replace_grid(chunk, kept, false, copy, records_slot(records, index), puzzle)) ||
        (solution && !replace_grid(chunk, kept, true, copy, records_solution(records, index), solution)))
        fail("%s:%" PRIu64 ": --keep can change a grid only if each of its cells is one character", chunk->file,
             chunk_line(chunk, index));
}
