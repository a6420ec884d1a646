// Removes the candidates that the houses and the diagrams rule out. Each call returns false at a contradiction.
#pragma once

#include <string.h>

#include "engine/diagrams/balance_walks.h"
#include "engine/diagrams/propagator.h"
#include "engine/diagrams/subset_walks.h"

// The hot functions take `words`, the number of words that a set of cells needs, and are compiled once for each value
// of it.
#define EACH_WORD(i) _Pragma("GCC unroll 4") for (int i = 0; i < words; i++)

enum { NARROW_WORDS = 2, LONGEST_CHEAP_PART = 5, NUMBER_BITS = 16, MEMO_CELLS = (128 - NUMBER_BITS) / SMALLEST_SIZE };

// Forgets all memos, and keeps that many from now on. The count is a power of two.
static void propagator_forget(Propagator *propagator, size_t memo_count) {
    propagator->memo_count = memo_count;
    memset(propagator->memos, 0, memo_count * sizeof(Memo));
}

// ---- Cells and houses

INLINE void set_cause(Propagator *propagator, Cause cause, unsigned source) {
    propagator->next = (Removal){.level = (uint8_t)propagator->board->level, .cause = cause, .source = source};
}

INLINE bool remove_digits(Propagator *propagator, int cell, unsigned digits) {
    const Model *model = propagator->model;
    Board *board = propagator->board;
    unsigned left = board->candidates[cell] ^ digits;
    Removal *removal = left ? &propagator->trail[board->removal_count++] : &propagator->failure;
    *removal = propagator->next;
    removal->cell = (uint8_t)cell;
    removal->digits = (uint16_t)digits;
    if (!left) return false;
    board->candidates[cell] = (uint16_t)left;
    uint64_t bit = 1ULL << (unsigned)cell % 64, houses = model->houses_of[cell];
    EACH_DIGIT (digit, digits) {
        board->places[digit].words[(unsigned)cell / 64] ^= bit;
        propagator->changed_houses[digit] |= houses;
    }
    propagator->changed_digits |= digits;
    const uint64_t *watchers = model->watchers + (ptrdiff_t)cell * model->part_words;
    for (int i = 0, count = model->part_words; i < count; i++) propagator->waiting[i] |= watchers[i];
    propagator->singles[propagator->single_count] = (uint8_t)cell;
    propagator->single_count += !(left & (left - 1));
    return true;
}

// Each of the cells has the digit.
INLINE bool remove_from_cells(Propagator *propagator, const uint64_t *cells, unsigned digit, int words) {
    EACH_WORD (i)
        EACH_BIT (bit, cells[i])
            if (!remove_digits(propagator, 64 * i + (int)bit, 1U << digit)) return false;
    return true;
}

INLINE bool place_single(Propagator *propagator, int cell, int words) {
    Board *board = propagator->board;
    unsigned digit = (unsigned)__builtin_ctz(board->candidates[cell]);
    uint64_t peers[SET_WORDS];
    set_cause(propagator, CAUSE_PEER, (unsigned)cell);
    board->placed[digit] |= propagator->model->houses_of[cell];
    EACH_WORD (i) peers[i] = board->places[digit].words[i] & propagator->model->peers[cell].words[i];
    return remove_from_cells(propagator, peers, digit, words);
}

// The digit must occur among these cells. So it is a hidden single, or else goes from the cells that see all its
// places.
INLINE bool confine(Propagator *propagator, unsigned digit, const CellSet *cells, int words) {
    const uint64_t *all = propagator->board->places[digit].words;
    uint64_t seeing[SET_WORDS];
    int count = 0, cell = 0;
    EACH_WORD (i) seeing[i] = all[i];
    EACH_WORD (i)
        EACH_BIT (bit, all[i] & cells->words[i]) {
            cell = 64 * i + (int)bit;
            count++;
            EACH_WORD (j) seeing[j] &= propagator->model->peers[cell].words[j];
        }
    if (count > 1) return remove_from_cells(propagator, seeing, digit, words);
    // With no place left, any of the cells would have to take the digit, and is emptied.
    if (!count)
        while (!set_has(cells, cell)) cell++;
    unsigned others = propagator->board->candidates[cell] & ~(1U << digit);
    return !others || remove_digits(propagator, cell, others);
}

