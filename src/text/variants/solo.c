// A game id of Solo, from Simon Tatham's collection:
//
//     3x3:clues      9j:clues,regions      3x3xk:clues,cages,sums
//
// 2x3 means boxes that are 2 high and 3 wide. x adds the diagonals, j regions and k cages.
#include "text/variants/formats.h"

typedef struct {
    int size, box_rows;
    bool has_diagonals, has_regions, has_cages;
    Span rest; // from the colon on
} Parameters;

static int take_number(Span *rest) {
    int number = 0;
    while (starts_with_one_of(*rest, DIGIT_CHARACTERS) && number < LARGEST_NUMBER)
        number = 10 * number + *rest->start++ - '0';
    return number;
}

static bool read_parameters(Span text, Parameters *parameters) {
    enum { MOST_FLAGS = 10, LARGEST_SOLO = 36 };
    int high = take_number(&text), wide = 1;
    if (span_size(text) > 1 && *text.start == 'x' && is_digit(text.start[1])) {
        text.start++;
        wide = take_number(&text);
    }
    // The other letters and digits tell the symmetry and the difficulty.
    Span flags = {text.start, text.start};
    while (flags.end < text.end && span_size(flags) < MOST_FLAGS && is_one_of(*flags.end, "jxkrmadtbieu248"))
        flags.end++;
    *parameters = (Parameters){
        high * wide, high, span_find(flags, 'x'), span_find(flags, 'j'), span_find(flags, 'k'), {flags.end, text.end}};
    return high > 1 && (wide > 1 || parameters->has_regions) && parameters->size <= LARGEST_SOLO;
}

// A title such as "4x4:" before a grid of digits, dots or letters is no game id.
int count_solo_sections(Span text) {
    Parameters parameters;
    if (!read_parameters(text, &parameters)) return 0;
    Span rest = parameters.rest;
    if (starts_with(rest, "#") && span_size(rest) > 8 &&
        consists_of((Span){rest.start + 1, rest.start + 8}, DIGIT_CHARACTERS))
        return 1;
    if (!starts_with(rest, ":")) return 0;
    Span clues = {rest.start + 1, rest.start + 1};
    while (clues.end < rest.end &&
           (is_digit(*clues.end) || *clues.end == '_' || (*clues.end >= 'a' && *clues.end <= 'z')))
        clues.end++;
    int sections = 1 + parameters.has_regions + 2 * parameters.has_cages;
    bool is_grid = consists_of(clues, DIGIT_CHARACTERS "x") || starts_with((Span){clues.end, rest.end}, ".");
    bool is_word = sections == 1 && !holds_one_of(clues, DIGIT_CHARACTERS);
    return is_grid || is_word ? 0 : sections;
}

// A letter is a run of blanks, from 1 for a. An underscore only parts two numbers.
static bool read_numbers(Span section, int cells, int *numbers) {
    int count = 0;
    memset(numbers, 0, (size_t)cells * sizeof *numbers);
    while (span_size(section) && count <= cells) {
        char c = *section.start;
        if (is_digit(c) && c != '0' && count < cells) numbers[count++] = take_number(&section);
        else if (c == '_' || (c >= 'a' && c <= 'z')) {
            count += c == '_' ? 0 : c - 'a' + 1;
            section.start++;
        } else return false;
    }
    return count == cells;
}

// The sides between cells run along each row, and then down each column.
static void join_across(int size, int side, uint8_t *labels) {
    int line = side / (size - 1) % size, place = side % (size - 1);
    bool is_in_row = side < size * (size - 1);
    int a = is_in_row ? line * size + place : place * size + line, b = a + (is_in_row ? 1 : size);
    uint8_t kept = labels[a] < labels[b] ? labels[a] : labels[b], lost = (uint8_t)(labels[a] + labels[b] - kept);
    for (int cell = 0; cell < size * size; cell++)
        if (labels[cell] == lost) labels[cell] = kept;
}

