// A prediction is read as a stated solution would be, from the column that the user names.
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/wrong_solution.h"
#include "corpus/score.h"
#include "corpus/variants.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "run/search.h"

static void set_predictions(Settings *settings, const Argument *argument) {
    choose_column(settings, argument, PART_SOLUTION);
}

static void set_groups(Settings *settings, const Argument *argument) { choose_column(settings, argument, PART_GROUP); }

static const Option OPTION_PREDICTION_COLUMN = {
    "prediction-column", "NAME", "the column or JSON field with the answers, or its number", .apply = set_predictions};
static const Option OPTION_PREDICTION_FILE = {
    "prediction-file", "FILE", "FILE has the answer to each record, in their order", .file_role = NAMES_INPUT_FILE};
static const Option OPTION_BY = {"by", "COLUMN", "give the totals for each value of that column too",
                                 .apply = set_groups};

enum { FIELDS = FIELD_PUZZLE | FIELD_SCORE | FIELD_CELLS_RIGHT | FIELD_DETAIL | FIELD_BLANKS | FIELD_BLANKS_RIGHT };

typedef struct {
    char *value;
    uint64_t puzzles, scores[SCORES], cells_right, blanks, blanks_right;
} Group;

typedef struct {
    Group all;
    Buffer groups;                  // pointers, in order of first appearance
    void *tree;                     // the same, for tsearch
    bool has_prediction, has_group; // in any record so far
} Scoring;

static void write_mark(Chunk *chunk, size_t index, lanedoku_verdict verdict, const lanedoku_mark *mark, Fault fault,
                       Buffer *detail) {
    Result result = chunk_result(chunk, index);
    result.mark = mark;
    if (fault.fit) {
        detail->size = 0;
        describe_fault(detail, &chunk->records, index, fault);
        if (mark->score == LANEDOKU_SCORE_WRONG && verdict == LANEDOKU_NONE)
            buffer_add_text(detail, "; the puzzle has no solution");
        buffer_add_char(detail, 0);
        result.detail = detail->data;
    }
    chunk_write(chunk, FIELDS, &result);
}

static void mark_variants(const Chunk *chunk, const uint8_t *verdicts, lanedoku_mark *marks, Fault *faults) {
    lanedoku_options options = chunk_options(chunk);
    for (size_t i = 0; i < chunk->records.count; i++) {
        const Variant *variant = records_variant(&chunk->records, i);
        if (!variant) continue;
        uint8_t answer[MOST_CELLS];
        bool is_grid = records_solution_values(&chunk->records, i, answer) == SOLUTION_READ;
        must_succeed(mark_variant(&options, variant, verdicts[i], variant_solution(chunk, i), is_grid ? answer : NULL,
                                  &marks[i], &faults[i]));
    }
}

static void score_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    size_t count = chunk->records.count;
    search_chunk(settings, chunk, worker, 2, spare_slots(chunk));
    Searched searched = chunk_searched(chunk);
    Puzzles predictions = chunk_stated_solutions(chunk);
    lanedoku_mark *marks = chunk_scratch(chunk, SCRATCH_COMMAND, count * (sizeof *marks + sizeof(Fault)));
    Fault *faults = (Fault *)(marks + count);
    lanedoku_options options = chunk_options(chunk);
    must_succeed(score_batch(&options, &searched, &predictions, marks, faults));
    if (chunk->records.variants.size) mark_variants(chunk, searched.verdicts, marks, faults);
    if (is_given(settings, &OPTION_JSON)) return;
    Buffer detail = {0};
    for (size_t i = 0; i < count; i++) write_mark(chunk, i, searched.verdicts[i], &marks[i], faults[i], &detail);
    buffer_free(&detail);
}

// ---- Totals

static int compare_groups(const void *a, const void *b) {
    return strcmp(((const Group *)a)->value, ((const Group *)b)->value);
}

static Group *group_of(Scoring *scoring, char *value) {
    Group **found = (Group **)tfind(&(Group){.value = value}, &scoring->tree, compare_groups);
    if (found) return *found;
    Group *group = must_have(calloc(1, sizeof *group));
    group->value = must_have(strdup(value));
    must_have(tsearch(group, &scoring->tree, compare_groups));
    buffer_add(&scoring->groups, (const void *)&group, sizeof(Group *));
    return group;
}

static void add_mark(Group *group, lanedoku_mark mark) {
    group->puzzles++;
    group->scores[mark.score]++;
    group->cells_right += mark.cells_right;
    group->blanks += mark.blanks;
    group->blanks_right += mark.blanks_right;
}

static void add_up(Chunk *chunk) {
    Scoring *scoring = chunk->context;
    const lanedoku_mark *marks = (const lanedoku_mark *)chunk->scratch[SCRATCH_COMMAND].data;
    for (size_t i = 0; i < chunk->records.count; i++) {
        scoring->has_prediction |= records_solution_state(&chunk->records, i) > SOLUTION_EMPTY;
        add_mark(&scoring->all, marks[i]);
    }
    if (!is_given(chunk->settings, &OPTION_BY)) return;
    char *entry = chunk->records.groups.data;
    for (size_t i = 0; i < chunk->records.count; i++, entry += 1 + strlen(entry + 1) + 1) {
        scoring->has_group |= *entry;
        add_mark(group_of(scoring, entry + 1), marks[i]);
    }
}

