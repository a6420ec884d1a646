#include "io/bytes/sink.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/bytes/codecs.h"
#include "io/bytes/columnar.h"
#include "io/bytes/replace.h"
#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"

enum {
    PIPE_SIZE = 1 << 20,
    SMALL_PIECE = 64 << 10, // Smaller pieces would compress badly apart, so they are pooled.
    POOL_SIZE = 256 << 10,
    WRITEBACK_STEP = 8 << 20
};

struct Sink {
    const char *name;
    int fd;
    bool is_terminal;
    bool is_array;
    bool is_new_file; // so pieces can be written at their offsets, in any order
    off_t size;       // of all pieces placed so far
    Compressor compressor;
    ColumnarWriter columnar; // If it has a child, `fd` leads to that, and the child writes to `columnar_file`.
    int columnar_file;
    Buffer pool;
    SinkPiece own_piece, pool_piece;
};

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && span_is(span_of(text + strlen(text) - strlen(ending)), ending);
}

bool is_array_name(const char *path) { return path && ends_with(path, ".npy"); }

void refuse_binary_name(const char *path) {
    static const char *const endings[] = {
        ".npz",  ".npy.gz", ".npy.zst", ".parquet.gz", ".pt",       ".pth", ".safetensors", ".h5",
        ".hdf5", ".pkl",    ".pickle",  ".mat",        ".xlsx",     ".xls", ".ods",         ".sqlite",
        ".db",   ".duckdb", ".orc",     ".avro",       ".tfrecord", ".xz",  ".bz2",         ".lz4",
        ".br",   ".zip",    ".7z",      ".rar",        ".tar",      ".tgz", ".tar.gz",      ".tar.zst",
        ".pdf",  ".png",    ".jpg",     ".jpeg",       ".docx"};
    for (size_t i = 0; path && i < sizeof endings / sizeof *endings; i++)
        if (ends_with(path, endings[i]))
            fail("cannot write %s: this command writes text, .gz, .zst, .npy, Parquet and Arrow, but not %s", path,
                 endings[i]);
}

typedef struct {
    struct stat status;
    bool exists, is_replaced;
    Compressor compressor;
} Target;

static Target examine(const char *path) {
    Target target = {0};
    if (ends_with(path, ".gz")) target.compressor = gzip_compressor(path);
    if (ends_with(path, ".zst")) target.compressor = zstd_compressor(path);
    if (is_array_name(path)) target.compressor = npy_encoder();
    if (is_columnar_name(path)) columnar_require(path, "Parquet and Arrow");
    target.exists = !file_status(path, &target.status);
    if (!*path || (!target.exists && errno != ENOENT)) fail_to_write(path);
    if (target.exists && S_ISDIR(target.status.st_mode)) fail("cannot write %s: %s", path, strerror(EISDIR));
    // The shell may have opened a file such as /dev/stdout to append to it.
    target.is_replaced = (!target.exists || S_ISREG(target.status.st_mode)) && !names_open_file(path, &target.status);
    if (is_array_name(path) && !target.is_replaced)
        fail("cannot write %s: an array needs a regular file, since its header comes last", path);
    return target;
}

void sink_check(const char *path) {
    if (!strcmp(path, "-")) return;
    Target target = examine(path);
    if (target.is_replaced) replacement_check(path, target.exists ? &target.status : NULL);
    else if (target.exists && access(path, W_OK)) fail_to_write(path);
}

static void start_columnar(Sink *sink) {
    sink->columnar_file = sink->fd;
    sink->columnar = columnar_writer(sink->name, sink->fd);
    sink->fd = sink->columnar.fd;
    sink->is_new_file = false;
    ignore_closed_pipes(); // A child that fails must make the status 2.
}

static void finish_columnar(Sink *sink) {
    if (!columnar_finish(&sink->columnar)) fail("cannot write %s", sink->name);
    sink->fd = sink->columnar_file;
    sink->is_new_file = true;
}

static void write_all(const Sink *sink, Span bytes, off_t offset) {
    while (span_size(bytes)) {
        ssize_t written = sink->is_new_file ? file_write_at(sink->fd, bytes.start, span_size(bytes), offset)
                                            : file_write(sink->fd, bytes.start, span_size(bytes));
        if (written >= 0) {
            bytes.start += written;
            offset += written;
        } else if (errno == EAGAIN) file_await_writable(sink->fd);
        else if (errno != EINTR) fail_to_write(sink->name);
    }
}

static void write_array_header(Sink *sink) {
    Buffer header = {0};
    npy_add_header(&header, (uint64_t)sink->size);
    write_all(sink, buffer_span(&header), 0);
    if (!sink->size) sink->size = (off_t)header.size;
    buffer_free(&header);
}

