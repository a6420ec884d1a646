#include "io/layouts/gather.h"

#include "grid/random.h"
#include "text/cells.h"
#include "text/decode.h"
#include "text/markup.h"

enum { LONGEST_LOOKAHEAD = 4096 };

void name_item(Item *item, Span caption, Span title) {
    // The caption of a row or of spread cells lies within the grid's own text, as in "Answer: 5 3 4".
    Span first_line = {item->grid.where.start, find_line_end(item->grid.where)};
    const char *sign = span_size(trimmed(caption)) ? NULL : span_find(first_line, ':');
    if (sign) caption.end = sign + 1;
    item->is_plural = false;
    item->name = holds_one_of(caption, ":=>") ? name_in_title(caption, &item->is_plural) : NAME_NONE;
    // As in "assert solve(puzzle) == grid".
    if (!item->name && span_find_text(caption, ") == ")) item->name = NAME_OUTPUT;
    // In "VALUES (NULL, '534678912')" the puzzle is missing.
    Span before = trimmed_of(caption, "'\", ");
    const char *bracket = span_size(before) > 4 && before.end < caption.end ? before.end - 5 : "";
    if (!item->name && is_one_of(*bracket, "([") && is_missing_word((Span){bracket + 1, before.end}))
        item->name = NAME_OUTPUT;
    if (item->name) return;
    item->name = name_in_title(title, &item->is_plural);
    // A heading such as "Solutions" leaves the plain lines below it as they are.
    bool is_plain_line = !span_size(caption) && first_line.end == item->grid.where.end;
    if (item->is_plural && is_plain_line) item->name = NAME_NONE;
}

bool is_named_solution(const Item *item) {
    if (item->grid.kind == FOUND_RULE || !item->name || names_puzzle(item->name)) return false;
    return item->grid.is_full || (item->name == NAME_SOLUTION && !item->is_plural);
}

static bool is_before_comma(const Found *grid, const char *end) {
    Span after = {grid->where.end, end};
    after.start += starts_with_one_of(after, "'\"`");
    return starts_with(after, ",") && (after.start > grid->where.end || ends_with_one_of(grid->where, "]})"));
}

bool is_in_code(Span before, const Found *grid, const char *end) {
    if (!ends_with_one_of(before, "'\"`") && !starts_with_one_of(grid->where, "[{(")) return false;
    return holds_one_of(before, "[{(") || is_before_comma(grid, end);
}

uint64_t statement_of(Span line) {
    const char *bracket = span_find(line, '(');
    Span code = trimmed((Span){line.start, bracket ? bracket : line.start});
    if (!span_is(span_start(code, strlen("insert ")), "insert ")) return 0;
    uint64_t hash = 0;
    for (const char *c = code.start; c < code.end; c++) hash = mix_bits(hash + (uint8_t)*c);
    return hash;
}

FoundKind find_within_limit(const Reading *reading, const char *from, Found *found) {
    Notation notation = reading->notation;
    Span text = span_start(text_from(reading, from), LINE_LIMIT + 1);
    notation.text_goes_on |= text.end < reading->text.end;
    while (find_next_in_line(&notation, text, found) == FOUND_MAP) text.start = found->where.end;
    return found->kind;
}

// The first grid in the lines below `from`. The last line of text above it is its title.
static FoundKind find_below(const Reading *reading, const char *from, Item *item) {
    bool goes_on = reading->notation.text_goes_on;
    Span rest = text_from(reading, from), line, title = span_of("");
    next_line(&rest, goes_on, &line);
    while (rest.start - from < LONGEST_LOOKAHEAD) {
        Span text = rest, near = span_start(rest, LONGEST_LOOKAHEAD);
        if (find_line_end(near) == near.end && span_size(near) == LONGEST_LOOKAHEAD) break;
        if (!next_line(&rest, goes_on, &line)) return goes_on ? FOUND_UNFINISHED : FOUND_NOTHING;
        Span bare = trimmed(line);
        if (!span_size(bare)) continue;
        FoundKind kind = is_comment(bare) ? FOUND_NOTHING : find_in_first_line(&reading->notation, text, &item->grid);
        if (is_number_line(bare) && (!kind || kind == FOUND_PIECE)) continue;
        if (kind) {
            if (item->grid.kind > FOUND_UNFINISHED) name_item(item, (Span){line.start, item->grid.where.start}, title);
            return item->grid.kind;
        }
        if (!is_rule(bare) && (!is_comment(bare) || name_in_title(bare, NULL))) title = bare;
    }
    return FOUND_NOTHING;
}

