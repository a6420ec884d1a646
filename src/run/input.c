#include "run/input.h"

#include <inttypes.h>

#include "io/bytes/codecs.h"
#include "io/fail.h"
#include "platform/system/system.h"
#include "run/columnar_input.h"

// Lanes drain at the end of every chunk, so it should hold many times their number.
enum { CHUNK_SIZE = 1 << 20 };

static bool is_output(const Settings *settings, const char *argument) {
    const char *output = text_of(settings, &OPTION_OUTPUT);
    return output && are_one_regular_file(output, strcmp(argument, "-") ? argument : "/dev/stdin");
}

void input_open(Input *input, const Settings *settings, const char *argument, const Dialect *kept) {
    Source *source = &input->source;
    input->settings = *settings;
    ReadOptions *reading = &input->settings.reading;
    input->is_output = is_output(settings, argument);
    source_open(source, argument, reading->geometry);
    if (input->is_output && reading->keeps_source &&
        (source->is_archive || (source->is_array && !settings->writes_array)))
        fail("%s: its records cannot be written back as they are, so the output must not replace it", argument);
    if (reading->layout == INPUT_NPY && !source->is_array) fail("%s: this is not a .npy file", source->name);
    if (source->is_array) npy_set_values(source->text, reading->offset, reading->has_replies[PART_PUZZLE]);
    input->skips_puzzles = source->is_columnar && request_columns(input, settings, reading);
    input->parser = parser_new(reading, kept);
    input->splitter = splitter_start(source, input->piece_size ? input->piece_size : CHUNK_SIZE);
}

void input_close(Input *input) {
    parser_free(input->parser);
    splitter_free(&input->splitter);
    source_close(&input->source);
}

char *failure_of(const Records *records, const char *file, uint64_t first_line) {
    if (records->failure_line == NO_LINE) return text_print("%s: %s", file, records->failure.data);
    return text_print("%s:%" PRIu64 ": %s", file, first_line + (uint64_t)records->failure_line, records->failure.data);
}

bool input_walk(Input *input, RecordWalk *walk) {
    Records *records = &walk->records;
    int64_t lines;
    records_clear(records);
    if (parser_has_backlog(input->parser)) lines = parser_resume(input->parser, records);
    else if (walk->has_ended) return false;
    else {
        Piece piece = splitter_next(&input->splitter, 1, &walk->text);
        if (piece.error) fail("%s: %s", input->source.name, piece.error);
        walk->has_ended = piece.is_last;
        lines = parser_feed(input->parser, (char *)piece.text.start, span_size(piece.text),
                            piece.is_last ? INPUT_ENDS : INPUT_GOES_ON, records);
    }
    if (records->failure.size) fail("%s", failure_of(records, input->source.name, walk->lines + 1));
    walk->lines += (uint64_t)lines;
    return true;
}

void record_walk_free(RecordWalk *walk) {
    records_free(&walk->records);
    buffer_free(&walk->text);
}
