#include "cli/twins.h"

#include <inttypes.h>

#include "io/fail.h"
#include "run/search.h"

const Option OPTION_SAME = {"same", "class|grid", .help = "compare the puzzles (the default), or their solution grids"};
const Option OPTION_EXACT = {"exact", .help = "compare the cells as they stand, so that isomorphs differ"};

// Lines are numbered on through all files, so that one number is a place.
typedef struct {
    const char *name;
    uint64_t lines_before;
} File;

unsigned comparison_of(const Settings *settings) {
    unsigned comparison = (is_given(settings, &OPTION_EXACT) ? LANEDOKU_COMPARE_EXACT : 0) |
                          (number_of(settings, &OPTION_SAME) ? LANEDOKU_COMPARE_GRIDS : 0);
    const char *problem = comparison_problem(settings->reading.geometry, comparison);
    if (problem) fail("%s; give --exact", problem);
    return comparison;
}

Twins twins_start(const Settings *settings, unsigned findings, bool keeps_places) {
    Twins twins = {.compares_grids = number_of(settings, &OPTION_SAME), .keeps_places = keeps_places};
    must_succeed(lanedoku_audit_new(settings->reading.geometry, findings, comparison_of(settings), &twins.audit, NULL));
    return twins;
}

void twins_free(Twins *twins) {
    lanedoku_audit_free(twins->audit);
    buffer_free(&twins->files);
    buffer_free(&twins->places);
}

void twins_make_keys(const Twins *twins, Chunk *chunk) {
    lanedoku_options options = chunk_options(chunk);
    Searched searched = chunk_searched(chunk);
    void *keys = chunk_scratch(chunk, SCRATCH_KEYS, chunk->records.count * classes_key_stride(twins->audit->classes));
    must_succeed(audit_make_keys(&options, twins->audit, &searched, keys));
}

void twins_solve_and_make_keys(const Twins *twins, Chunk *chunk, Worker *worker) {
    uint64_t *totals = chunk->totals.verdicts;
    if (twins->compares_grids) search_chunk(chunk->settings, chunk, worker, 2, spare_slots(chunk));
    totals[LANEDOKU_INVALID] = records_invalid_count(&chunk->records);
    chunk->totals.unanswered = totals[LANEDOKU_NONE] + totals[LANEDOKU_MULTIPLE];
    twins_make_keys(twins, chunk);
}

static const File *last_file(const Twins *twins) { return (const File *)(twins->files.data + twins->files.size) - 1; }

static void keep_new_places(Twins *twins, const Chunk *chunk, const uint64_t *classes) {
    if (chunk->starts_file) buffer_add(&twins->files, &(File){chunk->file, twins->last_place}, sizeof(File));
    for (size_t i = 0; i < chunk->records.count && twins->keeps_places; i++) {
        if (classes[i] != twins->places.size / sizeof(uint64_t)) continue;
        twins->last_place = last_file(twins)->lines_before + chunk_line(chunk, i);
        buffer_add(&twins->places, &twins->last_place, sizeof twins->last_place);
    }
}

static FoundTwins take_keys(Twins *twins, Chunk *chunk, bool excludes) {
    size_t count = chunk->records.count;
    uint64_t *classes = chunk_scratch(chunk, SCRATCH_COUNTS, count * (sizeof *classes + 1));
    uint8_t *findings = (uint8_t *)(classes + count);
    const void *keys = chunk->scratch[SCRATCH_KEYS].data;
    if (excludes ? audit_exclude_keys(twins->audit, keys, count, classes)
                 : audit_judge_keys(twins->audit, keys, count, classes, findings))
        fail("out of memory after %zu distinct puzzles", classes_count(twins->audit->classes));
    keep_new_places(twins, chunk, classes);
    return (FoundTwins){findings, classes};
}

FoundTwins twins_find(Twins *twins, Chunk *chunk) { return take_keys(twins, chunk, false); }

void twins_add_place(const Twins *twins, uint64_t class, Buffer *out) {
    uint64_t place = ((const uint64_t *)twins->places.data)[class];
    const File *file = last_file(twins);
    while (file->lines_before >= place) file--;
    buffer_add_place(out, file->name, place - file->lines_before);
}

static void key_training_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    twins_solve_and_make_keys(chunk->context, chunk, worker);
}

static void add_training_chunk(Chunk *chunk) { take_keys(chunk->context, chunk, true); }

uint64_t twins_read_against(Twins *twins, Run *run, const Option *against) {
    const Settings *given = run->settings;
    Settings settings = *given;
    settings.keeps_records = settings.survives_bad_files = false;
    const ReadOptions *reading = &given->reading;
    settings.reading =
        (ReadOptions){reading->geometry,
                      reading->symbols,
                      reading->layout,
                      {reading->columns[PART_PUZZLE], [PART_REGIONS] = reading->columns[PART_REGIONS]},
                      .may_lack_column = true,
                      .offset = reading->offset,
                      .refuses_pencilmarks = !twins->compares_grids || !geometry_is_classic(reading->geometry)};
    run->settings = &settings;
    EACH_ARGUMENT (argument, given) {
        if (argument->option != against) continue;
        run->is_input_empty = true;
        run_file(run, &(Job){key_training_chunk, add_training_chunk, .context = twins}, argument->text);
        if (run->is_input_empty) fail("%s is empty, so --against has nothing to compare with", argument->text);
    }
    run->settings = given;
    run->is_input_empty = true;
    return run->report.totals.records;
}
