#include "cli/explain/explanation.h"

#include <inttypes.h>

#include "batch/solve.h"
#include "draw/steps.h"
#include "draw/svg.h"
#include "io/json_writer.h"
#include "logic/techniques.h"
#include "platform/clock.h"

enum { MOST_INDENT = 20, LINK_INDENT = 7 };

typedef struct {
    const ExplainOutput *output;
    uint64_t record, steps;
    int hardest;
} ExplainState;

static int count_masks(const uint16_t masks[CELLS]) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) count += masks[cell] != 0;
    return count;
}

// As "r1c2 (34), r5c6 (7)".
static void add_cells(Buffer *out, const uint16_t masks[CELLS]) {
    for (int cell = 0, shown = 0; cell < CELLS; cell++) {
        if (!masks[cell]) continue;
        buffer_print(out, "%sr%dc%d (", shown++ ? ", " : "", CELL_NAME(cell));
        EACH_DIGIT (d, masks[cell]) buffer_add_char(out, (char)('1' + d));
        buffer_add_char(out, ')');
    }
}

// As "r1c2 = 3, r1c2 = 4".
static void add_clues(Buffer *out, const uint16_t masks[CELLS]) {
    for (int cell = 0, shown = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, masks[cell]) buffer_print(out, "%sr%dc%d = %u", shown++ ? ", " : "", CELL_NAME(cell), d + 1);
}

// As " Remove 3 from r1c2, r1c3; 4 from r1c2."
static void add_removals(Buffer *out, const uint16_t removed[CELLS]) {
    size_t start = out->size;
    for (int d = 0; d < DIGITS; d++)
        for (int cell = 0, shown = 0; cell < CELLS; cell++) {
            if (!(removed[cell] >> d & 1)) continue;
            if (shown++) buffer_add_char(out, ',');
            else buffer_print(out, "%s %d from", out->size == start ? " Remove" : ";", d + 1);
            buffer_print(out, " r%dc%d", CELL_NAME(cell));
        }
    if (out->size > start) buffer_add_char(out, '.');
}

static void add_json_cell(Buffer *out, const char *key, int cell) {
    json_add_string(out, key, (char[]){'r', (char)('1' + cell / 9), 'c', (char)('1' + cell % 9), 0});
}

static void add_json_candidates(Buffer *out, const char *key, const uint16_t masks[CELLS]) {
    json_begin_array(out, key);
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, masks[cell]) {
            json_begin_object(out, NULL);
            add_json_cell(out, "cell", cell);
            json_add_count(out, "digit", d + 1);
            json_end_object(out);
        }
    json_end_array(out);
}

static void add_json_links(Buffer *out, const lanedoku_step *step) {
    static const char *const kinds[] = {"assumption", "weak", "strong", "pattern", "conclusion"};
    json_add_string(out, "name", step->name);
    json_add_string(out, "notation", step->notation);
    json_begin_array(out, "links");
    for (const lanedoku_link *link = step->links; link < step->links + step->link_count; link++) {
        json_begin_object(out, NULL);
        json_add_string(out, "kind", kinds[link->kind]);
        json_add_count(out, "level", (uint64_t)link->level);
        add_json_cell(out, "cell", link->cell);
        json_add_count(out, "digit", (uint64_t)link->digit);
        json_add_bool(out, "is_true", link->is_true);
        json_begin_array(out, "premises");
        for (size_t i = 0; i < link->premise_count; i++) json_add_count(out, NULL, link->premises[i]);
        json_end_array(out);
        json_add_string(out, "reason", link->reason);
        json_end_object(out);
    }
    json_end_array(out);
}

// The grid and the candidates after the step. Among the candidates, a filled cell has its own digit.
static void add_json_state(Buffer *out, const lanedoku_step *step) {
    json_begin_plain_string(out, "grid");
    char *grid = buffer_extend(out, CELLS);
    uint16_t candidates[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        int value = cell == step->cell ? step->digit : step->values[cell];
        unsigned seen = step->digit && are_peers(cell, step->cell) ? 1U << (step->digit - 1) : 0;
        grid[cell] = ".123456789"[value];
        candidates[cell] =
            (uint16_t)(value ? 1U << (value - 1) : step->candidates[cell] & ~step->removed[cell] & ~seen);
    }
    json_end_plain_string(out);
    json_begin_plain_string(out, "candidates");
    write_pencilmark_line(out, candidates);
    json_end_plain_string(out);
}

static void add_json_picture(const ExplainOutput *output) {
    json_begin_plain_string(output->out, "svg");
    write_svg(output->out, output->picture);
    json_end_plain_string(output->out);
}

