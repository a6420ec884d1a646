// Lines that hold no record, but are not harmless either, since they hold a part of one.
#include "io/layouts/gather.h"
#include "text/cells.h"
#include "text/markup.h"
#include "text/rule_names.h"
#include "text/variants/formats.h"

enum { FEWEST_CELLS = 5 };

// Digits without blanks pass for a number, but not in "Solution: 5346789126".
static bool states_cut_solution(Span line) {
    Entry entry;
    if (!next_entry(&line, &entry) || name_in_title(entry.name, NULL) != NAME_SOLUTION) return false;
    Span value = trimmed_of(entry.value, "\"',> ");
    if (span_find(value, '<')) value.end = span_find(value, '<');
    return span_is(value, "null") || (span_size(value) >= FEWEST_CELLS && consists_of(value, DIGIT_CHARACTERS " "));
}

// After "INSERT INTO games VALUES (1, '53..7....')", the same statement with NULL, '' or '530070' has lost its puzzle.
static bool has_lost_puzzle(const Reading *reading, Span line) {
    if (!reading->dialect.statement || statement_of(line) != reading->dialect.statement) return false;
    line.start = span_find(line, '(');
    if (!ends_with_one_of(trimmed_of(line, "; "), ")")) return false;
    for (Span word; next_word(&line, "(),;= ", &word);) {
        Span text = trimmed_of(word, "'\"");
        bool is_string = text.start > word.start && span_size(text) + 2 == span_size(word);
        bool is_piece = span_size(text) >= FEWEST_CELLS && has_only_cells(&reading->notation, text);
        if (is_missing_word(word) || (is_string && (is_piece || !span_size(text)))) return true;
    }
    return false;
}

static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    if (is_comment(line->bare)) return DECLINED;
    Found found = {.kind = FOUND_NOTHING};
    if (mentions_rules(line->bare)) found_damage(&found, "the line holds a piece of a puzzle's rules");
    else if (has_lost_puzzle(reading, line->bare)) found_damage(&found, "the statement lacks its puzzle");
    // Prose may start with "Arrows", but hardly with this.
    else if (span_is(span_start(line->bare, strlen("killercage")), "killercage"))
        found_damage(&found, "'killercage' is a rule that is not read");
    else find_faulty_entry(reading->notation.geometry, line->bare, &found);
    if (found.kind) {
        reading_add_damage(reading, line_with_end(line), SOURCE_ROW, "%s", found.cause);
        return TAKEN;
    }
    if (!reading->options->reads_solutions || !reading->dialect.has_record || !states_cut_solution(line->bare))
        return DECLINED;
    reading_note(reading, NOTE_UNPAIRED_SOLUTIONS, line->text.start);
    reading_pass_lead(reading, line->text.start);
    reading_pass(reading, line->next, SOURCE_TRAILER);
    return TAKEN;
}

const Reader LEFTOVER_READER = {.layouts = ~0U, .start = start};
