#include "io/read/records.h"

#include <stdlib.h>

#include "grid/encoding.h"

void records_clear(Records *records) {
    records->count = records->slots.size = records->lines.size = records->specials.size = 0;
    records->causes.size = records->pencilmarks.size = records->failure.size = 0;
    records->general.size = records->solutions.size = records->source.size = records->source_spans.size = 0;
    records->borrowed = NULL;
    memset(records->notes, 0, sizeof records->notes);
}

void records_free(Records *records) {
    Buffer *buffers[] = {&records->slots,        &records->lines,   &records->specials,  &records->causes,
                         &records->pencilmarks,  &records->failure, &records->solutions, &records->source,
                         &records->source_spans, &records->general};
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

void records_add_source(Records *records, SourceKind kind, Span text, const Columns *columns) {
    buffer_add(&records->source, text.start, span_size(text));
    buffer_add(&records->source_spans, &(SourceSpan){kind, records->source.size, *columns}, sizeof(SourceSpan));
}

char *records_state_solution(Records *records) {
    size_t gap = (records->count - 1) * CELLS - records->solutions.size;
    if (gap) memset(buffer_extend(&records->solutions, gap), SOLUTION_UNSTATED, gap);
    return buffer_extend(&records->solutions, CELLS);
}

GeneralRecord *records_add_general(Records *records, const lanedoku_geometry *geometry) {
    GeneralRecord *record =
        memset(buffer_extend(&records->general, general_stride(geometry)), 0, general_stride(geometry));
    record->bytes[0] = UINT8_MAX;
    return record;
}

void records_generalize(Records *records, const lanedoku_geometry *geometry) {
    for (size_t i = 0; i < records->count; i++) {
        GeneralRecord *record = records_add_general(records, geometry);
        const char *stated = records_solution(records, i);
        record->symbols = SYMBOLS_FROM_ONE;
        if (!values_read(LANEDOKU_TEXT, (const uint8_t *)records_slot(records, i), record->bytes))
            record->bytes[0] = UINT8_MAX;
        if (!stated) continue;
        bool is_grid = values_read(LANEDOKU_TEXT, (const uint8_t *)stated, general_solution(geometry, record));
        record->solution_state = is_grid ? SOLUTION_READ : (uint8_t)*stated;
    }
}

void records_fail(Records *records, int64_t line, const char *message) {
    if (records->failure.size) return;
    buffer_add(&records->failure, message, strlen(message) + 1);
    records->failure_line = line;
}

void records_add_lines(Records *records, char *lines, size_t count, int64_t first_line) {
    if (!count) return;
    if (records->borrowed) buffer_add(&records->slots, records->borrowed, records->count * SLOT);
    records->borrowed = records->count ? NULL : lines;
    if (records->count) buffer_add(&records->slots, lines, count * SLOT);
    records->count += count;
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
