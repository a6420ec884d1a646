#include "io/writer.h"

#include <stdio.h>
#include <stdlib.h>

#include "grid/encoding.h"
#include "io/allocation.h"
#include "io/json_writer.h"
#include "rules/draft.h"
#include "text/span.h"

static const char *const FIELD_NAMES[] = {"puzzle",  "verdict",   "solution",     "count",     "rating",  "pearl",
                                          "diamond", "technique", "depth",        "canonical", "score",   "cells_right",
                                          "detail",  "blanks",    "blanks_right", "clues",     "regions", "candidates"};
enum { FIELDS = sizeof FIELD_NAMES / sizeof FIELD_NAMES[0] };

static void write_pencilmark_line(Buffer *out, const uint16_t candidates[CELLS]) {
    pencilmarks_write(candidates, buffer_extend(out, (size_t)CELLS * DIGITS));
}

// Each cell has a place for each digit, with a dot where that is no candidate.
static void write_candidate_line(Buffer *out, int size, const uint16_t *candidates) {
    if (size == DIGITS) return write_pencilmark_line(out, candidates);
    for (int cell = 0; cell < size * size; cell++)
        for (int digit = 0; digit < size; digit++)
            write_symbol(out, SYMBOLS_FROM_ONE, candidates[cell] >> digit & 1 ? digit + 1 : 0);
}

// Lists cannot show a cell without candidates, and lists of one would read back as clues. Those stay on one line,
// unless they are results.
static void write_pencilmark_grid(Buffer *out, int size, const uint16_t *candidates, bool is_puzzle) {
    int widest = 1, narrowest = size;
    for (int cell = 0; cell < size * size; cell++) {
        int width = __builtin_popcount(candidates[cell]);
        widest = width > widest ? width : widest;
        narrowest = width < narrowest ? width : narrowest;
    }
    if (!narrowest || (widest == 1 && is_puzzle)) {
        write_candidate_line(out, size, candidates);
        buffer_add_char(out, '\n');
    } else
        for (int cell = 0; cell < size * size; cell++) {
            EACH_DIGIT (d, candidates[cell]) write_symbol(out, SYMBOLS_FROM_ONE, (int)d + 1);
            if (cell % size == size - 1) buffer_add_char(out, '\n');
            else buffer_print(out, "%*s", widest + 1 - __builtin_popcount(candidates[cell]), "");
        }
}

// ---- Puzzles as constraint text or as links

void set_variant(Result *result, const Variant *variant) {
    bool has_boxes = variant->regions[0] && !variant->has_regions && variant->box_rows == usual_box_rows(variant->size);
    result->variant = variant;
    result->geometry = geometry_to_spell(variant->size, has_boxes);
}

static void draft_result(const Result *result, Draft *draft) {
    const lanedoku_geometry *geometry = geometry_or_classic(result->geometry);
    uint8_t values[MOST_CELLS];
    draft_plain(draft, geometry, has_own_regions(geometry) ? (const uint8_t *)result->clues + geometry->cells : NULL);
    if (result->pencilmarks) memcpy(draft->variant.candidates, result->pencilmarks, sizeof(uint16_t[CELLS]));
    if (result->pencilmarks) return;
    copy_as_values(values, result->clues, geometry->cells);
    draft_add_clues(draft, values);
}

// Without `out` it only tells whether it could.
static bool write_as_variant(Buffer *out, Format format, const Result *result, char *problem) {
    enum { USUAL_LENGTH = 4096 };
    Draft *draft = result->variant ? NULL : must_have(malloc(sizeof *draft));
    if (draft) draft_result(result, draft);
    const Variant *variant = draft ? &draft->variant : result->variant;
    lanedoku_variant_format written =
        format == FORMAT_F_PUZZLES ? LANEDOKU_FORMAT_F_PUZZLES : LANEDOKU_FORMAT_CONSTRAINTS;
    size_t length = 0, room = out ? USUAL_LENGTH : 0;
    lanedoku_status status =
        lanedoku_variant_write(variant, written, out ? buffer_room(out, room) : NULL, room, &length, problem);
    if (!status && out && length >= room)
        status = lanedoku_variant_write(variant, written, buffer_room(out, length + 1), length + 1, &length, problem);
    free(draft);
    if (status == LANEDOKU_ERROR_MEMORY) must_have(NULL);
    if (out && status) buffer_add_text(out, "invalid");
    else if (out) buffer_extend(out, length);
    return !status;
}

