// A recipe's wishes as users type them, so that every front takes the same ones and refuses the rest in the same words.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "compose/recipe.h"
#include "logic/techniques.h"
#include "text/words.h"

// Adds to the recipe's refusal.
__attribute__((format(printf, 2, 3))) static lanedoku_status refuse(lanedoku_recipe *recipe, const char *format, ...) {
    size_t size = strlen(recipe->refusal);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(recipe->refusal + size, sizeof recipe->refusal - size, format, arguments);
    va_end(arguments);
    return LANEDOKU_ERROR_ARGUMENT;
}

// ---- Ranges

typedef struct {
    double low, high;
} Range;

// Returns the end of the number, or NULL.
static const char *read_number(const char *text, bool is_share, double *number) {
    text = read_decimal(text, number);
    return text && is_share && *text == '%' ? text + 1 : text;
}

static int nearest(double number) { return (int)(number + 0.5); }

// A number, or two with a dash between. Each is a multiple of 1 / `parts`, or a share in per cent if that is 0.
static bool read_range(const char *text, int most, int parts, Range *range) {
    text = read_number(text, !parts, &range->low);
    range->high = range->low;
    if (text && *text == '-') text = read_number(text + 1, !parts, &range->high);
    return text && !*text && range->low <= range->high && range->high <= most && is_whole_number(range->low * parts) &&
           is_whole_number(range->high * parts);
}

static lanedoku_status refuse_range(lanedoku_recipe *recipe, int most, const char *steps, const char *value) {
    return refuse(recipe, " takes a number or a range A-B, from 0 to %d%s, not '%.64s'", most, steps, value);
}

static lanedoku_status set_clues(lanedoku_recipe *recipe, const char *value) {
    Range range;
    int cells = recipe_geometry(recipe)->cells;
    if (!read_range(value, cells, 1, &range)) return refuse_range(recipe, cells, " and whole", value);
    return lanedoku_recipe_set_clues(recipe, nearest(range.low), nearest(range.high));
}

static lanedoku_status set_blank(lanedoku_recipe *recipe, const char *value) {
    Range range;
    if (!read_range(value, 100, 0, &range)) return refuse_range(recipe, 100, "", value);
    recipe_set_blank(recipe, range.low, range.high);
    return LANEDOKU_OK;
}

// A range, or ">R" for all above R.
static lanedoku_status set_rating(lanedoku_recipe *recipe, const char *value) {
    enum { HIGHEST = 20 };
    Range range;
    bool is_floor = *value == '>' && !strchr(value, '-');
    if (recipe->has_grade) return refuse(recipe, " excludes a grade, which names a range of ratings");
    if (!read_range(value + is_floor, HIGHEST, 10, &range)) return refuse_range(recipe, HIGHEST, " in tenths", value);
    return lanedoku_recipe_set_rating(recipe, nearest(10 * range.low) + is_floor,
                                      is_floor ? LANEDOKU_RATING_BEYOND : nearest(10 * range.high));
}

// ---- Names

// Returns the index of the value among the names, or refuses it and returns -1. Names that are NULL are passed over.
static int choose(lanedoku_recipe *recipe, const char *const *names, int count, const char *value) {
    for (int i = 0; i < count; i++)
        if (names[i] && !strcasecmp(value, names[i])) return i;
    refuse(recipe, " '%.64s' is unknown; choose from", value);
    for (int i = 0; i < count; i++)
        if (names[i]) refuse(recipe, "%s %s", i ? "," : "", names[i]);
    return -1;
}

static lanedoku_status set_symmetry(lanedoku_recipe *recipe, const char *value) {
    static const char *const names[] = {"none", "rotate180", "rotate90", "mirror", "flip", "diagonal"};
    int index = choose(recipe, names, LANEDOKU_SYMMETRY_DIAGONAL + 1, value);
    return index < 0 ? LANEDOKU_ERROR_ARGUMENT : lanedoku_recipe_set_symmetry(recipe, (lanedoku_symmetry)index);
}

static lanedoku_status set_source(lanedoku_recipe *recipe, const char *value) {
    int index = choose(recipe, (const char *const[]){"random", "pattern"}, LANEDOKU_FROM_PATTERN + 1, value);
    return index < 0 ? LANEDOKU_ERROR_ARGUMENT : lanedoku_recipe_set_grid_source(recipe, (lanedoku_grid_source)index);
}

static lanedoku_status set_technique(lanedoku_recipe *recipe, const char *value) {
    enum { MOST_TECHNIQUES = 64 };
    const char *names[MOST_TECHNIQUES] = {0};
    lanedoku_recipe trial = *recipe;
    for (const Technique *technique = TECHNIQUES; technique->name; technique++)
        if (!lanedoku_recipe_set_technique(&trial, technique->id)) names[technique->id] = technique->name;
    int index = choose(recipe, names, MOST_TECHNIQUES, value);
    return index < 0 ? LANEDOKU_ERROR_ARGUMENT : lanedoku_recipe_set_technique(recipe, (lanedoku_technique)index);
}

static lanedoku_status set_grade(lanedoku_recipe *recipe, const char *value) {
    if (recipe->has_rating && !recipe->has_grade)
        return refuse(recipe, " names a range of ratings, so it excludes a rating");
    if (lanedoku_recipe_set_grade(recipe, value))
        return refuse(recipe, " '%.64s' is unknown; choose from easy, medium, hard, expert, extreme", value);
    recipe->has_grade = true;
    return LANEDOKU_OK;
}

static lanedoku_status set_wish(lanedoku_recipe *recipe, const char *name, const char *value) {
    static const struct {
        const char *name;
        lanedoku_status (*set)(lanedoku_recipe *recipe, const char *value);
    } wishes[] = {{"symmetry", set_symmetry}, {"clues", set_clues}, {"blank", set_blank},
                  {"rating", set_rating},     {"grade", set_grade}, {"technique", set_technique},
                  {"from", set_source}};
    for (size_t i = 0; i < sizeof wishes / sizeof *wishes; i++)
        if (!strcmp(name, wishes[i].name)) return wishes[i].set(recipe, value);
    return refuse(recipe, " is no part of a recipe");
}

// The first refusal stays, so a caller may set every wish and then ask once for the problem.
lanedoku_status lanedoku_recipe_set_text(lanedoku_recipe *recipe, const char *name, const char *value) {
    if (!recipe || !name || !value || *recipe->refusal) return LANEDOKU_ERROR_ARGUMENT;
    snprintf(recipe->refusal, sizeof recipe->refusal, "%.64s", name);
    lanedoku_status status = set_wish(recipe, name, value);
    if (!status) *recipe->refusal = 0;
    return status;
}
