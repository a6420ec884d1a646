#include "io/records.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void records_clear(Records *records) {
    records->count = records->slots.size = records->lines.size = records->specials.size = 0;
    records->causes.size = records->pencilmarks.size = records->failure.size = 0;
    records->solutions.size = records->text.size = records->passages.size = 0;
    records->borrowed = NULL;
    memset(records->notes, 0, sizeof records->notes);
}

void records_free(Records *records) {
    Buffer *buffers[] = {&records->slots,     &records->lines,       &records->specials,
                         &records->causes,    &records->pencilmarks, &records->failure,
                         &records->solutions, &records->text,        &records->passages};
    for (size_t i = 0; i < sizeof buffers / sizeof(Buffer *); i++) buffer_free(buffers[i]);
}

static void add_special(Records *records, int64_t line, bool is_pencilmarks, size_t place) {
    buffer_add(&records->specials, &(SpecialRecord){records->count, is_pencilmarks, place}, sizeof(SpecialRecord));
    memset(records_add_slot(records, line), SPECIAL_SLOT, CELLS);
}

void records_add_pencilmarks(Records *records, int64_t line, const uint16_t candidates[CELLS]) {
    add_special(records, line, true, records_pencilmark_count(records));
    buffer_add(&records->pencilmarks, candidates, sizeof(uint16_t[CELLS]));
}

void records_add_invalid(Records *records, int64_t line, const char *cause) {
    add_special(records, line, false, records->causes.size);
    buffer_add(&records->causes, cause, strlen(cause) + 1);
}

void records_spoil_last(Records *records, const char *cause) {
    if (records_find_special(records, records->count - 1)) return;
    int64_t line = records_line(records, --records->count);
    records->slots.size -= SLOT, records->lines.size -= sizeof line;
    records_add_invalid(records, line, cause);
}

char *records_state_solution(Records *records) {
    size_t gap = (records->count - 1) * CELLS - records->solutions.size;
    if (gap) memset(buffer_extend(&records->solutions, gap), SOLUTION_UNSTATED, gap);
    return buffer_extend(&records->solutions, CELLS);
}

void records_fail(Records *records, int64_t line, const char *format, ...) {
    enum { LONGEST = 512 };
    if (records->failure.size) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer_extend(&records->failure, LONGEST), LONGEST, format, arguments);
    va_end(arguments);
    records->failure_line = line;
}

void records_borrow(Records *records, char *lines, size_t count, int64_t first_line) {
    records->borrowed = lines, records->count = count;
    int64_t *numbers = buffer_extend(&records->lines, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++) numbers[i] = first_line + (int64_t)i;
}

static int compare_index(const void *index, const void *special) {
    size_t a = *(const size_t *)index, b = ((const SpecialRecord *)special)->index;
    return (a > b) - (a < b);
}

const SpecialRecord *records_find_special(const Records *records, size_t index) {
    if (!records->specials.size) return NULL;
    return bsearch(&index, records->specials.data, records_special_count(records), sizeof(SpecialRecord),
                   compare_index);
}
