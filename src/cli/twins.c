#include "cli/twins.h"

#include <inttypes.h>

#include "corpus/classes.h"
#include "io/fail.h"
#include "run/search.h"

const Option OPTION_SAME = {"same", "class|grid", .help = "compare the puzzles (the default), or their solution grids"};
const Option OPTION_EXACT = {"exact", .help = "compare the cells as they stand, so that isomorphs differ"};

// Lines are numbered on through all files, so that one number is a place.
typedef struct {
    const char *name;
    uint64_t lines_before;
} File;

Twins twins_start(const Settings *settings, bool keeps_places) {
    return (Twins){must_have(lanedoku_classes_new(is_given(settings, &OPTION_EXACT))),
                   number_of(settings, &OPTION_SAME), .keeps_places = keeps_places};
}

void twins_free(Twins *twins) {
    lanedoku_classes_free(twins->classes);
    buffer_free(&twins->files);
    buffer_free(&twins->places);
}

void twins_make_keys(const Twins *twins, Chunk *chunk, char *solutions, const uint8_t *verdicts) {
    size_t count = chunk->records.count;
    lanedoku_options options = chunk_options(chunk);
    const char *grids = twins->compares_grids ? solutions : records_slot(&chunk->records, 0);
    // Only a unique puzzle has a grid of its own.
    for (size_t i = 0; i < count && twins->compares_grids && verdicts; i++)
        if (verdicts[i] != LANEDOKU_UNIQUE) solutions[i * SLOT] = SPECIAL_SLOT;
    must_succeed(classes_make_keys(&options, twins->classes,
                                   (Puzzles){LANEDOKU_TEXT, count, (const uint8_t *)grids, SLOT, NULL},
                                   chunk_scratch(chunk, SCRATCH_KEYS, count * sizeof(ClassKey))));
}

void twins_solve_and_make_keys(const Twins *twins, Chunk *chunk, Worker *worker) {
    uint64_t *totals = chunk->totals.verdicts;
    char *solutions = twins->compares_grids ? spare_slots(chunk) : NULL;
    const uint8_t *verdicts = solutions ? search_chunk(chunk->settings, chunk, worker, 2, solutions).verdicts : NULL;
    totals[LANEDOKU_INVALID] = records_special_count(&chunk->records);
    chunk->totals.unanswered = totals[LANEDOKU_NONE] + totals[LANEDOKU_MULTIPLE];
    twins_make_keys(twins, chunk, solutions, verdicts);
}

static const File *last_file(const Twins *twins) { return (const File *)(twins->files.data + twins->files.size) - 1; }

const uint64_t *twins_find(Twins *twins, Chunk *chunk) {
    size_t count = chunk->records.count;
    uint64_t *classes = chunk_scratch(chunk, SCRATCH_COUNTS, count * sizeof *classes);
    if (chunk->starts_file) buffer_add(&twins->files, &(File){chunk->file, twins->last_place}, sizeof(File));
    if (classes_add_keys(twins->classes, (const ClassKey *)chunk->scratch[SCRATCH_KEYS].data, count, classes))
        fail("out of memory after %" PRIu64 " distinct puzzles, which take about 40 bytes each", twins->class_count);
    _Static_assert(NO_TWIN == LANEDOKU_NO_CLASS, "a record without a class has no twin");
    for (size_t i = 0; i < count; i++) {
        if (classes[i] != twins->class_count) continue;
        classes[i] = NO_TWIN;
        twins->class_count++;
        if (!twins->keeps_places) continue;
        twins->last_place = last_file(twins)->lines_before + chunk_line(chunk, i);
        buffer_add(&twins->places, &twins->last_place, sizeof twins->last_place);
    }
    return classes;
}

void twins_add_place(const Twins *twins, uint64_t twin, Buffer *out) {
    uint64_t place = ((const uint64_t *)twins->places.data)[twin];
    const File *file = last_file(twins);
    while (file->lines_before >= place) file--;
    buffer_add_place(out, file->name, place - file->lines_before);
}

static void key_training_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    twins_solve_and_make_keys(chunk->context, chunk, worker);
}

static void add_training_chunk(Chunk *chunk) { twins_find(chunk->context, chunk); }

uint64_t twins_read_against(Twins *twins, Run *run, const Option *against) {
    const Settings *given = run->settings;
    Settings settings = *given;
    settings.keeps_records = false;
    const ReadOptions *reading = &given->reading;
    settings.reading = (ReadOptions){reading->geometry,       reading->symbols,
                                     reading->layout,         {reading->columns[PART_PUZZLE]},
                                     .may_lack_column = true, .refuses_pencilmarks = true};
    run->settings = &settings;
    EACH_ARGUMENT (argument, given) {
        if (argument->option != against) continue;
        run->is_input_empty = true;
        run_file(run, &(Job){key_training_chunk, add_training_chunk, .context = twins}, argument->text);
        if (run->is_input_empty) fail("%s is empty, so --against has nothing to compare with", argument->text);
    }
    run->settings = given;
    run->is_input_empty = true;
    twins->trained_classes = twins->class_count;
    return run->report.totals.records;
}
