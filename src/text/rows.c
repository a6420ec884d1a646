// Some rows are doubtful. A first row of 1 to 9 may be a heading, and a row of empty fields or of dashes may be blank
// cells, a margin, or a gap between bands. Such rows are collected until their number shows which they are.
#include "text/rows.h"

#include <stdlib.h>

#include "text/columns.h"
#include "text/markup.h"
#include "text/row.h"

enum { MOST_ROWS = 3 * (LARGEST_SIZE + 4) + 1, LONGEST_CAPTION = 32, LONGEST_BLOCK = 1 << 16 };

// The rows that follow one another without a break.
typedef struct {
    const Notation *notation;
    int size, band; // A band is the rows of one box.
    int count;
    bool has_content;  // a row that is neither a filler nor a heading
    Cell blank;        // how those rows write a blank, or 0 before the first
    bool has_band_gap; // an empty line or a rule after the first band
    int spaced_rows;   // how many rows from the first on have had one empty line below them
    bool may_be_text;  // if the first row stays alone
    size_t caption_size;
    char caption[LONGEST_CAPTION]; // of the first row
    Row rows[MOST_ROWS];
    CellLine line; // the one that is being read
} Block;

static bool is_doubtful(const Row *row) { return row->is_filler || row->is_heading; }

// ---- Collecting rows

// The last blank that is not an empty field; else CELL_EMPTY if there is one of those; else 0. The first field is
// passed over, since it may be the label 0.
static Cell blank_of(const Notation *notation, const Row *row) {
    Cell blank = 0;
    for (int i = 0, filled = 0; i < row->count; i++) {
        Cell cell = row->at[i];
        bool is_zero = cell == 0 && filled && notation->symbols != SYMBOLS_FROM_ZERO;
        filled += cell != CELL_EMPTY;
        if (is_zero || (is_blank_cell(cell) && (cell != CELL_EMPTY || !blank))) blank = is_zero ? CELL_BLANK : cell;
    }
    return blank;
}

static Row row_of(const Block *block, Span text) {
    const Cells *cells = &block->line.cells;
    Row row = {cells->count, .line = text, .is_heading = is_heading(block->notation, cells)};
    memcpy(row.at, cells->at, (size_t)row.count * sizeof *row.at);
    row.is_filler = block->line.fit == LINE_CELLS && is_blank_cell(row.at[0]) && row.at[0] != CELL_BLANK;
    for (int i = 1; i < row.count; i++) row.is_filler &= row.at[i] == row.at[0];
    return row;
}

// A filler can be a row only in a grid that writes its blanks in that way.
static bool is_unlike_filler(const Block *block, const Row *row) {
    return row->is_filler && block->blank && block->blank != row->at[0];
}

static void add_row(Block *block, const Row *row) {
    Cell blank = is_doubtful(row) ? 0 : blank_of(block->notation, row);
    if (blank && (!block->blank || block->blank == CELL_EMPTY)) block->blank = blank;
    block->has_content |= !is_doubtful(row);
    block->rows[block->count++] = *row;
    int kept = 0;
    for (int i = 0; i < block->count; i++)
        if (!is_unlike_filler(block, &block->rows[i])) block->rows[kept++] = block->rows[i];
    block->count = kept;
}

// A damaged row must be nearly right to start a grid, and half right to go on with one. A short number above a grid is
// its title, and so is text that a spreadsheet has padded with empty fields.
static bool is_row(const Block *block, Span text) {
    const CellLine *line = &block->line;
    int distance = abs(line->cells.count - block->size);
    if (line->fit == LINE_TEXT || line->cells.count > MOST_FIELDS) return false;
    if (line->fit == LINE_CELLS) return true;
    if (block->has_content) return distance <= block->size / 2 && !is_rule(text);
    return distance <= 1 && !line->is_uneven && !is_rule(text) && !(distance && consists_of(text, DIGIT_CHARACTERS));
}

// A caption such as "Solution:" starts another grid, unless every row has the same one.
static bool has_fitting_caption(Block *block) {
    Span caption = span_start(block->line.caption, LONGEST_CAPTION);
    if (block->count)
        return !span_size(caption) ||
               spans_are_equal(caption, (Span){block->caption, block->caption + block->caption_size});
    block->caption_size = span_size(caption);
    memcpy(block->caption, caption.start, block->caption_size);
    block->may_be_text = span_size(caption) || block->line.has_trailer || block->line.fit != LINE_CELLS;
    return true;
}

