#include "io/bytes/codecs.h"
#include "io/fail.h"

#ifdef HAVE_ZIP
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zip.h>

#include "platform/system/system.h"

// libzip brings libcrypto, whose loading would double the time of a short run. So unless it is linked statically, it is
// loaded only when it is needed, and called through this table.
// clang-format off
#define ZIP_FUNCTIONS(X) \
    X(discard) X(error_init_with_code) X(error_strerror) X(fclose) X(fdopen) X(file_strerror) X(fopen_index) X(fread) \
    X(get_name) X(get_num_entries) X(name_locate) X(strerror)
// clang-format on

static struct {
#define DECLARE(name) __typeof__(zip_##name) *name;
    ZIP_FUNCTIONS(DECLARE)
} zip;

#ifdef SHARED_ZIP_VERSION
static void *load(const char *file, const char *name) {
    void *function = find_shared_function("libzip", SHARED_ZIP_VERSION, name);
    if (!function) fail("%s: reading a zip archive needs version %d of the library libzip", file, SHARED_ZIP_VERSION);
    return function;
}
#define LOAD(function) zip.function = load(name, "zip_" #function);
#else
#define LOAD(function) zip.function = zip_##function;
#endif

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
    if (zip.name_locate(archive, "[Content_Types].xml", 0) >= 0 || zip.name_locate(archive, "mimetype", 0) >= 0)
        fail("%s: this is a spreadsheet or another office document; save it as CSV", name);
    zip_uint64_t found = 0;
    const char *first = NULL;
    for (zip_uint64_t index = 0; index < (zip_uint64_t)zip.get_num_entries(archive, 0); index++) {
        const char *path = zip.get_name(archive, index, 0);
        if (!path) fail("%s: cannot read the zip archive: %s", name, zip.strerror(archive));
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
    zip_int64_t got = zip.fread(unzip->file, into, room);
    if (got > 0) return (size_t)got;
    stream->has_ended = true;
    snprintf(unzip->error, sizeof unzip->error, "the zip data is corrupt: %s", zip.file_strerror(unzip->file));
    if (got < 0) stream->error = unzip->error;
    return 0;
}

static void release(Stream *stream) {
    Unzip *unzip = stream->state;
    zip.fclose(unzip->file);
    zip.discard(unzip->archive);
    free(unzip);
}

Stream *zip_stream(const char *name, int fd) {
    if (!zip.fread) {
        ZIP_FUNCTIONS(LOAD)
    }
    Unzip *unzip = must_have(malloc(sizeof *unzip));
    int code;
    unzip->archive = zip.fdopen(dup(fd), 0, &code); // It closes the descriptor that it is given.
    if (!unzip->archive) {
        zip_error_t error;
        zip.error_init_with_code(&error, code);
        fail("%s: the zip archive is cut short or corrupt: %s", name, zip.error_strerror(&error));
    }
    unzip->file = zip.fopen_index(unzip->archive, find_data_file(name, unzip->archive), 0);
    if (!unzip->file) fail("%s: cannot read the zip archive: %s", name, zip.strerror(unzip->archive));
    return stream_new((Stream){produce, release, .state = unzip});
}
#else
Stream *zip_stream(const char *name, int fd) {
    (void)fd;
    fail("%s: this build lacks zip; rebuild with libzip-dev", name);
}
#endif
