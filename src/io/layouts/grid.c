// Puzzles written a row to a line.
//
// A grid is complete with its ninth row, unless some of its rows are doubtful. A first row of 1 to 9 may be a heading,
// and a row of empty fields or of dashes may be a margin, or a gap between bands. Then the rows are kept until their
// number shows which they were.
#include <ctype.h>

#include "io/layouts/grid_columns.h"
#include "io/layouts/grid_template.h"
#include "io/read/decoration.h"
#include "io/read/reader.h"

enum { MOST_ROWS = 31, SPACED_ROWS = 11, HEADED_ROWS = 10 };

typedef struct {
    GridRow row;
    int64_t line;
    uint64_t source_end;
} KeptRow;

typedef struct {
    int count, size;
    KeptRow kept[MOST_ROWS];
    bool has_band_gap;
    bool may_be_text;      // Its only row could also be a count or a title.
    bool has_empty_header; // as a Markdown table must have one, with a rule below it
    bool has_heading;
    GridRow heading;
    uint64_t source_end; // of the last line taken
    GridTemplate template;
} Grid;

static const GridRow *row_at(const Grid *grid, int index) { return &grid->kept[index].row; }

static bool is_doubtful(const GridRow *row) { return row->is_filler || row->is_heading || row->has_trailer; }

static bool is_dashes(const GridRow *row) { return row->is_filler && row->has_dashes; }

static int count_fillers(const Grid *grid) {
    int count = 0;
    for (int i = 0; i < grid->count; i++) count += row_at(grid, i)->is_filler;
    return count;
}

static void drop_rows(Grid *grid, int count) {
    grid->count -= count;
    memmove(grid->kept, grid->kept + count, (size_t)grid->count * sizeof(KeptRow));
    grid->has_band_gap = grid->may_be_text = grid->has_heading = grid->has_empty_header = false;
}

// The grid starts at row `first`. With `span` 11 it has a gap after each of its first two bands.
static void add_grid(Reading *reading, Grid *grid, int first, int span) {
    const GridRow *rows[9], *heading = grid->has_heading ? &grid->heading : NULL;
    for (int i = 0; i < 9; i++) rows[i] = row_at(grid, first + i + (span == SPACED_ROWS ? i / 3 : 0));
    if (first && row_at(grid, first - 1)->is_heading) heading = row_at(grid, first - 1);
    Found found;
    read_grid(rows, heading, &found);
    reading_add(reading, &(Record){grid->kept[first].line, &found, .origin = FROM_GRID,
                                   .source.end = grid->kept[first + span - 1].source_end});
    drop_rows(grid, first + span);
}

static bool has_band_fillers(const Grid *grid, int first) {
    return grid->count > first + 7 && row_at(grid, first + 3)->is_filler && row_at(grid, first + 7)->is_filler;
}

static bool is_only_margin_from(const Grid *grid, int index) {
    while (index < grid->count && (row_at(grid, index)->is_filler || row_at(grid, index)->is_heading)) index++;
    return index == grid->count;
}

// The top row is surely a heading if it starts with a blank, repeats a digit of a column below, or is an empty Markdown
// header.
static bool starts_with_sure_heading(const Grid *grid) {
    const GridRow *top = row_at(grid, 0);
    if (grid->count < HEADED_ROWS || !top->is_heading) return grid->count >= HEADED_ROWS && grid->has_empty_header;
    for (int cell = 9; cell < CELLS; cell++)
        if (is_plain_row(row_at(grid, cell / 9)) && row_at(grid, cell / 9)->cells[cell % 9] == top->cells[cell % 9])
            return true;
    return top->cells[0] == ALL_DIGITS;
}

// Whether the rows so far could be one grid with doubtful rows around it. With `is_whole`, it must have all nine rows,
// and is then added.
static bool fits_one_grid(Reading *reading, Grid *grid, bool is_whole) {
    for (int first = starts_with_sure_heading(grid);
         first < grid->count && (!first || is_doubtful(row_at(grid, first - 1))); first++)
        for (int span = 9; span <= SPACED_ROWS; span += 2) {
            if ((span == 9 && !first && !is_whole) || (span == SPACED_ROWS && !has_band_fillers(grid, first))) continue;
            if (grid->count < first + span ? is_whole : !is_only_margin_from(grid, first + span)) continue;
            if (is_whole) add_grid(reading, grid, first, span);
            return true;
        }
    return false;
}

// Whether each grid so far has one doubtful row above it.
static bool has_every_tenth_doubtful(const Grid *grid) {
    for (int i = 0; i < grid->count; i += HEADED_ROWS)
        if (!is_doubtful(row_at(grid, i)) || row_at(grid, i)->has_trailer) return false;
    return true;
}