// An empty line may stand between bands, but after a later band alone it is more likely the end of a short grid.
static bool is_band_gap(Block *block) {
    int rows = block->count - (block->count % block->band && is_doubtful(&block->rows[0]));
    bool is_gap = rows && rows % block->band == 0 && rows < block->size && (rows == block->band || block->has_band_gap);
    block->has_band_gap |= is_gap;
    return is_gap;
}

// In Markdown each row may be a paragraph. Then every row must be.
static bool is_row_gap(Block *block) {
    bool is_gap = block->spaced_rows + 1 == block->count && !is_doubtful(&block->rows[0]);
    block->spaced_rows += is_gap;
    return is_gap;
}

// Returns whether the line belongs to the block.
static bool take_line(Block *block, Span line) {
    Span bare = trimmed(line);
    if (!span_size(bare)) return block->count && (is_row_gap(block) || is_band_gap(block));
    if (is_comment(bare)) return block->count;
    read_cell_line(block->notation, line, block->size, &block->line);
    if (is_row(block, bare)) {
        Row row = row_of(block, line);
        if (!is_unlike_filler(block, &row)) {
            if (!has_fitting_caption(block)) return false;
            if (block->spaced_rows && block->spaced_rows < block->count) {
                block->count = block->spaced_rows;
                return false;
            }
            add_row(block, &row);
            return true;
        }
    }
    if (!block->count) return false;
    if (is_empty_row(bare)) return is_band_gap(block);
    block->rows[block->count - 1].is_underlined = true;
    block->has_band_gap |= block->count == block->band;
    return is_rule(bare);
}

static bool is_plain_grid(const Block *block) {
    if (block->count != block->size) return false;
    for (int i = 0; i < block->count; i++)
        if (block->rows[i].is_filler) return false;
    return !block->rows[0].is_heading;
}

// Three grids with their doubtful rows are enough to show a pattern.
static int most_rows(const Block *block) { return 3 * (block->size + block->size / block->band) + 1; }

// Returns false if the text ends before the block does.
static bool collect_rows(Block *block, Span text) {
    bool goes_on = block->notation->text_goes_on;
    Span rest = text, line;
    while (!is_plain_grid(block) && block->count < most_rows(block) && rest.start - text.start < LONGEST_BLOCK) {
        if (!next_line(&rest, goes_on, &line)) return !goes_on;
        if (!take_line(block, line) || (!block->has_content && block->count > block->size)) break;
    }
    return true;
}

// ---- Choosing the grid's rows

typedef struct {
    int top;        // how many doubtful rows stand above it
    bool is_spaced; // A filler stands between its bands.
} Shape;

static int height_of(const Block *block, Shape shape) {
    return shape.top + block->size + (shape.is_spaced ? (block->size - 1) / block->band : 0);
}

// Whether the rows from `first` on are doubtful wherever the shape needs it, as far as they go.
static bool has_shape(const Block *block, int first, Shape shape) {
    for (int i = 0; i < height_of(block, shape) && first + i < block->count; i++) {
        const Row *row = &block->rows[first + i];
        bool is_gap = i >= shape.top && shape.is_spaced && (i - shape.top) % (block->band + 1) == block->band;
        if (i < shape.top ? !is_doubtful(row) : is_gap && !row->is_filler) return false;
    }
    return true;
}

static bool is_only_grid(const Block *block, Shape shape) {
    for (int i = height_of(block, shape); i < block->count; i++)
        if (!is_doubtful(&block->rows[i])) return false;
    return height_of(block, shape) <= block->count && has_shape(block, 0, shape);
}

static bool is_repeated(const Block *block, Shape shape) {
    int height = height_of(block, shape), count = block->count;
    for (int first = 0; first < count; first += height)
        if (!has_shape(block, first, shape)) return false;
    return count == most_rows(block) || count % height == 0 ||
           (count % height == 1 && block->rows[count - 1].is_filler);
}

