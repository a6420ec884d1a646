#include "io/read/reading.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "grid/random.h"
#include "io/allocation.h"
#include "io/read/fields.h"
#include "io/read/variants.h"
#include "io/writer.h"
#include "text/answer.h"
#include "text/decode.h"
#include "text/markup.h"

enum {
    FULL_CHUNK = 16384, // records
    MOST_NUMBERS = 3,   // More lines of them are cells, and no title.
    LONGEST_NUMBER = 12,
    LONGEST_LOOKAHEAD = 64 << 10
};

// ---- Lines

// A CR counts unless an LF is known to follow it.
static int64_t count_lines(Span text, const char *limit) {
    size_t count = count_char(text, '\n');
    for (const char *cr; (cr = span_find(text, '\r')); text.start = cr + 1) count += cr + 1 == limit || cr[1] != '\n';
    return (int64_t)count;
}

// The line of a place in the text, as `records` numbers it.
static int64_t reading_line_at(const Reading *reading, const char *at) {
    return reading_next_line(reading) + count_lines((Span){reading->text.start, at}, reading->text.end);
}

static void move_to(Reading *reading, const char *end) {
    assert(end >= reading->text.start && end <= reading->text.end);
    if (end == reading->text.start) return;
    char *xml_root = reading->dialect.xml_root;
    if (*xml_root && span_find_text((Span){reading->text.start, end}, xml_root))
        memset(xml_root, 0, sizeof reading->dialect.xml_root);
    reading->dialect.is_after_cr = end == reading->text.end && end[-1] == '\r';
    reading_pass_lines(reading, end, (size_t)count_lines((Span){reading->text.start, end}, reading->text.end));
    reading->lead = (Lead){0};
}

static void keep(Reading *reading, const char *end, SourceSpan source) {
    Span text = {reading->text.start, source.kind == SOURCE_LOST ? reading->text.start : end};
    if (reading->options->keeps_source) records_add_source(reading->records, source, text);
    move_to(reading, end);
}

void reading_pass(Reading *reading, const char *end, SourceKind kind) {
    if (kind == SOURCE_LOST || end == reading->text.start) move_to(reading, end);
    else keep(reading, end, (SourceSpan){.kind = kind});
}

Following reading_following(const Reading *reading, const char *from) {
    Span rest = {from, reading->text.end}, line;
    while (rest.start - from < LONGEST_LOOKAHEAD && next_line(&rest, reading->notation.text_goes_on, &line))
        if (!is_empty_row(line) && !is_comment(trimmed(line))) return CONTENT_FOLLOWS;
    if (reading->is_part || reading->text.end - from >= LONGEST_LOOKAHEAD + LINE_LIMIT ||
        rest.start - from >= LONGEST_LOOKAHEAD)
        return CONTENT_FOLLOWS;
    return reading->notation.text_goes_on ? MAY_FOLLOW : NOTHING_FOLLOWS;
}

bool reading_is_full(const Reading *reading) { return !reading->is_in_piece && reading->records->count >= FULL_CHUNK; }

// ---- Messages

void reading_note(Reading *reading, NoteKind kind, const char *at) {
    Note *note = &reading->records->notes[kind];
    note_add(note, 1, note->count ? 0 : reading_line_at(reading, at));
}

void reading_fail(Reading *reading, const char *at, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    records_fail(reading->records, at ? reading_line_at(reading, at) : NO_LINE, message);
}

void reading_refuse_context(Reading *reading, const char *at, const char *need) {
    if (reading->options->needs_lone_lines)
        reading_fail(reading, at, "%s needs %s; 'lanedoku convert' writes such a file",
                     reading->options->needs_lone_lines, need);
}

// ---- What is kept must fit together

static void refuse_join(Reading *reading) {
    reading_fail(reading, NULL,
                 "its layout or its columns differ from those before, so the records cannot be written "
                 "together; run the command on one table or one file at a time");
}

void reading_require_shape(Reading *reading, uint32_t shape) {
    Dialect *dialect = &reading->dialect;
    if (!reading->options->keeps_source || dialect->has_record) return;
    if (dialect->kept_shape && (dialect->kept_shape != shape || shape == KEPT_DOCUMENT)) refuse_join(reading);
    dialect->kept_shape = shape;
}

