#include "support/transcript.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/writer.h"

static void add_records(Buffer *out, const Records *records, int64_t first_line) {
    for (size_t i = 0; i < records->count; i++) {
        const SpecialRecord *special = records_find_special(records, i);
        buffer_print(out, "%" PRId64 " ", first_line + records_line(records, i));
        if (special && !special->is_pencilmarks) buffer_print(out, "invalid: %s\n", special_cause(records, special));
        else if (special)
            write_result(out, FORMAT_LINE, FIELD_PUZZLE,
                         &(Result){.pencilmarks = special_pencilmarks(records, special)});
        else write_result(out, FORMAT_LINE, FIELD_PUZZLE, &(Result){.clues = records_slot(records, i)});
        const char *stated = records_solution(records, i);
        if (stated)
            buffer_print(out, "  = %.81s\n",
                         *stated == SOLUTION_EMPTY        ? "empty"
                         : *stated == SOLUTION_UNREADABLE ? "unreadable"
                                                          : stated);
    }
}

static void add_passages(Buffer *out, const Records *records) {
    static const char *const marks[] = {
        [PASSAGE_RECORD] = "<record>", [PASSAGE_HEADER] = "<header>", [PASSAGE_TRAILER] = ""};
    const Passage *passages = (const Passage *)records->passages.data;
    for (size_t i = 0, start = 0; i < records->passages.size / sizeof *passages; start = passages[i++].end) {
        buffer_add_text(out, marks[passages[i].kind]);
        buffer_add(out, buffer_span(&records->text).start + start, passages[i].end - start);
    }
}

char *transcribe(const ReadOptions *options, const char *text, size_t size, size_t first, size_t step) {
    Parser *parser = parser_new(options, NULL);
    Records records = {0};
    Buffer out = {0};
    Note skipped = {0};
    int64_t line = 1;
    for (size_t at = 0, length = first; !records.failure.size; at += length, length = step) {
        bool is_last = length >= size - at;
        if (is_last) length = size - at;
        char *piece = memcpy(malloc(length + !length), text + at, length); // exact, so that sanitizers see overruns
        records_clear(&records);
        int64_t lines = parser_feed(parser, piece, length, is_last ? INPUT_ENDS : INPUT_GOES_ON, &records);
        if (options->keeps_text) add_passages(&out, &records);
        else add_records(&out, &records, line);
        if (!skipped.count) skipped.first_line = line + records.notes[NOTE_TEXT].first_line;
        skipped.count += records.notes[NOTE_TEXT].count, line += lines;
        free(piece);
        if (is_last) break;
    }
    if (skipped.count) buffer_print(&out, "skipped %" PRIu64 " from %" PRId64 "\n", skipped.count, skipped.first_line);
    if (records.failure.size) buffer_print(&out, "failed: %s\n", records.failure.data);
    buffer_add_char(&out, 0);
    records_free(&records);
    parser_free(parser);
    return out.data;
}
