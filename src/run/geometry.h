// The options that choose another size or other rules.
#pragma once

#include "run/options.h"

extern const Option OPTION_SIZE, OPTION_RULES, OPTION_REGIONS, OPTION_REGIONS_COLUMN, OPTION_CAGES_COLUMN,
    OPTION_SUMS_COLUMN, OPTION_SYMBOLS;

#define GEOMETRY_OPTIONS &OPTION_SIZE, &OPTION_RULES, &OPTION_REGIONS, &OPTION_SYMBOLS
#define GEOMETRY_INPUT_OPTIONS GEOMETRY_OPTIONS, &OPTION_REGIONS_COLUMN
#define VARIANT_INPUT_OPTIONS GEOMETRY_INPUT_OPTIONS, &OPTION_CAGES_COLUMN, &OPTION_SUMS_COLUMN

// Sets `reading.geometry`, and returns it if the caller must free it. Bad options end the program.
lanedoku_geometry *settle_geometry(Settings *settings);

// Ends the program if the geometry is not classic and one of these options is given. The list ends with NULL.
void refuse_with_geometry(const Settings *settings, const Option *const *options);

// Removing clues takes --max-guesses only in other geometries, where one trial can take minutes.
void require_geometry_for_budget(const Settings *settings);

// The field that writes a puzzle's own regions beside it, or 0.
static inline unsigned regions_field(const Settings *settings) {
    return has_own_regions(settings->reading.geometry) ? FIELD_REGIONS | LEADS_WITH_PUZZLE : 0;
}
