// Reads a file in pieces, with the readers that the command uses.
#include "io/read/parser.h"
#include "io/symbols.h"
#include "web/puzzles.h"

static lanedoku_geometry *geometry;
static ReadOptions wishes;
static Parser *parser;
static Records records;
static int64_t lines_read;

// Other calls may come between the pieces, so the reader takes the geometry for its own. Set another after this.
void EXPORT(start_reading)(void) {
    parser_free(parser);
    lanedoku_geometry_free(geometry);
    geometry = shape.geometry;
    shape.geometry = NULL;
    wishes = (ReadOptions){geometry, shape.symbols, .reads_solutions = true, .reads_variants = true,
                           .refuses_pencilmarks = !geometry_is_classic(geometry)};
    parser = parser_new(&wishes, NULL);
    lines_read = 0;
}

static void begin_entry(const char *kind, int64_t line) {
    add_result(kind);
    add_number_result(line == NO_LINE ? 0 : (uint64_t)(lines_read + 1 + line));
}

static void add_remark(const char *kind, int64_t line, const char *text) {
    begin_entry(kind, line);
    add_result(text);
    end_result();
}

static void add_variant_record(size_t index) {
    uint8_t stated[MOST_CELLS];
    SolutionState state = records_solution_values(&records, index, stated);
    add_variant(records_variant(&records, index));
    if (state == SOLUTION_READ) add_variant_grid(records_variant(&records, index), stated);
    else add_result(state == SOLUTION_UNREADABLE ? "?" : NULL);
}

static void add_record(size_t index) {
    const SpecialRecord *special = records_find_special(&records, index);
    const char *stated = records_solution(&records, index), *slot = records_slot(&records, index);
    if (special && special_is_invalid(special))
        return add_remark("invalid", records_line(&records, index), special_cause(&records, special));
    begin_entry("puzzle", records_line(&records, index));
    if (records_variant(&records, index)) return add_variant_record(index);
    if (special) pencilmarks_write(special_pencilmarks(&records, special), buffer_extend(&output, CELLS * DIGITS));
    else if (records_are_lines(&records)) buffer_add(&output, slot, CELLS);
    else write_grid_line(&output, geometry, records_symbols(&records, index), slot);
    end_result();
    if (stated) write_grid_line(&output, geometry, records_symbols(&records, index), stated);
    add_result(records_solution_state(&records, index) == SOLUTION_UNREADABLE ? "?" : NULL);
}

// The input is the piece's `size` bytes. Each entry has four results: its kind, its line, and for a puzzle its cells
// and its stated solution, or for any other kind a message and nothing. Without `wants_records` it gives only failures.
bool EXPORT(read_piece)(size_t size, bool is_last, bool wants_records) {
    records_clear(&records);
    int64_t lines = parser_feed(parser, input.data, size, is_last ? INPUT_ENDS : INPUT_GOES_ON, &records);
    for (;;) {
        for (size_t i = 0; i < records.count && wants_records; i++) add_record(i);
        for (int kind = 0; kind < NOTE_KINDS && wants_records; kind++)
            if (records.notes[kind].count) add_remark("note", records.notes[kind].first_line, NOTE_WORDS[kind]);
        if (records.failure.size) add_remark("failure", records.failure_line, records.failure.data);
        lines_read += lines;
        if (!parser_has_backlog(parser)) return true;
        records_clear(&records);
        lines = parser_resume(parser, &records);
    }
}