bool format_holds_puzzle(Format format, const Result *result, char problem[LANEDOKU_PROBLEM_SIZE]) {
    return write_as_variant(NULL, format, result, problem);
}

// ---- Fields

static int size_of(const Result *result) { return geometry_or_classic(result->geometry)->size; }

static bool has_field(const Result *result, unsigned field) {
    switch (field) {
    case FIELD_PUZZLE: return result->clues || result->pencilmarks || result->variant;
    case FIELD_CANDIDATES: return result->candidates;
    case FIELD_VERDICT: return result->verdict;
    case FIELD_SOLUTION: return result->solution;
    case FIELD_COUNT: return result->has_count;
    case FIELD_RATING: return result->rating;
    case FIELD_PEARL: return result->pearl;
    case FIELD_DIAMOND: return result->diamond;
    case FIELD_TECHNIQUE: return result->technique;
    case FIELD_CLUES:
    case FIELD_REGIONS:
    case FIELD_CANONICAL: return result->clues;
    case FIELD_SCORE: return result->mark;
    case FIELD_CELLS_RIGHT: return result->mark && result->mark->score <= LANEDOKU_SCORE_WRONG;
    case FIELD_BLANKS:
    case FIELD_BLANKS_RIGHT: return result->mark && result->mark->score != LANEDOKU_SCORE_INVALID;
    case FIELD_DETAIL: return result->detail;
    default: return result->has_depth;
    }
}

static void copy_text(char *restrict to, const char *restrict text) {
    for (int cell = 0; cell < CELLS; cell++) to[cell] = (char)(text[cell] == '0' ? '.' : text[cell]);
}

static void write_one_line(Buffer *out, const Result *result, const char *grid) {
    // Text already has the usual symbols.
    if (is_text_grid(grid) && result->symbols <= SYMBOLS_FROM_ONE) copy_text(buffer_extend(out, CELLS), grid);
    else write_grid_line(out, geometry_or_classic(result->geometry), result->symbols, grid);
}

static void write_rows(Buffer *out, const Result *result, const char *grid) {
    write_grid_rows(out, geometry_or_classic(result->geometry), result->symbols, grid);
}

enum { NUMBER_FIELDS = FIELD_DEPTH | FIELD_CELLS_RIGHT | FIELD_BLANKS | FIELD_BLANKS_RIGHT | FIELD_CLUES };

static uint64_t number_in(const Result *result, unsigned field) {
    if (field == FIELD_DEPTH) return (uint64_t)result->depth;
    if (field == FIELD_CELLS_RIGHT) return result->mark->cells_right;
    if (field != FIELD_CLUES) return field == FIELD_BLANKS ? result->mark->blanks : result->mark->blanks_right;
    return (uint64_t)count_grid_clues(result->clues, geometry_or_classic(result->geometry)->cells);
}

static void write_field(Buffer *out, const Result *result, unsigned field) {
    if (field == FIELD_REGIONS)
        write_grid_line(out, result->geometry, SYMBOLS_FROM_ONE, result->clues + result->geometry->cells);
    else if (field == FIELD_VERDICT) buffer_add_text(out, result->verdict ? result->verdict : "");
    else if (field == FIELD_SOLUTION) write_one_line(out, result, result->solution);
    else if (field == FIELD_RATING) buffer_add_text(out, result->rating);
    else if (field == FIELD_PEARL) buffer_add_text(out, result->pearl);
    else if (field == FIELD_DIAMOND) buffer_add_text(out, result->diamond);
    else if (field == FIELD_TECHNIQUE) buffer_add_text(out, result->technique);
    else if (field == FIELD_SCORE) buffer_add_text(out, lanedoku_score_name(result->mark->score));
    else if (field == FIELD_DETAIL) buffer_add_text(out, result->detail);
    else if (field & NUMBER_FIELDS) buffer_add_number(out, number_in(result, field));
    else if (field == FIELD_COUNT) {
        buffer_add_number(out, result->count);
        buffer_add(out, "+", result->is_at_limit);
    } else if (field == FIELD_CANDIDATES) write_candidate_line(out, size_of(result), result->candidates);
    else if (result->variant) write_as_variant(out, FORMAT_CONSTRAINTS, result, NULL);
    else if (result->clues) write_one_line(out, result, result->clues);
    else write_pencilmark_line(out, result->pencilmarks);
}

