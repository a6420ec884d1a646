// Answers one case of cases.toml as a user's program would, through lanedoku.h alone.
//
//     front CALL [NAME=VALUE]... -- [PUZZLE]... [MAP]...
#include <inttypes.h>
#include <lanedoku.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RECORD = 512, COUNT_LIMIT = 1000, PUZZLES_TO_MAKE = 3 };
static const char *const VERDICTS[] = {"none", "unique", "multiple", "invalid", "unknown"};

static char **settings;
static lanedoku_geometry *geometry;
static size_t cells;
static lanedoku_symbols chosen;
static char problem[LANEDOKU_PROBLEM_SIZE];

static const char *setting(const char *name) {
    for (char **at = settings; strcmp(*at, "--") != 0; at++)
        if (!strncmp(*at, name, strlen(name)) && (*at)[strlen(name)] == '=') return *at + strlen(name) + 1;
    return NULL;
}

static void refuse_if(lanedoku_status status, const char *cause) {
    if (!status) return;
    printf("refused: %s\n", cause ? cause : lanedoku_status_message(status));
    exit(0);
}

static unsigned read_rules(const char *list) {
    unsigned rules = setting("own-regions") ? LANEDOKU_RULE_OWN_REGIONS : 0;
    for (lanedoku_rule rule = 1; list && lanedoku_rule_name(rule); rule *= 2)
        if (strstr(list, lanedoku_rule_name(rule))) rules |= rule;
    return rules;
}

static lanedoku_status decode_map(const lanedoku_geometry *of_size, const char *text, uint8_t *map) {
    return lanedoku_decode(of_size, LANEDOKU_VALUES, LANEDOKU_AS_REGIONS, text, strlen(text), map, NULL, problem);
}

static void read_shape(void) {
    char *end;
    int size = (int)strtol(setting("size") ? setting("size") : "9", &end, 10), box_rows = *end ? size : 0;
    if (box_rows) size *= (int)strtol(end + 1, NULL, 10);
    cells = (size_t)size * (size_t)size;
    uint8_t map[RECORD];
    if (setting("regions")) {
        refuse_if(lanedoku_geometry_new(size, 0, LANEDOKU_RULE_LATIN, NULL, &geometry, problem), problem);
        refuse_if(decode_map(geometry, setting("regions"), map), problem);
        lanedoku_geometry_free(geometry);
    }
    refuse_if(lanedoku_geometry_new(size, box_rows, read_rules(setting("rules")), setting("regions") ? map : NULL,
                                    &geometry, problem),
              problem);
    for (lanedoku_symbols symbols = 1; setting("symbols") && lanedoku_symbols_name(symbols); symbols++)
        if (!strcmp(setting("symbols"), lanedoku_symbols_name(symbols))) chosen = symbols;
}

static void print_grid(const uint8_t *values, size_t length, lanedoku_symbols symbols) {
    const char *series = lanedoku_symbols_series(symbols ? symbols : LANEDOKU_SYMBOLS_FROM_ONE);
    for (size_t cell = 0; cell < length; cell++) {
        if (!series && cell) putchar(' ');
        if (!values[cell]) putchar('.');
        else if (series) putchar(series[values[cell] - 1]);
        else printf("%d", values[cell]);
    }
    putchar('\n');
}

static void generate_killers(void) {
    lanedoku_variant *killers[PUZZLES_TO_MAKE];
    refuse_if(lanedoku_killer_generate_batch(NULL, geometry, PUZZLES_TO_MAKE, strtoull(setting("seed"), NULL, 10), 0,
                                             killers, NULL, 0),
              NULL);
    for (int i = 0; i < PUZZLES_TO_MAKE; i++) {
        char text[4096];
        size_t length;
        refuse_if(lanedoku_variant_write(killers[i], LANEDOKU_FORMAT_CONSTRAINTS, text, sizeof text, &length, problem),
                  problem);
        puts(text);
        lanedoku_variant_free(killers[i]);
    }
}

static void generate(void) {
    lanedoku_recipe *recipe = lanedoku_recipe_new();
    lanedoku_recipe_set_geometry(recipe, geometry);
    lanedoku_recipe_set_minimal(recipe, setting("minimal") != NULL);
    const char *const wishes[] = {"symmetry", "clues", "blank", "rating", "grade", "technique", "from", NULL};
    for (const char *const *name = wishes; *name; name++)
        if (setting(*name)) lanedoku_recipe_set_text(recipe, *name, setting(*name));
    uint8_t is_clue[81], made[PUZZLES_TO_MAKE][RECORD];
    for (int cell = 0; cell < 81 && setting("pattern"); cell++) is_clue[cell] = setting("pattern")[cell] != '.';
    if (setting("pattern")) lanedoku_recipe_set_pattern(recipe, is_clue);
    refuse_if(lanedoku_generate_batch(NULL, recipe, LANEDOKU_VALUES, PUZZLES_TO_MAKE,
                                      strtoull(setting("seed"), NULL, 10), 0, made, RECORD, NULL, 0),
              lanedoku_recipe_failure(recipe));
    for (int i = 0; i < PUZZLES_TO_MAKE; i++) print_grid(made[i], cells, chosen);
    lanedoku_recipe_free(recipe);
}