static void add_complete_grids(Reading *reading, Grid *grid, bool has_ended) {
    while (grid->count >= 9 && count_fillers(grid) < grid->count) {
        bool may_wait = !has_ended && grid->count < MOST_ROWS;
        if (may_wait && (fits_one_grid(reading, grid, false) || has_every_tenth_doubtful(grid))) return;
        if (has_ended && fits_one_grid(reading, grid, true)) continue;
        int leftover_rows = (grid->count - row_at(grid, grid->count - 1)->is_filler) % HEADED_ROWS;
        bool is_headed =
            has_every_tenth_doubtful(grid) && grid->count >= 2 * HEADED_ROWS && leftover_rows <= (has_ended ? 0 : 1);
        add_grid(reading, grid, is_headed, 9);
    }
    if (grid->count == MOST_ROWS) drop_rows(grid, 1);
}

// Ends the rows so far, as a damaged grid if they are too few.
static void close_grid(Reading *reading, void *state) {
    Grid *grid = state;
    if (grid->size == 9) add_complete_grids(reading, grid, true);
    int count = grid->count;
    const GridRow *rows[MOST_ROWS] = {row_at(grid, 0)};
    for (int i = 1; i < count; i++) rows[i] = row_at(grid, i);
    Found found;
    if (count_fillers(grid) == count || (count == 1 && rows[0]->is_heading && !is_plain_row(rows[0])))
        found.kind = FOUND_NOTHING;
    else if (count == 1 ? grid->may_be_text || rows[0]->is_heading : grid->size == 4 && count < 4) {
        for (int i = 0; i < count; i++) reading_skip(reading, grid->kept[0].line, span_of(""));
        found.kind = FOUND_NOTHING;
    } else if (grid->size != 9) found_wrong_count(&found, (size_t)grid->size * (size_t)grid->size);
    else if (rows[0]->field_count > 10 || rows[0]->is_framed || !find_bad_row(rows, count, &found))
        found_damage(&found, "the grid is cut short after %d of 9 rows", count);
    if (found.kind)
        reading_add(reading,
                    &(Record){grid->kept[0].line, &found, .origin = FROM_GRID, .source.end = grid->source_end});
    drop_rows(grid, count);
}

// An empty line after row 6 alone is more likely the end of a short grid than a gap between bands.
static Answer take_gap(Grid *grid, bool is_ruled) {
    if (!grid->count) return OPEN;
    int rows = grid->count - (grid->count % 3 && is_doubtful(row_at(grid, 0)));
    bool is_between_bands =
        grid->size == 9 ? rows == 3 || (rows == 6 && grid->has_band_gap) : grid->count % (grid->size == 4 ? 2 : 4) == 0;
    grid->has_band_gap |= is_between_bands;
    // A wide row above a rule may be the first of a table that has a rule under every row.
    const GridRow *first = row_at(grid, 0);
    bool ends_text =
        grid->count == 1 && grid->may_be_text && !first->is_filler && (is_plain_row(first) || !first->field_count);
    return is_between_bands || (is_ruled && !ends_text) ? OPEN : DECLINED;
}

// Empty fields are a row only in a grid that writes its blanks so, and the same goes for dashes.
static bool takes_filler(const Grid *grid, const GridRow *filler) {
    bool has_rows = false, has_dashes = false;
    for (int i = 0; i < grid->count; i++) {
        const GridRow *row = row_at(grid, i);
        if (row->is_filler || row->is_heading) continue;
        if (row->spells_blanks || !(is_plain_row(filler) || filler->field_count == row->field_count)) return false;
        has_rows = true;
        has_dashes |= row->has_dashes;
    }
    return !has_rows || (grid->size == 9 && has_dashes == is_dashes(filler));
}

// The first row with content shows whether the fillers above it could be rows of its grid.
static void drop_unlike_fillers(Grid *grid, const GridRow *row) {
    int kept = 0;
    for (int i = 0; i < grid->count; i++)
        if (!row_at(grid, i)->is_filler && !row_at(grid, i)->is_heading) return;
    for (int i = 0; i < grid->count; i++) {
        const GridRow *above = row_at(grid, i);
        bool is_like = !row->spells_blanks && row->has_dashes == is_dashes(above) &&
                       (is_plain_row(above) || above->field_count == row->field_count);
        if (!above->is_filler || is_like) grid->kept[kept++] = grid->kept[i];
    }
    grid->has_empty_header &= kept == grid->count;
    grid->count = kept;
}