// A header that several files share, or that one repeats, is kept once.
void reading_pass_header(Reading *reading, Span header, char separator) {
    Dialect *dialect = &reading->dialect;
    if (reading->lead.title.start == header.start) reading->lead.title.start = NULL;
    reading_pass_lead(reading, header.start);
    if (!reading->options->keeps_source) return move_to(reading, header.end);
    Span names = trimmed_of(header, "\r\n");
    SourceSpan source = {
        .kind = SOURCE_HEADER, .results_at = (uint32_t)(names.end - header.start), .separator = separator};
    uint32_t hash = 1;
    for (Span name; next_field(&names, (char)(separator ? separator : ' '), &name);
         hash = (uint32_t)mix_bits(hash + 1ULL) | 1) {
        name = unquoted(name);
        for (const char *c = name.start; c < name.end; c++)
            hash = (uint32_t)mix_bits((uint64_t)hash << 8 | (uint8_t)*c);
        if (reading->options->result_prefix) source.taken_fields |= field_named(reading->options->result_prefix, name);
    }
    if (hash == dialect->kept_header) return move_to(reading, header.end);
    if (dialect->kept_header || dialect->kept_shape) return refuse_join(reading);
    dialect->kept_header = hash;
    keep(reading, header.end, source);
}

// ---- The lead

static Span digits_of(Span bare) { return trimmed_of(trimmed_of(bare, ",;\"\t"), "[]():"); }

bool is_number_line(Span bare) {
    Span rest = digits_of(bare), number;
    rest.end -= ends_with_one_of(rest, ".");
    size_t size = span_size(rest), digits = 0;
    if (size > LONGEST_NUMBER || !starts_with_one_of(rest, DIGIT_CHARACTERS) || !is_digit(rest.end[-1])) return false;
    while (next_word(&rest, " x.", &number)) digits += consists_of(number, DIGIT_CHARACTERS) ? span_size(number) : 0;
    return digits + 1 >= size && (digits == size || size <= sizeof "16 16" - 1);
}

// -1 for a size or a rating.
static int64_t number_in(Span line) {
    int64_t number = 0;
    line = trimmed_of(digits_of(trimmed(line)), ".");
    if (!consists_of(line, DIGIT_CHARACTERS)) return -1;
    for (const char *c = line.start; c < line.end; c++) number = 10 * number + *c - '0';
    return number;
}

static void add_found(Reading *reading, int64_t line, const Record *record);

// The lead's numbers count nothing and number nothing, so they are what is left of a puzzle.
static void add_numbers_as_damage(Reading *reading, const char *end) {
    Found found;
    if (reading->lead.numbers > MOST_NUMBERS) found_damage(&found, "these lines have too few cells to be rows");
    else found_damage(&found, "a number stands where a puzzle should");
    add_found(reading, reading_line_at(reading, reading->lead.number_line.start), &(Record){.puzzle = &found});
    keep(reading, end, (SourceSpan){.kind = SOURCE_GRID});
}

// Whether the lead's number is the next of those above each puzzle. Then the first of them was no count.
static bool takes_rising_number(Reading *reading) {
    Dialect *dialect = &reading->dialect;
    if (reading->lead.numbers != 1 || !dialect->is_numbered ||
        number_in(reading->lead.number_line) <= dialect->last_number)
        return false;
    dialect->last_number = number_in(reading->lead.number_line);
    dialect->stated_count = 0;
    return true;
}

void reading_pass_lead(Reading *reading, const char *end) {
    const Lead *lead = &reading->lead;
    // A part of a file may end between a number and its puzzle.
    if (reading->is_part && end == reading->text.end && takes_rising_number(reading))
        return reading_pass(reading, end, SOURCE_TEXT);
    if (lead->title.start && reading->dialect.has_record) reading_note(reading, NOTE_TEXT, lead->title.start);
    if (lead->numbers > (reading->dialect.has_record ? 0 : MOST_NUMBERS)) add_numbers_as_damage(reading, end);
    else reading_pass(reading, end, SOURCE_TEXT);
}