static void add_step_json(const ExplainState *state, const lanedoku_step *step, const char *rating) {
    Buffer *out = state->output->out;
    uint16_t placed[CELLS] = {0};
    if (step->digit) placed[step->cell] = (uint16_t)(1U << (step->digit - 1));
    json_begin_object(out, NULL);
    json_add_count(out, "record", state->record);
    json_add_count(out, "step", state->steps);
    json_add_count(out, "level", (uint64_t)step->level);
    json_add_string(out, "technique", lanedoku_technique_name(step->technique));
    json_add_string(out, "rating", rating);
    json_add_string(out, "reason", step->reason);
    add_json_candidates(out, "placements", placed);
    add_json_candidates(out, "eliminations", step->removed);
    add_json_candidates(out, "pattern", step->pattern);
    if (step->link_count) add_json_links(out, step);
    if (state->output->shows_states) add_json_state(out, step);
    if (state->output->picture) {
        picture_show_step(state->output->picture, step);
        add_json_picture(state->output);
        picture_apply_step(state->output->picture);
    }
    json_end_line(out);
}

static void add_step_prose(const ExplainState *state, const lanedoku_step *step, const char *rating) {
    Buffer *out = state->output->out;
    buffer_print(out, "%*s%3" PRIu64 ". %s", 2 * (step->level < MOST_INDENT ? step->level : MOST_INDENT), "",
                 state->steps, lanedoku_technique_name(step->technique));
    if (step->rating < LANEDOKU_RATING_BEYOND) buffer_print(out, " (%s)", rating);
    buffer_print(out, ": %s%s%s", step->name ? step->name : "", step->name ? ". " : "", step->reason);
    if (step->digit && step->technique != LANEDOKU_TECHNIQUE_ASSUMPTION)
        buffer_print(out, " Place %d in r%dc%d.", step->digit, CELL_NAME(step->cell));
    add_removals(out, step->removed);
    buffer_add_char(out, '\n');
    if (step->notation) buffer_print(out, "%*s%s\n", LINK_INDENT, "", step->notation);
    for (size_t i = 0; i < step->link_count; i++)
        buffer_print(out, "%*s%s\n", LINK_INDENT + 2 * step->links[i].level, "", step->links[i].reason);
}

// A hint that needs an assumption goes on to its refutation.
static int write_step(void *context, const lanedoku_step *step) {
    ExplainState *state = context;
    const ExplainOutput *output = state->output;
    char rating[RATING_SIZE];
    state->steps++;
    state->hardest = step->rating > state->hardest ? step->rating : state->hardest;
    const char *shown = step->rating == LANEDOKU_UNRATED ? NULL : show_rating(step->rating, HARDEST_PATTERN, rating);
    (output->as_json ? add_step_json : add_step_prose)(state, step, shown);
    if (output->flush) output->flush(output->context);
    return output->is_hint && !output->entries && !step->level;
}

// This and the next two return false if the time runs out.
static bool write_explanation_steps(const ExplainOutput *output, uint64_t record, const uint16_t puzzle[CELLS],
                                    const char *solution) {
    ExplainState state = {.output = output, .record = record};
    uint8_t verdict;
    char rating[RATING_SIZE];
    lanedoku_options options = *output->options;
    options.progress = NULL; // These calls keep to the time limit themselves.
    lanedoku_status status =
        output->entries ? lanedoku_hint(&options, LANEDOKU_MASKS, puzzle, output->entries, write_step, &state, &verdict)
                        : lanedoku_explain(&options, LANEDOKU_MASKS, puzzle, write_step, &state, &verdict);
    if (status == LANEDOKU_ERROR_TIME_LIMIT) return false;
    if (status != LANEDOKU_ERROR_CANCELLED) must_succeed(status);
    if (output->as_json) return true;
    if (!state.steps) buffer_add_text(output->out, "The grid is full, and right.\n");
    else if (!output->is_hint)
        buffer_print(output->out, "Solution: %.81s\nRating: %s\n", solution,
                     show_rating(state.hardest, HARDEST_PATTERN, rating));
    return true;
}

// The progress callback cancels only at the deadline.
static bool is_in_time(lanedoku_status status) {
    if (status != LANEDOKU_ERROR_CANCELLED) must_succeed(status);
    return !status;
}

static bool write_explanation_ambiguity(const ExplainOutput *output, const uint16_t puzzle[CELLS]) {
    Buffer *out = output->out;
    uint16_t differing[CELLS], deciding[CELLS];
    char shared[CELLS + 1] = "";
    if (!is_in_time(lanedoku_ambiguity(output->options, LANEDOKU_MASKS, puzzle, differing, deciding))) return false;
    if (output->picture) picture_show_ambiguity(output->picture, differing, deciding);
    record_write(LANEDOKU_TEXT, differing, (uint8_t *)shared);
    for (int cell = 0; cell < CELLS; cell++) differing[cell] = is_single(differing[cell]) ? 0 : differing[cell];
    if (output->as_json) {
        json_add_string(out, "shared", shared);
        add_json_candidates(out, "differing", differing);
        add_json_candidates(out, "deciding_clues", deciding);
        return true;
    }
    buffer_print(out, "It has several solutions. All share: %.81s\nThey differ in %d cells: ", shared,
                 count_masks(differing));
    add_cells(out, differing);
    buffer_add_text(out, count_masks(deciding) ? ".\nAny one of these clues makes it unique: "
                                               : ".\nNo single clue makes it unique");
    add_clues(out, deciding);
    buffer_add_text(out, ".\n");
    return true;
}

