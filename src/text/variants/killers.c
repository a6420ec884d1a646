// The three ways of writing a killer and nothing else.
#include "grid/grid.h"
#include "text/decode.h"
#include "text/variants/formats.h"

// Adds the cells that have the label as a cage, if there are any.
static bool add_labelled_cage(Draft *draft, const uint8_t *labels, int label, int sum) {
    uint8_t cells[MOST_CELLS];
    int count = 0;
    for (int cell = 0, end = variant_cells(&draft->variant); cell < end; cell++) {
        cells[count] = (uint8_t)cell;
        count += labels[cell] == label;
    }
    return !count || draft_add_cage(draft, sum, cells, count);
}

// ---- E<9<D9<K<^P<<^G...: one cell of each cage has its sum, and each other has an arrow to a cell of its cage.

// The cell that an arrow points to, or -1 off the grid. A cell with a sum gives itself.
static int pointed_at(Span text, int cell) {
    static const char arrows[] = "`^'< >,v.";
    const char *arrow = memchr(arrows, text.start[cell], sizeof arrows - 1);
    if (!arrow) return cell;
    int row = cell / 9 + (int)(arrow - arrows) / 3 - 1, column = cell % 9 + (int)(arrow - arrows) % 3 - 1;
    return row >= 0 && row < 9 && column >= 0 && column < 9 ? 9 * row + column : -1;
}

static int sum_of_symbol(char c) {
    return is_digit(c) ? c - '0' : c >= 'A' && c <= 'Z' ? c - 'A' + 10 : c >= 'a' && c <= 'j' ? c - 'a' + 36 : -1;
}

bool read_short_killer(Span text, Draft *draft) {
    uint8_t heads[MOST_CELLS];
    draft_start(draft, DIGITS);
    if (span_size(text) != CELLS)
        return draft_refuse(draft, "the killer string has %zu cells, not 81", span_size(text));
    for (int cell = 0; cell < CELLS; cell++) {
        int head = cell;
        for (int steps = 0; steps < CELLS && head >= 0 && pointed_at(text, head) != head; steps++)
            head = pointed_at(text, head);
        if (head < 0 || sum_of_symbol(text.start[head]) < 0)
            return draft_refuse(draft, "in the killer string, the arrows from r%dc%d lead to no sum", CELL_NAME(cell));
        heads[cell] = (uint8_t)head;
    }
    for (int cell = 0; cell < CELLS; cell++)
        if (heads[cell] == cell && !add_labelled_cage(draft, heads, cell, sum_of_symbol(text.start[cell])))
            return false;
    return true;
}

// ---- 3x3::k:3584:3584:...: each cell has 256 times its cage's sum, plus the cage's number. Without a sum it is in
// none.

bool read_long_killer(Span text, Draft *draft) {
    int numbers[CELLS], count = 0;
    uint8_t heads[MOST_CELLS];
    draft_start(draft, DIGITS);
    if (starts_with(text, "3x3:d")) draft->variant.house_rules = LANEDOKU_RULE_X;
    text.start = span_find(text, 'k') + 1;
    for (Span word; next_word(&text, ":", &word); count++)
        if (count < CELLS && !read_whole_number(word, &numbers[count]))
            return draft_refuse(draft, "the killer string has '%.*s' in place of a number", QUOTED(word));
    if (count != CELLS) return draft_refuse(draft, "the killer string has %d cells, not 81", count);
    for (int cell = 0; cell < CELLS; cell++) {
        int head = 0;
        while (head < cell &&
               (numbers[head] % 256 != numbers[cell] % 256 || numbers[head] < 256 || numbers[cell] < 256))
            head++;
        if (numbers[head] != numbers[cell])
            return draft_refuse(draft, "the killer string has two sums for the cage at r%dc%d", CELL_NAME(cell));
        heads[cell] = (uint8_t)head;
    }
    for (int cell = 0; cell < CELLS; cell++)
        if (heads[cell] == cell && numbers[cell] >= 256 && !add_labelled_cage(draft, heads, cell, numbers[cell] / 256))
            return false;
    return true;
}

// ---- ABBBCDD... and 11,25,14...: a label for each cell, and the sums in the order in which the labels first appear.

// Returns how many different ones there are.
static int number_labels(const Span *labels, int count, uint8_t *numbers) {
    uint8_t firsts[MOST_CELLS];
    int different = 0;
    for (int cell = 0; cell < count; cell++) {
        int number = different - 1;
        while (number >= 0 && (*labels[firsts[number]].start != *labels[cell].start ||
                               !spans_are_equal(labels[firsts[number]], labels[cell])))
            number--;
        if (number < 0) firsts[number = different++] = (uint8_t)cell;
        numbers[cell] = (uint8_t)number;
    }
    return different;
}

bool read_cage_map(Span cages, Span sums, int size, Draft *draft) {
    Span labels[MOST_CELLS];
    uint8_t numbers[MOST_CELLS] = {0};
    draft_start(draft, size);
    int count = list_labels(cages, size * size, labels), sum_count = 0;
    if (count != size * size)
        return draft_refuse(draft, "the map of cages has %d cells, where a %dx%d grid has %d", count, size, size,
                            size * size);
    int cage_count = number_labels(labels, count, numbers);
    for (Span word; next_word(&sums, " \t\r\n,;|[](){}\"'", &word); sum_count++) {
        int sum;
        if (!read_whole_number(word, &sum)) return draft_refuse(draft, "a cage's sum is '%.*s'", QUOTED(word));
        if (sum_count < cage_count && !add_labelled_cage(draft, numbers, sum_count, sum)) return false;
    }
    return sum_count == cage_count || draft_refuse(draft, "there are %d cages, but %d sums", cage_count, sum_count);
}
