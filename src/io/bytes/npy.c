// NumPy's .npy files.
//
//     [\x93NUMPY][major][minor][header size: 2 bytes, or 4 from version 2][header][values]
//
// The header is a Python dictionary, such as {'descr': '<i8', 'fortran_order': False, 'shape': (1000, 9, 9), }.
#include <stdio.h>
#include <stdlib.h>

#include "grid/geometry.h"
#include "io/bytes/codecs.h"
#include "io/fail.h"

enum { LONGEST_HEADER = 10000, READ_SIZE = 1 << 16, ROWS_AT_ONCE = 512, BAD_CELL = UINT8_MAX };

typedef struct {
    size_t size, grid_cells;
    size_t width; // of a value, in bytes
    bool is_signed, is_big_endian, has_square_grids;
    bool is_by_column; // The first index varies fastest, so the whole array must be read before its first puzzle.
    int offset;
    bool has_padding;
    uint64_t count, given;
    Buffer bytes, cells, lines;
} Array;

// Makes `bytes` hold `size` or more, unless the stream ends first.
static bool fill(Stream *below, Buffer *bytes, size_t size) {
    while (bytes->size < size && !stream_is_finished(below))
        bytes->size += stream_read(below, buffer_room(bytes, READ_SIZE), READ_SIZE, true);
    return bytes->size >= size;
}

// Some datasets write a blank as -1. A cell may still be too high for the grid.
static uint8_t cell_of(const Array *array, const uint8_t *value) {
    uint8_t low = value[array->is_big_endian ? array->width - 1 : 0], sign = low == UINT8_MAX ? low : 0;
    for (size_t i = 0; i + 1 < array->width; i++)
        if (value[i + !array->is_big_endian] != sign) return BAD_CELL;
    if (sign && array->is_signed) return 0;
    return low >= array->offset ? (uint8_t)(low - array->offset) : BAD_CELL;
}

// Training code often keeps 0 for padding, so that a blank is 1 and a 9 is 10. Predictions may have that 0, or a 10 as
// their own padding, but without an offset they have about as many 1s as any other value.
static bool lacks_offset(const Array *array) {
    size_t counts[UINT8_MAX + 1] = {0}, higher = 0;
    for (size_t i = 0; i < array->cells.size; i++) counts[(uint8_t)array->cells.data[i]]++;
    for (size_t value = array->size + 2; value < BAD_CELL; value++) higher += counts[value];
    if (array->offset || !counts[array->size + 1] || higher) return false;
    return array->has_padding ? 2 * counts[1] < counts[2] && 2 * counts[array->size + 1] > counts[2] : !counts[0];
}

static bool read_cells(Array *array, Stream *below, uint64_t count) {
    array->cells.size = 0;
    while (array->cells.size < count) {
        if (!fill(below, &array->bytes, array->width)) return false;
        size_t some = array->bytes.size / array->width;
        if (some > count - array->cells.size) some = (size_t)(count - array->cells.size);
        uint8_t *cells = buffer_extend(&array->cells, some);
        for (size_t i = 0; i < some; i++) cells[i] = cell_of(array, (uint8_t *)array->bytes.data + i * array->width);
        buffer_drop_start(&array->bytes, some * array->width);
    }
    return true;
}

// `index` counts within the cells that were read.
static void add_line(Array *array, size_t index) {
    const uint8_t *cells = (const uint8_t *)array->cells.data;
    size_t size = array->size, count = array->grid_cells;
    uint8_t values[MOST_CELLS];
    if (!array->is_by_column) memcpy(values, cells + index * count, count);
    for (size_t cell = 0; cell < count && array->is_by_column; cell++)
        values[cell] =
            cells[index + array->count * (array->has_square_grids ? cell % size * size + cell / size : cell)];
    size_t bad = count;
    for (size_t cell = count; cell--;)
        if (values[cell] > size) values[bad = cell] = 0;
    if (bad < count && !array->has_padding)
        buffer_print(&array->lines, BAD_ARRAY_VALUE "%d to %zu at r%zuc%zu", array->offset,
                     size + (size_t)array->offset, bad / size + 1, bad % size + 1);
    else {
        // With 1-9A-G the highest symbol may be missing, and the series then in doubt. Numbers never are.
        char *line = buffer_room(&array->lines, 3 * count), *to = line;
        if (size <= 9)
            for (size_t cell = 0; cell < count; cell++) *to++ = (char)('0' + values[cell]);
        for (size_t cell = 0; cell < count && size > 9; cell++) {
            if (values[cell] > 9) *to++ = '1';
            *to++ = (char)('0' + values[cell] % 10);
            *to++ = ' ';
        }
        array->lines.size += (size_t)(to - line) - (size > 9);
    }
    buffer_add_char(&array->lines, '\n');
}

