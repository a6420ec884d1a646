// The store of clauses, and which of the learned ones it forgets.
#include <stdlib.h>
#include <string.h>

#include "engine/learning/state.h"

void clauses_watch(Sat *sat, Literal literal, Watch watch) {
    Watches *watches = &sat->watches[literal];
    if (watches->count == watches->capacity) {
        uint32_t capacity = 2 * watches->capacity + 8;
        Watch *items = realloc(watches->items, capacity * sizeof *items);
        if (!items) {
            sat->result = SAT_OUT_OF_MEMORY;
            return;
        }
        *watches = (Watches){items, watches->count, capacity};
    }
    watches->items[watches->count++] = watch;
}

static void watch_clause(Sat *sat, uint32_t offset) {
    const Literal *literals = clause_at(sat, offset)->literals;
    clauses_watch(sat, literals[0], (Watch){offset, literals[1]});
    clauses_watch(sat, literals[1], (Watch){offset, literals[0]});
}

Reason clauses_store(Sat *sat, const Literal *literals, int size, int glue) {
    assert(size >= 2);
    uint32_t offset = sat->word_count;
    if (offset + CLAUSE_HEADER + (uint32_t)size > CLAUSE_WORDS) {
        sat->result = SAT_OUT_OF_MEMORY;
        return NO_REASON;
    }
    Clause *clause = clause_at(sat, offset);
    *clause = (Clause){(uint16_t)size, (uint16_t)glue, false};
    memcpy(clause->literals, literals, (size_t)size * sizeof *literals);
    sat->word_count += CLAUSE_HEADER + (uint32_t)size;
    watch_clause(sat, offset);
    return offset;
}

bool clauses_are_crowded(const Sat *sat) { return sat->word_count > CLAUSE_WORDS - CLAUSE_WORDS / 8; }

// ---- Forgetting

enum { RANKS = 64, UNUSED_PENALTY = 6 };

static uint32_t words_of(const Clause *clause) { return CLAUSE_HEADER + clause->size; }

// Lower is better, and 0 is for the formula's own.
static int rank_of(const Clause *clause) {
    int rank = clause->glue + (clause->glue > 2 && !clause->is_used ? UNUSED_PENALTY : 0);
    return rank < RANKS ? rank : RANKS - 1;
}

// The better half of the learned words stays. Within a rank, the newer clauses are the better.
static void find_words_to_drop(const Sat *sat, uint32_t to_drop[RANKS]) {
    uint32_t learned = 0;
    memset(to_drop, 0, RANKS * sizeof *to_drop);
    for (uint32_t offset = 0; offset < sat->word_count; offset += words_of(clause_at(sat, offset))) {
        const Clause *clause = clause_at(sat, offset);
        if (!clause->glue) continue;
        to_drop[rank_of(clause)] += words_of(clause);
        learned += words_of(clause);
    }
    uint32_t left = learned / 2;
    for (int rank = RANKS - 1; rank > 0; rank--) {
        to_drop[rank] = to_drop[rank] < left ? to_drop[rank] : left;
        left -= to_drop[rank];
    }
}

// Moves a clause to the end of those that stay, without its false literals. A true clause is dropped.
static void keep_clause(Sat *sat, const Clause *clause) {
    int size = 0;
    for (int i = 0; i < clause->size; i++) {
        if (sat->values[clause->literals[i]] == IS_TRUE) return;
        if (sat->values[clause->literals[i]] == IS_OPEN) sat->learned[size++] = clause->literals[i];
    }
    clauses_store(sat, sat->learned, size, clause->glue);
}

// The reasons of level 0 are never read, so clauses may move.
void clauses_forget(Sat *sat) {
    assert(sat->level == 0 && sat->propagated == sat->assigned);
    uint32_t to_drop[RANKS], end = sat->word_count;
    find_words_to_drop(sat, to_drop);
    for (int literal = 0; literal < 2 * sat->variables; literal++) {
        free(sat->watches[literal].items);
        sat->watches[literal] = (Watches){0};
    }
    sat->word_count = 0;
    for (uint32_t offset = 0, words; offset < end; offset += words) {
        const Clause *clause = clause_at(sat, offset);
        uint32_t *left = &to_drop[rank_of(clause)];
        words = words_of(clause);
        if (*left) *left -= words < *left ? words : *left;
        else keep_clause(sat, clause);
    }
    sat->steps += end;
}
