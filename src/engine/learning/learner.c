// A puzzle as a formula. Variable `cell * size + digit` says that the cell has that digit.
#include "engine/learning/learner.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "engine/learning/sat.h"

_Static_assert(MOST_CELLS *LARGEST_SIZE <= MOST_VARIABLES && LARGEST_SIZE <= (int)LARGEST_GROUP &&
                   MOST_CELLS + (MOST_HOUSES + LARGEST_SIZE) * LARGEST_SIZE <= MOST_GROUPS &&
                   MOST_HOUSES_OF_CELL + 2 <= MOST_GROUPS_OF_VARIABLE &&
                   MOST_HOUSES + 2 * LARGEST_SIZE <= MOST_MATCHINGS,
               "the solver must hold the largest geometry");

enum { STEPS_PER_CELL = 300 }; // in a slice

// Digits that are candidates in just the same cells. Renaming them among themselves turns one solution into another.
typedef struct {
    int count;
    uint8_t digits[LARGEST_SIZE];
} DigitClass;

struct Learner {
    Sat *sat;
    int size, cells, class_count;
    DigitClass classes[LARGEST_SIZE];
    uint64_t weight; // the number of such renamings, for which each model stands
    uint64_t limit, models, guesses;
    uint8_t *solutions; // of each model, as digits from 0
};

// A rule is listed here only once add_rules expresses it.
bool learner_knows_rules(const lanedoku_geometry *geometry) {
    const unsigned KNOWN = LANEDOKU_RULE_X | LANEDOKU_RULE_WINDOKU | LANEDOKU_RULE_DISJOINT | LANEDOKU_RULE_ANTI_KING |
                           LANEDOKU_RULE_ANTI_KNIGHT | LANEDOKU_RULE_LATIN | LANEDOKU_RULE_OWN_REGIONS;
    return !(geometry->rules & ~KNOWN);
}

static Variable variable_at(const Learner *learner, int cell, int digit) {
    return (Variable)(cell * learner->size + digit);
}

// ---- The rules

static void add_cell(Learner *learner, int cell, unsigned candidates) {
    Variable variables[LARGEST_SIZE];
    for (int digit = 0; digit < learner->size; digit++) {
        variables[digit] = variable_at(learner, cell, digit);
        if (!(candidates >> digit & 1)) sat_add_clause(learner->sat, &(Literal){false_literal(variables[digit])}, 1);
    }
    sat_add_group(learner->sat, variables, learner->size);
}

static void add_house(Learner *learner, const uint8_t *cells) {
    VariableSquare square = {0};
    for (int digit = 0; digit < learner->size; digit++) {
        for (int i = 0; i < learner->size; i++) square.at[digit][i] = variable_at(learner, cells[i], digit);
        sat_add_group(learner->sat, square.at[digit], learner->size);
    }
    sat_add_matching(learner->sat, &square, learner->size);
}

static void add_own_region(Learner *learner, const uint8_t *regions, int region) {
    uint8_t cells[LARGEST_SIZE] = {0};
    for (int cell = 0, count = 0; cell < learner->cells; cell++)
        if (regions[cell] == region) cells[count++] = (uint8_t)cell;
    add_house(learner, cells);
}

// A digit's places match the rows with the columns.
static void add_digit(Learner *learner, int digit) {
    VariableSquare square = {0};
    for (int cell = 0; cell < learner->cells; cell++)
        square.at[cell / learner->size][cell % learner->size] = variable_at(learner, cell, digit);
    sat_add_matching(learner->sat, &square, learner->size);
}

static void add_rivals(Learner *learner, int cell, const CellLinks *links) {
    for (int i = 0; i < links->rival_count; i++)
        for (int digit = 0; digit < learner->size && links->rivals[i] < cell; digit++) {
            Literal either[] = {false_literal(variable_at(learner, cell, digit)),
                                false_literal(variable_at(learner, links->rivals[i], digit))};
            sat_add_clause(learner->sat, either, 2);
        }
}

static void add_rules(Learner *learner, const lanedoku_geometry *geometry, const uint8_t *regions) {
    for (int house = 0; house < geometry->house_count; house++) add_house(learner, geometry->houses[house]);
    for (int region = 1; regions && region <= learner->size; region++) add_own_region(learner, regions, region);
    for (int digit = 0; digit < learner->size; digit++) add_digit(learner, digit);
    for (int cell = 0; cell < learner->cells; cell++) add_rivals(learner, cell, &geometry->links[cell]);
}

// ---- Interchangeable digits

static bool are_interchangeable(const Learner *learner, const uint16_t *candidates, int a, int b) {
    for (int cell = 0; cell < learner->cells; cell++)
        if ((candidates[cell] >> a ^ candidates[cell] >> b) & 1) return false;
    return true;
}

static void find_classes(Learner *learner, const uint16_t *candidates) {
    learner->weight = 1;
    for (int digit = 0; digit < learner->size; digit++) {
        DigitClass *alike = learner->classes;
        while (alike->count && !are_interchangeable(learner, candidates, alike->digits[0], digit)) alike++;
        learner->class_count += !alike->count;
        alike->digits[alike->count++] = (uint8_t)digit;
        learner->weight *= (uint64_t)alike->count;
    }
}

static int distance_from_centre(int size, int cell) {
    return abs(2 * (cell / size) - (size - 1)) + abs(2 * (cell % size) - (size - 1));
}

