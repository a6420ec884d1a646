#include "io/bytes/columnar.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "platform/system/system.h"
#include "text/span.h"

#define INTERPRETER "LANEDOKU_PYTHON"

static char *const *kept_files;
static const char *added_prefix = "", *added_names = "";

void columnar_keep_rows(char *const *files) { kept_files = files; }

void columnar_add_fields(const char *prefix, const char *names) {
    added_prefix = prefix;
    added_names = names;
}

bool is_columnar_name(const char *path) {
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && (span_is(span_of(ending), ".parquet") || span_is(span_of(ending), ".arrow") ||
                      span_is(span_of(ending), ".feather"));
}

void columnar_require(const char *path, const char *format) {
    if (!getenv(INTERPRETER))
        fail("%s: %s files need the lanedoku command that comes with: pip install '.[parquet]'", path, format);
}

// The child gets one end of a new pipe: as its standard output if `output` is -1, and else as its standard input.
// Returns the other end.
static int start_child(const char *action, const char *path, int output, Child *child) {
    const char *start[] = {getenv(INTERPRETER), "-c",
                           "import sys; sys.path.pop(0); import lanedoku._columnar as c; c.main()", action, path};
    Buffer arguments = {0};
    buffer_add(&arguments, (const void *)start, sizeof start);
    const char *about_rows[] = {"--rows", output < 0 ? "" : added_prefix, output < 0 ? "" : added_names};
    if (kept_files) buffer_add(&arguments, (const void *)about_rows, sizeof about_rows);
    for (char *const *file = kept_files; file && *file; file++)
        buffer_add(&arguments, (const void *)file, sizeof *file);
    buffer_add(&arguments, (const void *)&(char *){NULL}, sizeof(char *));

    int fd = child_start((const char *const *)arguments.data, output, child);
    if (fd < 0) fail("%s: cannot run %s: %s", path, start[0], strerror(errno));
    buffer_free(&arguments);
    return fd;
}

typedef struct {
    const char *path;
    Child child;
    int fd;
} Conversion;

static size_t produce(Stream *stream, char *into, size_t room, bool may_wait) {
    (void)may_wait;
    Conversion *conversion = stream->state;
    if (!conversion->child) conversion->fd = start_child("read", conversion->path, -1, &conversion->child);
    ssize_t got;
    while ((got = read(conversion->fd, into, room)) < 0 && errno == EINTR) {
    }
    if (got > 0) return (size_t)got;
    stream->has_ended = true;
    close(conversion->fd);
    if (!child_has_succeeded(conversion->child) || got < 0) stream->error = "it could not be read to its end";
    return 0;
}

static void release(Stream *stream) { free(stream->state); }

Stream *columnar_stream(const char *path) {
    Conversion *conversion = must_have(calloc(1, sizeof *conversion));
    conversion->path = path;
    return stream_new((Stream){produce, release, .state = conversion});
}

ColumnarWriter columnar_writer(const char *path, int fd) {
    ColumnarWriter writer;
    writer.fd = start_child("write", path, fd, &writer.child);
    return writer;
}

bool columnar_finish(ColumnarWriter *writer) {
    close(writer->fd);
    return child_has_succeeded(writer->child);
}
