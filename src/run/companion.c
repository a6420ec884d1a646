#include "run/companion.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/fail.h"

struct Companion {
    Input input;
    RecordWalk walk;
    size_t taken; // of the walk's present records
    uint64_t total;
};

Companion *companion_open(const Settings *settings, const char *argument) {
    Companion *companion = must_have(calloc(1, sizeof *companion));
    const ReadOptions *given = &settings->reading;
    Settings own = *settings;
    own.keeps_records = own.writes_columnar = false;
    own.reading = (ReadOptions){given->geometry,
                                given->symbols,
                                .columns[PART_PUZZLE] = settings->companion_column,
                                .has_replies[PART_PUZZLE] = given->has_replies[PART_SOLUTION],
                                .offset = given->offset,
                                .holds_solutions = true};
    input_open(&companion->input, &own, argument, NULL);
    return companion;
}

static bool has_record(Companion *companion) {
    while (companion->taken == companion->walk.records.count) {
        companion->taken = 0;
        if (!input_walk(&companion->input, &companion->walk)) return false;
    }
    return true;
}

void companion_state_solutions(Companion *companion, Records *records) {
    size_t count = records->count;
    const char *name = companion->input.source.name;
    char *fault =
        records->solutions.size ? text_print("it states solutions of its own, beside those of %s", name) : NULL;
    for (records->count = 0; records->count < count && !fault; companion->total++) {
        if (!has_record(companion)) {
            fault = text_print("it has more records than %s, which has %" PRIu64, name, companion->total);
            break;
        }
        uint8_t values[MOST_CELLS];
        bool is_grid = records_values(&companion->walk.records, companion->taken++, values);
        records->count++; // A solution is stated for the last record.
        records_state_solution(records, is_grid ? SOLUTION_READ : SOLUTION_UNREADABLE, values);
    }
    records->count = count;
    if (fault) {
        records_clear(records);
        records_fail(records, NO_LINE, fault);
    }
    free(fault);
}

char *companion_close(Companion *companion, bool expects_end) {
    char *fault = expects_end && has_record(companion)
                      ? text_print("%s has more records than the input, which has %" PRIu64,
                                   companion->input.source.name, companion->total)
                      : NULL;
    record_walk_free(&companion->walk);
    input_close(&companion->input);
    free(companion);
    return fault;
}