static Answer take_row(Reading *reading, Grid *grid, const Line *line, const GridRow *row) {
    if (row->size != grid->size && grid->count) close_grid(reading, grid);
    if (!row->is_filler) drop_unlike_fillers(grid, row);
    if (!grid->count) {
        bool is_count = !reading->dialect.has_record && consists_of(line->bare, "0123456789");
        grid->size = row->size;
        grid->has_band_gap = false;
        grid->may_be_text = is_count || !is_plain_row(row) || row->is_all_blank || row->has_trailer;
    }
    grid->kept[grid->count++] = (KeptRow){*row, line->number, line->source.end};
    grid->source_end = line->source.end;
    if (grid->size == 9) add_complete_grids(reading, grid, false);
    else if (grid->count == grid->size) close_grid(reading, grid);
    return grid->count ? OPEN : TAKEN;
}

static Answer go_on(Reading *reading, void *state, const Line *line) {
    Grid *grid = state;
    if (is_comment(line->bare)) return OPEN;
    bool is_ruled = is_rule(line->bare);
    GridRow row;
    row.size = 0;
    // Of all rules, only nine dashes could be a row.
    if (span_size(line->text) && (!is_ruled || (count_char(line->bare, '-') == 9 && !span_find(line->bare, '+'))))
        read_grid_row(line->text, grid->count ? grid->size : 0, &row);
    if (row.size && row.is_heading && !is_plain_row(&row) &&
        (grid->count % 9 == 0 || count_fillers(grid) == grid->count)) {
        close_grid(reading, grid);
        grid->heading = row;
        grid->has_heading = true;
        return OPEN;
    }
    bool is_row = row.size && !(row.is_title && count_fillers(grid) == grid->count) &&
                  (row.is_filler ? takes_filler(grid, &row) : !is_ruled);
    if (is_row) return take_row(reading, grid, line, &row);
    if (!grid->count && !grid->has_heading) return DECLINED;
    is_ruled |= row.size && row.is_filler && row.is_framed;
    if (!is_ruled && !is_empty_row(line->bare)) return DECLINED;
    grid->has_empty_header |= grid->count == 1 && row_at(grid, 0)->is_filler && row_at(grid, 0)->is_framed &&
                              is_ruled && consists_of(line->bare, "|-: ");
    Answer answer = take_gap(grid, is_ruled);
    if (answer == OPEN) grid->source_end = line->source.end;
    return answer;
}

// The size of a title such as "Grid 01" that starts the text, with any empty line above it; else 0. No reader takes
// one.
static size_t title_size(const char *text, const char *end, int *lines) {
    enum { LONGEST_TITLE = 32, MOST_DIGITS = 9 };
    const char *at = text, *limit = end - text > LONGEST_TITLE ? text + LONGEST_TITLE : end;
    at += at < limit && *at == '\r';
    if (at > text && (at == limit || *at != '\n')) return 0;
    *lines = 1 + (at < limit && *at == '\n');
    at += *lines - 1;
    int telling_letters = 0; // A to G are digits in large grids and x is a blank, so only the others count.
    for (; at < limit && isalpha((unsigned char)*at); at++)
        telling_letters += tolower(*at) > 'g' && tolower(*at) != 'x';
    if (telling_letters < 2 || at == limit || *at++ != ' ') return 0;
    const char *number = at;
    while (at < limit && at < number + MOST_DIGITS && is_digit(*at)) at++;
    at += at < limit && *at == '\r';
    return at < limit && *at == '\n' ? (size_t)(at + 1 - text) : 0;
}

static char *take_run(Reading *reading, void *state, char *text, const char *end) {
    GridTemplate *template = &((Grid *)state)->template;
    if (reading->dialect.columns.fields || chooses_column(reading->options) || reading->options->needs_lone_lines)
        return text;
    Found found;
    found.kind = FOUND_CLUES;
    for (int title_lines = 0;; text += template->size) {
        char *grid = text + title_size(text, end, &title_lines);
        if (!template_read(template, grid, end, found.clues) &&
            !(template_learn(template, grid, end) && template_read(template, grid, end, found.clues)))
            return text;
        if (grid > text) {
            reading->line += title_lines;
            reading_skip(reading, reading->line - 1, span_of(""));
        }
        reading_add(reading, &(Record){reading->line + template->first_row, &found, .origin = FROM_GRID});
        reading->line += template->lines;
        text = grid;
    }
}

const Reader GRID_READER = {.layouts = LAYOUT(GRID),
                            .state_size = sizeof(Grid),
                            .start = go_on,
                            .go_on = go_on,
                            .close = close_grid,
                            .take_run = take_run};
