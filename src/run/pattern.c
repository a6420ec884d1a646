#include "run/pattern.h"

#include "io/bytes/source.h"
#include "io/fail.h"
#include "io/read/marked_cells.h"

void read_pattern(const char *argument, uint8_t is_clue[CELLS]) {
    enum { LARGEST_FILE = 1 << 20 };
    Buffer text = source_read_all(argument, LARGEST_FILE);
    size_t count = read_marked_cells(buffer_span(&text), is_clue);
    if (count > 1) fail("%s holds %zu puzzles or patterns, where --pattern takes one", argument, count);
    if (!count) fail("%s is no pattern: that has 81 cells, with x or a digit for a clue and . for a blank", argument);
    buffer_free(&text);
}
