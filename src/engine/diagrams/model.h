// One puzzle as the diagrams engine sees it: which cells must differ, the houses, and the parts with their diagrams.
#pragma once

#include "engine/diagrams/cell_set.h"
#include "engine/diagrams/store.h"
#include "engine/diagrams/subsets.h"

enum {
    MODEL_HOUSES = 64,   // The peers enforce every house, so any past these only go without hidden singles.
    LONGEST_BALANCE = 7, // so that its sums fit in a word
    MODEL_PARTS = MOST_PARTS + MOST_DERIVED_PARTS,
    PART_WORDS = (MODEL_PARTS + 63) / 64,
    MODEL_CELLS = MOST_RULE_CELLS + 2 * MOST_PARTS + 2 * LARGEST_SIZE * MOST_DERIVED_PARTS
};

typedef struct {
    Diagram diagram;
    const Layer *layers; // If this is not NULL, it stands for the diagram.
    uint64_t goal;       // If this is not 0, the part is a balance, and has no diagram. See balance_walks.h.
    uint16_t added;      // The cells of a balance after that many are taken away.
    const uint8_t *cells;
    uint16_t count, number; // The number is that of the diagram in the store.
    bool has_repeats;       // A cell comes twice, so one pass may leave more to remove.
    bool is_house;          // so it says nothing new of the digits that must occur
    CellSet set;
} Part;

// Cells whose digits add up to a known total.
typedef struct {
    CellSet cells;
    int total;
} KnownSum;

// A search starts with the stated rules and the cheapest sums that follow from them. If it grows, more are worth it.
typedef enum { DEPTH_QUICK, DEPTH_THOROUGH } Depth;

typedef struct {
    const Variant *variant;
    Depth depth;
    int size, cells;
    bool is_impossible;
    bool is_mostly_sums; // The stated sums cover more than half of the grid.
    CellSet peers[MOST_CELLS];
    int house_count;
    CellSet houses[MODEL_HOUSES];
    uint64_t houses_of[MOST_CELLS];

    int part_count, part_words, derived_count, listed_count;
    Part parts[MODEL_PARTS];                    // the cheapest first
    uint64_t watchers[MOST_CELLS * PART_WORDS]; // for each cell, `part_words` words with a bit for each of its parts
    uint8_t listed[MODEL_CELLS];                // the cells of the parts
    Layer layers[MODEL_CELLS];                  // beside those cells
    int sum_count;
    KnownSum sums[MOST_RULES + MOST_DERIVED_PARTS];

    const lanedoku_geometry *geometry; // the last puzzle's, or NULL
    CellSet house_peers[MOST_CELLS];   // in that geometry
    lanedoku_geometry own_geometry;
    Part unsorted[MODEL_PARTS];
    SubsetTables subsets;
    Store store;
} Model;

void model_start(Model *model);

// Returns whether the diagrams have been given new numbers.
bool model_load(Model *model, const Variant *variant, Depth depth);

// For sums.c: adds a part that the others imply, unless there is no room. It sets the form's runs.
void model_add_derived(Model *model, Form *form, const uint8_t *cells);
// The digits add up to the first number by the end, and to each mark that is not 0 by its place.
int32_t step_partial_sums(const Form *form, int place, int32_t state, int digit);
void derive_sums(Model *model, Depth depth);