const char *field_name(unsigned field) {
    return field == NAME_AT_LIMIT ? "at_limit" : FIELD_NAMES[__builtin_ctz(field)];
}

unsigned field_named(const char *prefix, Span name) {
    if (!span_is(span_start(name, strlen(prefix)), prefix)) return 0;
    name.start += strlen(prefix);
    for (int i = 0; i < FIELDS; i++)
        if (span_is(name, FIELD_NAMES[i])) return 1U << i;
    return span_is(name, field_name(NAME_AT_LIMIT)) ? NAME_AT_LIMIT : 0;
}

void write_added_names(Buffer *out, char separator, const char *prefix, unsigned fields) {
    for (int i = 0; i < FIELDS; i++)
        if (fields >> i & 1) buffer_print(out, "%c%s%s", separator, prefix, FIELD_NAMES[i]);
}

void write_header(Buffer *out, Format format, unsigned fields) {
    if (format != FORMAT_CSV) return;
    buffer_add_text(out, "record");
    write_added_names(out, ',', "", fields);
    buffer_add_char(out, '\n');
}

// Only a detail is prose, which may hold the separator. It never holds a quote.
void write_added_columns(Buffer *out, char separator, unsigned fields, const Result *result) {
    for (unsigned field = 1; field < LEADS_WITH_PUZZLE; field *= 2) {
        if (!(fields & field)) continue;
        bool needs_quotes = field == FIELD_DETAIL && result->detail && is_one_of(separator, result->detail);
        buffer_add_char(out, separator);
        buffer_add(out, "\"", needs_quotes);
        if (has_field(result, field)) write_field(out, result, field);
        else if (field & (FIELD_PUZZLE | FIELD_CANONICAL | FIELD_CANDIDATES) && !(fields & FIELD_VERDICT) &&
                 result->verdict)
            buffer_add_text(out, result->verdict);
        buffer_add(out, "\"", needs_quotes);
    }
}

// A separator of 0 stands for a tab between the words, and nothing before the first.
void write_added_words(Buffer *out, char separator, unsigned fields, const Result *result) {
    unsigned shown = 0;
    for (unsigned field = FIELD_SOLUTION; field < LEADS_WITH_PUZZLE; field *= 2)
        if (fields & field && has_field(result, field)) shown |= field;
    shown &= ~(FIELD_BLANKS | FIELD_BLANKS_RIGHT | (result->detail ? 0 : FIELD_CELLS_RIGHT));
    if (!shown) shown = FIELD_VERDICT;
    for (unsigned rest = shown; rest; rest &= rest - 1) {
        if (separator || rest != shown) buffer_add_char(out, (char)(separator ? separator : '\t'));
        write_field(out, result, rest & -rest);
    }
}

static void write_csv(Buffer *out, unsigned fields, const Result *result) {
    buffer_add_number(out, result->record);
    write_added_columns(out, ',', fields, result);
}

static const char *with_prefix(const char *prefix, const char *name, char joined[2 * LONGEST_PREFIX]) {
    if (*prefix) snprintf(joined, 2 * (size_t)LONGEST_PREFIX, "%s%s", prefix, name);
    return *prefix ? joined : name;
}

