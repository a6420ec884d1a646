#include "io/layouts/table_columns.h"

#include "io/read/fields.h"
#include "text/decode.h"
#include "text/rule_names.h"

static void take_name(const Reading *reading, Columns *columns, Span text, int column, Name *best, bool is_killer) {
    const ColumnChoice *choices = reading->options->columns;
    for (Part part = 0; part < PARTS; part++)
        if (choices[part].name && span_is(text, choices[part].name) && !columns->parts[part])
            columns->parts[part] = column;
    Name name = name_of(text);
    Part part = names_puzzle(name) ? PART_PUZZLE : PART_SOLUTION;
    bool is_better = !best[part] || (part == PART_PUZZLE ? name < best[part] : name > best[part]);
    // A name such as label may head any kind of column, so there the rows must show that it holds solutions.
    if (name > NAME_OUTPUT && is_better && !chooses(reading->options, part)) {
        best[part] = name;
        columns->parts[part] = column;
    }
    if (name == NAME_OUTPUT && !columns->output) columns->output = column;
    if (span_is(text, "cages") && !chooses(reading->options, PART_CAGES) && is_killer)
        columns->parts[PART_CAGES] = column;
    if (span_is(text, "sums") && !chooses(reading->options, PART_SUMS) && is_killer) columns->parts[PART_SUMS] = column;
    if (names_rule_list(text)) columns->rule_list = column;
    if (column == columns->parts[PART_CAGES] || column == columns->parts[PART_SUMS] ||
        !names_unknown_rule(reading->notation.geometry, text, false))
        return;
    int count = 0;
    while (count < MOST_RULE_COLUMNS - 1 && columns->rules[count]) count++;
    columns->rules[count] = (uint16_t)column;
}

static int count_named(Span header, char separator, Name wanted) {
    int count = 0;
    for (Span name; span_size(header) && next_field(&header, separator, &name);)
        count += name_of(unquoted(name)) == wanted;
    return count;
}

static bool has_name(Span header, char separator, const char *wanted) {
    for (Span name; span_size(header) && next_field(&header, separator, &name);)
        if (span_is(unquoted(name), wanted)) return true;
    return false;
}

// Columns named cages and sums need no options. With no column of clues, the cages stand for the puzzle.
Columns columns_of_header(const Reading *reading, Span header, char separator) {
    Columns columns = {.separator = separator, .has_header = span_size(header)};
    Name best[PARTS] = {NAME_NONE};
    bool is_killer = chooses(reading->options, PART_CAGES) ||
                     (has_name(header, separator, "cages") && has_name(header, separator, "sums"));
    for (Part part = 0; part < PARTS; part++) columns.parts[part] = reading->options->columns[part].number;
    for (Span rest = header, name; columns.has_header && next_field(&rest, separator, &name);)
        take_name(reading, &columns, unquoted(name), ++columns.fields, best, is_killer);
    if (!columns.parts[PART_PUZZLE]) columns.parts[PART_PUZZLE] = columns.parts[PART_CAGES];
    if (columns.parts[PART_SOLUTION] == columns.parts[PART_PUZZLE] && !chooses(reading->options, PART_SOLUTION))
        columns.parts[PART_SOLUTION] = 0;
    // A name that two columns have chooses neither.
    columns.is_named =
        columns.parts[PART_PUZZLE] && (!best[PART_PUZZLE] || count_named(header, separator, best[PART_PUZZLE]) == 1);
    columns.is_solution_named = columns.parts[PART_SOLUTION];
    return columns;
}

static bool opens_bracket(Span field) {
    int depth = 0;
    for (const char *c = field.start; c < field.end && *field.start != '"'; c++)
        depth += is_one_of(*c, "[{(") - is_one_of(*c, "]})");
    return depth > 0;
}

Survey survey_row(const Reading *reading, const Columns *columns, Span row, int solution, Buffer *room) {
    enum { LONGEST_MARKUP = 2 }; // such as the apostrophe that makes a spreadsheet keep leading zeros
    Survey survey = {0};
    Choice choice = {0};
    int slots[SLOTS] = {0}, column = 0;
    for (Span field; next_field(&row, columns->separator, &field);) {
        if (++column == columns->parts[PART_REGIONS] || column == columns->parts[PART_SUMS]) continue;
        bool is_cages = column == columns->parts[PART_CAGES];
        if (is_cages && column != columns->parts[PART_PUZZLE]) continue;
        Span text = field_text(field, room);
        Found found = {.kind = FOUND_NOTHING};
        bool has_other = false;
        if (is_cages && span_size(text) >= (size_t)reading->notation.geometry->cells) found_variant(&found, text);
        else if (!is_cages && 2 * span_size(text) >= (size_t)reading->notation.geometry->size)
            decode_puzzle(&reading->notation, text, &found, &has_other);
        Content content = content_of(&found);
        bool is_whole = content >= HOLDS_FULL_GRID && span_size(found.where) + LONGEST_MARKUP >= span_size(text);
        // A reply or a list of solutions may hold full grids too, but only a field that is one states the solution.
        if (content == HOLDS_FULL_GRID && !is_whole && (columns->is_named || choice.content)) content = HOLDS_NOTHING;
        // Without blanks of its own, a short run is a number.
        if (content == HOLDS_PIECE && !span_find_text(text, "..") &&
            span_size(text) < (size_t)reading->notation.geometry->size)
            content = HOLDS_NOTHING;
        survey.is_code |= !survey.is_whole_field && opens_bracket(field);
        survey.has_gap |= !survey.is_whole_field && !span_size(text) && columns->separator != '|';
        survey.is_whole_field |= is_whole;
        Name name = column == solution ? NAME_SOLUTION : column == columns->output ? NAME_OUTPUT : NAME_NONE;
        Slot slot = choice_offer(&choice, content, name);
        survey.has_other |= has_other && slot == SLOT_PUZZLE;
        slots[slot] = column;
    }
    slots[SLOT_NONE] = 0;
    survey.puzzle = slots[chosen_puzzle(&choice)];
    survey.solution = slots[chosen_solution(&choice)];
    survey.content = chosen_puzzle(&choice) == SLOT_FULL_GRID ? HOLDS_FULL_GRID : choice.content;
    survey.has_other |= choice.has_other;
    return survey;
}
