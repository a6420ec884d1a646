// A base is a puzzle with its clues removed, and with all but the last two added. Bases are gathered in order, settled
// in groups on any thread, and then reported in order. additions.h finds the last clue.
#include "compose/near.h"

#include "batch/solve.h"
#include "compose/additions.h"
#include "compose/list.h"
#include "platform/memory.h"

enum { BASES_PER_GROUP = 1536, GROUPS_PER_THREAD = 4 };

typedef struct {
    size_t index; // of its puzzle
    uint8_t values[CELLS];
    uint8_t first_cell; // Clues are added in the order of their cells, so that no neighbour arises twice.
} Base;

typedef struct {
    size_t index;
    uint8_t values[CELLS];
} Neighbour;

typedef struct {
    Stages stages;
    Puzzles puzzles;
    Move move;
    lanedoku_neighbour_visitor found;
    void *context;
    Base *bases;
    size_t count, capacity, group_size;
    List *groups; // the Neighbours of each group of bases
} Neighbourhood;

static void read_original(const Neighbourhood *search, const Base *base, uint8_t original[CELLS]) {
    values_read(search->puzzles.encoding, puzzle_at(&search->puzzles, base->index), original);
}

// A removed clue never comes back.
static void start_additions(const Neighbourhood *search, const Base *base, ReducedPuzzle *reduced) {
    uint8_t original[CELLS];
    read_original(search, base, original);
    reduced_start(reduced, base->values);
    memset(reduced->open, 0, base->first_cell * sizeof *reduced->open);
    for (int cell = 0; cell < CELLS; cell++)
        if (original[cell] != base->values[cell] && original[cell])
            reduced->open[cell] &= ~(1U << (original[cell] - 1));
    for (int cell = 0; cell < CELLS && search->move.keeps_pattern; cell++)
        if (!original[cell]) reduced->open[cell] = 0;
}

// For a reduced puzzle whose open clues each cost a search of their own.
static void close_clashing_clues(ReducedPuzzle *reduced) {
    UsedDigits taken = {0};
    for (int cell = 0; cell < CELLS; cell++) used_toggle(&taken, cell, reduced->values[cell]);
    for (int cell = 0; cell < CELLS; cell++) reduced->open[cell] &= (uint16_t)used_allows(&taken, cell);
}

static Base with_clue(Base base, int cell, unsigned digit) {
    base.values[cell] = (uint8_t)(digit + 1);
    base.first_cell = (uint8_t)(cell + 1);
    return base;
}

// ---- Settling a group of bases

static lanedoku_status add_neighbour(List *found, size_t index, const uint8_t values[CELLS], int cell, int value) {
    Neighbour *neighbour = list_add(found, sizeof *neighbour);
    if (!neighbour) return LANEDOKU_ERROR_MEMORY;
    neighbour->index = index;
    memcpy(neighbour->values, values, CELLS);
    neighbour->values[cell] = (uint8_t)value;
    return LANEDOKU_OK;
}

static lanedoku_status add_completions(List *found, size_t index, const ReducedPuzzle *reduced) {
    uint8_t cells[CELLS];
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        cells[count] = (uint8_t)cell;
        count += reduced->deciding[cell] != 0;
    }
    for (int i = 0; i < count; i++)
        EACH_DIGIT (digit, reduced->deciding[cells[i]])
            if (add_neighbour(found, index, reduced->values, cells[i], (int)digit + 1)) return LANEDOKU_ERROR_MEMORY;
    return LANEDOKU_OK;
}

static lanedoku_status add_no_clue(const lanedoku_options *one_thread, const Base *bases, size_t count, List *found) {
    uint8_t verdicts[BASES_PER_GROUP];
    lanedoku_status status = batch_judge(one_thread, LANEDOKU_VALUES, count, bases->values, sizeof *bases, verdicts);
    for (size_t i = 0; i < count && !status; i++)
        if (verdicts[i] == LANEDOKU_UNIQUE)
            status = add_neighbour(found, bases[i].index, bases[i].values, 0, bases[i].values[0]);
    return status;
}

