// The web folder holds the WebAssembly module, its JavaScript, and the web page.
//
// This file is what lanedoku.js calls. Puzzles are lines of 81 characters. A call that gives text leaves it in
// `output`.
#include <inttypes.h>
#include <stdlib.h>

#include "batch/options.h"
#include "compose/recipe.h"
#include "draw/illustrated.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "io/read/parser.h"
#include "text/words.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

static Buffer input, output;

// Only a lack of memory leads here. JavaScript sees the trap as an exception.
void fail(const char *format, ...) {
    (void)format;
    __builtin_trap();
}

void *must_have(void *allocation) {
    if (!allocation) __builtin_trap();
    return allocation;
}

static void must_succeed(lanedoku_status status) {
    if (status && status != LANEDOKU_ERROR_TIME_LIMIT) __builtin_trap();
}

char *EXPORT(input_room)(size_t size) { return buffer_room(&input, size + SLOT); }
const char *EXPORT(output_start)(void) { return output.data; }
size_t EXPORT(output_size)(void) { return output.size; }

static char *fresh_output(size_t size) {
    output.size = 0;
    return buffer_extend(&output, size);
}

// ---- Batches. Each gives its arrays one after another.

// The solutions, and the verdicts.
void EXPORT(solve)(size_t count) {
    char *solutions = fresh_output(count * (CELLS + 1));
    must_succeed(lanedoku_solve_batch(NULL, LANEDOKU_TEXT, count, input.data, CELLS, solutions, CELLS,
                                      (uint8_t *)solutions + count * CELLS));
}

// The counts, of 64 bits, and the verdicts.
void EXPORT(count)(size_t count, uint64_t limit) {
    uint64_t *counts = (uint64_t *)fresh_output(count * (sizeof *counts + 1));
    must_succeed(lanedoku_count_batch(NULL, LANEDOKU_TEXT, count, input.data, CELLS, limit, counts,
                                      (uint8_t *)(counts + count)));
}

// The forms, and which puzzles are invalid.
void EXPORT(canonical)(size_t count) {
    char *forms = fresh_output(count * (CELLS + 1));
    must_succeed(lanedoku_canonical_batch(NULL, LANEDOKU_TEXT, count, input.data, CELLS, forms, CELLS,
                                          (uint8_t *)forms + count * CELLS));
}

// A JSON array. `limit` is in tenths.
void EXPORT(rate)(size_t count, int limit) {
    uint8_t *ratings = must_have(malloc(3 * count + 1)), *techniques = ratings + count, *verdicts = techniques + count;
    lanedoku_options options = {.has_rating_limit = true, .rating_limit = limit};
    must_succeed(
        lanedoku_rate_batch(&options, LANEDOKU_TEXT, count, input.data, CELLS, ratings, techniques, NULL, verdicts));
    fresh_output(0);
    json_begin_array(&output, NULL);
    for (size_t i = 0; i < count; i++) {
        json_begin_object(&output, NULL);
        json_add_string(&output, "verdict", verdict_word(verdicts[i]));
        json_add_count(&output, "rating", ratings[i]);
        json_add_string(&output, "technique", lanedoku_technique_name(techniques[i]));
        json_add_string(&output, "grade", lanedoku_grade_name(ratings[i], limit));
        json_end_object(&output);
    }
    json_end_array(&output);
    free(ratings);
}

// The input is a grade, or empty, and ends with 0. Returns whether there are puzzles; otherwise the text says why not.
bool EXPORT(generate)(size_t count, uint64_t seed, lanedoku_symmetry symmetry) {
    lanedoku_recipe recipe = *recipe_or_defaults(NULL);
    bool is_sound = !lanedoku_recipe_set_symmetry(&recipe, symmetry) &&
                    (!*input.data || !lanedoku_recipe_set_grade(&recipe, input.data));
    char *puzzles = fresh_output(is_sound ? count * CELLS : 0);
    if (is_sound)
        must_succeed(lanedoku_generate_batch(NULL, &recipe, LANEDOKU_TEXT, count, seed, 0, puzzles, CELLS, NULL, 0));
    else buffer_add_text(&output, "there is no such grade or symmetry");
    return is_sound;
}

static int add_passage(void *out, const lanedoku_passage *passage) {
    buffer_add(out, passage->text, passage->size);
    return 0;
}

// The JSON Lines of the explain command, for one puzzle.
void EXPORT(explain)(double seconds, bool has_pictures) {
    fresh_output(0);
    lanedoku_options options = {.time_limit = seconds};
    uint16_t masks[CELLS], *puzzle = text_is_valid(input.data) ? masks : NULL;
    uint8_t verdict;
    if (puzzle) record_read(LANEDOKU_TEXT, (const uint8_t *)input.data, puzzle);
    must_succeed(has_pictures ? write_illustrated(&output, &options, puzzle, NULL, 0, 1)
                              : lanedoku_describe(&options, LANEDOKU_MASKS, puzzle, NULL, LANEDOKU_DESCRIBE_JSON, 1,
                                                  add_passage, &output, &verdict));
}

// ---- Reading a file in pieces

static const ReadOptions READING = {.reads_solutions = true, .refuses_pencilmarks = true};
static Parser *parser;
static Records records;
static int64_t lines_read;

void EXPORT(start_reading)(void) {
    parser_free(parser);
    parser = parser_new(&READING, NULL);
    lines_read = 0;
}

static void add_record(size_t index) {
    const SpecialRecord *special = records_find_special(&records, index);
    const char *stated = records_solution(&records, index);
    buffer_add_number(&output, (uint64_t)(lines_read + 1 + records_line(&records, index)));
    buffer_add_char(&output, '\t');
    if (!special) buffer_add(&output, records_slot(&records, index), CELLS);
    buffer_add_char(&output, '\t');
    if (special) buffer_add_text(&output, special_cause(&records, special));
    else if (stated) buffer_add(&output, stated, CELLS);
    else if (records_solution_state(&records, index) == SOLUTION_UNREADABLE) buffer_add_char(&output, '?');
    buffer_add_char(&output, '\n');
}

static void add_notes(void) {
    for (int kind = 0; kind < NOTE_KINDS; kind++)
        if (records.notes[kind].count)
            buffer_print(&output, "note\t%" PRId64 "\t%s\n", lines_read + 1 + records.notes[kind].first_line,
                         NOTE_WORDS[kind]);
    if (records.failure.size)
        buffer_print(&output, "failure\t%" PRId64 "\t%s\n",
                     records.failure_line == NO_LINE ? 0 : lines_read + 1 + records.failure_line, records.failure.data);
}

// Gives a line of three fields for each record: its line, its puzzle, and its stated solution; or its line, nothing,
// and why it is invalid. Other lines start with "note" or "failure". Without `wants_records` it gives only failures.
void EXPORT(read_piece)(size_t size, bool is_last, bool wants_records) {
    fresh_output(0);
    records_clear(&records);
    int64_t lines = parser_feed(parser, input.data, size, is_last ? INPUT_ENDS : INPUT_GOES_ON, &records);
    for (;;) {
        for (size_t i = 0; i < records.count && wants_records; i++) add_record(i);
        if (wants_records || records.failure.size) add_notes();
        lines_read += lines;
        if (!parser_has_backlog(parser)) break;
        records_clear(&records);
        lines = parser_resume(parser, &records);
    }
}
