#include "io/bytes/source.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grid/grid.h"
#include "io/bytes/codecs.h"
#include "io/bytes/columnar.h"
#include "io/fail.h"
#include "io/typed_puzzle.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "text/span.h"

enum { PIPE_SIZE = 1 << 20, MOST_LAYERS = 4, TAR_MAGIC_OFFSET = 257 };
enum { FIRST_NAP = 10 * 1000, LONGEST_NAP = 20 * 1000 * 1000 }; // nanoseconds

static size_t read_file(Stream *stream, char *into, size_t room, bool may_wait) {
    int fd = (int)(intptr_t)stream->state;
    if (!may_wait && !file_is_readable(fd, false)) return 0;
    // A signal may go to another thread, so one that waits for a pipe must look up now and then.
    for (long nap = FIRST_NAP; may_be_asked_to_stop() && !file_is_readable(fd, false);
         nap += nap < LONGEST_NAP ? nap / 4 : 0) {
        if (was_asked_to_stop()) {
            stream->error = "the run was stopped";
            stream->has_ended = true;
            return 0;
        }
        sleep_nanoseconds(nap);
    }
    ssize_t got;
    while ((got = read(fd, into, room)) < 0 && (errno == EINTR || errno == EAGAIN)) file_is_readable(fd, true);
    if (got < 0) stream->error = strerror(errno);
    stream->has_ended = got <= 0;
    return got > 0 ? (size_t)got : 0;
}

// What a file's first bytes say. A row has one of the last five members, or else is zip.
typedef struct {
    const char *bytes; // ? stands for any byte but 0, and # for 0x50 to 0x5f.
    size_t size;
    Decoder (*decoder)(const char *name);
    const char *charset, *refusal, *columnar_format;
    bool is_array;
} Signature;

#define BYTES(text) text, sizeof text - 1

static const Signature SIGNATURES[] = {
    {BYTES("\x1f\x8b"), .decoder = gzip_decoder},
    {BYTES("\x28\xb5\x2f\xfd"), .decoder = zstd_decoder},
    {BYTES("#\x2a\x4d\x18"), .decoder = zstd_decoder}, // a skippable frame
    {BYTES("\3757zXZ\0"), .decoder = xz_decoder},
    {BYTES("PK\3\4"), .decoder = NULL},
    {BYTES("PK\5\6"), .refusal = "this zip archive is empty"},
    {BYTES("PAR1\x15"), .columnar_format = "Parquet"},
    {BYTES("\x93NUMPY"), .is_array = true},
    {BYTES("ARROW1\0"), .columnar_format = "Arrow"},
    {BYTES("\xff\xff\xff\xff"), .columnar_format = "Arrow"},
    {BYTES("\x89HDF"), .refusal = "this is an HDF5 file; export it as CSV"},
    {BYTES("\x80\4\x95"), .refusal = "this is a Python pickle; export it as CSV or JSON Lines"},
    {BYTES("\x80\5\x95"), .refusal = "this is a Python pickle; export it as CSV or JSON Lines"},
    {BYTES("SQLite format 3\0"), .refusal = "this is an SQLite database; export it as CSV"},
    {BYTES("\xd0\xcf\x11\xe0"), .refusal = "this is a spreadsheet or another office document; save it as CSV"},
    {BYTES("BZh?1AY&SY"), .refusal = "this is bzip2 data; pipe it through bzip2 -d"},
    {BYTES("\4\x22\x4d\x18"), .refusal = "this is LZ4 data; pipe it through lz4 -d"},
    {BYTES("7z\xbc\xaf"), .refusal = "this is a 7z archive; unpack it"},
    {BYTES("Rar!\x1a"), .refusal = "this is a RAR archive; unpack it"},
    {BYTES("%PDF-"), .refusal = "this is a PDF document, not text"},
    {BYTES("\x89PNG"), .refusal = "this is a picture, not text"},
    {BYTES("\xff\xd8\xff"), .refusal = "this is a picture, not text"},
    {BYTES("\xff\xfe\0\0"), .charset = "UTF-32LE"},
    {BYTES("\0\0\xfe\xff"), .charset = "UTF-32BE"},
    {BYTES("\xff\xfe"), .charset = "UTF-16LE"},
    {BYTES("\xfe\xff"), .charset = "UTF-16BE"},
    {BYTES("?\0?\0"), .charset = "UTF-16LE"},
    {BYTES("\0?\0?"), .charset = "UTF-16BE"},
};

// It waits for a byte only while all before it match, so that a short line from a pipe is not held up.
static bool has_bytes(Stream *stream, size_t offset, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        int byte = stream_peek(stream, offset + i);
        bool fits = bytes[i] == '?'   ? byte > 0
                    : bytes[i] == '#' ? (byte & ~0xf) == 0x50
                                      : byte == (unsigned char)bytes[i];
        if (!fits) return false;
    }
    return true;
}

static const Signature *find_signature(Stream *stream) {
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof SIGNATURES[0]; i++)
        if (has_bytes(stream, 0, SIGNATURES[i].bytes, SIGNATURES[i].size)) return &SIGNATURES[i];
    return NULL;
}