// An order fixes most in the house where the digits have the fewest places. Among equals the most central is best: on
// jigsaw maps, the middle row takes a third less time than the first.
static const uint8_t *tightest_house(const lanedoku_geometry *geometry, const uint16_t *candidates, int digit) {
    enum { PLACE_WEIGHT = 1024 };
    int best = 0, lowest = INT32_MAX;
    for (int house = 0; house < geometry->house_count; house++) {
        int score = 0;
        for (int i = 0; i < geometry->size; i++) {
            int cell = geometry->houses[house][i];
            score += PLACE_WEIGHT * (candidates[cell] >> digit & 1) + distance_from_centre(geometry->size, cell);
        }
        if (score >= lowest) continue;
        lowest = score;
        best = house;
    }
    return geometry->houses[best];
}

// Exactly one renaming of a solution has the digits of a class in rising order along a house. So each may stand only
// after the one before it. In an empty grid that fixes the whole house.
static void order_class(Learner *learner, const DigitClass *alike, const uint8_t *house) {
    Literal clause[LARGEST_SIZE];
    for (int k = 1; k < alike->count; k++)
        for (int place = 0; place < learner->size; place++) {
            for (int i = 0; i < place; i++)
                clause[i] = true_literal(variable_at(learner, house[i], alike->digits[k - 1]));
            clause[place] = false_literal(variable_at(learner, house[place], alike->digits[k]));
            sat_add_clause(learner->sat, clause, place + 1);
        }
}

// ---- Solving

Learner *learner_new(const lanedoku_geometry *geometry, const uint16_t *candidates, const uint8_t *regions,
                     uint64_t limit, uint64_t seed) {
    assert(learner_knows_rules(geometry) && limit > 0);
    Learner *learner = malloc(sizeof *learner);
    if (!learner) return NULL;
    *learner =
        (Learner){sat_new(geometry->cells * geometry->size, seed), geometry->size, geometry->cells, .limit = limit};
    if (!learner->sat) {
        free(learner);
        return NULL;
    }
    for (int cell = 0; cell < learner->cells; cell++) add_cell(learner, cell, candidates[cell]);
    add_rules(learner, geometry, regions);
    find_classes(learner, candidates);
    for (const DigitClass *alike = learner->classes; alike < learner->classes + learner->class_count; alike++)
        order_class(learner, alike, tightest_house(geometry, candidates, alike->digits[0]));
    return learner;
}

void learner_free(Learner *learner) {
    if (!learner) return;
    sat_free(learner->sat);
    free(learner->solutions);
    free(learner);
}

// Returns false if there is no room for it.
static bool keep_model(Learner *learner) {
    size_t cells = (size_t)learner->cells, used = (size_t)learner->models * cells;
    uint8_t *solutions = learner->models < MOST_LEARNED_SOLUTIONS ? realloc(learner->solutions, used + cells) : NULL;
    if (!solutions) return false;
    learner->solutions = solutions;
    learner->models++;
    for (int cell = 0; cell < learner->cells; cell++)
        for (int digit = 0; digit < learner->size; digit++)
            if (sat_is_true(learner->sat, variable_at(learner, cell, digit)))
                solutions[used + (size_t)cell] = (uint8_t)digit;
    return true;
}

static LearnerState search_further(Learner *learner) {
    SatResult result = sat_solve(learner->sat, (uint64_t)learner->cells * STEPS_PER_CELL);
    if (result == SAT_UNDECIDED) return LEARNER_WORKING;
    if (result == SAT_UNSATISFIABLE) return LEARNER_FINISHED;
    if (result == SAT_OUT_OF_MEMORY || !keep_model(learner)) return LEARNER_GAVE_UP;
    if (learner_count(learner) == learner->limit) return LEARNER_FINISHED;
    sat_exclude_model(learner->sat);
    return LEARNER_WORKING;
}

// A learner that has ended may wait long to be read, so it keeps only its solutions.
LearnerState learner_advance(Learner *learner) {
    LearnerState state = search_further(learner);
    learner->guesses = sat_decisions(learner->sat);
    if (state == LEARNER_WORKING) return state;
    sat_free(learner->sat);
    learner->sat = NULL;
    return state;
}

uint64_t learner_guesses(const Learner *learner) { return learner->guesses; }

// The weight is at most 16!, which is below 2^45, so the product fits.
uint64_t learner_count(const Learner *learner) {
    uint64_t count = learner->models * learner->weight;
    return count < learner->limit ? count : learner->limit;
}

// The index within a model's renamings is read as a number of mixed radix, whose figures are the choices of a shuffle.
void learner_solution(const Learner *learner, uint64_t index, uint8_t *values) {
    assert(index < learner_count(learner));
    uint8_t names[LARGEST_SIZE] = {0};
    uint64_t renaming = index % learner->weight;
    for (const DigitClass *alike = learner->classes; alike < learner->classes + learner->class_count; alike++)
        for (int k = 0; k < alike->count; k++) {
            uint8_t other = alike->digits[renaming % (uint64_t)(k + 1)];
            renaming /= (uint64_t)(k + 1);
            names[alike->digits[k]] = names[other];
            names[other] = alike->digits[k] + 1;
        }
    const uint8_t *solution = learner->solutions + index / learner->weight * (size_t)learner->cells;
    for (int cell = 0; cell < learner->cells; cell++) values[cell] = names[solution[cell]];
}