// A letter is that many open sides and then a wall, and _ is a wall alone. z is 25 open sides with no wall. One wall
// follows the last side. Each cell gets the first cell of its block as its label.
static bool read_blocks(Span section, int size, uint8_t *labels) {
    int side = 0, sides = 2 * size * (size - 1);
    for (int cell = 0; cell < MOST_CELLS; cell++) labels[cell] = (uint8_t)cell;
    for (const char *c = section.start; c < section.end; c++) {
        int open = *c == '_' ? 0 : *c == 'z' ? 25 : *c >= 'a' && *c < 'z' ? *c - 'a' + 1 : -1;
        if (open < 0 || side + open > sides) return false;
        while (open--) join_across(size, side++, labels);
        side += *c != 'z';
    }
    return side == sides + 1;
}

static bool refuse_section(Draft *draft, const char *name) {
    return draft_refuse(draft, "the %s of Solo's game id are damaged or missing", name);
}

static bool read_cages(Span blocks, Span sums, Draft *draft) {
    int cell_count = variant_cells(&draft->variant), numbers[MOST_CELLS];
    uint8_t labels[MOST_CELLS], cells[MOST_CELLS];
    if (!read_blocks(blocks, draft->variant.size, labels)) return refuse_section(draft, "cages");
    if (!read_numbers(sums, cell_count, numbers)) return refuse_section(draft, "sums");
    for (int first = 0; first < cell_count; first++) {
        int count = 0, sum = 0, sum_count = 0;
        for (int cell = first; cell < cell_count; cell++) {
            if (labels[cell] != first) continue;
            cells[count++] = (uint8_t)cell;
            sum += numbers[cell];
            sum_count += numbers[cell] > 0;
        }
        if (count && sum_count != 1) return refuse_section(draft, "sums");
        if (count && !draft_add_cage(draft, sum, cells, count)) return false;
    }
    return true;
}

static bool read_clues(Span section, Draft *draft) {
    int numbers[MOST_CELLS];
    uint8_t values[MOST_CELLS];
    if (!read_numbers(section, variant_cells(&draft->variant), numbers)) return refuse_section(draft, "clues");
    for (int cell = 0; cell < variant_cells(&draft->variant); cell++) {
        if (numbers[cell] > draft->variant.size) return refuse_section(draft, "clues");
        values[cell] = (uint8_t)numbers[cell];
    }
    draft_add_clues(draft, values);
    return true;
}

static Span take_section(Span *rest) {
    Span section = {rest->start, rest->start};
    next_word(rest, ",", &section);
    return section;
}

bool read_solo_id(Span text, Draft *draft) {
    Parameters parameters;
    uint8_t labels[MOST_CELLS];
    if (!read_parameters(text, &parameters) || !starts_with_one_of(parameters.rest, ":#"))
        return refuse_section(draft, "parameters");
    if (*parameters.rest.start == '#')
        return draft_refuse(draft, "Solo's random seed does not hold its puzzle; use the game id");
    if (!draft_start(draft, parameters.size)) return false;
    if (!parameters.has_regions) draft->variant.box_rows = parameters.box_rows;
    if (parameters.has_diagonals) draft->variant.house_rules = LANEDOKU_RULE_X;
    Span rest = {parameters.rest.start + 1, text.end};
    if (!read_clues(take_section(&rest), draft)) return false;
    if (parameters.has_regions && !read_blocks(take_section(&rest), parameters.size, labels))
        return refuse_section(draft, "regions");
    if (parameters.has_regions && !draft_add_regions(draft, labels, false)) return false;
    Span cages = parameters.has_cages ? take_section(&rest) : rest;
    if (parameters.has_cages && !read_cages(cages, take_section(&rest), draft)) return false;
    return !span_size(take_section(&rest)) ||
           draft_refuse(draft, "Solo's game id has more parts than its parameters say");
}
