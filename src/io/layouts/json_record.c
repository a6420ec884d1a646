// Makes a record of a JSON value that has been interpreted.
#include "io/layouts/json_value.h"
#include "io/read/variants.h"

static void find_puzzle(Interpreter *interpreter, const Value *value, Found *puzzle) {
    enum { SHOWN_KEY = 40 };
    Span text = value->parts[PART_PUZZLE].text, rule = span_start(value->rule, SHOWN_KEY);
    bool has_other;
    Span cages = value->parts[PART_CAGES].text;
    if (rule.start && !json_has_variant(value))
        found_damage(puzzle, "'%.*s' is a rule that is not read", (int)span_size(rule), rule.start);
    else if (value->has_more_rules || (rule.start && cages.start))
        found_damage(puzzle, "the record has rules in two fields");
    else if (rule.start || cages.start)
        found_variant(puzzle, json_text_of(rule.start ? value->rule : cages, &interpreter->rooms[PART_CAGES]));
    else if (chooses(interpreter->reading->options, PART_CAGES)) found_damage(puzzle, "the record lacks its cages");
    if (rule.start || cages.start || chooses(interpreter->reading->options, PART_CAGES)) return;
    if (!text.start) {
        found_damage(puzzle, starts_with(value->whole.text, "{") ? "the object has no puzzle field"
                                                                 : "the value is not a puzzle");
        return;
    }
    const Found *found = starts_with_one_of(text, "\"[") ? json_decode(interpreter, text, puzzle, &has_other) : NULL;
    if (found && found != puzzle) *puzzle = *found;
    if (!found || found->kind < FOUND_PIECE)
        found_damage(puzzle, *text.start == '"' ? "the string does not hold a puzzle" : "the value is not a puzzle");
    // In {"input": null, "y": "53467"} the puzzle is missing, and the full grid is its solution.
    else if (puzzle->is_full && value->has_gap && !value->is_named && value->shape == SHAPE_RECORD &&
             !value->parts[PART_SOLUTION].text.start)
        found_damage(puzzle, "the record has a solution, but no puzzle; --column chooses the puzzles");
}

static void find_solution(Interpreter *interpreter, const Field *field, const Found *puzzle, Found *solution) {
    solution->kind = FOUND_NOTHING;
    if (!field->text.start || !span_size(json_inside(field->text)) || starts_with_one_of(field->text, "nN")) return;
    bool is_several = *field->text.start == '[' && field->count > 1;
    if (is_several || !interpreter->reading->options->reads_solutions) solution->kind = FOUND_DAMAGE;
    else
        reading_decode_solution(interpreter->reading, json_text_of(field->text, &interpreter->rooms[PART_SOLUTION]),
                                puzzle, solution);
}

// A member that holds a puzzle but no rules has the clues.
static void add_variant_fields(Interpreter *interpreter, const Value *value, Record *record) {
    const Field *parts = value->parts;
    Span grid = parts[PART_PUZZLE].text;
    if (parts[PART_CAGES].text.start) record->cages = record->puzzle->where;
    if (parts[PART_SUMS].text.start) record->sums = json_text_of(parts[PART_SUMS].text, &interpreter->rooms[PART_SUMS]);
    if (grid.start && grid.start != value->rule.start && starts_with_one_of(grid, "\"["))
        record->clues = json_text_of(grid, &interpreter->rooms[PART_PUZZLE]);
    if (parts[PART_SOLUTION].text.start)
        record->solution_text = json_text_of(parts[PART_SOLUTION].text, &interpreter->rooms[PART_SOLUTION]);
}

static uint32_t place_in(Span text, const char *at) {
    return at >= text.start && at < text.end ? (uint32_t)(at - text.start) : 0;
}

void json_add_record(Reading *reading, Interpreter *interpreter, const Value *value, Record record) {
    const Field *parts = value->parts;
    Found puzzle, solution;
    find_puzzle(interpreter, value, &puzzle);
    if (puzzle.kind >= FOUND_RULE && value->mentions_rules) {
        Span rules = value->rule.start           ? json_inside(value->rule)
                     : puzzle.kind == FOUND_RULE ? puzzle.where
                                                 : span_of("");
        if (has_other_rules(value->whole.text, rules, parts[PART_SOLUTION].text)) found_damage(&puzzle, OTHER_RULES);
    }
    find_solution(interpreter, &parts[PART_SOLUTION], &puzzle, &solution);
    record.puzzle = &puzzle;
    if (puzzle.kind == FOUND_RULE) add_variant_fields(interpreter, value, &record);
    // Where the user names the solutions' field, a record without one lacks its solution.
    if (parts[PART_SOLUTION].text.start || reading->options->columns[PART_SOLUTION].name) record.solution = &solution;
    if (parts[PART_REGIONS].text.start)
        record.regions = json_text_of(parts[PART_REGIONS].text, &interpreter->rooms[PART_REGIONS]);
    if (parts[PART_GROUP].text.start)
        record.group = json_text_of(parts[PART_GROUP].text, &interpreter->rooms[PART_GROUP]);
    record.has_other = value->has_other && !reading->options->columns[PART_PUZZLE].name;
    record.is_anonymous = !value->is_named && value->shape == SHAPE_RECORD;

    Span whole = value->whole.text;
    bool is_object = *whole.start == '{';
    record.source.puzzle_at = place_in(record.text, parts[PART_PUZZLE].text.start);
    record.source.solution_at = place_in(record.text, parts[PART_SOLUTION].text.start);
    record.source.value_at = place_in(record.text, whole.start);
    record.source.results_at =
        (uint32_t)((is_object ? trimmed((Span){whole.start, whole.end - 1}).end : whole.end) - record.text.start);
    record.source.taken_fields = value->taken_fields;
    record.line_at = whole.start;
    reading_add(reading, &record);
    reading->dialect.states_solutions |= record.is_anonymous && solution.kind && !puzzle.is_full;
}
