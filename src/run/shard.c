#include "run/shard.h"

#include <sys/stat.h>

#include "io/fail.h"
#include "platform/system/system.h"
#include "platform/threads.h"

enum { PIECE = 1 << 20 };

static void read_bytes(const Source *source, Buffer *buffer, off_t from, off_t to) {
    buffer->size = 0;
    const char *error = source_read_at(source, buffer_extend(buffer, (size_t)(to - from)), (size_t)(to - from), from);
    if (error) fail("%s: %s", source->name, error);
}

typedef struct {
    uint64_t lines, records;
    bool has_puzzle;
} Tally;

static void parse(Input *input, Buffer *text, PieceEnd end, Tally *tally) {
    Records records = {0};
    int64_t lines = parser_feed(input->parser, buffer_room(text, 0) - text->size, text->size, end, &records);
    for (;;) {
        if (records.failure.size) fail("%s", failure_of(&records, input->source.name, tally->lines + 1));
        tally->has_puzzle |= records.count > records_invalid_count(&records);
        tally->lines += (uint64_t)lines;
        tally->records += records.count;
        if (!parser_has_backlog(input->parser)) break;
        records_clear(&records);
        lines = parser_resume(input->parser, &records);
    }
    records_free(&records);
}

// Parses the lines before the part, up to the first sound record or with `counts_records` all of them.
static void parse_before(Input *input, bool counts_records) {
    const Source *source = &input->source;
    off_t part = input->splitter.start, line_end = source->start;
    Buffer text = {0};
    Tally tally = {0};
    for (off_t from = source->start, to; from < part && (counts_records || !tally.has_puzzle); from = to) {
        if (from >= line_end) line_end = find_line_start(source, from + (tally.has_puzzle ? PIECE : 1));
        to = line_end - from > 2 * (off_t)PIECE ? from + PIECE : line_end;
        if (to > part) to = part;
        read_bytes(source, &text, from, to);
        parse(input, &text, to < part ? INPUT_GOES_ON : part < source->size ? PART_ENDS : INPUT_ENDS, &tally);
        // The last part compares the file's count with its records.
        const Dialect *dialect = parser_dialect(input->parser);
        counts_records |= dialect->stated_count && !input->ends_early;
        // Numbers above each puzzle must rise from those of the earlier parts.
        counts_records |= dialect->is_numbered && dialect->last_number <= 1;
    }
    // Lines that wait for the next must not be joined to the part's first.
    text.size = 0;
    if (tally.has_puzzle) parse(input, &text, PART_ENDS, &tally);
    input->starts_late = tally.records > 0;
    if (counts_records) {
        input->records_before = input->records_passed = tally.records;
        input->lines_before = tally.lines;
    }
    buffer_free(&text);
}

static uint64_t count_line_ends(const Source *source, off_t end) {
    uint64_t lines = 0;
    Buffer text = {0};
    char last = 0;
    for (off_t from = source->start; from < end; from += PIECE) {
        read_bytes(source, &text, from, end - from > PIECE ? from + PIECE : end);
        const char *bytes = text.data;
        lines += *bytes == '\r' || (*bytes == '\n' && last != '\r');
        for (size_t i = 1; i < text.size; i++)
            lines += (bytes[i] == '\r') | ((bytes[i] == '\n') & (bytes[i - 1] != '\r'));
        last = bytes[text.size - 1];
    }
    buffer_free(&text);
    return lines;
}

// Only a message or a finding needs the count, so it is made on first use.
static uint64_t count_lines_before(Input *input) {
    static Lock lock = LOCK_INITIALIZER;
    lock_take(&lock);
    if (!input->lines_before) input->lines_before = count_line_ends(&input->source, input->splitter.start);
    uint64_t lines = input->lines_before;
    lock_release(&lock);
    return lines;
}

void narrow_to_shard(Input *input, const Settings *settings, bool counts_records) {
    const Source *source = &input->source;
    if (!source->is_plain)
        fail("%s: --shard needs regular files, since it cannot skip ahead in a stream", source->name);
    uint64_t size = (uint64_t)(source->size - source->start);
    Splitter *splitter = &input->splitter;
    splitter->is_seekable = true;
    splitter->start = find_line_start(source, source->start + (off_t)shard_start(settings, size, 0));
    splitter->end = find_line_start(source, source->start + (off_t)shard_start(settings, size, 1));
    input->ends_early = splitter->end < source->size;
    input->count_lines_before = count_lines_before;
    parse_before(input, counts_records);
}

// ---- Whole files

bool is_sharded_by_file(const Settings *settings) {
    if (!is_given(settings, &OPTION_SHARD) || settings->file_count != 1)
        return is_given(settings, &OPTION_SHARD) && settings->file_count;
    struct stat status;
    if (file_status(settings->files[0], &status) || !S_ISREG(status.st_mode)) return false;
    Source source;
    source_open(&source, settings->files[0], settings->reading.geometry);
    bool is_plain = source.is_plain;
    source_close(&source);
    return !is_plain;
}

// A file that is missing counts as empty, and the shard that gets it says so.
static uint64_t size_of(const char *file) {
    struct stat status;
    bool exists = strcmp(file, "-") != 0 && !file_status(file, &status);
    if (!strcmp(file, "-") || (exists && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        fail("%s: --shard needs regular files, since it cannot skip ahead in a stream", file);
    return 1 + (exists ? (uint64_t)status.st_size : 0);
}

FileRange files_of_shard(const Settings *settings) {
    if (!settings->shards_by_file) return (FileRange){0, settings->file_count};
    uint64_t total = 0, before = 0;
    for (int i = 0; i < settings->file_count; i++) total += size_of(settings->files[i]);
    FileRange range = {0, 0};
    for (int i = 0; i < settings->file_count; i++) {
        uint64_t size = size_of(settings->files[i]), middle = before + size / 2;
        range.first += middle < shard_start(settings, total, 0);
        range.end += middle < shard_start(settings, total, 1);
        before += size;
    }
    return range;
}