static void add_item(Gathered *gathered, const Item *item) {
    Name name = is_named_solution(item) ? NAME_SOLUTION : names_puzzle(item->name) ? item->name : NAME_NONE;
    gathered->slots[choice_offer(&gathered->choice, content_of(&item->grid), name)] = item->grid;
    gathered->end = item->grid.where.end;
}

// Whether the next grid completes the record, where each grid could also be a record of its own.
static bool completes_pair(const Reading *reading, const Gathered *gathered, const Item *next, Setting setting) {
    const Choice *choice = &gathered->choice;
    bool has_puzzle = choice->content >= HOLDS_PIECE || choice->name;
    bool is_bracketed = setting == IN_CODE && !holds_one_of((Span){gathered->end, next->grid.where.start}, "[]{}()");
    if (next->grid.kind == FOUND_RULE) return is_bracketed;
    if (has_puzzle && chosen_solution(choice)) return false;
    if (is_named_solution(next)) return !next->is_plural && !chosen_solution(choice);
    if (has_puzzle)
        return next->grid.is_full && !next->name &&
               (is_bracketed || (setting == IN_LIST &&
                                 could_be_solution(&reading->notation, &next->grid, &gathered->slots[SLOT_PUZZLE])));
    // The solution has come first.
    const Found *solution = &gathered->slots[chosen_solution(choice) ? SLOT_SOLUTION : SLOT_FULL_GRID];
    if (content_of(&next->grid) != HOLDS_PUZZLE || !(is_bracketed || chosen_solution(choice))) return false;
    return (is_bracketed && chosen_solution(choice)) || could_be_solution(&reading->notation, solution, &next->grid);
}

// In {'puzzle': ..., 'after_a_move': ...} the name has chosen, so the second is no record.
static bool is_other_member(const Gathered *gathered, const Item *next) {
    Span between = {gathered->end, next->grid.where.start};
    return (gathered->choice.name || names_puzzle(next->name)) && holds_one_of(between, ":=") &&
           !holds_one_of(between, "[]{}()");
}

// Returns false if the text ends too early.
static bool gather_line(const Reading *reading, Setting setting, Gathered *gathered) {
    Item next;
    while (find_within_limit(reading, gathered->end, &next.grid) > FOUND_UNFINISHED) {
        name_item(&next, (Span){gathered->end, next.grid.where.start}, span_of(""));
        if (setting != IN_LINE && !completes_pair(reading, gathered, &next, setting) &&
            !is_other_member(gathered, &next)) {
            gathered->has_more_in_line = true;
            return true;
        }
        add_item(gathered, &next);
    }
    return next.grid.kind != FOUND_UNFINISHED;
}

bool gather_record(const Reading *reading, const Item *first, Setting setting, bool looks_below, Gathered *gathered) {
    gathered->choice = (Choice){0};
    gathered->has_titled_solution = gathered->has_more_in_line = false;
    add_item(gathered, first);
    if (!gather_line(reading, setting, gathered)) return false;
    const Choice *choice = &gathered->choice;
    if (gathered->has_more_in_line || (chosen_puzzle(choice) && chosen_solution(choice))) return true;
    if (reading->options->needs_lone_lines) return true;
    if (!looks_below && !(setting == IN_CODE && is_before_comma(&first->grid, reading->text.end))) return true;

    Item below;
    Found after;
    FoundKind kind = find_below(reading, gathered->end, &below);
    if (kind == FOUND_UNFINISHED) return false;
    if (kind <= FOUND_MAP || !completes_pair(reading, gathered, &below, setting == IN_CODE ? IN_CODE : IN_LINE))
        return true;
    // A line with a puzzle of its own is another record, whatever else it holds.
    if (find_within_limit(reading, below.grid.where.end, &after)) return after.kind != FOUND_UNFINISHED;
    gathered->has_titled_solution = is_named_solution(&below);
    add_item(gathered, &below);
    return true;
}