// A first number is the count of the lines, unless it is the size, or the first of rising numbers above each of them.
static void take_first_number(Reading *reading, const Record *record, int64_t number) {
    Dialect *dialect = &reading->dialect;
    Span line = reading->lead.number_line, after = {record->text.end, reading->text.end}, next;
    bool is_plain = consists_of(trimmed(line), DIGIT_CHARACTERS ",;");
    if (!is_plain || number == reading->notation.geometry->size) return;
    dialect->stated_count = (uint64_t)number + 1;
    dialect->count_line = reading->first_line + reading_line_at(reading, line.start);
    if (next_line(&after, false, &next) && is_number_line(trimmed(next))) return;
    reading_pass(reading, line.start, SOURCE_TEXT);
    Span rest = reading->text;
    next_line(&rest, false, &line);
    reading_pass(reading, rest.start, SOURCE_COUNT);
    reading_pass(reading, record->text.start, SOURCE_TEXT);
}

// A first number starts a series. Only once a second has followed may a record go without one.
static void note_numbering(Dialect *dialect, int64_t first_number) {
    if (dialect->is_numbered && !dialect->stated_count && dialect->has_record) return;
    dialect->is_numbered = first_number >= 0;
    dialect->last_number = first_number >= 0 ? first_number : 0;
}

// Passes as much of the lead as is not the record's own.
static void settle_lead(Reading *reading, const Record *record) {
    Dialect *dialect = &reading->dialect;
    const Lead *lead = &reading->lead;
    if (!record->takes_lead && takes_rising_number(reading)) return;
    int64_t number = lead->numbers ? number_in(lead->number_line) : -1;
    bool is_first = number >= 0 && !dialect->has_record && lead->numbers <= MOST_NUMBERS;
    // Above a grid, a number as long as a row may be all that is left of an earlier grid.
    bool is_like_row = number >= 0 && dialect->has_record &&
                       span_size(trimmed(lead->number_line)) >= (size_t)reading->notation.geometry->size;
    // A first 9 is the size, and starts no series.
    note_numbering(dialect,
                   is_first && !record->takes_lead && number != reading->notation.geometry->size ? number : -1);
    if (record->takes_lead && lead->numbers <= MOST_NUMBERS && !is_like_row) return;
    if (is_first) take_first_number(reading, record, number);
    else reading_pass_lead(reading, record->text.start);
}

// ---- Records

FoundKind reading_decode_puzzle(const Reading *reading, Span text, Found *puzzle, bool *has_other) {
    if (!reading->options->has_replies[PART_PUZZLE]) return decode_puzzle(&reading->notation, text, puzzle, has_other);
    if (has_other) *has_other = false;
    return decode_answer(&reading->notation, text, puzzle);
}

void reading_decode_solution(const Reading *reading, Span text, const Found *puzzle, Found *solution) {
    Notation notation = reading->notation;
    if (is_sound(puzzle)) notation.earlier = puzzle->symbols;
    solution->kind = FOUND_DAMAGE;
    if (!reading->options->reads_solutions) return;
    (reading->options->has_replies[PART_SOLUTION] ? decode_answer : decode_solution)(&notation, text, solution);
    if (solution->kind < FOUND_PIECE) solution->kind = FOUND_DAMAGE;
}

static void add_group(Records *records, Span group) {
    buffer_add_char(&records->groups, (char)(group.start != NULL));
    if (span_find(group, 0)) group.end = span_find(group, 0);
    buffer_add_span(&records->groups, group);
    buffer_add_char(&records->groups, 0);
}

// Returns why the record is invalid, or NULL.
static const char *find_fault(const Reading *reading, const Record *record, Found *regions) {
    const lanedoku_geometry *geometry = reading->notation.geometry;
    const Found *puzzle = record->puzzle, *solution = record->solution;
    if (!is_sound(puzzle)) return puzzle->cause;
    if (puzzle->is_full && record->is_anonymous && !solution && reading->dialect.states_solutions)
        return "the record has a solution, but no puzzle";
    if (puzzle->kind == FOUND_PENCILMARKS && reading->options->refuses_pencilmarks)
        return "this command takes clues, not pencilmarks";
    if (reading->options->refuses_bad_solutions && solution && solution->kind && solution->kind != FOUND_CLUES)
        return "the solution beside the puzzle is not a grid";
    if (!has_own_regions(geometry) || reading->options->holds_solutions) return NULL;
    if (!record->regions.start) return "the record lacks the field that --regions-column names";
    return decode_regions(geometry->size, record->regions, regions) == FOUND_MAP ? NULL : regions->cause;
}