// A tar file starts with a name that zeros pad, and text has no zeros.
static bool is_tar(Stream *stream) {
    size_t size = 0;
    while (size < TAR_MAGIC_OFFSET && stream_peek(stream, size) >= ' ') size++;
    return stream_peek(stream, size) == 0 && has_bytes(stream, TAR_MAGIC_OFFSET, BYTES("ustar"));
}

static void open_zip(Source *source) {
    if (!source->is_plain)
        fail("%s: a zip archive can be read only from a file; give its name, or unpack it", source->name);
    stream_free(source->text);
    source->text = NULL; // in case the next line fails
    source->text = zip_stream(source->name, source->fd);
    source->is_archive = true;
}

static void open_columnar(Source *source, const char *format) {
    columnar_require(source->name, format);
    if (!source->is_plain || source->fd == STDIN_FILENO)
        fail("%s: %s can be read only from an uncompressed file; give its name", source->name, format);
    stream_free(source->text);
    source->text = NULL; // in case the next line fails
    source->text = columnar_stream(source->name);
    source->is_columnar = true;
    source->is_plain = false;
}

static void add_decoders(Source *source, int grid_size) {
    const Signature *signature;
    for (int layers = 0; (signature = find_signature(source->text)); layers++) {
        if (signature->refusal) fail("%s: %s", source->name, signature->refusal);
        if (layers == MOST_LAYERS) fail("%s: it is compressed too many times over; unpack it", source->name);
        if (signature->columnar_format) return open_columnar(source, signature->columnar_format);
        source->is_array = signature->is_array;
        if (signature->is_array) {
            source->text = npy_stream(source->name, source->text, grid_size);
            source->is_plain = false;
            return;
        }
        if (signature->decoder) source->text = stream_decode(source->text, signature->decoder(source->name));
        else if (signature->charset)
            source->text = stream_decode(source->text, charset_decoder(source->name, signature->charset));
        else open_zip(source);
        source->is_plain = false;
    }
    if (is_tar(source->text)) fail("%s: this is a tar archive; unpack it, or pipe it through tar -xO", source->name);
}

void source_open(Source *source, const char *argument, const lanedoku_geometry *geometry) {
    bool is_stdin = !strcmp(argument, "-");
    *source =
        (Source){.name = is_stdin ? "<stdin>" : argument, .fd = is_stdin ? STDIN_FILENO : file_open_to_read(argument)};
    int error = errno;
    if (source->fd < 0 && is_no_such_file(error) && is_typed_puzzle(argument, geometry)) {
        source->name = "<argument>";
        source->text = stream_new((Stream){.has_ended = true});
        buffer_add_text(&source->text->peeked, argument);
        return;
    }
    struct stat status;
    if (source->fd < 0 || fstat(source->fd, &status))
        fail("%s: %s", source->name, strerror(source->fd < 0 ? error : errno));
    source->is_plain = source->is_regular = S_ISREG(status.st_mode);
    if (source->is_regular) {
        source->start = lseek(source->fd, 0, SEEK_CUR);
        source->size = status.st_size;
    }
    if (S_ISFIFO(status.st_mode)) enlarge_pipe(source->fd, PIPE_SIZE);
    source->text = stream_new((Stream){read_file, .state = (void *)(intptr_t)source->fd});
    add_decoders(source, geometry->size);
    source->is_plain &= !source->text->error;
}

void source_close(Source *source) {
    if (source->text) stream_free(source->text);
    // Whoever reads standard input next must find it used up, though it was read by offset.
    if (source->is_regular) lseek(source->fd, 0, SEEK_END);
    if (source->fd > STDIN_FILENO) close(source->fd);
}

void source_check(const char *argument, const lanedoku_geometry *geometry) {
    struct stat status;
    if (!strcmp(argument, "-")) return;
    if (access(argument, R_OK) || file_status(argument, &status)) {
        int error = errno;
        if (!is_no_such_file(error) || !is_typed_puzzle(argument, geometry)) fail("%s: %s", argument, strerror(error));
    } else if (S_ISDIR(status.st_mode)) fail("%s: %s", argument, strerror(EISDIR));
    else if (S_ISREG(status.st_mode)) {
        Source source;
        source_open(&source, argument, geometry);
        source_close(&source);
    }
}

const char *source_read_at(const Source *source, char *into, size_t size, off_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t got = file_read_at(source->fd, into + done, size - done, offset + (off_t)done);
        if (got > 0) done += (size_t)got;
        else if (!got) return "the file shrank while it was being read";
        else if (errno != EINTR) return strerror(errno);
    }
    return NULL;
}

double source_share_read(const Source *source) {
    return source->size ? (double)lseek(source->fd, 0, SEEK_CUR) / (double)source->size : 0;
}

Buffer source_read_all(const char *argument, size_t most) {
    Source source;
    Buffer whole = {0};
    source_open(&source, argument, classic_geometry());
    while (!stream_is_finished(source.text)) {
        whole.size += stream_read(source.text, buffer_room(&whole, PIPE_SIZE), PIPE_SIZE, true);
        if (whole.size > most) fail("%s is larger than the limit of %zu bytes", source.name, most);
    }
    if (source.text->error) fail("%s: %s", source.name, source.text->error);
    source_close(&source);
    if (starts_with(buffer_span(&whole), "\xef\xbb\xbf")) buffer_drop_start(&whole, 3);
    return whole;
}
