// A file that is one line of puzzles. In a file of several lines, such a line is one record with several candidates.
#include "io/read/fields.h"
#include "io/read/find.h"
#include "io/read/reader.h"
#include "platform/memory.h"

// A puzzle waits here in case its solution comes next.
typedef struct {
    Found waiting;
} List;

static bool holds_several(Span text) {
    Runs runs = runs_start(text);
    Found found, first_full = {.kind = FOUND_NOTHING};
    int puzzles = 0, sound = 0;
    bool has_two_full = false;
    for (Span where; (puzzles < 2 || !sound) && next_run(&runs, &found, &where);) {
        sound += is_sound(&found);
        if (!is_full_grid(&found))
            puzzles += is_sound(&found) || (span_size(where) > NEARLY_WHOLE &&
                                            count_char(where, '.') + count_char(where, '0') > SHORTEST_DAMAGED);
        else if (!first_full.kind) first_full = found;
        else has_two_full |= memcmp(first_full.clues, found.clues, CELLS) != 0;
    }
    return (puzzles >= 2 && sound) || (!puzzles && has_two_full);
}

static void add_waiting(Reading *reading, List *list, int64_t line, const Found *solution) {
    if (list->waiting.kind) reading_add(reading, &(Record){line, &list->waiting, .solution = solution});
    list->waiting.kind = FOUND_NOTHING;
}

static Answer go_on(Reading *reading, void *state, const Line *line) {
    List *list = state;
    Runs runs = runs_start(line->text);
    Found found;
    for (Span where; next_run(&runs, &found, &where);) {
        if (!is_meant_as_puzzle(&found, where) && !span_find(where, '.')) continue;
        bool is_solution = list->waiting.kind && could_be_solution(&found, &list->waiting);
        add_waiting(reading, list, line->number, is_solution ? &found : NULL);
        if (!is_solution) list->waiting = found;
    }
    if (line->is_unfinished) return OPEN;
    add_waiting(reading, list, line->number, NULL);
    return TAKEN;
}

static bool is_under_header(const Columns *columns, Span text) {
    char separator = guess_separator(text);
    return columns->solution || (separator && count_fields(text, separator) == columns->title_fields);
}

static Answer start(Reading *reading, void *state, const Line *line) {
    const ReadOptions *options = reading->options;
    if (span_size(line->text) < 2 * (size_t)NEARLY_WHOLE || chooses_column(options) || options->solution_name ||
        options->solution_number)
        return DECLINED;
    // No table has rows as long as the limit, or assigns a list to a name.
    bool may_be_alone = !reading->dialect.has_record && line->next != NEXT_EXISTS &&
                        !is_under_header(&reading->dialect.columns, line->text);
    bool is_surely_list = line->is_unfinished || find_bytes(line->text.start, span_size(line->text), "= [", 3);
    if (!(may_be_alone || is_surely_list) || !holds_several(line->text)) return DECLINED;
    return is_surely_list || line->next == NEXT_NONE ? go_on(reading, state, line) : NEEDS_NEXT;
}

const Reader PUZZLE_LIST_READER = {
    .layouts = LAYOUT(LINE), .state_size = sizeof(List), .takes_long_lines = true, .start = start, .go_on = go_on};
