#include "io/bytes/codecs.h"
#include "io/fail.h"

#ifdef HAVE_ZIP
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zip.h>

typedef struct {
    zip_t *archive;
    zip_file_t *file;
    char error[128];
} Unzip;

// Folders, whatever is hidden or lies in a hidden folder, what file managers leave, and the papers that go with a
// dataset are not data.
static bool is_data(const char *path) {
    static const char *const leftovers[] = {"__MACOSX", "desktop.ini", "Thumbs.db", NULL};
    Span name = span_of(path);
    if (ends_with_one_of(name, "/")) return false;
    for (Span rest = name, part; next_word(&rest, "/\\", &part); name = part)
        if ((*part.start == '.' && !span_is(part, ".")) || span_is_any(part, leftovers)) return false;
    return !span_is(span_start(name, strlen("readme")), "readme") &&
           !span_is_any(span_start(name, strlen("licence")), (const char *const[]){"licence", "license", NULL});
}

static zip_uint64_t find_data_file(const char *name, zip_t *archive) {
    if (zip_name_locate(archive, "[Content_Types].xml", 0) >= 0 || zip_name_locate(archive, "mimetype", 0) >= 0)
        fail("%s: this is a spreadsheet or another office document; save it as CSV", name);
    zip_uint64_t found = 0;
    const char *first = NULL;
    for (zip_uint64_t index = 0; index < (zip_uint64_t)zip_get_num_entries(archive, 0); index++) {
        const char *path = zip_get_name(archive, index, 0);
        if (!path) fail("%s: cannot read the zip archive: %s", name, zip_strerror(archive));
        if (!is_data(path)) continue;
        if (first)
            fail("%s: the zip archive holds several files, such as %s and %s; unpack it, or use unzip -p", name, first,
                 path);
        first = path;
        found = index;
    }
    if (!first) fail("%s: the zip archive holds no data file", name);
    return found;
}

static size_t produce(Stream *stream, char *into, size_t room, bool may_wait) {
    (void)may_wait;
    Unzip *unzip = stream->state;
    zip_int64_t got = zip_fread(unzip->file, into, room);
    if (got > 0) return (size_t)got;
    stream->has_ended = true;
    snprintf(unzip->error, sizeof unzip->error, "the zip data is corrupt: %s", zip_file_strerror(unzip->file));
    if (got < 0) stream->error = unzip->error;
    return 0;
}

static void release(Stream *stream) {
    Unzip *unzip = stream->state;
    zip_fclose(unzip->file);
    zip_discard(unzip->archive);
    free(unzip);
}

Stream *zip_stream(const char *name, int fd) {
    Unzip *unzip = must_have(malloc(sizeof *unzip));
    int code;
    unzip->archive = zip_fdopen(dup(fd), 0, &code); // It closes the descriptor that it is given.
    if (!unzip->archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        fail("%s: the zip archive is cut short or corrupt: %s", name, zip_error_strerror(&error));
    }
    unzip->file = zip_fopen_index(unzip->archive, find_data_file(name, unzip->archive), 0);
    if (!unzip->file) fail("%s: cannot read the zip archive: %s", name, zip_strerror(unzip->archive));
    return stream_new((Stream){produce, release, .state = unzip});
}
#else
Stream *zip_stream(const char *name, int fd) {
    (void)fd;
    fail("%s: this build lacks zip; rebuild with libzip-dev", name);
}
#endif
