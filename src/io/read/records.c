#include "io/read/records.h"

#include <stdlib.h>

#include "rules/variant.h"

const char *const NOTE_WORDS[NOTE_KINDS] = {
    [NOTE_TEXT] = "other text was skipped",
    [NOTE_OTHER_PUZZLES] = "the record holds several puzzles, and only one is read; --column chooses which",
    [NOTE_UNPAIRED_SOLUTIONS] =
        "solutions stand here that cannot be matched to their puzzles; put each beside its puzzle"};

void records_clear(Records *records) {
    records->count = records->slots.size = records->lines.size = records->specials.size = 0;
    records->causes.size = records->pencilmarks.size = records->variants.size = records->failure.size = 0;
    records->symbols.size = records->solutions.size = records->source.size = records->source_spans.size =
        records->groups.size = 0;
    records->borrowed = NULL;
    memset(records->notes, 0, sizeof records->notes);
}

void records_free(Records *records) {
    Buffer *buffers[] = {&records->slots,        &records->lines,   &records->specials,  &records->causes,
                         &records->pencilmarks,  &records->failure, &records->solutions, &records->source,
                         &records->source_spans, &records->groups,  &records->variants,  &records->symbols};
    for (size_t i = 0; i < sizeof buffers / sizeof(Buffer *); i++) buffer_free(buffers[i]);
}

static void store_grid(const Records *records, const uint8_t *values, char *grid) {
    if (records_hold_text(records)) values_write(LANEDOKU_TEXT, values, (uint8_t *)grid);
    else memcpy(grid, values, (size_t)records_cells(records));
}

// A classic slot keeps the line feed at its end, and any other has all its bytes filled later.
static char *add_slot(Records *records, int64_t line) {
    size_t size = records_slot_size(records);
    char *slot = records_add_slot(records, line, size);
    slot[size - 1] = '\n';
    return slot;
}

static void note_symbols(Records *records, Symbols symbols) {
    size_t gap = records->count - 1 - records->symbols.size;
    memset(buffer_extend(&records->symbols, gap), SYMBOLS_FROM_ONE, gap);
    buffer_add_char(&records->symbols, (char)symbols);
}

void records_add_clues(Records *records, int64_t line, const uint8_t *values, Symbols symbols, const uint8_t *regions) {
    char *slot = add_slot(records, line);
    store_grid(records, values, slot);
    if (regions) memcpy(slot + records_cells(records), regions, (size_t)records_cells(records));
    if (symbols > SYMBOLS_FROM_ONE) note_symbols(records, symbols);
}

static void add_special(Records *records, int64_t line, SpecialRecord special) {
    special.index = records->count;
    buffer_add(&records->specials, &special, sizeof special);
    memset(add_slot(records, line), SPECIAL_SLOT, records_slot_size(records) - records_hold_text(records));
}

void records_add_pencilmarks(Records *records, int64_t line, const uint16_t candidates[CELLS]) {
    add_special(records, line, (SpecialRecord){.is_pencilmarks = true, .place = records_pencilmark_count(records)});
    buffer_add(&records->pencilmarks, candidates, sizeof(uint16_t[CELLS]));
}

void records_add_variant(Records *records, int64_t line, const Variant *variant, const uint8_t *solution) {
    add_special(records, line, (SpecialRecord){.place = records->variants.size, .is_variant = true});
    size_t cells = (size_t)variant_cells(variant), room = cells + -(variant->bytes + cells) % _Alignof(Variant);
    buffer_add(&records->variants, variant, variant->bytes);
    char *grid = memset(buffer_extend(&records->variants, room), 0, room);
    if (solution) memcpy(grid, solution, cells);
}

void records_add_invalid(Records *records, int64_t line, const char *cause) {
    add_special(records, line, (SpecialRecord){.place = records->causes.size});
    buffer_add(&records->causes, cause, strlen(cause) + 1);
}

void records_state_solution(Records *records, SolutionState state, const uint8_t *values) {
    if (state == SOLUTION_UNSTATED) return;
    size_t cells = (size_t)records_cells(records);
    char *grid = records_add_solution(records, cells);
    if (state == SOLUTION_READ) store_grid(records, values, grid);
    else memset(grid, NOT_A_GRID + (int)state, cells);
}

void records_fail(Records *records, int64_t line, const char *message) {
    if (records->failure.size) return;
    buffer_add(&records->failure, message, strlen(message) + 1);
    records->failure_line = line;
}

void records_add_lines(Records *records, char *lines, size_t length, size_t count, int64_t first_line) {
    if (!count) return;
    if (records->borrowed) buffer_add(&records->slots, records->borrowed, records->count * SLOT);
    bool copies = records->count || length != SLOT;
    records->borrowed = copies ? NULL : lines;
    if (copies) {
        char *slot = buffer_extend(&records->slots, count * SLOT);
        for (size_t i = 0; i < count; i++) fill_slot(slot + i * SLOT, lines + i * length);
    }
    records->count += count;
    int64_t *numbers = buffer_extend(&records->lines, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++) numbers[i] = first_line + (int64_t)i;
}

bool records_values(const Records *records, size_t index, uint8_t *values) {
    if (records_find_special(records, index)) return false;
    copy_as_values(values, records_slot(records, index), records_cells(records));
    return true;
}

SolutionState records_solution_values(const Records *records, size_t index, uint8_t *values) {
    const char *grid = records_solution(records, index);
    const Variant *variant = records_variant(records, index);
    if (grid && variant && variant_cells(variant) != records_cells(records))
        memcpy(values, (const char *)variant + variant->bytes, (size_t)variant_cells(variant));
    else if (grid) copy_as_values(values, grid, records_cells(records));
    return records_solution_state(records, index);
}

size_t records_invalid_count(const Records *records) {
    size_t count = 0;
    for (size_t i = 0; i < records_special_count(records); i++)
        count += special_is_invalid(&records_specials(records)[i]);
    return count;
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
