// An array is one puzzle, a row of a table, or a list.
#include "io/layouts/json_frames.h"
#include "io/read/cell_list.h"

enum { LARGEST_DAMAGED = 100, LONGEST_TABLE_ROW = 64 };

void array_add_cells(JsonFinder *finder, const char *cells, uint64_t count, bool is_row) {
    Frame *frame = innermost(finder);
    char *kept = finder->cells[finder->depth - 1];
    if (is_row && count != 9 && !frame->bad_row) {
        frame->bad_row = frame->size + 1;
        frame->bad_row_size = count;
    }
    for (uint64_t i = 0; i < count && frame->cell_count + i < CELLS; i++) {
        char c = (char)(cells ? cells[i] : '?');
        bool is_good_blank = is_blank(c) || c == '-';
        frame->bad_cells += !is_clue(c) && !is_good_blank;
        kept[frame->cell_count + i] = (char)(is_good_blank ? '.' : c);
    }
    frame->cell_count += count;
}

void array_add(JsonFinder *finder, Yield value) {
    Frame *frame = innermost(finder);
    if (value.is_single && value.content == HOLDS_PUZZLES && !frame->puzzles++) frame->puzzle_at = value.start;
    if (value.is_single && value.content == HOLDS_FULL_GRIDS && !frame->full_grids++) frame->full_grid_at = value.start;
    frame->lists += !value.is_single && value.content > HOLDS_NOISE;
    yield_join(&frame->kept, value);
}

static Yield end_as_puzzle(JsonFinder *finder, const Frame *frame) {
    Yield yield = {finder->entries.size = frame->kept.start, .is_single = true};
    uint64_t cells = frame->cell_count;
    bool has_rows = !frame->starts_with_cell && (frame->size == 9 || (!frame->bad_row && cells > CELLS / 2));
    if (!frame->is_expected && frame->size < SHORTEST_DAMAGED && !has_rows) return yield;
    Found found;
    bool is_other_size = cells == CELLS_4X4 || cells == CELLS_16X16;
    found.kind = FOUND_NOTHING;
    if (frame->bad_row && !is_other_size)
        found_damage(&found, "row %zu of the array has %zu cells, not 9", (size_t)frame->bad_row,
                     (size_t)frame->bad_row_size);
    else if (cells == CELLS && frame->bad_cells)
        found_damage(&found, "the array holds a value that is neither 1 to 9 nor a blank");
    else if (cells == CELLS) found_clues(&found, finder->cells[finder->depth - 1]);
    if (found.kind) entries_add(&finder->entries, &found);
    else entries_add_cell_count(&finder->entries, cells);
    bool has_fitting_size =
        (cells > (has_rows ? CELLS / 2 : NEARLY_WHOLE) && cells <= LARGEST_DAMAGED && frame->bad_cells < CELLS / 3);
    bool looks_like_puzzle = has_fitting_size || (is_other_size && !frame->starts_with_cell);
    yield.count = 1;
    yield.content = looks_like_puzzle ? content_of(&found) : HOLDS_NOISE;
    yield.is_sound = is_sound(&found);
    return yield;
}

// Such as [7, "puzzle", "solution", 2.6].
static void end_as_table_row(JsonFinder *finder, Frame *frame) {
    Found puzzle, solution;
    entry_read(finder->entries.data + frame->puzzle_at, &puzzle);
    if (frame->full_grids) entry_read(finder->entries.data + frame->full_grid_at, &solution);
    finder->entries.size = frame->kept.start;
    entries_add(&finder->entries, &puzzle);
    frame->kept.count = 1;
    frame->kept.has_solutions = frame->full_grids;
    if (!frame->full_grids) return;
    entries_add_kind(&finder->entries, ENTRY_SOLUTION);
    entries_add(&finder->entries, &solution);
}

// Most of the elements decide, so that one damaged puzzle cannot take its neighbours along.
Yield array_end(JsonFinder *finder) {
    Frame *frame = innermost(finder);
    if (frame->is_released) return frame->kept;
    if (2 * frame->parts > frame->size && !frame->kept.is_sound) return end_as_puzzle(finder, frame);
    if (frame->size > LONGEST_TABLE_ROW || frame->size < 2 || frame->puzzles != 1 || frame->full_grids > 1 ||
        frame->lists)
        return frame->kept;
    if (finder->depth > 1 ? !frame[-1].is_object : finder->is_record) end_as_table_row(finder, frame);
    finder->findings.depends_on_record |= finder->depth == 1;
    return frame->kept;
}