// A test with few branches, which most houses fail: the digit has one place at most, or some other cell that has it
// sees both its first place and its last.
INLINE bool may_confine(const Propagator *propagator, unsigned digit, const CellSet *cells, int words) {
    const uint64_t *all = propagator->board->places[digit].words;
    unsigned first = 0, last = 0;
    EACH_WORD (i) {
        int j = words - 1 - i;
        uint64_t low = all[j] & cells->words[j], high = all[i] & cells->words[i];
        first ^= (first ^ (unsigned)(64 * j + __builtin_ctzll(low | 1ULL << 63))) & -(unsigned)(low != 0);
        last ^= (last ^ (unsigned)(64 * i + 63 - __builtin_clzll(high | 1))) & -(unsigned)(high != 0);
    }
    const CellSet *peers = propagator->model->peers;
    uint64_t seeing = first == last;
    EACH_WORD (i) seeing |= all[i] & ~cells->words[i] & peers[first].words[i] & peers[last].words[i];
    return seeing;
}

INLINE bool confine_in_houses(Propagator *propagator, int words) {
    unsigned digit = (unsigned)__builtin_ctz(propagator->changed_digits);
    uint64_t houses = propagator->changed_houses[digit] & ~propagator->board->placed[digit];
    propagator->changed_houses[digit] = 0;
    propagator->changed_digits &= ~(1U << digit);
    EACH_BIT (house, houses) {
        if (!may_confine(propagator, digit, &propagator->model->houses[house], words)) continue;
        set_cause(propagator, CAUSE_HOUSE, (unsigned)house * LARGEST_SIZE + digit);
        if (!confine(propagator, digit, &propagator->model->houses[house], words)) return false;
    }
    return true;
}

// ---- Diagrams

enum { DEAD = 1 << LARGEST_SIZE, UNREACHED = 2 * DEAD - 1 };

// Lists the edges that the candidates allow from the root on, and where each layer's start. It leaves every node that
// it reaches as dead, and in need of all digits.
static void walk_forwards(Propagator *propagator, const Part *part, int *starts) {
    const uint16_t *nodes = part->diagram.nodes, *candidates = propagator->board->candidates;
    uint16_t *reached = propagator->reached;
    uint32_t *needs = propagator->needs;
    size_t width = (size_t)propagator->model->size + 1;
    int first = 0, count = 1, edge_count = 0;
    memset(needs, 0, part->diagram.node_count * sizeof *needs);
    needs[reached[0] = part->diagram.root] = UNREACHED;
    for (int place = 0; place < part->count; place++) {
        starts[place] = edge_count;
        unsigned allowed = candidates[part->cells[place]];
        for (int end = count; first < end; first++) {
            uint16_t from = reached[first];
            const uint16_t *node = nodes + from * width;
            EACH_DIGIT (digit, node[0] & allowed) {
                uint16_t to = reached[count] = node[1 + digit];
                propagator->edges[edge_count++] = (Edge){from, to, (uint16_t)(1U << digit)};
                count += !needs[to];
                needs[to] = UNREACHED;
            }
        }
    }
    starts[part->count] = edge_count;
}

// Writes for each place the candidates that no path uses, and returns the digits that every path uses.
static __attribute__((noinline)) unsigned walk(Propagator *propagator, const Part *part, uint16_t *removed) {
    int starts[MOST_CELLS + 1];
    uint32_t *needs = propagator->needs;
    walk_forwards(propagator, part, starts);
    needs[END_NODE] = 0;
    for (int place = part->count - 1; place >= 0; place--) {
        unsigned used = 0;
        for (const Edge *edge = propagator->edges + starts[place]; edge < propagator->edges + starts[place + 1];
             edge++) {
            uint32_t below = needs[edge->to];
            needs[edge->from] &= below | edge->digit;
            used |= edge->digit & (below / DEAD - 1);
        }
        removed[place] = (uint16_t)(propagator->board->candidates[part->cells[place]] & ~used);
    }
    return (uint16_t)needs[part->diagram.root];
}

