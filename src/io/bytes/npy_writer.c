// Writes lines of grids as a .npy file of uint8, with a row for each. npy.c draws the format.
#include <inttypes.h>

#include "grid/encoding.h"
#include "grid/geometry.h"
#include "io/bytes/codecs.h"
#include "io/fail.h"

enum { HEADER_SIZE = 128 }; // NumPy pads its own to a multiple of 64.

// A run has one output.
static const char *file_name;
static size_t cells;

void npy_write_grids(const char *name, int grid_cells) {
    file_name = name;
    cells = (size_t)grid_cells;
}

static bool is_verdict(Span line) {
    return span_is_any(line, (const char *const[]){"none", "multiple", "invalid", "unknown", NULL});
}

static void add_row(Span line, Buffer *out) {
    uint8_t *row = memset(buffer_extend(out, cells), 0, cells), highest = 0;
    if (is_verdict(line)) return;
    for (size_t i = 0; i < cells && span_size(line) == cells; i++) {
        uint8_t c = (uint8_t)line.start[i];
        row[i] = c >= 'A' ? c - 'A' + 10 : value_of_cell(c);
        highest = row[i] > highest ? row[i] : highest;
    }
    if (span_size(line) != cells || highest > LARGEST_SIZE)
        fail("%s: an array holds one grid to a row, and this output has other things, such as pencilmarks or a second "
             "grid",
             file_name);
}

static void add_rows(void **state, Span lines, Buffer *out) {
    (void)state;
    for (Span line; next_line(&lines, false, &line);) add_row(line, out);
}

Compressor npy_encoder(void) { return (Compressor){.compress = add_rows}; }

void npy_add_header(Buffer *out, uint64_t file_size) {
    static const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - 10, 0};
    uint64_t rows = file_size ? (file_size - HEADER_SIZE) / cells : 0;
    buffer_add(out, start, sizeof start);
    buffer_print(out, "{'descr': '|u1', 'fortran_order': False, 'shape': (%" PRIu64 ", %zu), }", rows, cells);
    buffer_print(out, "%*s\n", (int)(HEADER_SIZE - 1 - out->size), "");
}
