#include "run/geometry.h"

#include <stdlib.h>
#include <unistd.h>

#include "io/bytes/source.h"
#include "io/fail.h"
#include "io/read/fields.h"
#include "run/program.h"
#include "text/decode.h"

#define RULE_NAMES "x, windoku, disjoint, anti-knight, anti-king and latin"

static void set_regions_column(Settings *settings, const Argument *argument) {
    choose_column(settings, argument, PART_REGIONS);
}

static void set_cages_column(Settings *settings, const Argument *argument) {
    choose_column(settings, argument, PART_CAGES);
}

static void set_sums_column(Settings *settings, const Argument *argument) {
    choose_column(settings, argument, PART_SUMS);
}

static void set_symbols(Settings *settings, const Argument *argument) {
    settings->reading.symbols = (Symbols)(argument->number + 1);
}

const Option OPTION_SIZE = {"size", "N",
                            .help = "the digits in a row, from 4 to 16, or a box's shape such as 2x3 (default 9)"};
const Option OPTION_RULES = {"rules", "LIST", .help = "any of " RULE_NAMES ", with commas"};
const Option OPTION_REGIONS = {"regions", "MAP",
                               .help = "jigsaw regions in place of boxes: a character a cell, or a file of that"};
const Option OPTION_REGIONS_COLUMN = {
    "regions-column", "NAME", "the column or JSON field with each puzzle's own regions", .apply = set_regions_column};
const Option OPTION_CAGES_COLUMN = {"cages-column", "NAME",
                                    "the column or JSON field with a killer's cages: a label a cell",
                                    .apply = set_cages_column};
const Option OPTION_SUMS_COLUMN = {"sums-column", "NAME",
                                   "the one with their sums, in the order in which the labels appear",
                                   .apply = set_sums_column};
const Option OPTION_SYMBOLS = {"symbols", SYMBOL_CHOICES, "how values are written (default: told from each puzzle)",
                               .apply = set_symbols};

static void read_size(const char *text, int *size, int *box_rows) {
    enum { FAR_TOO_LARGE = 1000 };
    char *end;
    long first = strtol(text, &end, 10), second = 1;
    bool is_shape = is_one_of(*end, "xX") && is_digit(end[1]);
    if (is_shape) second = strtol(end + 1, &end, 10);
    if (*end || !is_digit(*text) || first > FAR_TOO_LARGE || second > FAR_TOO_LARGE)
        fail("--size takes a number such as 6, or a box's shape such as 2x3, not '%s'", text);
    *size = (int)(first * second);
    *box_rows = is_shape ? (int)first : 0;
    if (is_shape && *size > LARGEST_SIZE && first == second && first <= LARGEST_SIZE)
        fail("--size %s means boxes of that shape, and sizes past 16 are not supported; for a %s grid, give --size %ld",
             text, text, first);
    if (*size > LARGEST_SIZE) fail("--size %s is too large: sizes past 16 are not supported", text);
}

static unsigned read_rules(Settings *settings, Span list) {
    static const char *const of_each_puzzle[] = {"killer", "cage", "cages", "arrow", "arrows", "thermo"};
    unsigned rules = 0;
    for (Span word; next_field(&list, ',', &word);) {
        word = trimmed(word);
        if (span_is(word, "killer") && settings->command->makes_killers) {
            settings->wants_killers = true;
            continue;
        }
        lanedoku_rule rule = 1;
        while (lanedoku_rule_name(rule) && !span_is(word, lanedoku_rule_name(rule))) rule *= 2;
        for (size_t i = 0; i < sizeof of_each_puzzle / sizeof *of_each_puzzle; i++)
            if (span_is(word, of_each_puzzle[i]))
                fail("--rules cannot give '%s': cages and lines come with each puzzle, as constraint text, a link, or "
                     "--cages-column",
                     of_each_puzzle[i]);
        if (!lanedoku_rule_name(rule))
            fail("there is no rule '%.*s'; choose from " RULE_NAMES, (int)span_size(word), word.start);
        rules |= rule;
    }
    return rules;
}

static void read_map(const char *argument, int size, Found *regions) {
    enum { LARGEST_FILE = 1 << 16 };
    bool is_file =
        !access(argument, F_OK) || strlen(argument) < (size_t)size * (size_t)size / 2 || strchr(argument, '.');
    Buffer text = is_file ? source_read_all(argument, LARGEST_FILE) : (Buffer){0};
    Span map = is_file ? buffer_span(&text) : span_of(argument);
    for (const char *feed; (feed = span_find(map, '\n')) && starts_with(map, "# ");) map.start = feed + 1;
    if (decode_regions(size, map, regions) != FOUND_MAP) fail("--regions: %s", regions->cause);
    buffer_free(&text);
}

lanedoku_geometry *settle_geometry(Settings *settings) {
    if (is_given(settings, &OPTION_CAGES_COLUMN) != is_given(settings, &OPTION_SUMS_COLUMN))
        fail("--cages-column and --sums-column go together");
    int size = DIGITS, box_rows = 0;
    unsigned rules = is_given(settings, &OPTION_REGIONS_COLUMN) ? LANEDOKU_RULE_OWN_REGIONS : 0;
    if (is_given(settings, &OPTION_SIZE)) read_size(text_of(settings, &OPTION_SIZE), &size, &box_rows);
    if (size == LARGEST_SIZE && box_rows == 4 && !settings->is_quiet)
        notify("note: --size 4x4 is the shape of a box, so the grid is 16x16; for a 4x4 grid, give --size 4");
    EACH_ARGUMENT (argument, settings)
        if (argument->option == &OPTION_RULES) rules |= read_rules(settings, span_of(argument->text));
    Found regions;
    bool has_regions = is_given(settings, &OPTION_REGIONS) && size >= SMALLEST_SIZE;
    if (has_regions) read_map(text_of(settings, &OPTION_REGIONS), size, &regions);
    // Building a geometry takes longer than solving a puzzle.
    settings->reading.geometry = classic_geometry();
    if (size == DIGITS && box_rows % 3 == 0 && box_rows < DIGITS && !rules && !has_regions) return NULL;

    lanedoku_geometry *geometry;
    char problem[LANEDOKU_PROBLEM_SIZE];
    if (lanedoku_geometry_new(size, box_rows, rules, has_regions ? regions.values : NULL, &geometry, problem))
        fail("%s", *problem ? problem : "out of memory");
    settings->reading.geometry = geometry;
    settings->reading.refuses_pencilmarks = true;
    refuse_with_geometry(settings, (const Option *const[]){&OPTION_ENGINE, NULL});
    return geometry;
}

void refuse_with_geometry(const Settings *settings, const Option *const *options) {
    for (; *options && !geometry_is_classic(settings->reading.geometry); options++)
        if (is_given(settings, *options))
            fail("--%s is only for classic 9x9 puzzles, without --size, --rules or --regions", (*options)->name);
}

void require_geometry_for_budget(const Settings *settings) {
    if (is_given(settings, &OPTION_MAX_GUESSES) && geometry_is_classic(settings->reading.geometry) &&
        settings->reading.symbols <= SYMBOLS_FROM_ONE)
        fail("%s takes --max-guesses only with --size, --rules or --regions", settings->command->name);
}