// The first word of a memo holds `split` cells, and the second the others.
INLINE void pack(const uint16_t *masks, const uint8_t *cells, int count, int split, int size, unsigned head,
                 uint64_t *to) {
    uint64_t first = 0, second = 0;
    for (int i = count - 1; i >= split; i--) second = second << size | masks[cells ? cells[i] : i];
    for (int i = split - 1; i >= 0; i--) first = first << size | masks[cells ? cells[i] : i];
    to[0] = first;
    to[1] = second << NUMBER_BITS | head;
}

INLINE bool remove_packed(Propagator *propagator, const uint8_t *cells, uint64_t packed, int size) {
    for (; packed; packed >>= size, cells++) {
        unsigned digits = packed & ((1U << size) - 1) & propagator->board->candidates[*cells];
        if (digits && !remove_digits(propagator, *cells, digits)) return false;
    }
    return true;
}

// Each of these two gives the digits that must occur.
static bool prune_by_walk(Propagator *propagator, const Part *part, unsigned *needed) {
    uint16_t removed[MOST_CELLS];
    const uint16_t *candidates = propagator->board->candidates;
    *needed = 0;
    if (part->goal) walk_balance(propagator->model, part, candidates, removed);
    else if (!part->layers) *needed = walk(propagator, part, removed);
    else
        *needed =
            walk_subsets(&propagator->model->subsets, part->layers, part->count, part->cells, candidates, removed);
    if (part->is_house) *needed = 0;
    for (int place = 0; place < part->count; place++) {
        unsigned digits = removed[place] & propagator->board->candidates[part->cells[place]];
        if (digits && !remove_digits(propagator, part->cells[place], digits)) return false;
    }
    return true;
}

INLINE bool prune_by_memo(Propagator *propagator, const Part *part, int split, unsigned *needed) {
    int size = propagator->model->size;
    uint64_t key[2];
    pack(propagator->board->candidates, part->cells, part->count, split, size, part->number, key);
    uint64_t hash = key[0] * 0x9e3779b97f4a7c15ULL + key[1] * 0xbf58476d1ce4e5b9ULL;
    Memo *memo = &propagator->memos[hash >> 48 & (propagator->memo_count - 1)];
    if (memo->key[0] != key[0] || memo->key[1] != key[1]) {
        uint16_t removed[MEMO_CELLS] = {0};
        unsigned digits = walk(propagator, part, removed);
        memcpy(memo->key, key, sizeof key);
        pack(removed, NULL, part->count, split, size, part->is_house ? 0 : digits, memo->removed);
    }
    *needed = (uint16_t)memo->removed[1];
    return remove_packed(propagator, part->cells, memo->removed[0], size) &&
           remove_packed(propagator, part->cells + split, memo->removed[1] >> NUMBER_BITS, size);
}

INLINE bool apply_part(Propagator *propagator, int index, int words) {
    static const uint8_t cells_in_word[LARGEST_SIZE + 1] = {0, 0, 0, 0, 16, 12, 10, 9, 8, 7, 6, 5, 5, 4, 4, 4, 4};
    const Part *part = &propagator->model->parts[index];
    set_cause(propagator, CAUSE_PART, (unsigned)index);
    int size = propagator->model->size, split = cells_in_word[size] < part->count ? cells_in_word[size] : part->count;
    uint64_t *waiting = &propagator->waiting[index / 64], bit = 1ULL << index % 64;
    unsigned needed;
    *waiting &= ~bit;
    bool fits_memo = !part->layers && !part->goal && (part->count - split) * size <= 64 - NUMBER_BITS;
    if (!(fits_memo ? prune_by_memo(propagator, part, split, &needed) : prune_by_walk(propagator, part, &needed)))
        return false;
    if (!part->has_repeats) *waiting &= ~bit;
    // A digit that is placed already says nothing more.
    for (int place = 0; place < part->count; place++) {
        unsigned digits = propagator->board->candidates[part->cells[place]];
        needed &= digits & (digits - 1) ? ~0U : ~digits;
    }
    EACH_DIGIT (digit, needed)
        if (!confine(propagator, digit, &part->set, words)) return false;
    return true;
}