void write_added_members(Buffer *out, const char *prefix, unsigned fields, const Result *result) {
    char joined[2 * LONGEST_PREFIX];
    for (int i = 0; i < FIELDS; i++) {
        unsigned field = 1U << i;
        if (!(fields & field)) continue;
        const char *name = with_prefix(prefix, FIELD_NAMES[i], joined);
        if (!has_field(result, field)) json_add_null(out, name);
        else if (field & NUMBER_FIELDS) json_add_count(out, name, number_in(result, field));
        else if (field == FIELD_COUNT) {
            json_add_count(out, name, result->count);
            json_add_bool(out, with_prefix(prefix, field_name(NAME_AT_LIMIT), joined), result->is_at_limit);
        } else {
            json_begin_plain_string(out, name);
            write_field(out, result, field);
            json_end_plain_string(out);
        }
    }
}

static void write_json(Buffer *out, unsigned fields, const Result *result) {
    json_begin_object(out, NULL);
    json_add_count(out, "record", result->record);
    write_added_members(out, "", result->verdict ? fields | FIELD_VERDICT : fields, result);
    json_end_object(out);
}

static void write_main_field(Buffer *out, Format format, unsigned fields, const Result *result) {
    unsigned field = 1U << (31 - __builtin_clz(fields));
    if (!has_field(result, field)) field = FIELD_VERDICT;
    if (format == FORMAT_LINE || field == FIELD_COUNT) write_field(out, result, field);
    else if (field == FIELD_SOLUTION) write_rows(out, result, result->solution);
    else if (field == FIELD_PUZZLE && result->clues) write_rows(out, result, result->clues);
    else if (field == FIELD_PUZZLE && result->pencilmarks)
        write_pencilmark_grid(out, DIGITS, result->pencilmarks, true);
    else if (field == FIELD_CANDIDATES) write_pencilmark_grid(out, size_of(result), result->candidates, false);
    else {
        write_field(out, result, field == FIELD_PUZZLE ? field : FIELD_VERDICT);
        buffer_add_char(out, '\n');
    }
}

// Above a grid they are a comment, so that the file reads back.
static void write_other_fields(Buffer *out, Format format, unsigned fields, const Result *result) {
    size_t start = out->size;
    if (result->verdict && !strcmp(result->verdict, "unique")) fields &= ~FIELD_VERDICT;
    for (unsigned rest = fields & (LEADS_WITH_PUZZLE - FIELD_VERDICT); rest; rest &= rest - 1) {
        unsigned field = rest & -rest;
        if (!has_field(result, field)) continue;
        if (format == FORMAT_LINE) buffer_add_char(out, '\t');
        else buffer_add_text(out, out->size == start ? "# " : " ");
        write_field(out, result, field);
    }
    if (format == FORMAT_GRID && out->size > start) buffer_add_char(out, '\n');
}

static void write_puzzle_and_fields(Buffer *out, Format format, unsigned fields, const Result *result) {
    if (!has_field(result, FIELD_PUZZLE)) fields = 0;
    if (format == FORMAT_GRID) write_other_fields(out, format, fields, result);
    write_main_field(out, format, FIELD_PUZZLE, result);
    if (format == FORMAT_LINE) write_other_fields(out, format, fields, result);
}

// The text has the puzzle's regions in it.
static void write_variant_line(Buffer *out, Format format, unsigned fields, const Result *result) {
    if (!has_field(result, FIELD_PUZZLE)) return write_field(out, result, FIELD_VERDICT);
    write_as_variant(out, format, result, NULL);
    write_other_fields(out, FORMAT_LINE, fields & ~FIELD_REGIONS, result);
}

void write_result(Buffer *out, Format format, unsigned fields, const Result *result) {
    if (format == FORMAT_CSV) write_csv(out, fields, result);
    else if (format == FORMAT_JSONL) write_json(out, fields, result);
    else if (format >= FORMAT_CONSTRAINTS) write_variant_line(out, format, fields, result);
    else if (fields & FIELD_SCORE) write_added_words(out, 0, fields & ~FIELD_PUZZLE, result);
    else if (fields & LEADS_WITH_PUZZLE) write_puzzle_and_fields(out, format, fields, result);
    else write_main_field(out, format, fields, result);
    buffer_add_char(out, '\n');
}