// The block is one grid within margins, or else several of one shape, or else its first rows are a grid.
static Shape choose_shape(const Block *block) {
    const Row *rows = block->rows;
    // A Markdown table must have a header, which may be empty.
    bool has_header = rows[0].is_heading || (rows[0].is_filler && rows[0].is_underlined && !rows[1].is_underlined);
    for (int top = has_header && block->count > block->size; top <= block->count - block->size; top++)
        for (int is_spaced = 0; is_spaced <= 1; is_spaced++)
            if (is_only_grid(block, (Shape){top, is_spaced})) return (Shape){top, is_spaced};
    static const Shape repeated[] = {{1, true}, {0, true}, {1, false}};
    for (size_t i = 0; i < sizeof repeated / sizeof *repeated; i++)
        if (block->count > height_of(block, repeated[i]) && is_repeated(block, repeated[i])) return repeated[i];
    return (Shape){0, false};
}

static FoundKind decode_block(const Block *block, Found *found) {
    Shape shape = choose_shape(block);
    const Row *rows[LARGEST_SIZE], *first = block->rows + shape.top;
    for (int i = 0; i < block->size; i++) rows[i] = first + i + (shape.is_spaced ? i / block->band : 0);
    found->where = (Span){first->line.start, block->rows[height_of(block, shape) - 1].line.end};
    return decode_rows(block->notation, rows, shape.top && first[-1].is_heading ? first - 1 : NULL, found);
}

// ---- Rows that are no grid of this size

// A square of rows of another size gets one message, which names that size.
static FoundKind read_other_size(Block *block, Span text, Found *found) {
    const CellLine *line = &block->line;
    int size = line->cells.count;
    if (line->fit != LINE_DAMAGED || size < SMALLEST_SIZE || size > LARGEST_SIZE) return FOUND_NOTHING;
    Span rest = text, row = text;
    for (int rows = 0; rows < size && rest.start - text.start < LONGEST_BLOCK;) {
        if (!next_line(&rest, block->notation->text_goes_on, &row))
            return block->notation->text_goes_on ? FOUND_UNFINISHED : FOUND_NOTHING;
        if (rows && is_rule(trimmed(row))) continue;
        if (!read_cell_line(block->notation, row, block->size, &block->line) || line->cells.count != size)
            return FOUND_NOTHING;
        rows++;
    }
    found->where = (Span){text.start, row.end};
    return found_wrong_count(block->notation, found, (size_t)size * (size_t)size);
}

static FoundKind name_short_grid(const Block *block, Found *found) {
    found->where = (Span){block->rows[0].line.start, block->rows[block->count - 1].line.end};
    found_damage(found, "the grid is cut short after %d of %d rows", block->count - block->rows[0].is_heading,
                 block->size);
    found->is_short = true;
    return block->count > 1 ? FOUND_DAMAGE : block->may_be_text ? FOUND_NOTHING : FOUND_PIECE;
}

// A first row of 1 to 9 may be real, but 0,1,2,...,8 is what pandas writes above the rows.
static bool has_sure_heading(const Block *block) {
    const Row *first = &block->rows[0];
    return block->size == DIGITS && first->is_heading && first->at[0] == 0 && span_find(first->line, ',');
}

FoundKind read_grid_rows(const Notation *notation, Span text, Found *found) {
    const lanedoku_geometry *geometry = notation->geometry;
    Block block;
    memset(&block, 0, offsetof(Block, rows)); // The rest is large, and is set as it is used.
    block.notation = notation;
    block.size = geometry->size;
    block.band = geometry->box_rows ? geometry->box_rows : geometry->size;
    block.line.fit = LINE_TEXT;
    if (!collect_rows(&block, text)) return found->kind = FOUND_UNFINISHED;
    if (!block.count) return found->kind = read_other_size(&block, text, found);
    if (!block.has_content) return found->kind = FOUND_NOTHING;
    return found->kind = block.count - has_sure_heading(&block) < block.size ? name_short_grid(&block, found)
                                                                             : decode_block(&block, found);
}

bool is_grid_row(const Notation *notation, Span line) {
    CellLine cells;
    return read_cell_line(notation, line, notation->geometry->size, &cells) == LINE_CELLS && !span_size(cells.caption);
}
