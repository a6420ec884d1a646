#include "support/transcript.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/writer.h"
#include "text/variants/formats.h"

static void add_grid(Buffer *out, const Records *records, const uint8_t *values) {
    for (int cell = 0; cell < records_cells(records); cell++) buffer_add_char(out, ".123456789ABCDEFG"[values[cell]]);
    buffer_add_char(out, '\n');
}

static void add_variant(Buffer *out, const Variant *variant) {
    Writing text = {0};
    write_constraints(variant, &text);
    buffer_add(out, text.data, text.size);
    buffer_add_char(out, '\n');
    free(text.data);
}

static void add_records(Buffer *out, const Records *records, int64_t first_line) {
    static const char *const states[] = {"", "  = empty\n", "  = unreadable\n", "  = "};
    for (size_t i = 0; i < records->count; i++) {
        const SpecialRecord *special = records_find_special(records, i);
        uint8_t values[MOST_CELLS] = {0};
        buffer_print(out, "%" PRId64 " ", first_line + records_line(records, i));
        if (records_values(records, i, values)) add_grid(out, records, values);
        else if (special->is_variant) add_variant(out, records_variant(records, i));
        else if (!special->is_pencilmarks) buffer_print(out, "invalid: %s\n", special_cause(records, special));
        else
            write_result(out, FORMAT_LINE, FIELD_PUZZLE,
                         &(Result){.pencilmarks = special_pencilmarks(records, special)});
        SolutionState state = records_solution_values(records, i, values);
        buffer_add_text(out, states[state]);
        if (state == SOLUTION_READ) add_grid(out, records, values);
    }
}

// Text between records may come in any number of spans, so only a change of kind is marked there.
static void add_source(Buffer *out, const Records *records, SourceKind *last) {
    static const char *const marks[] = {
        [SOURCE_LOST] = "<lost>",       [SOURCE_ROW] = "<record>",      [SOURCE_GRID] = "<record>",
        [SOURCE_JSON] = "<json>",       [SOURCE_ELEMENT] = "<element>", [SOURCE_TEXT] = "<text>",
        [SOURCE_TRAILER] = "<trailer>", [SOURCE_HEADER] = "<header>",   [SOURCE_COUNT] = "<count>"};
    const SourceSpan *spans = (const SourceSpan *)records->source_spans.data;
    for (size_t i = 0, start = 0; i < records->source_spans.size / sizeof *spans; start = spans[i++].end) {
        if (spans[i].kind < SOURCE_TEXT || spans[i].kind != *last) buffer_add_text(out, marks[spans[i].kind]);
        *last = spans[i].kind;
        for (const char *c = records->source.data; start < spans[i].end; start++)
            buffer_add_char(out, (char)(c[start] ? c[start] : '@'));
    }
}

typedef struct {
    Buffer out;
    Note notes[NOTE_KINDS];
    int64_t line;
    SourceKind last_kind;
} Transcript;

static void add_piece(Transcript *transcript, const ReadOptions *options, const Records *records, int64_t lines) {
    if (options->keeps_source) add_source(&transcript->out, records, &transcript->last_kind);
    else add_records(&transcript->out, records, transcript->line);
    for (int kind = 0; kind < NOTE_KINDS; kind++)
        if (records->notes[kind].count)
            note_add(&transcript->notes[kind], records->notes[kind].count,
                     transcript->line + records->notes[kind].first_line);
    transcript->line += lines;
}

char *transcribe(const ReadOptions *options, const char *text, size_t size, size_t first, size_t step) {
    static const char *const notes[NOTE_KINDS] = {"skipped", "several", "unpaired"};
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
    if (parser_dialect(parser)->stated_count)
        buffer_print(out, "count %" PRIu64 "\n", parser_dialect(parser)->stated_count - 1);
    if (records.failure.size) buffer_print(out, "failed: %s\n", records.failure.data);
    buffer_add_char(out, 0);
    records_free(&records);
    parser_free(parser);
    return out->data;
}
