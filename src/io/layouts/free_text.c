// Free text: a puzzle on a line among any other words, a grid with a row to a line, or a list in source code.
#include "io/layouts/gather.h"
#include "io/layouts/shortcuts.h"
#include "io/read/fields.h"
#include "text/cells.h"
#include "text/decode.h"
#include "text/markup.h"
#include "text/rule_names.h"
#include "text/variants/formats.h"

typedef struct {
    Setting setting; // of the line that is being read a record at a time
    GridTemplate template;
} FreeText;

static bool spans_lines(Span text) { return find_line_end(text) < text.end; }

static const char *after_line(const Reading *reading, const char *within) {
    Span rest = text_from(reading, within), line;
    next_line(&rest, false, &line);
    return rest.start;
}

static Answer ask_for_more(Reading *reading, const char *from) {
    if (reading->text.end - from > LINE_LIMIT &&
        find_line_end(span_start(text_from(reading, from), LINE_LIMIT)) == from + LINE_LIMIT)
        reading_fail(reading, from, "the line is longer than the limit of 1 MiB");
    else if (!reading->notation.text_goes_on)
        reading_fail(reading, from, "the record is longer than the limit of 1 MiB");
    return NEEDS_MORE;
}

// ---- Adding a record

// A record that the options rule out is damage, since skipping it would hide a puzzle.
static void apply_options(Reading *reading, Found *puzzle, bool is_grid) {
    const ReadOptions *options = reading->options;
    bool is_list = starts_with_one_of(puzzle->where, "[{(");
    if (is_sound(puzzle) && (is_grid ? options->layout == INPUT_LINE || options->layout == INPUT_CSV
                                     : options->layout == INPUT_GRID && !is_list))
        found_damage(puzzle, "this puzzle is not in the layout that --input names");
    if (is_grid || is_list || options->may_lack_column) return;
    for (Part part = 0; part < PARTS; part++)
        if (options->columns[part].name && !reading->dialect.columns.parts[part] && is_sound(puzzle))
            reading_fail(reading, puzzle->where.start, "no header before this line has a column named '%s'",
                         options->columns[part].name);
    if (options->columns[PART_PUZZLE].name || options->columns[PART_PUZZLE].number > 1)
        found_damage(puzzle, "the row has too few fields to hold the puzzle column");
}

// A title is a header if it names the puzzles among words, or has a field for each cell of a table of cells.
static void keep_header(Reading *reading, Span line, char *separator) {
    Span title = reading->lead.title, names = trimmed(title);
    *separator = guess_separator(line);
    if (count_fields(line, *separator) < reading->notation.geometry->cells) *separator = 0;
    if (!*separator && reading->dialect.columns.has_header) *separator = reading->dialect.columns.separator;
    if (!title.start || reading->dialect.has_record) return;
    char gap = (char)(*separator ? *separator : ' ');
    if (count_fields(names, gap) != count_fields(line, gap)) return;
    bool is_header = *separator;
    for (Span name; next_field(&names, gap, &name);) is_header |= names_puzzle(name_of(unquoted(name)));
    if (is_header) reading_pass_header(reading, title, *separator);
}

// Its lines belong with others, as those of source code, XML and YAML do.
static bool is_embedded(Span text, const Found *puzzle) {
    Span before = {text.start, puzzle->where.start};
    bool is_quoted = ends_with_one_of(before, "'\"`"), is_list = starts_with_one_of(puzzle->where, "[{(");
    if (is_list || is_quoted)
        return holds_one_of(before, "[{(=:") || starts_with_one_of(before, " \t") ||
               holds_one_of((Span){puzzle->where.end, text.end}, ",]})");
    return ends_with_one_of(before, ">") || (starts_with_one_of(before, " -") && span_find(before, ':'));
}

