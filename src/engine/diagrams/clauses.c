#include "engine/diagrams/clauses.h"

#include <assert.h>
#include <string.h>

static uint32_t words_for(int literals) {
    return (uint32_t)((sizeof(Clause) + (size_t)literals * sizeof(Literal)) / sizeof(uint32_t));
}

bool clauses_have_room(const Clauses *clauses) {
    return clauses->count < MOST_CLAUSES && clauses->used + words_for(MOST_CELLS) <= CLAUSE_WORDS;
}

// The lists are emptied only now, since each lies on a page of its own, and most puzzles need no clause.
uint32_t clauses_add(Clauses *clauses, int cells, const Literal *literals, int count, int lives) {
    assert(count > 0 && clauses->count < MOST_CLAUSES && clauses->used + words_for(count) <= CLAUSE_WORDS);
    while (clauses->cells < cells) clauses->lists[clauses->cells++].count = 0;
    uint32_t offset = clauses->used;
    Clause *clause = clause_at(clauses, offset);
    memmove(clause->literals, literals, (size_t)count * sizeof *literals);
    clause->count = (uint16_t)count;
    clause->lives = (uint16_t)lives;
    clauses->used += words_for(count);
    clauses->count++;
    for (int i = 0; i < 2 && count > 1; i++)
        add_watch(clauses, clause->literals[i], (Watch){offset, clause->literals[1 - i]});
    return offset;
}

void clauses_reduce(Clauses *clauses, uint32_t *held, int held_count) {
    for (int i = 0; i < held_count; i++)
        if (!clause_at(clauses, held[i])->lives) clause_at(clauses, held[i])->lives = 1;
    uint32_t end = clauses->used;
    int cells = clauses->cells;
    clauses_clear(clauses);
    for (uint32_t offset = 0, next; offset < end; offset = next) {
        const Clause *clause = clause_at(clauses, offset);
        next = offset + words_for(clause->count);
        if (!clause->lives) continue;
        // Clauses only move down, so a new offset is never taken for an old one that is still to come.
        uint32_t moved = clauses_add(clauses, cells, clause->literals, clause->count, clause->lives - 1);
        for (int i = 0; i < held_count; i++) held[i] = held[i] == offset ? moved : held[i];
    }
}
