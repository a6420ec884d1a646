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
        SolutionState stated = records_solution_state(records, i);
        if (stated)
            buffer_print(out, "  = %.81s\n",
                         stated == SOLUTION_EMPTY        ? "empty"
                         : stated == SOLUTION_UNREADABLE ? "unreadable"
                                                         : records_solution(records, i));
    }
}

static void add_source(Buffer *out, const Records *records) {
    static const char *const marks[] = {[SOURCE_ROW] = "<record>",
                                        [SOURCE_GRID] = "<record>",
                                        [SOURCE_JSON] = "<json>",
                                        [SOURCE_HEADER] = "<header>",
                                        [SOURCE_TRAILER] = ""};
    const SourceSpan *spans = (const SourceSpan *)records->source_spans.data;
    for (size_t i = 0, start = 0; i < records->source_spans.size / sizeof *spans; start = spans[i++].end) {
        buffer_add_text(out, marks[spans[i].kind]);
        buffer_add(out, buffer_span(&records->source).start + start, spans[i].end - start);
    }
}

typedef struct {
    Buffer out;
    Note notes[NOTE_KINDS];
    int64_t line;
} Transcript;

static void add_piece(Transcript *transcript, const ReadOptions *options, const Records *records, int64_t lines) {
    if (options->keeps_source) add_source(&transcript->out, records);
    else add_records(&transcript->out, records, transcript->line);
    for (int kind = 0; kind < NOTE_KINDS; kind++)
        if (records->notes[kind].count)
            note_add(&transcript->notes[kind], records->notes[kind].count,
                     transcript->line + records->notes[kind].first_line);
    transcript->line += lines;
}

char *transcribe(const ReadOptions *options, const char *text, size_t size, size_t first, size_t step) {
    static const char *const notes[NOTE_KINDS] = {"skipped", "commented", "several", "unpaired"};
    Parser *parser = parser_new(options, NULL);
    Records records = {0};
    Transcript transcript = {.line = 1};
    bool is_last = false;
    for (size_t at = 0, length = first; !is_last && !records.failure.size; at += length, length = step) {
        is_last = length >= size - at;
        if (is_last) length = size - at;
        // A parser at rest must be as good as a new one with its dialect.
        if (parser_is_at_rest(parser)) {
            Parser *fresh = parser_new(options, parser_dialect(parser));
            parser_free(parser);
            parser = fresh;
        }
        char *piece = memcpy(malloc(length + !length), text + at, length); // exact, so that sanitizers see overruns
        records_clear(&records);
        add_piece(&transcript, options, &records,
                  parser_feed(parser, piece, length, is_last ? INPUT_ENDS : INPUT_GOES_ON, &records));
        while (parser_has_backlog(parser)) {
            records_clear(&records);
            add_piece(&transcript, options, &records, parser_resume(parser, &records));
        }
        free(piece);
    }
    Buffer *out = &transcript.out;
    for (int kind = 0; kind < NOTE_KINDS; kind++)
        if (transcript.notes[kind].count)
            buffer_print(out, "%s %" PRIu64 " from %" PRId64 "\n", notes[kind], transcript.notes[kind].count,
                         transcript.notes[kind].first_line);
    if (records.failure.size) buffer_print(out, "failed: %s\n", records.failure.data);
    buffer_add_char(out, 0);
    records_free(&records);
    parser_free(parser);
    return out->data;
}