static void add_record(Reading *reading, Gathered *gathered, Span text, SourceKind kind) {
    Dialect *dialect = &reading->dialect;
    Slot puzzle_slot = chosen_puzzle(&gathered->choice), solution_slot = chosen_solution(&gathered->choice);
    Found *puzzle = &gathered->slots[puzzle_slot ? puzzle_slot : solution_slot], missing = {.kind = FOUND_NOTHING};
    bool is_grid = spans_lines(puzzle->where), is_line = kind == SOURCE_ROW && !is_grid;
    Record record = {puzzle,
                     puzzle_slot && solution_slot ? &gathered->slots[solution_slot] : NULL,
                     .has_other = gathered->choice.has_other,
                     .is_anonymous = is_line && !gathered->choice.name,
                     .is_free_text = true,
                     .text = text,
                     .line_at = puzzle->where.start,
                     .source.kind = is_grid && kind == SOURCE_ROW ? SOURCE_GRID : kind};
    record.takes_lead = is_grid || gathered->has_titled_solution;
    record.source.is_embedded = is_embedded(text, puzzle);
    record.source.puzzle_at = (uint32_t)(puzzle->where.start - text.start);
    record.source.results_at = (uint32_t)(find_line_end((Span){puzzle->where.end, text.end}) - text.start);
    if (record.solution) record.source.solution_at = (uint32_t)(record.solution->where.start - text.start);
    if (is_line && reading->options->keeps_source)
        keep_header(reading, (Span){text.start, text.start + record.source.results_at}, &record.source.separator);
    reading_require_shape(reading, KEPT_TEXT);

    // Where lines state their solutions, one without has lost it.
    bool states_solution = is_line && record.solution && !puzzle->is_full && !gathered->has_titled_solution;
    if (is_line && !record.solution && dialect->states_solutions && !puzzle->is_full) record.solution = &missing;
    char shown[8];
    const char *control = find_control_byte(text), *comment = span_find_text((Span){puzzle->where.end, text.end}, "# ");
    Span uncommented = {text.start, comment ? comment : text.end};
    if (control) found_damage(puzzle, "the record holds the control byte %s", show_char(*control, shown));
    else if (!puzzle_slot) found_damage(puzzle, "a solution stands here without its puzzle");
    else if (is_sound(puzzle) && mentions_rules(uncommented))
        found_damage(puzzle, "rules stand among other text; put the puzzle and its rules on a line of their own");
    else if (puzzle->kind == FOUND_RULE || !find_faulty_entry(reading->notation.geometry, uncommented, puzzle))
        apply_options(reading, puzzle, is_grid);
    if (is_grid) reading_refuse_context(reading, text.start, "one line to a record");
    if (reading_has_failed(reading)) return;
    reading_add(reading, &record);
    uint64_t statement = record.source.is_embedded ? statement_of((Span){text.start, puzzle->where.start}) : 0;
    if (statement) dialect->statement = statement;
    dialect->states_solutions |= states_solution;
    dialect->has_titled_solutions |= gathered->has_titled_solution;
}

// A solution that comes by itself belongs to the last record, or to a list of them. The commands that use solutions
// have taken every one that they could together with its puzzle.
static bool is_late_solution(Reading *reading, const Item *item, const Gathered *gathered) {
    Dialect *dialect = &reading->dialect;
    bool is_in_list = item->grid.is_full && dialect->has_record && !(chosen_puzzle(&gathered->choice) == SLOT_PUZZLE) &&
                      (is_named_solution(item) ? item->is_plural : dialect->is_among_solutions && !item->name);
    dialect->is_among_solutions = is_in_list;
    if (!is_in_list && (chosen_puzzle(&gathered->choice) || !dialect->awaits_solution)) return false;
    if (reading->options->reads_solutions) reading_note(reading, NOTE_UNPAIRED_SOLUTIONS, item->grid.where.start);
    dialect->awaits_solution = false;
    return true;
}

static bool looks_below(const Reading *reading, const Item *item, bool is_plain_line) {
    const Dialect *dialect = &reading->dialect;
    if (is_named_solution(item)) return !dialect->awaits_solution;
    // Plain lines must not wait for one another, or no two pieces of a file could be read side by side.
    return reading->options->reads_solutions &&
           (!is_plain_line || !dialect->has_record || dialect->has_titled_solutions);
}

// Takes the record that starts with the item. `start` is the start of its line, or the end of the record before it.
static Answer take_record(Reading *reading, Item *item, const char *start, Setting setting, bool is_first_in_line) {
    // Before any puzzle, "Solutions" is the title of a file of full grids.
    if (item->is_plural && !reading->dialect.has_record) item->name = NAME_NONE;
    bool is_plain_line = setting == IN_LINE && !item->name && !spans_lines(item->grid.where) &&
                         !starts_with_one_of(item->grid.where, "[{(");
    Gathered gathered;
    if (!gather_record(reading, item, setting, looks_below(reading, item, is_plain_line), &gathered))
        return ask_for_more(reading, gathered.end);
    Span text = {start, gathered.has_more_in_line ? gathered.end : after_line(reading, gathered.end)};
    if (!find_control_byte(text) && is_late_solution(reading, item, &gathered)) {
        reading_pass(reading, text.end,
                     !is_first_in_line                     ? SOURCE_LOST
                     : reading->dialect.is_among_solutions ? SOURCE_TEXT
                                                           : SOURCE_TRAILER);
        reading->dialect.is_after_grid = true;
    } else
        add_record(reading, &gathered, text, is_first_in_line && !gathered.has_more_in_line ? SOURCE_ROW : SOURCE_LOST);
    return gathered.has_more_in_line ? OPEN : TAKEN;
}

// The line has a further grid, since gather_record has seen it.
static Answer go_on(Reading *reading, void *state) {
    Item item;
    if (find_within_limit(reading, reading->text.start, &item.grid) == FOUND_UNFINISHED)
        return ask_for_more(reading, reading->text.start);
    name_item(&item, (Span){reading->text.start, item.grid.where.start}, span_of(""));
    return take_record(reading, &item, reading->text.start, ((FreeText *)state)->setting, false);
}

// ---- The two readers