typedef struct {
    lanedoku_encoding encoding;
    lanedoku_symbols symbols;
    uint8_t record[RECORD];
} Puzzle;

static bool decode(const char *text, const char *map, Puzzle *puzzle) {
    for (puzzle->encoding = LANEDOKU_VALUES;; puzzle->encoding = LANEDOKU_MASKS) {
        puzzle->symbols = chosen;
        if (!lanedoku_decode(geometry, puzzle->encoding, LANEDOKU_AS_PUZZLE_OR_VARIANT, text, strlen(text),
                             puzzle->record, &puzzle->symbols, problem))
            return !map || !decode_map(geometry, map, puzzle->record + cells);
        if (puzzle->symbols != LANEDOKU_SYMBOLS_PENCILMARKS || puzzle->encoding == LANEDOKU_MASKS) return false;
    }
}

static void solve(const Puzzle *puzzle) {
    uint8_t verdict, values[RECORD];
    uint16_t masks[81];
    bool has_masks = puzzle->encoding == LANEDOKU_MASKS;
    refuse_if(has_masks
                  ? lanedoku_solve_batch(NULL, LANEDOKU_MASKS, 1, puzzle->record, RECORD, masks, sizeof masks, &verdict)
                  : lanedoku_geometry_solve_batch(NULL, geometry, 1, puzzle->record, RECORD, values, RECORD, &verdict),
              NULL);
    for (int cell = 0; cell < 81 && has_masks; cell++) values[cell] = (uint8_t)__builtin_ffs(masks[cell]);
    if (verdict == LANEDOKU_UNIQUE) print_grid(values, cells, has_masks ? chosen : puzzle->symbols);
    else puts(VERDICTS[verdict]);
}

static void count(const Puzzle *puzzle) {
    uint64_t found;
    refuse_if(puzzle->encoding == LANEDOKU_MASKS
                  ? lanedoku_count_batch(NULL, LANEDOKU_MASKS, 1, puzzle->record, RECORD, COUNT_LIMIT, &found, NULL)
                  : lanedoku_geometry_count_batch(NULL, geometry, 1, puzzle->record, RECORD, COUNT_LIMIT, &found, NULL),
              NULL);
    printf("%" PRIu64 "\n", found);
}

static void rate(const Puzzle *puzzle) {
    uint8_t rating, technique, verdict;
    refuse_if(
        lanedoku_rate_batch(NULL, puzzle->encoding, 1, puzzle->record, RECORD, &rating, &technique, NULL, &verdict),
        NULL);
    if (verdict == LANEDOKU_UNIQUE) printf("%.1f %s\n", rating / 10.0, lanedoku_technique_name(technique));
    else puts(VERDICTS[verdict]);
}

static bool answer_variant(const char *call, const char *text) {
    lanedoku_variant *made;
    if (lanedoku_variant_new(text, strlen(text), geometry, &made, problem)) return false;
    const lanedoku_variant *variant = made;
    uint8_t verdict, values[RECORD];
    uint64_t found;
    bool counts = !strcmp(call, "count");
    refuse_if(counts ? lanedoku_variant_count_batch(NULL, 1, &variant, COUNT_LIMIT, &found, &verdict)
                     : lanedoku_variant_solve_batch(NULL, 1, &variant, values, RECORD, &verdict),
              NULL);
    size_t size = (size_t)lanedoku_variant_tell(variant, NULL, NULL, NULL, NULL);
    if (counts) printf("%" PRIu64 "\n", found);
    else if (verdict == LANEDOKU_UNIQUE) print_grid(values, size * size, chosen);
    else puts(VERDICTS[verdict]);
    lanedoku_variant_free(made);
    return true;
}

int main(int argument_count, char **arguments) {
    const char *call = arguments[1];
    char **texts = settings = arguments + 2;
    while (strcmp(*texts++, "--") != 0) continue;
    read_shape();
    bool wants_killers = setting("rules") && strstr(setting("rules"), "killer");
    if (!strcmp(call, "generate")) (wants_killers ? generate_killers : generate)();
    ptrdiff_t total = (arguments + argument_count - texts) / (setting("own-regions") ? 2 : 1);
    for (ptrdiff_t i = 0; i < total; i++) {
        Puzzle puzzle;
        if (decode(texts[i], setting("own-regions") ? texts[total + i] : NULL, &puzzle))
            (!strcmp(call, "solve") ? solve : !strcmp(call, "count") ? count : rate)(&puzzle);
        else if (puzzle.symbols != LANEDOKU_SYMBOLS_VARIANT || !strcmp(call, "rate") || !answer_variant(call, texts[i]))
            printf("invalid: %s\n", problem);
    }
    lanedoku_geometry_free(geometry);
}