// `variant` is NULL, or takes the place of the record's puzzle.
static void add_decoded(Reading *reading, int64_t line, const Record *record, const Variant *variant) {
    Records *records = reading->records;
    Dialect *dialect = &reading->dialect;
    const Found *puzzle = record->puzzle, *solution = record->solution;
    Found regions;
    const char *fault = variant ? NULL : find_fault(reading, record, &regions);
    if (fault) records_add_invalid(records, line, fault);
    else if (variant)
        records_add_variant(records, line, variant,
                            solution && solution->kind == FOUND_CLUES ? solution->values : NULL);
    else if (puzzle->kind == FOUND_PENCILMARKS) records_add_pencilmarks(records, line, puzzle->pencilmarks);
    else
        records_add_clues(records, line, puzzle->values, puzzle->symbols,
                          record->regions.start ? regions.values : NULL);
    if (!fault && !variant) reading->notation.earlier = dialect->symbols = puzzle->symbols;
    if (solution && reading->options->reads_solutions)
        records_state_solution(records,
                               !solution->kind                 ? SOLUTION_EMPTY
                               : solution->kind == FOUND_CLUES ? SOLUTION_READ
                                                               : SOLUTION_UNREADABLE,
                               solution->values);
    if (chooses(reading->options, PART_GROUP)) add_group(records, record->group);
    if (record->has_other) note_add(&records->notes[NOTE_OTHER_PUZZLES], 1, line);
    dialect->has_record = true;
    dialect->awaits_solution = !solution || !solution->kind;
    dialect->is_after_grid = record->source.kind == SOURCE_GRID;
}

static void refuse_variant(const Variant *variant, Found *puzzle) {
    const char *name = variant->rule_count ? kind_of((const Rule *)(variant + 1))->name : NULL;
    if (name) found_damage(puzzle, "this command does not take the rule %s", name);
    else found_damage(puzzle, "this command does not take a puzzle with its own size, regions or rules");
}

static void add_variant(Reading *reading, int64_t line, Record record) {
    Draft *draft = must_have(malloc(sizeof *draft));
    Found puzzle = {.kind = FOUND_RULE}, solution;
    if (!draft_record(reading, &record, draft, &solution)) found_damage(&puzzle, "%s", draft->problem);
    else if (!is_plain_puzzle(reading->notation.geometry, &draft->variant, &puzzle) ||
             (puzzle.kind == FOUND_PENCILMARKS && reading->options->refuses_pencilmarks &&
              reading->options->reads_variants))
        puzzle.kind = FOUND_RULE;
    if (draft->is_out_of_memory) must_have(NULL);
    if (puzzle.kind == FOUND_RULE && !reading->options->reads_variants) refuse_variant(&draft->variant, &puzzle);
    record.puzzle = &puzzle;
    record.solution = solution.kind == FOUND_MAP ? NULL : &solution;
    record.has_other &= !record.is_free_text;
    add_decoded(reading, line, &record, puzzle.kind == FOUND_RULE ? &draft->variant : NULL);
    free(draft);
}

static void add_found(Reading *reading, int64_t line, const Record *record) {
    if (holds_variant(record)) add_variant(reading, line, *record);
    else add_decoded(reading, line, record, NULL);
}

void reading_add(Reading *reading, Record *record) {
    assert(record->puzzle->kind >= FOUND_PIECE);
    if (record->text.start > reading->text.start) settle_lead(reading, record);
    else note_numbering(&reading->dialect, -1);
    add_found(reading, reading_line_at(reading, record->line_at ? record->line_at : record->text.start), record);
    SourceSpan source = record->source;
    uint32_t lead = (uint32_t)(record->text.start - reading->text.start);
    source.puzzle_at += lead;
    source.solution_at += lead;
    source.value_at += lead;
    source.results_at += source.results_at ? lead : 0;
    keep(reading, record->text.end, source);
}

void reading_add_damage(Reading *reading, Span text, SourceKind kind, const char *format, ...) {
    Found found = {.kind = FOUND_DAMAGE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found.cause, sizeof found.cause, format, arguments);
    va_end(arguments);
    SourceSpan source = {.kind = kind};
    if (kind == SOURCE_ROW) source.results_at = (uint32_t)(trimmed_of(text, "\r\n").end - text.start);
    reading_add(reading, &(Record){&found, .text = text, .source = source});
}
