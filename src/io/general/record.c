#include "io/general/record.h"

static void read_grid(const Reading *reading, Span text, Symbols symbols, GeneralGrid *grid) {
    Tokens tokens;
    tokens_clear(&tokens);
    tokens_read(&tokens, text, size_read(reading));
    tokens_to_grid(&tokens, size_read(reading), reading->options->symbols, symbols, grid);
}

static bool is_full(const Reading *reading, const GeneralGrid *grid) {
    return grid->is_sound && !memchr(grid->values, 0, (size_t)reading->options->geometry->cells);
}

bool is_full_general_grid(const Reading *reading, Span text) {
    GeneralGrid grid;
    if (span_size(text) < (size_t)reading->options->geometry->cells) return false;
    read_grid(reading, text, reading->dialect.symbols, &grid);
    return is_full(reading, &grid);
}

bool is_open_general_grid(const Reading *reading, Span text) {
    GeneralGrid grid;
    if (span_size(text) < (size_t)reading->options->geometry->cells) return false;
    read_grid(reading, text, reading->dialect.symbols, &grid);
    return grid.is_sound && !is_full(reading, &grid);
}

void note_other_puzzles(Reading *reading, int64_t line) {
    if (!reading->dialect.columns.has_noted_other_puzzles) reading_note(reading, NOTE_OTHER_PUZZLES, line);
    reading->dialect.columns.has_noted_other_puzzles = true;
}

static Span without_emphasis(Span text) {
    while (span_size(text) && is_one_of(*text.start, "*`: ")) text.start++;
    while (span_size(text) && is_one_of(text.end[-1], "*`. \r")) text.end--;
    return text;
}

// Prose may repeat the puzzle and show attempts, so the last full grid counts: a word, the end of a line, or rows.
static void find_in_prose(const Reading *reading, Span text, Symbols symbols, GeneralGrid *solution) {
    int size = size_read(reading);
    Tokens rows, row;
    GeneralGrid grid;
    tokens_clear(&rows);
    for (Span line = {text.start, text.start}; line.end < text.end; line.start = line.end + 1) {
        const char *feed = span_find((Span){line.start, text.end}, '\n');
        line.end = feed ? feed : text.end;
        for (Span word = {line.start, line.start}; word.end < line.end; word.start = word.end + 1) {
            const char *space = span_find((Span){word.start, line.end}, ' ');
            word.end = space ? space : line.end;
            read_grid(reading, without_emphasis(word), symbols, &grid);
            if (!is_full(reading, &grid) && span_size(word) && word.end[-1] == ':')
                read_grid(reading, without_emphasis((Span){word.end, line.end}), symbols, &grid);
            if (is_full(reading, &grid)) *solution = grid;
        }
        tokens_clear(&row);
        tokens_read(&row, line, size);
        if (row.strays || (row.count && row.count != size)) tokens_clear(&rows);
        else tokens_read(&rows, line, size);
        if (rows.count < size * size) continue;
        tokens_to_grid(&rows, size, reading->options->symbols, symbols, &grid);
        if (is_full(reading, &grid)) *solution = grid;
        tokens_clear(&rows);
    }
}

static void read_solution(const Reading *reading, Span text, Symbols symbols) {
    if (!text.start || !reading->options->reads_solutions) return;
    if (!span_size(text)) return records_state_solution(reading->records, SOLUTION_EMPTY, NULL);
    GeneralGrid grid;
    read_grid(reading, text, symbols, &grid);
    if (!grid.is_sound) find_in_prose(reading, text, symbols, &grid);
    records_state_solution(reading->records, grid.is_sound ? SOLUTION_READ : SOLUTION_UNREADABLE, grid.values);
}

void general_add(Reading *reading, Record record, const GeneralParts *parts) {
    const lanedoku_geometry *geometry = reading->options->geometry;
    GeneralGrid puzzle, regions;
    const char *cause = parts->damage;
    if (!cause) {
        tokens_to_grid(parts->puzzle, geometry->size, reading->options->symbols, reading->dialect.symbols, &puzzle);
        cause = puzzle.is_sound ? NULL : puzzle.cause;
    }
    if (!cause && has_own_regions(geometry)) {
        if (parts->regions.start) read_regions(parts->regions, geometry->size, &regions);
        cause = !parts->regions.start ? "the record lacks the field that --regions-column names"
                : regions.is_sound    ? NULL
                                      : regions.cause;
    }
    Found slot = {.kind = FOUND_CLUES};
    if (cause) found_damage(&slot, "%s", cause);
    else {
        record.values = puzzle.values;
        record.regions = has_own_regions(geometry) ? regions.values : NULL;
        record.symbols = puzzle.symbols;
    }
    record.puzzle = &slot;
    record.solution = NULL;
    reading_add(reading, &record);
    if (cause) return;
    reading->dialect.symbols = puzzle.symbols;
    read_solution(reading, parts->solution, puzzle.symbols);
}
