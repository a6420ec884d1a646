#include "logic/techniques.h"

#define ID(name) LANEDOKU_TECHNIQUE_##name
enum { BEYOND = LANEDOKU_RATING_BEYOND };

// The columns are the members of Technique: id, name, least, most, find, variant, covered_from, chains and
// postponed_from.
// clang-format off
const Technique TECHNIQUES[] = {
    {ID(SOLVED), "solved", 0, 0, NULL, 0, 0, 0, 0},
    {ID(LAST_CELL), "last-cell", 10, 10, find_last_cell, 0, 15, 0, 0},
    {ID(HIDDEN_SINGLE_BOX), "hidden-single-box", 12, 12, find_hidden_single, true, 12, 0, 0},
    {ID(HIDDEN_SINGLE_LINE), "hidden-single-line", 15, 15, find_hidden_single, false, 15, 0, 0},
    {ID(DIRECT_POINTING), "direct-pointing", 17, 17, find_direct_locking, false, 26, 0, 0},
    {ID(DIRECT_CLAIMING), "direct-claiming", 19, 19, find_direct_locking, true, 28, 0, 26},
    {ID(DIRECT_HIDDEN_PAIR), "direct-hidden-pair", 20, 20, find_direct_hidden_set, 2, 36, 0, 26},
    {ID(NAKED_SINGLE), "naked-single", 23, 23, find_naked_single, 0, 23, 0, 0},
    {ID(DIRECT_HIDDEN_TRIPLE), "direct-hidden-triple", 25, 25, find_direct_hidden_set, 3, 40, 0, 26},
    {ID(POINTING), "pointing", 26, 26, find_locking, false, 0, 0, 0},
    {ID(CLAIMING), "claiming", 28, 28, find_locking, true, 0, 0, 0},
    {ID(NAKED_PAIR), "naked-pair", 30, 30, find_naked_set, 2, 0, 0, 0},
    {ID(X_WING), "x-wing", 32, 32, find_fish, 2, 0, 0, 0},
    {ID(HIDDEN_PAIR), "hidden-pair", 34, 34, find_hidden_set, 2, 0, 0, 0},
    {ID(NAKED_TRIPLE), "naked-triple", 36, 36, find_naked_set, 3, 0, 0, 0},
    {ID(SWORDFISH), "swordfish", 38, 38, find_fish, 3, 0, 0, 0},
    {ID(HIDDEN_TRIPLE), "hidden-triple", 40, 40, find_hidden_set, 3, 0, 0, 0},
    {ID(XY_WING), "xy-wing", 42, 42, find_wing, 2, 0, 0, 0},
    {ID(XYZ_WING), "xyz-wing", 44, 44, find_wing, 3, 0, 0, 0},
    {ID(UNIQUE_RECTANGLE), "unique-rectangle", 45, 48, find_unique_loop, 0, 0, 0, 0},
    {ID(UNIQUE_LOOP), "unique-loop", 46, 53, NULL, 0, 0, 0, 0}, // found with the rectangles
    {ID(NAKED_QUAD), "naked-quad", 50, 50, find_naked_set, 4, 0, 0, 0},
    {ID(JELLYFISH), "jellyfish", 52, 52, find_fish, 4, 0, 0, 0},
    {ID(HIDDEN_QUAD), "hidden-quad", 54, 54, find_hidden_set, 4, 0, 0, 0},
    {ID(BIVALUE_UNIVERSAL_GRAVE), "bivalue-universal-grave", 56, 61, find_bivalue_grave, 0, 0, 0, 0},
    {ID(ALIGNED_PAIR_EXCLUSION), "aligned-pair-exclusion", 62, 62, find_aligned_pair, 0, 0, 0, 0},
    {ID(X_CYCLE), "x-cycle", 65, 70, NULL, 0, 0, ALTERNATING_CHAINS, 0},
    {ID(Y_CYCLE), "y-cycle", 65, 72, NULL, 0, 0, 0, 0}, // this and the next three are found with the X-cycles
    {ID(FORCING_X_CHAIN), "forcing-x-chain", 66, 72, NULL, 0, 0, 0, 0},
    {ID(XY_CYCLE), "xy-cycle", 70, 79, NULL, 0, 0, 0, 0},
    {ID(FORCING_CHAIN), "forcing-chain", 70, 79, NULL, 0, 0, 0, 0},
    {ID(ALIGNED_TRIPLE_EXCLUSION), "aligned-triple-exclusion", 75, 75, find_aligned_triple, 0, 0, 0, 76},
    {ID(NISHIO), "nishio", 75, 84, NULL, 0, 0, NISHIO_CHAINS, 82},
    {ID(CELL_CHAINS), "cell-chains", 80, 90, NULL, 0, 0, MULTIPLE_CHAINS, 0},
    {ID(REGION_CHAINS), "region-chains", 80, 90, NULL, 0, 0, 0, 0}, // found with the cell chains
    {ID(DYNAMIC_CHAINS), "dynamic-chains", 85, 99, NULL, 0, 0, DYNAMIC_CHAINS, 0},
    {ID(DYNAMIC_CHAINS_PLUS), "dynamic-chains-plus", 90, 104, NULL, 0, 0, WITH_PATTERNS, 0},
    {ID(NESTED_CHAINS), "nested-chains", 95, 116, NULL, 0, 0, WITH_CHAINS, 0},
    {ID(NESTED_CHAINS), "nested-chains", 100, 120, NULL, 0, 0, WITH_MULTIPLE_CHAINS, 0},
    {ID(NESTED_CHAINS), "nested-chains", 105, 128, NULL, 0, 0, WITH_DYNAMIC_CHAINS, 0},
    {ID(NESTED_CHAINS), "nested-chains", 110, 140, NULL, 0, 0, WITH_NESTED_CHAINS, 0},
    {ID(BEYOND), "beyond", BEYOND, BEYOND, NULL, 0, 0, 0, 0},
    {ID(WRONG_ENTRY), "wrong-entry", BEYOND, BEYOND, NULL, 0, 0, 0, 0},
    {ID(CHAINS), "chains", BEYOND, BEYOND, NULL, 0, 0, 0, 0},
    {ID(ASSUMPTION), "assumption", BEYOND, BEYOND, NULL, 0, 0, 0, 0},
    {ID(CONTRADICTION), "contradiction", BEYOND, BEYOND, NULL, 0, 0, 0, 0},
    {ID(REFUTATION), "refutation", BEYOND, BEYOND, NULL, 0, 0, 0, 0},
    {0}};
// clang-format on

const Technique *technique_of(lanedoku_technique id) {
    for (const Technique *technique = TECHNIQUES; technique->name; technique++)
        if (technique->id == id) return technique;
    return NULL;
}

const char *lanedoku_technique_name(lanedoku_technique technique) {
    return technique_of(technique) ? technique_of(technique)->name : NULL;
}

const Technique *technique_with(ChainFamily chains) {
    for (const Technique *technique = TECHNIQUES; technique->name; technique++)
        if (technique->chains == chains) return technique;
    return NULL;
}

bool find_technique(const CandidateGrid *grid, const Technique *technique, Step *step) {
    step_begin(step, technique->id, technique->least);
    return technique->find && technique->find(grid, technique->variant, step);
}

bool find_step(const CandidateGrid *grid, int most, Step *step) {
    for (const Technique *technique = TECHNIQUES; technique->least <= HARDEST_PATTERN; technique++)
        if (technique->least <= most && find_technique(grid, technique, step)) return true;
    return false;
}