// The solutions without one clue are solutions without it and others. A puzzle has far fewer single removals than
// pairs, so their census is taken once and handed on. `singles` has room for MOST_REDUCED_PUZZLES.
static lanedoku_status inherit_from_single_removals(const Neighbourhood *search, const lanedoku_options *one_thread,
                                                    const Base *bases, size_t count, ReducedPuzzle *reduced_puzzles,
                                                    ReducedPuzzle *singles) {
    uint16_t(*places)[CELLS] =
        calloc(bases[count - 1].index - bases->index + 1, sizeof *places); // in `singles`, plus 1
    if (!places) return LANEDOKU_ERROR_MEMORY;
    size_t used = 0;
    uint8_t original[CELLS];
    for (const Base *base = bases; base < bases + count; base++) {
        read_original(search, base, original);
        for (int cell = 0; cell < CELLS && used < MOST_REDUCED_PUZZLES; cell++) {
            uint16_t *place = &places[base->index - bases->index][cell];
            if (*place || original[cell] == base->values[cell]) continue;
            Base single = {.index = base->index};
            memcpy(single.values, original, CELLS);
            single.values[cell] = 0;
            start_additions(search, &single, &singles[used++]);
            *place = (uint16_t)used;
        }
    }
    lanedoku_status status = find_deciding_clues(one_thread, singles, used, NULL);
    for (size_t i = 0; i < count; i++)
        for (int cell = 0; cell < CELLS; cell++) {
            size_t place = places[bases[i].index - bases->index][cell];
            if (place && !bases[i].values[cell]) reduced_inherit(&reduced_puzzles[i], &singles[place - 1].census);
        }
    free(places);
    return status;
}

static lanedoku_status add_one_clue(const Neighbourhood *search, const lanedoku_options *one_thread, const Base *bases,
                                    size_t count, List *found) {
    bool inherits = search->move.removes > 1;
    ReducedPuzzle *reduced_puzzles =
        aligned_new(alignof(ReducedPuzzle), (count + (inherits ? MOST_REDUCED_PUZZLES : 0)) * sizeof *reduced_puzzles);
    if (!reduced_puzzles) return LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) start_additions(search, &bases[i], &reduced_puzzles[i]);
    lanedoku_status status = inherits ? inherit_from_single_removals(search, one_thread, bases, count, reduced_puzzles,
                                                                     reduced_puzzles + count)
                                      : LANEDOKU_OK;
    if (!status) status = find_deciding_clues(one_thread, reduced_puzzles, count, NULL);
    for (size_t i = 0; i < count && !status; i++) status = add_completions(found, bases[i].index, &reduced_puzzles[i]);
    aligned_free(reduced_puzzles);
    return status;
}

typedef struct {
    ReducedPuzzle base, reduced_puzzles[CELLS * DIGITS];
    Siblings siblings;
} Family;

static lanedoku_status add_two_clues(const Neighbourhood *search, const lanedoku_options *one_thread, const Base *base,
                                     List *found) {
    Family *family = aligned_new(alignof(Family), sizeof *family);
    if (!family) return LANEDOKU_ERROR_MEMORY;
    start_additions(search, base, &family->base);
    close_clashing_clues(&family->base);
    const uint16_t *clues = family->base.open;
    lanedoku_status status = search->move.wants_minimal && !search->move.keeps_pattern
                                 ? strike_redundant_additions(one_thread, base->values, family->base.open)
                                 : LANEDOKU_OK;
    memset(&family->siblings, 0, sizeof family->siblings);
    memcpy(family->siblings.values, base->values, CELLS);
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (digit, clues[cell]) {
            ReducedPuzzle *reduced = family->siblings.with[cell][digit] = &family->reduced_puzzles[count++];
            reduced_start(reduced, with_clue(*base, cell, digit).values);
            for (int other = 0; other < CELLS; other++) reduced->open[other] &= other > cell ? clues[other] : 0;
        }
    if (!status && count) status = find_deciding_clues(one_thread, family->reduced_puzzles, count, &family->siblings);
    for (size_t i = 0; i < count && !status; i++)
        status = add_completions(found, base->index, &family->reduced_puzzles[i]);
    aligned_free(family);
    return status;
}

static lanedoku_status keep_minimal(const lanedoku_options *one_thread, List *found) {
    Neighbour *neighbours = found->items;
    uint8_t *cells = malloc(found->count);
    if (!cells) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status = lanedoku_redundant_batch(one_thread, LANEDOKU_VALUES, found->count, neighbours->values,
                                                      sizeof *neighbours, cells);
    size_t kept = 0;
    for (size_t i = 0; i < found->count && !status; i++)
        if (cells[i] == LANEDOKU_NO_CELL) neighbours[kept++] = neighbours[i];
    found->count = kept;
    free(cells);
    return status;
}

