// Lines that are neither a puzzle nor harmless text, since they stand where a puzzle or its rules have been lost.
#include "io/bytes/codecs.h"
#include "io/read/reader.h"
#include "text/cells.h"
#include "text/markup.h"
#include "text/rule_names.h"
#include "text/words.h"

// As `solve` writes it, or `solve --all` after a record's number.
static bool is_verdict(Span line) {
    line = trimmed_of(line, DIGIT_CHARACTERS "\t,\"");
    for (lanedoku_verdict verdict = LANEDOKU_NONE; verdict <= LANEDOKU_UNKNOWN; verdict++)
        if (verdict != LANEDOKU_UNIQUE && spans_are_equal(line, span_of(verdict_word(verdict)))) return true;
    return false;
}

static bool is_missing_value(Span line) {
    return is_missing_word(trimmed_of(line, ",")) ||
           (starts_with(line, "#") && !is_comment(line) && !span_find(line, ' '));
}

// Beside a grid such a link only gives its source.
static bool is_short_link(Span line) {
    return !span_find(line, ' ') &&
           (span_find_text(line, "//sudokupad.app/") || span_find_text(line, "//app.crackingthecryptic.com/"));
}

// Erased flash memory reads as 0xff.
static const char *find_erased_byte(Span text) {
    const char *found = find_control_byte(text);
    if (!found) found = span_find(text, 0x7f);
    return found ? found : span_find_text(text, "\xff\xff");
}

static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    Span text = line_with_end(line), bare = line->bare;
    const char *control = span_is(bare, CTRL_Z) ? NULL : find_erased_byte(line->text);
    char shown[8];
    if (control)
        reading_add_damage(reading, text, SOURCE_ROW, "the line holds the control byte %s", show_char(*control, shown));
    else if (is_verdict(bare) || is_missing_value(bare))
        reading_add_damage(reading, text, SOURCE_ROW, "'%.*s' stands in place of a puzzle", (int)span_size(bare),
                           bare.start);
    else if (is_short_link(bare))
        reading_add_damage(reading, text, SOURCE_ROW, "a short SudokuPad link does not hold its puzzle");
    else if (span_is(bare, "\"\"")) reading_add_damage(reading, text, SOURCE_ROW, "the puzzle cell is empty");
    else if (starts_with(bare, BAD_ARRAY_VALUE))
        reading_add_damage(reading, text, SOURCE_ROW, "%.*s", (int)span_size(bare), bare.start);
    else return DECLINED;
    return TAKEN;
}

const Reader MISSING_PUZZLE_READER = {.layouts = ~0U, .start = start};