static void make_lines(Stream *stream, Array *array) {
    size_t rows = array->count - array->given < ROWS_AT_ONCE ? (size_t)(array->count - array->given) : ROWS_AT_ONCE;
    uint64_t wanted = !array->is_by_column ? rows : array->given ? 0 : array->count;
    if (wanted && !read_cells(array, stream->below, wanted * array->grid_cells))
        stream->error = "the array is cut short";
    else if (wanted && !array->given && lacks_offset(array))
        stream->error = "the array's values are 1 too high, as where 1 is a blank; give --offset 1";
    if (!rows && fill(stream->below, &array->bytes, 1)) stream->error = "more data follows the array";
    if (stream->below->error && stream_is_finished(stream->below) && (stream->error || !rows))
        stream->error = stream->below->error;
    stream->has_ended = stream->error || !rows;
    for (size_t i = 0; i < rows && !stream->has_ended; i++) add_line(array, array->is_by_column ? array->given + i : i);
    array->given += rows;
}

static size_t produce(Stream *stream, char *into, size_t room, bool may_wait) {
    (void)may_wait;
    Array *array = stream->state;
    if (!array->lines.size) make_lines(stream, array);
    size_t size = room < array->lines.size ? room : array->lines.size;
    memcpy(into, buffer_span(&array->lines).start, size);
    buffer_drop_start(&array->lines, size);
    return size;
}

static void release(Stream *stream) {
    Array *array = stream->state;
    buffer_free(&array->bytes);
    buffer_free(&array->cells);
    buffer_free(&array->lines);
    free(array);
}

static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "': ") : "";
}

static void read_shape(const char *name, const char *shape, Array *array) {
    enum { MOST_AXES = 4 };
    uint64_t sizes[MOST_AXES] = {0};
    int axes = 0;
    const char *at = shape + strspn(shape, "(");
    for (char *end; axes < MOST_AXES && *at >= '0' && *at <= '9'; at = end + strspn(end, "L, "))
        sizes[axes++] = strtoull(at, &end, 10);
    array->has_square_grids = axes >= 2 && sizes[axes - 1] == array->size && sizes[axes - 2] == array->size;
    int outer_axes = axes - 1 - array->has_square_grids;
    if (!axes || outer_axes > 1 || (!array->has_square_grids && sizes[axes - 1] != array->grid_cells) ||
        sizes[0] > INT64_MAX / MOST_CELLS)
        fail("%s: the .npy array's shape is %.*s), not (n, %zu) or (n, %zu, %zu); another size needs --size", name,
             (int)strspn(shape, "(0123456789, "), shape, array->grid_cells, array->size, array->size);
    array->count = outer_axes ? sizes[0] : 1;
}

static void read_header(const char *name, const char *header, Array *array) {
    const char *type = value_of(header, "descr");
    if (strlen(type) < 4 || !strchr("iu", type[1]) || !strchr("1248", type[2]) || type[3] != '\'')
        fail("%s: the .npy array does not hold integers; save it with astype('uint8')", name);
    array->is_big_endian = type[0] == '>';
    array->is_signed = type[1] == 'i';
    array->width = (size_t)(type[2] - '0');
    array->is_by_column = *value_of(header, "fortran_order") == 'T';
    read_shape(name, value_of(header, "shape"), array);
}

Stream *npy_stream(const char *name, Stream *below, int grid_size) {
    enum { VERSION_AT = 6, SIZE_AT = 8 };
    Array *array = must_have(calloc(1, sizeof *array));
    array->size = (size_t)grid_size;
    array->grid_cells = array->size * array->size;
    size_t start = SIZE_AT + (stream_peek(below, VERSION_AT) == 1 ? 2 : 4), size = 0;
    for (size_t at = start; at-- > SIZE_AT;) size = size << 8 | (uint8_t)stream_peek(below, at);
    if (size > LONGEST_HEADER || !fill(below, &array->bytes, start + size))
        fail("%s: the .npy file's header is cut short or corrupt", name);
    char *header = text_print("%.*s", (int)size, array->bytes.data + start);
    read_header(name, header, array);
    free(header);
    buffer_drop_start(&array->bytes, start + size);
    return stream_new((Stream){produce, release, array, .below = below});
}

void npy_set_values(Stream *stream, int offset, bool has_padding) {
    Array *array = stream->state;
    array->offset = offset;
    array->has_padding = has_padding;
}