#define EACH_GROUP(group, scoring)                                                                                     \
    for (Group *const *group = (Group *const *)buffer_span(&(scoring)->groups).start;                                  \
         (const char *)group < buffer_span(&(scoring)->groups).end; group++)

static void add_json_counts(Buffer *out, const Group *group) {
    json_add_count(out, "puzzles", group->puzzles);
    for (int score = 0; score < SCORES; score++) json_add_count(out, lanedoku_score_name(score), group->scores[score]);
    json_add_count(out, "cells_right", group->cells_right);
    json_add_count(out, "blanks", group->blanks);
    json_add_count(out, "blanks_right", group->blanks_right);
}

static void write_json_totals(const Run *run, const Scoring *scoring) {
    Buffer text = {0};
    json_begin_object(&text, NULL);
    add_json_counts(&text, &scoring->all);
    if (is_given(run->settings, &OPTION_BY)) json_begin_array(&text, "by");
    EACH_GROUP (group, scoring) {
        json_begin_object(&text, NULL);
        json_add_string(&text, "value", (*group)->value);
        add_json_counts(&text, *group);
        json_end_object(&text);
    }
    if (is_given(run->settings, &OPTION_BY)) json_end_array(&text);
    json_end_line(&text);
    sink_write(run->output.sink, buffer_span(&text));
    buffer_free(&text);
}

static void show_group(const char *column, const Group *group) {
    Buffer text = {0};
    if (column) buffer_print(&text, "%s '", column);
    for (const char *c = group->value; column && *c; c++) buffer_add_char(&text, (char)((uint8_t)*c < ' ' ? ' ' : *c));
    buffer_print(&text, "%s%" PRIu64 " of %" PRIu64 " correct (%.1f%%)", column ? "': " : "",
                 group->scores[LANEDOKU_SCORE_CORRECT], group->puzzles,
                 100 * (double)group->scores[LANEDOKU_SCORE_CORRECT] / (double)(group->puzzles + !group->puzzles));
    for (int score = LANEDOKU_SCORE_WRONG; score < SCORES; score++)
        if (score != LANEDOKU_SCORE_INVALID || group->scores[score])
            buffer_print(&text, ", %" PRIu64 " %s", group->scores[score], lanedoku_score_name(score));
    notify("%s", text.data);
    buffer_free(&text);
}

static void scoring_free(Scoring *scoring) {
    EACH_GROUP (group, scoring) {
        tdelete(*group, &scoring->tree, compare_groups);
        free((*group)->value);
        free(*group);
    }
    buffer_free(&scoring->groups);
}

static int execute(const Settings *given) {
    if (!is_given(given, &OPTION_PREDICTION_COLUMN) && !is_given(given, &OPTION_PREDICTION_FILE))
        fail("score needs --prediction-column or --prediction-file, to know where the answers are");
    bool is_json = is_given(given, &OPTION_JSON);
    if (is_json && (given->keeps_records || is_given(given, &OPTION_FORMAT)))
        fail("--json prints the totals alone, so it excludes --keep and --format");
    Scoring scoring = {0};
    Settings settings = *given;
    // Stated solutions are no predictions.
    settings.reading.reads_solutions = !take_companion(&settings, &OPTION_PREDICTION_FILE);
    Run run;
    run_open(&run, &settings, FIELDS);
    run_inputs(&run, (Job){score_chunk, add_up, .context = &scoring});
    if (scoring.all.puzzles && !scoring.has_group && is_given(given, &OPTION_BY))
        fail("no record has a field named '%s'", text_of(given, &OPTION_BY));
    if (scoring.all.puzzles > scoring.all.scores[LANEDOKU_SCORE_INVALID] && !scoring.has_prediction)
        fail("no record has anything in '%s'; is that the right column?", text_of(given, &OPTION_PREDICTION_COLUMN));
    if (is_json) write_json_totals(&run, &scoring);
    else if (!given->is_quiet) {
        EACH_GROUP (group, &scoring) show_group(text_of(given, &OPTION_BY), *group);
        show_group(NULL, &scoring.all);
    }
    scoring_free(&scoring);
    return run_close(&run);
}

const Command command_score = {
    .name = "score",
    .operands = " [FILE...]",
    .summary = "judge a model's answers",
    .details =
        "Prints correct, wrong or unreadable for each record. A wrong answer is followed by its number of right\n"
        "cells and its first fault. Any valid solution is correct. Of a reply, only the grid in the last <answer> "
        "tags\n"
        "counts, or else the last grid outside <think> and <reasoning>. The totals go to standard error, and the\n"
        "status is 0 whatever they are.\n\n"
        "Examples:\n"
        "  lanedoku solve --format csv corpora/easy.txt | lanedoku score --prediction-column solution --by verdict\n",
    .options = OPTIONS(&OPTION_PREDICTION_COLUMN, &OPTION_PREDICTION_FILE, &OPTION_BY, &OPTION_JSON,
                       VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS, KEEP_OPTIONS, RUN_OPTIONS, KERNEL_OPTIONS),
    .reading = {.reads_solutions = true, .reads_variants = true, .has_replies[PART_SOLUTION] = true},
    .run = execute};
