#include "io/bytes/columnar.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "platform/system/system.h"
#include "text/span.h"

#define INTERPRETER "LANEDOKU_PYTHON"

bool is_columnar_name(const char *path) {
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && (span_is(span_of(ending), ".parquet") || span_is(span_of(ending), ".arrow") ||
                      span_is(span_of(ending), ".feather"));
}

void columnar_require(const char *path, const char *format) {
    if (!getenv(INTERPRETER))
        fail("%s: %s files need the lanedoku command that comes with: pip install '.[parquet]'", path, format);
}

// Returns the descriptor that leads to the child's standard input. `more` holds pointers to further arguments.
static int start_child(const char *action, const char *path, Span more, int output, Child *child) {
    const char *start[] = {getenv(INTERPRETER), "-c",
                           "import sys; sys.path.pop(0); import lanedoku._columnar as c; c.main()", action, path};
    Buffer arguments = {0};
    buffer_add(&arguments, (const void *)start, sizeof start);
    buffer_add_span(&arguments, more);
    buffer_add(&arguments, (const void *)&(char *){NULL}, sizeof(char *));
    int fd = child_start((const char *const *)arguments.data, output, child);
    if (fd < 0) fail("%s: cannot run %s: %s", path, start[0], strerror(errno));
    buffer_free(&arguments);
    return fd;
}

// ---- Reading

typedef struct {
    const char *path;
    Child child;
    int to_child, from_child;
    bool has_request;
} Conversion;

static size_t read_from_child(Stream *stream, char *into, size_t room) {
    Conversion *conversion = stream->state;
    ssize_t got;
    while ((got = read(conversion->from_child, into, room)) < 0 && errno == EINTR) continue;
    if (got > 0) return (size_t)got;
    stream->has_ended = true;
    close(conversion->from_child);
    if (!child_has_succeeded(conversion->child) || got < 0) stream->error = "it could not be read to its end";
    return 0;
}

static size_t produce(Stream *stream, char *into, size_t room, bool may_wait) {
    (void)may_wait;
    const Conversion *conversion = stream->state;
    if (!conversion->has_request)
        fail("%s: Parquet and Arrow can hold only puzzles and their fields", conversion->path);
    return read_from_child(stream, into, room);
}

// A reader that is left early ends when its pipes close.
static void release(Stream *stream) {
    Conversion *conversion = stream->state;
    if (conversion->child && !conversion->has_request) close(conversion->to_child);
    if (conversion->child && !stream->has_ended) {
        close(conversion->from_child);
        child_has_succeeded(conversion->child);
    }
    free(conversion);
}

Stream *columnar_stream(const char *path) {
    Conversion *conversion = must_have(calloc(1, sizeof *conversion));
    conversion->path = path;
    return stream_new((Stream){produce, release, .state = conversion});
}

// An empty line ends the description, and nothing follows it until the request is made.
Buffer columnar_describe(Stream *stream) {
    enum { STEP = 64 << 10 };
    Conversion *conversion = stream->state;
    int ends[2];
    if (pipe_open(ends)) fail("%s: %s", conversion->path, strerror(errno));
    conversion->to_child = start_child("read", conversion->path, span_of(""), ends[1], &conversion->child);
    conversion->from_child = ends[0];
    close(ends[1]);
    Buffer text = {0};
    while (text.size < 2 || memcmp(text.data + text.size - 2, "\n\n", 2) != 0) {
        text.size += read_from_child(stream, buffer_room(&text, STEP), STEP);
        if (stream->has_ended) fail("%s: it could not be read", conversion->path);
    }
    return text;
}

void columnar_request(Stream *stream, Span request) {
    Conversion *conversion = stream->state;
    for (ssize_t size; span_size(request); request.start += size > 0 ? size : 0)
        if ((size = file_write(conversion->to_child, request.start, span_size(request))) < 0 && errno != EINTR)
            fail("%s: it could not be read", conversion->path);
    close(conversion->to_child);
    conversion->has_request = true;
}

// ---- Writing

static Buffer writer_arguments;

void columnar_keep_rows(char *const *files, const char *prefix, const char *names) {
    const char *about_fields[] = {prefix, names};
    buffer_add(&writer_arguments, (const void *)about_fields, sizeof about_fields);
    for (; *files; files++) buffer_add(&writer_arguments, (const void *)files, sizeof *files);
}

ColumnarWriter columnar_writer(const char *path, int fd) {
    ColumnarWriter writer;
    writer.fd = start_child("write", path, buffer_span(&writer_arguments), fd, &writer.child);
    buffer_free(&writer_arguments);
    return writer;
}

bool columnar_finish(ColumnarWriter *writer) {
    close(writer->fd);
    return child_has_succeeded(writer->child);
}
