// Lines that are neither a puzzle nor harmless text, since they stand where a puzzle has been lost.
#include "io/bytes/codecs.h"
#include "io/read/reader.h"
#include "text/cells.h"
#include "text/markup.h"

// As `solve` writes it, or `solve --all` after a record's number.
static bool is_verdict(Span line) {
    static const char *const verdicts[] = {"none", "multiple", "invalid", "unknown"};
    line = trimmed_of(line, DIGIT_CHARACTERS "\t,\"");
    for (size_t i = 0; i < sizeof verdicts / sizeof *verdicts; i++)
        if (spans_are_equal(line, span_of(verdicts[i]))) return true;
    return false;
}

static bool is_missing_value(Span line) {
    return is_missing_word(trimmed_of(line, ",")) ||
           (starts_with(line, "#") && !is_comment(line) && !span_find(line, ' '));
}

static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    Span text = line_with_end(line), bare = line->bare;
    const char *control = span_is(bare, CTRL_Z) ? NULL : find_control_byte(line->text);
    char shown[8];
    if (control)
        reading_add_damage(reading, text, SOURCE_ROW, "the line holds the control byte %s", show_char(*control, shown));
    else if (is_verdict(bare) || is_missing_value(bare))
        reading_add_damage(reading, text, SOURCE_ROW, "'%.*s' stands in place of a puzzle", (int)span_size(bare),
                           bare.start);
    else if (span_is(bare, "\"\"")) reading_add_damage(reading, text, SOURCE_ROW, "the puzzle cell is empty");
    else if (starts_with(bare, BAD_ARRAY_VALUE))
        reading_add_damage(reading, text, SOURCE_ROW, "%.*s", (int)span_size(bare), bare.start);
    else return DECLINED;
    return TAKEN;
}

const Reader MISSING_PUZZLE_READER = {.layouts = ~0U, .start = start};