// An identifier may start with #, as in "#12 53..7". Any other such line is a comment, even if it holds a puzzle.
static bool is_numbered_line(Span bare) {
    Span rest = {bare.start + 1, bare.end}, number;
    return starts_with_one_of(rest, DIGIT_CHARACTERS) && next_word(&rest, " :", &number) && is_number_line(number) &&
           span_size(rest);
}

static Answer start(Reading *reading, void *state, const Line *line) {
    FreeText *free_text = state;
    const Lead *lead = &reading->lead;
    if (is_comment(line->bare) && !is_numbered_line(line->bare)) return DECLINED;
    Item item;
    FoundKind kind = find_in_first_line(&reading->notation, text_from(reading, line->text.start), &item.grid);
    if (kind == FOUND_UNFINISHED) return ask_for_more(reading, line->text.start);
    if (!kind || (kind == FOUND_PIECE && (is_number_line(line->bare) || is_comment(line->bare)))) return DECLINED;
    if (kind == FOUND_MAP && find_within_limit(reading, item.grid.where.end, &(Found){0}) == FOUND_NOTHING) {
        reading_pass(reading, after_line(reading, item.grid.where.end), SOURCE_TRAILER);
        return TAKEN;
    }
    if (kind == FOUND_MAP) find_within_limit(reading, item.grid.where.end, &item.grid);
    Span caption = {line->text.start, item.grid.where.start};
    name_item(&item, caption, lead->comment.start > lead->title.start ? lead->comment : lead->title);
    free_text->setting = is_in_code(caption, &item.grid, reading->text.end) ? IN_CODE : IN_LINE;
    const char *lead_start = reading->text.start;
    bool is_usual = reading->dialect.is_after_grid || reading->dialect.has_record;
    uint64_t notes = reading->records->notes[NOTE_TEXT].count;
    Answer answer = take_record(reading, &item, line->text.start, free_text->setting, true);
    if (answer == TAKEN && is_usual && notes == reading->records->notes[NOTE_TEXT].count && !is_named_solution(&item))
        template_learn_grid(&free_text->template, reading, lead_start, &item.grid);
    return answer;
}

// Two puzzles, or two full grids that differ.
static bool holds_several(const Reading *reading, const Line *line, Found *first) {
    Found grid, full = {.kind = FOUND_NOTHING};
    int puzzles = 0, full_grids = 0;
    first->kind = FOUND_NOTHING;
    for (const char *at = line->text.start;
         puzzles < 2 && at < line->text.end && find_within_limit(reading, at, &grid) > FOUND_UNFINISHED;
         at = grid.where.end) {
        if (!first->kind) *first = grid;
        puzzles += content_of(&grid) == HOLDS_PUZZLE ||
                   (grid.kind == FOUND_PIECE && puzzles && is_dotted_piece(&reading->notation, grid.where));
        if (!is_sound(&grid) || !grid.is_full) continue;
        full_grids += !full.kind || memcmp(full.values, grid.values, (size_t)reading->notation.geometry->cells) != 0;
        full = grid;
    }
    return puzzles >= 2 || (!puzzles && full_grids >= 2);
}

static bool is_under_header(const Reading *reading, const Line *line) {
    char separator = guess_separator(line->text);
    return reading->lead.title.start && separator &&
           count_fields(trimmed(reading->lead.title), separator) == count_fields(line->text, separator);
}

// In a file of several lines, a line with several puzzles is one record. No table has rows as long as the limit.
static Answer start_list(Reading *reading, void *state, const Line *line) {
    FreeText *free_text = state;
    const ReadOptions *options = reading->options;
    if (!line->is_long && (reading->dialect.has_record || is_comment(line->bare) || is_under_header(reading, line)))
        return DECLINED;
    Item item;
    if (chooses(options, PART_PUZZLE) || chooses(options, PART_SOLUTION) || chooses(options, PART_REGIONS) ||
        !holds_several(reading, line, &item.grid))
        return DECLINED;
    Span caption = {line->text.start, item.grid.where.start};
    name_item(&item, caption, span_of(""));
    free_text->setting =
        is_in_code(caption, &item.grid, reading->text.end) && holds_one_of(caption, "[{(") ? IN_CODE : IN_LIST;
    Following following = line->is_long ? NOTHING_FOLLOWS : reading_following(reading, line->next);
    if (following != NOTHING_FOLLOWS) return following == MAY_FOLLOW ? NEEDS_MORE : DECLINED;
    return take_record(reading, &item, line->text.start, free_text->setting, true);
}

static void take_run(Reading *reading, void *state) {
    take_plain_lines(reading);
    take_templated_grids(reading, &((FreeText *)state)->template);
}

const Reader FREE_TEXT_READER = {.layouts = LAYOUT(LINE) | LAYOUT(GRID) | LAYOUT(CSV),
                                 .state_size = sizeof(FreeText),
                                 .start = start,
                                 .go_on = go_on,
                                 .take_run = take_run};
const Reader PUZZLE_LIST_READER = {.layouts = LAYOUT(LINE) | LAYOUT(GRID),
                                   .state_size = sizeof(FreeText),
                                   .takes_long_lines = true,
                                   .start = start_list,
                                   .go_on = go_on};