Sink *sink_open(const char *path) {
    Sink *sink = must_have(malloc(sizeof *sink));
    *sink = (Sink){.name = "standard output", .fd = STDOUT_FILENO};
    if (path && strcmp(path, "-") != 0) {
        Target target = examine(path);
        *sink = (Sink){.name = path, .is_new_file = target.is_replaced, .compressor = target.compressor};
        sink->fd = target.is_replaced ? replacement_open(path, target.exists ? &target.status : NULL)
                                      : open(path, O_WRONLY | O_APPEND);
        if (sink->fd < 0) fail_to_write(path);
        if (is_columnar_name(path)) start_columnar(sink);
        sink->is_array = is_array_name(path);
        if (sink->is_array) write_array_header(sink);
    }
    sink->is_terminal = is_terminal(sink->fd);
    enlarge_pipe(sink->fd, PIPE_SIZE);
    return sink;
}

static void compress_piece(const Sink *sink, SinkPiece *piece, Span bytes) {
    if (!sink->compressor.compress) return;
    piece->compressed.size = 0;
    sink->compressor.compress(&piece->compressor_state, bytes, &piece->compressed);
    piece->bytes = buffer_span(&piece->compressed);
    piece->is_compressed = true;
}

void sink_prepare(const Sink *sink, SinkPiece *piece, Span bytes) {
    piece->bytes = bytes;
    piece->is_compressed = false;
    if (sink->compressor.compress && span_size(bytes) >= SMALL_PIECE) compress_piece(sink, piece, bytes);
}

static void place_as_it_is(Sink *sink, SinkPiece *piece) {
    piece->offset = sink->size;
    sink->size += (off_t)span_size(piece->bytes);
    if (sink->is_new_file || !span_size(piece->bytes)) return;
    if (sink->is_terminal) screen_hold();
    write_all(sink, piece->bytes, 0);
    if (sink->is_terminal) screen_release();
}

static void empty_pool(Sink *sink) {
    compress_piece(sink, &sink->pool_piece, buffer_span(&sink->pool));
    place_as_it_is(sink, &sink->pool_piece);
    sink_deliver(sink, &sink->pool_piece);
    sink->pool.size = 0;
}

void sink_place(Sink *sink, SinkPiece *piece) {
    if (sink->compressor.compress && !piece->is_compressed) {
        buffer_add(&sink->pool, piece->bytes.start, span_size(piece->bytes));
        piece->bytes.end = piece->bytes.start;
    }
    if (sink->pool.size >= (piece->is_compressed ? 1 : POOL_SIZE)) empty_pool(sink);
    place_as_it_is(sink, piece);
}

// The disk starts on earlier parts while the work goes on, which shortens the wait at the end.
static void write_back_earlier_parts(const Sink *sink, const SinkPiece *piece) {
    off_t before = piece->offset / WRITEBACK_STEP,
          after = (piece->offset + (off_t)span_size(piece->bytes)) / WRITEBACK_STEP;
    if (after > before && before)
        start_writeback(sink->fd, (before - 1) * WRITEBACK_STEP, (after - before) * WRITEBACK_STEP);
}

void sink_deliver(const Sink *sink, SinkPiece *piece) {
    if (!sink->is_new_file) return;
    write_all(sink, piece->bytes, piece->offset);
    write_back_earlier_parts(sink, piece);
}

void sink_free_piece(const Sink *sink, SinkPiece *piece) {
    if (piece->compressor_state) sink->compressor.release(piece->compressor_state);
    buffer_free(&piece->compressed);
}

void sink_write(Sink *sink, Span bytes) {
    sink_prepare(sink, &sink->own_piece, bytes);
    sink_place(sink, &sink->own_piece);
    sink_deliver(sink, &sink->own_piece);
}

double sink_close(Sink *sink) {
    // A compressed file without any text must still be a valid one.
    if (sink->compressor.compress && (sink->pool.size || !sink->size)) empty_pool(sink);
    if (sink->is_array) write_array_header(sink);
    if (sink->columnar.child) finish_columnar(sink);
    double began = clock_seconds();
    // Some file systems report a full disk only now, and a crash must not leave an empty file in place of the old one.
    if (sink->is_new_file && file_sync(sink->fd)) fail_to_write(sink->name);
    double waited = sink->is_new_file ? clock_seconds() - began : 0;
    if (!sink->is_new_file && sink->fd != STDOUT_FILENO && close(sink->fd)) fail_to_write(sink->name);
    sink_free_piece(sink, &sink->own_piece);
    sink_free_piece(sink, &sink->pool_piece);
    buffer_free(&sink->pool);
    free(sink);
    return waited;
}

void sink_save(const char *path, Span bytes) {
    Sink *sink = sink_open(path);
    sink_write(sink, bytes);
    sink_close(sink);
}