static lanedoku_status settle_group(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Neighbourhood *search = context;
    const Base *bases = search->bases + first;
    List *found = &search->groups[first / search->group_size];
    lanedoku_status status = LANEDOKU_OK;
    if (search->move.adds == 0) status = add_no_clue(one_thread, bases, count, found);
    else if (search->move.adds == 1) status = add_one_clue(search, one_thread, bases, count, found);
    else
        for (size_t i = 0; i < count && !status; i++) status = add_two_clues(search, one_thread, &bases[i], found);
    return !status && search->move.wants_minimal && found->count ? keep_minimal(one_thread, found) : status;
}

// ---- Gathering bases, and reporting neighbours

static lanedoku_status report_group(const Neighbourhood *search, const List *group) {
    const Neighbour *neighbours = group->items;
    for (size_t i = 0; i < group->count; i++) {
        uint8_t record[CELLS];
        values_write(search->puzzles.encoding, neighbours[i].values, record);
        if (search->found(search->context, neighbours[i].index, record)) return LANEDOKU_ERROR_CANCELLED;
    }
    return LANEDOKU_OK;
}

static lanedoku_status flush_bases(Neighbourhood *search) {
    const lanedoku_options *options = &search->stages.options;
    lanedoku_status status = batch_each(options, search->count, search->group_size, settle_group, search);
    for (size_t group = 0; group * search->group_size < search->count; group++) {
        if (!status) status = report_group(search, &search->groups[group]);
        list_free(&search->groups[group]);
    }
    search->count = 0;
    return status ? status : is_cancelled(options) ? LANEDOKU_ERROR_CANCELLED : LANEDOKU_OK;
}

static lanedoku_status add_base(Neighbourhood *search, Base base) {
    search->bases[search->count++] = base;
    return search->count == search->capacity ? flush_bases(search) : LANEDOKU_OK;
}

static lanedoku_status add_first_of_three(Neighbourhood *search, const Base *base) {
    ReducedPuzzle reduced;
    start_additions(search, base, &reduced);
    close_clashing_clues(&reduced);
    lanedoku_status status = LANEDOKU_OK;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (digit, reduced.open[cell])
            if (!status) status = add_base(search, with_clue(*base, cell, digit));
    return status;
}

static lanedoku_status remove_clues(Neighbourhood *search, Base *base, int from, int count) {
    if (!count) return search->move.adds == 3 ? add_first_of_three(search, base) : add_base(search, *base);
    lanedoku_status status = LANEDOKU_OK;
    for (int cell = from; cell < CELLS && !status; cell++) {
        uint8_t clue = base->values[cell];
        if (!clue) continue;
        base->values[cell] = 0;
        status = remove_clues(search, base, cell + 1, count - 1);
        base->values[cell] = clue;
    }
    return status;
}

lanedoku_status find_neighbours(const lanedoku_options *options, Puzzles puzzles, Move move,
                                lanedoku_neighbour_visitor found, void *context) {
    Neighbourhood search = {.puzzles = puzzles, move, found, context};
    stages_start(&search.stages, options, puzzles.count);
    size_t groups = GROUPS_PER_THREAD * (size_t)options_threads(&search.stages.options);
    search.group_size = move.adds < 2 ? BASES_PER_GROUP : 1;
    search.capacity = groups * search.group_size;
    search.bases = malloc(search.capacity * sizeof *search.bases);
    search.groups = calloc(groups, sizeof *search.groups);
    lanedoku_status status = search.bases && search.groups ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    for (; search.stages.done < puzzles.count && !status; search.stages.done++) {
        Base base = {.index = search.stages.done};
        read_original(&search, &base, base.values);
        status = remove_clues(&search, &base, 0, move.removes);
    }
    if (!status) status = flush_bases(&search);
    free(search.bases);
    free(search.groups);
    return status;
}

lanedoku_status lanedoku_near_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                    const void *puzzles, size_t puzzle_stride, int removes, int adds, int minimal,
                                    lanedoku_neighbour_visitor found, void *context) {
    Puzzles given = {encoding, count, puzzles, puzzle_stride, NULL};
    if (!are_clues(&given) || !found || (unsigned)removes > MOST_CHANGED_CLUES || (unsigned)adds > MOST_CHANGED_CLUES)
        return LANEDOKU_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!record_is_valid(encoding, puzzle_at(&given, i))) return LANEDOKU_ERROR_ARGUMENT;
    if (!removes && !adds) return LANEDOKU_OK;
    return find_neighbours(options, given, (Move){removes, adds, minimal, false}, found, context);
}