static void add_conflict(const ExplainOutput *output, uint16_t conflict[CELLS]) {
    Buffer *out = output->out;
    bool are_clues = true;
    int empty = -1;
    for (int cell = 0; cell < CELLS; cell++) {
        empty = conflict[cell] ? empty : cell;
        conflict[cell] = conflict[cell] == ALL_DIGITS ? 0 : conflict[cell];
        if (output->picture) output->picture->marks[MARK_PATTERN][cell] = empty == cell ? ALL_DIGITS : conflict[cell];
        are_clues = are_clues && count_digits(conflict[cell]) <= 1;
    }
    if (output->as_json && empty >= 0) add_json_cell(out, "empty_cell", empty);
    if (output->as_json) return add_json_candidates(out, "conflict", conflict);
    if (empty >= 0) return buffer_print(out, "It has no solution, as r%dc%d has no candidate.\n", CELL_NAME(empty));
    buffer_print(out, "It has no solution. These %d %s contradict one another, and each is needed for that: ",
                 count_masks(conflict), are_clues ? "clues" : "cells");
    (are_clues ? add_clues : add_cells)(out, conflict);
    buffer_add_text(out, ".\n");
}

static bool write_explanation_conflict(const ExplainOutput *output, const uint16_t puzzle[CELLS]) {
    uint16_t conflict[CELLS];
    if (!is_in_time(lanedoku_conflict(output->options, LANEDOKU_MASKS, puzzle, conflict))) return false;
    add_conflict(output, conflict);
    return true;
}

static lanedoku_verdict solve(const ExplainOutput *output, const Result *record, uint16_t puzzle[CELLS],
                              char solution[CELLS]) {
    uint16_t solved[CELLS];
    uint8_t verdict;
    if (record->verdict) return LANEDOKU_INVALID;
    if (record->clues) record_read(LANEDOKU_TEXT, (const uint8_t *)record->clues, puzzle);
    else memcpy(puzzle, record->pencilmarks, sizeof solved);
    if (!is_in_time(lanedoku_solve_batch(output->options, LANEDOKU_MASKS, 1, puzzle, 0, solved, 0, &verdict)))
        return LANEDOKU_UNKNOWN;
    record_write(LANEDOKU_TEXT, solved, (uint8_t *)solution);
    return (lanedoku_verdict)verdict;
}

static void add_json_entries(Buffer *out, const uint16_t entries[CELLS]) {
    json_begin_plain_string(out, "entries");
    write_candidates(out, entries);
    json_end_plain_string(out);
}

static lanedoku_verdict write_explanation_record(const ExplainOutput *output, const Result *record) {
    Buffer *out = output->out;
    uint16_t puzzle[CELLS];
    char solution[CELLS];
    lanedoku_verdict verdict = solve(output, record, puzzle, solution);
    if (output->picture && verdict != LANEDOKU_INVALID)
        picture_of_puzzle(output->picture, output->picture->geometry, puzzle);
    Result heading = *record;
    heading.verdict = verdict_word(verdict);
    heading.solution = verdict == LANEDOKU_UNIQUE ? solution : NULL;
    if (output->as_json) {
        json_begin_object(out, NULL);
        write_json_members(out, FIELD_PUZZLE | (output->is_hint ? 0 : FIELD_SOLUTION), &heading);
        if (output->entries) add_json_entries(out, output->entries);
    } else {
        buffer_print(out, "%sPuzzle %" PRIu64 ": ", record->record > 1 ? "\n" : "", record->record);
        write_result(out, FORMAT_LINE, FIELD_PUZZLE, &heading);
    }
    bool is_finished = verdict == LANEDOKU_MULTIPLE ? write_explanation_ambiguity(output, puzzle)
                       : verdict == LANEDOKU_NONE   ? write_explanation_conflict(output, puzzle)
                                                    : verdict != LANEDOKU_UNKNOWN;
    if (output->as_json) json_end_line(out);
    if (verdict == LANEDOKU_UNIQUE) is_finished = write_explanation_steps(output, record->record, puzzle, solution);
    if (output->picture && verdict != LANEDOKU_INVALID) {
        json_begin_object(out, NULL);
        json_add_bool(out, "is_end", true);
        add_json_picture(output);
        json_end_line(out);
    }
    return is_finished ? verdict : LANEDOKU_UNKNOWN;
}

static int is_past(void *deadline, size_t done, size_t total) {
    (void)done;
    (void)total;
    return clock_seconds() > *(const double *)deadline;
}

lanedoku_verdict write_explanation(const ExplainOutput *output, const Result *record) {
    lanedoku_options options = *output->options;
    double deadline = clock_seconds() + options.time_limit;
    if (options.time_limit) lanedoku_options_set_progress(&options, is_past, &deadline);
    ExplainOutput timed = *output;
    timed.options = &options;
    lanedoku_verdict verdict = write_explanation_record(&timed, record);
    if (verdict != LANEDOKU_UNKNOWN) return verdict;
    if (output->as_json) {
        json_begin_object(output->out, NULL);
        json_add_count(output->out, "record", record->record);
        json_add_bool(output->out, "out_of_time", true);
        json_end_line(output->out);
    } else buffer_add_text(output->out, "The time limit ran out here.\n");
    return verdict;
}