// ---- Clauses

INLINE bool enforce(Propagator *propagator, uint32_t offset, Literal literal) {
    set_cause(propagator, CAUSE_CLAUSE, offset);
    return remove_digits(propagator, literal.cell, propagator->board->candidates[literal.cell] & ~literal.digits);
}

// The watched literal of that cell has lost its last candidate. Returns false if the clause finds none to watch
// instead.
INLINE bool move_watch(Clauses *clauses, Watch *watch, int cell, const uint16_t *candidates) {
    Clause *clause = clause_at(clauses, watch->clause);
    Literal *own = &clause->literals[clause->literals[1].cell == cell], *end = clause->literals + clause->count;
    watch->other = clause->literals[clause->literals[0].cell == cell];
    Literal *found = clause->literals + 2;
    while (found < end && !(candidates[found->cell] & found->digits)) found++;
    if (found == end) return false;
    Literal next = *found;
    *found = *own;
    add_watch(clauses, *own = next, *watch);
    return true;
}

// Two bits for each of a group of literals: whether it had some of the `lost` digits, and has none of those `left`.
INLINE uint32_t find_failed(const uint16_t *digits, unsigned lost, unsigned left) {
#ifdef __AVX2__
    __m256i all = _mm256_loadu_si256((const __m256i *)digits), none = _mm256_setzero_si256();
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_andnot_si256(_mm256_cmpeq_epi16(all & _mm256_set1_epi16((short)lost), none),
                            _mm256_cmpeq_epi16(all & _mm256_set1_epi16((short)left), none)));
#else
    uint32_t failed = 0;
    UNROLLED (quarter, 4) {
        uint64_t four, ones = 0x0001000100010001, low = 0x7fff * ones;
        memcpy(&four, digits + 4 * quarter, sizeof four);
        uint64_t had = four & lost * ones, has = four & left * ones;
        uint64_t tops = (((had & low) + low) | had) & ~(((has & low) + low) | has) & ~low;
        failed |= (uint32_t)((tops >> 15) * 0x0100040010004000 >> 56) << 8 * quarter;
    }
    return failed;
#endif
}

// It goes backwards, so that the last watch, which has been seen, can take the place of one that leaves.
INLINE bool visit_watches(Propagator *propagator, int cell, unsigned lost) {
    const uint16_t *candidates = propagator->board->candidates;
    WatchList *list = &propagator->clauses.lists[cell];
    for (int end = list->count, first; end > 0; end = first) {
        first = (end - 1) & -WATCH_GROUP;
        uint32_t failed = find_failed(list->digits + first, lost, candidates[cell]);
        for (failed &= 0x55555555U >> 2 * (first + WATCH_GROUP - end); failed;) {
            int bit = 31 - __builtin_clz(failed), index = first + bit / 2;
            Watch *watch = &list->watches[index];
            failed ^= 1U << bit;
            if (!(candidates[watch->other.cell] & ~watch->other.digits)) continue;
            if (move_watch(&propagator->clauses, watch, cell, candidates)) {
                *watch = list->watches[--list->count];
                list->digits[index] = list->digits[list->count];
            } else if (candidates[watch->other.cell] & ~watch->other.digits &&
                       !enforce(propagator, watch->clause, watch->other))
                return false;
        }
    }
    return true;
}

static __attribute__((noinline)) bool apply_clauses(Propagator *propagator) {
    uint16_t lost[MOST_CELLS];
    uint8_t cells[MOST_CELLS + 1];
    int count = 0;
    memset(lost, 0, (size_t)propagator->model->cells * sizeof *lost);
    for (int i = propagator->unwatched; i < propagator->board->removal_count; i++) {
        Removal removal = propagator->trail[i];
        cells[count] = removal.cell;
        count += !lost[removal.cell];
        lost[removal.cell] |= removal.digits;
    }
    propagator->unwatched = propagator->board->removal_count;
    for (int i = 0; i < count; i++)
        if (!visit_watches(propagator, cells[i], lost[cells[i]])) return false;
    return true;
}

