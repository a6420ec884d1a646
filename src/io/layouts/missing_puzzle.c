// Lines that are neither a puzzle nor harmless text, since they stand where a puzzle or its rules have been lost.
#include "io/bytes/codecs.h"
#include "io/read/reader.h"
#include "text/cells.h"
#include "text/markup.h"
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

// A line of YAML, XML or plain text that starts with a name, as "- puzzle: null" and "<killercage sum=3>" do.
typedef struct {
    Span name, value;
    bool is_marked; // as a name, by a tag, a colon or an equals sign
} Entry;

static Entry entry_of(Span line) {
    while (starts_with_one_of(line, "-\"' ")) line.start++;
    bool is_tag = starts_with(line, "<");
    Span name = {line.start + is_tag, line.start + is_tag};
    while (name.end < line.end && is_letter(*name.end)) name.end++;
    Span rest = trimmed_of((Span){name.end, line.end}, "\"' ");
    return (Entry){name, (Span){name.end, line.end}, is_tag || starts_with_one_of(rest, ":=")};
}

static bool lacks_puzzle(Entry entry) {
    if (!entry.is_marked || name_of(entry.name) != NAME_PUZZLE) return false;
    Span value = trimmed_of(entry.value, ":=, ");
    return is_missing_word(value) || span_is(value, "\"\"") || span_is(value, "''") || span_is(value, "/>") ||
           starts_with(value, "></");
}

// Prose may start with "Arrows", but hardly with "killercage".
static bool states_rule(const Reading *reading, Entry entry) {
    return (entry.is_marked || span_is(entry.name, "killercage")) && !span_is(entry.name, "regions") &&
           !span_is(entry.name, "jigsaw") && names_unknown_rule(reading->notation.geometry, entry.name, false);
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
    Entry entry = entry_of(bare);
    char shown[8];
    if (control)
        reading_add_damage(reading, text, SOURCE_ROW, "the line holds the control byte %s", show_char(*control, shown));
    else if (is_verdict(bare) || is_missing_value(bare))
        reading_add_damage(reading, text, SOURCE_ROW, "'%.*s' stands in place of a puzzle", (int)span_size(bare),
                           bare.start);
    else if (states_rule(reading, entry))
        reading_add_damage(reading, text, SOURCE_ROW, "'%.*s' is a rule that is not read", (int)span_size(entry.name),
                           entry.name.start);
    else if (is_short_link(bare))
        reading_add_damage(reading, text, SOURCE_ROW, "a short SudokuPad link does not hold its puzzle");
    else if (span_is(bare, "\"\"") || lacks_puzzle(entry))
        reading_add_damage(reading, text, SOURCE_ROW, "the puzzle cell is empty");
    else if (starts_with(bare, BAD_ARRAY_VALUE))
        reading_add_damage(reading, text, SOURCE_ROW, "%.*s", (int)span_size(bare), bare.start);
    else return DECLINED;
    return TAKEN;
}

const Reader MISSING_PUZZLE_READER = {.layouts = ~0U, .start = start};
