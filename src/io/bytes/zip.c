#include "io/bytes/codecs.h"
#include "io/fail.h"

#ifdef HAVE_ZIP
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>
#include <zip.h>

typedef struct {
    zip_t *archive;
    zip_file_t *file;
    char error[128];
} Unzip;

// Folders, hidden files and the papers that go with a dataset are not data.
static bool is_data(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return *name && *name != '.' && strncasecmp(name, "readme", 6) != 0 && strncasecmp(name, "license", 7) != 0 &&
           strncasecmp(name, "licence", 7) != 0;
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