// ---- The loop

INLINE int first_waiting(const Propagator *propagator) {
    for (int i = 0; i < propagator->model->part_words; i++)
        if (propagator->waiting[i]) return 64 * i + __builtin_ctzll(propagator->waiting[i]);
    return -1;
}

INLINE bool goes_before_houses(const Model *model, const Part *part) {
    return !model->is_mostly_sums || (part->layers && part->count <= LONGEST_CHEAP_PART);
}

// Houses wait for the parts, so that each is looked at once for many removals. Only a killer's costly ones come later.
INLINE bool run_with(Propagator *propagator, int words) {
    for (bool is_sound = true; is_sound;) {
        int part;
        if (propagator->single_count)
            is_sound = place_single(propagator, propagator->singles[--propagator->single_count], words);
        else if ((part = first_waiting(propagator)) >= 0 &&
                 (!propagator->changed_digits ||
                  goes_before_houses(propagator->model, &propagator->model->parts[part])))
            is_sound = apply_part(propagator, part, words);
        else if (propagator->clauses.count && propagator->unwatched < propagator->board->removal_count)
            is_sound = apply_clauses(propagator);
        else if (propagator->changed_digits) is_sound = confine_in_houses(propagator, words);
        else return true;
    }
    return false;
}

static bool run(Propagator *propagator) {
    return propagator->model->cells <= 64 * NARROW_WORDS ? run_with(propagator, NARROW_WORDS)
                                                         : run_with(propagator, SET_WORDS);
}

static void clear_work(Propagator *propagator, Board *board) {
    propagator->board = board;
    propagator->unwatched = board->removal_count;
    set_cause(propagator, CAUSE_CHOICE, 0);
    propagator->single_count = 0;
    propagator->changed_digits = 0;
    memset(propagator->changed_houses, 0, sizeof propagator->changed_houses);
    for (int i = 0; i < propagator->model->part_words; i++) propagator->waiting[i] = 0;
}

// The board must be one that propagation has left, and `digits` must be some of the cell's candidates.
static bool propagate_removal(Propagator *propagator, Board *board, int cell, unsigned digits) {
    clear_work(propagator, board);
    return remove_digits(propagator, cell, digits) && run(propagator);
}

// All the clause's literals but the first must be false.
static bool propagate_clause(Propagator *propagator, Board *board, uint32_t offset) {
    clear_work(propagator, board);
    return enforce(propagator, offset, clause_at(&propagator->clauses, offset)->literals[0]) && run(propagator);
}

static bool run_all_parts(Propagator *propagator) {
    const Model *model = propagator->model;
    for (int part = 0; part < model->part_count; part++) propagator->waiting[part / 64] |= 1ULL << part % 64;
    return !model->is_impossible && run(propagator);
}

// Applies every part again, since there are new ones.
static bool propagate_parts(Propagator *propagator, Board *board) {
    clear_work(propagator, board);
    return run_all_parts(propagator);
}

// It fills the board.
static bool propagate_start(Propagator *propagator, Board *board, const uint16_t *candidates) {
    const Model *model = propagator->model;
    unsigned all = (1U << model->size) - 1;
    memset(board, 0, sizeof *board);
    clear_work(propagator, board);
    clauses_clear(&propagator->clauses);
    for (int cell = 0; cell < model->cells; cell++) {
        board->candidates[cell] = (uint16_t)all;
        set_add(&board->places[0], cell);
    }
    for (int digit = 1; digit < model->size; digit++) board->places[digit] = board->places[0];
    for (int cell = 0; cell < model->cells; cell++)
        if (all & ~candidates[cell] && !remove_digits(propagator, cell, all & ~candidates[cell])) return false;
    return run_all_parts(propagator);
}
