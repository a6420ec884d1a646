#include "engine/diagrams/clauses.h"

#include <assert.h>
#include <string.h>

enum { FIRST_OFFSET = 1 }; // so that no watch is NO_WATCH

static uint32_t words_for(int literals) {
    return (uint32_t)((sizeof(Clause) + (size_t)literals * sizeof(Literal)) / sizeof(uint32_t));
}

void clauses_clear(Clauses *clauses) {
    memset(clauses->watches, 0, sizeof clauses->watches);
    clauses->used = FIRST_OFFSET;
    clauses->count = 0;
}

bool clauses_have_room(const Clauses *clauses) { return clauses->used + words_for(MOST_CELLS) <= CLAUSE_WORDS; }

uint32_t clauses_add(Clauses *clauses, const Literal *literals, int count, int lives) {
    assert(count > 0 && clauses->used + words_for(count) <= CLAUSE_WORDS);
    uint32_t offset = clauses->used;
    Clause *clause = clause_at(clauses, offset);
    memmove(clause->literals, literals, (size_t)count * sizeof *literals);
    clause->count = (uint16_t)count;
    clause->lives = (uint16_t)lives;
    clauses->used += words_for(count);
    clauses->count++;
    for (uint32_t i = 0; i < 2 && count > 1; i++) add_watch(clauses, 2 * offset + i);
    return offset;
}

// The watches are about to be linked anew, so each clause's first link can say where it goes.
static void plan_moves(Clauses *clauses) {
    for (uint32_t offset = FIRST_OFFSET, to = FIRST_OFFSET; offset < clauses->used;) {
        Clause *clause = clause_at(clauses, offset);
        clause->next[0] = to;
        offset += words_for(clause->count);
        if (clause->lives) to += words_for(clause->count);
    }
}

void clauses_reduce(Clauses *clauses, uint32_t *held, int held_count) {
    for (int i = 0; i < held_count; i++)
        if (!clause_at(clauses, held[i])->lives) clause_at(clauses, held[i])->lives = 1;
    plan_moves(clauses);
    for (int i = 0; i < held_count; i++) held[i] = clause_at(clauses, held[i])->next[0];
    uint32_t end = clauses->used;
    clauses_clear(clauses);
    for (uint32_t offset = FIRST_OFFSET; offset < end;) {
        const Clause *clause = clause_at(clauses, offset);
        offset += words_for(clause->count);
        if (clause->lives) clauses_add(clauses, clause->literals, clause->count, clause->lives - 1);
    }
}
