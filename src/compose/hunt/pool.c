#include "compose/hunt/hunt.h"
#include "corpus/classes.h"
#include "grid/random.h"

bool is_result(const lanedoku_hunt *hunt, const Entry *entry) {
    int least = hunt->threshold == LANEDOKU_BEST_SO_FAR ? hunt->best : hunt->threshold;
    return entry->is_minimal && entry->score != NO_SCORE && merit_of(hunt, entry->score) >= merit_of(hunt, least);
}

// The rank depends on the entry alone, so a hunt that was saved and loaded goes on as it would have.
static uint64_t rank_of(const lanedoku_hunt *hunt, const Entry *entry) {
    enum { TIE_BITS = 48, LEAST_PROMISE = -1000 };
    uint64_t tie = hunt->seed, word;
    for (int at = 0; at + 8 <= CELLS; at += 8) {
        memcpy(&word, entry->values + at, sizeof word);
        tie = mix_bits(tie + word);
    }
    return (uint64_t)(promise_of(hunt, entry) - LEAST_PROMISE) << TIE_BITS | tie >> (64 - TIE_BITS);
}

void pool_update(lanedoku_hunt *hunt, size_t index) {
    const Entry *entry = entry_at(hunt, index);
    if (entry->is_minimal && merit_of(hunt, entry->score) > merit_of(hunt, hunt->best)) hunt->best = entry->score;
    if (!entry->was_reported && index < hunt->first_unreported && is_result(hunt, entry))
        hunt->first_unreported = index;
    if (!next_move_of(hunt, entry)) return;
    if (!list_add(&hunt->queue, sizeof(QueueEntry))) {
        hunt->status = LANEDOKU_ERROR_MEMORY;
        return;
    }
    QueueEntry *heap = hunt->queue.items, added = {rank_of(hunt, entry), index};
    size_t place = hunt->queue.count - 1;
    for (; place && heap[(place - 1) / 2].rank < added.rank; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = added;
}

void pool_add(lanedoku_hunt *hunt, const Entry *entry) {
    Entry *added = list_add(&hunt->entries, sizeof *added);
    if (!added) {
        hunt->status = LANEDOKU_ERROR_MEMORY;
        return;
    }
    *added = *entry;
    hunt->found++;
    pool_update(hunt, hunt->entries.count - 1);
}

size_t pool_take(lanedoku_hunt *hunt) {
    assert(hunt->queue.count);
    QueueEntry *heap = hunt->queue.items, last = heap[--hunt->queue.count];
    size_t taken = heap[0].entry, place = 0;
    for (size_t child; (child = 2 * place + 1) < hunt->queue.count; place = child) {
        child += child + 1 < hunt->queue.count && heap[child + 1].rank > heap[child].rank;
        if (heap[child].rank <= last.rank) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return taken;
}

void pool_index(lanedoku_hunt *hunt) {
    lanedoku_classes_free(hunt->classes);
    if (!(hunt->classes = lanedoku_classes_new(false))) hunt->status = LANEDOKU_ERROR_MEMORY;
    hunt->queue.count = hunt->first_unreported = 0;
    for (size_t i = 0; i < hunt->entries.count && !hunt->status; i++) {
        bool is_new;
        hunt->status = classes_add(hunt->classes, entry_at(hunt, i)->values, &is_new);
        pool_update(hunt, i);
    }
}

// An entry is worth keeping for what it promised when it was new, so that its neighbours do not lead back to it.
static int worth_of(const lanedoku_hunt *hunt, Entry entry) {
    entry.next_move = 0;
    return promise_of(hunt, &entry);
}

static int compare_scores(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

void pool_trim(lanedoku_hunt *hunt) {
    size_t count = hunt->entries.count, half = hunt->capacity / 2;
    if (count <= hunt->capacity || hunt->status) return;
    int *scores = malloc(count * sizeof *scores);
    if (!scores) {
        hunt->status = LANEDOKU_ERROR_MEMORY;
        return;
    }
    for (size_t i = 0; i < count; i++) scores[i] = worth_of(hunt, *entry_at(hunt, i));
    qsort(scores, count, sizeof *scores, compare_scores);
    int least = scores[half];
    size_t ties_to_drop = 0, kept = 0;
    for (size_t i = half; i < count; i++) ties_to_drop += scores[i] == least;
    free(scores);
    // Among equals the oldest go, so that the search moves on.
    for (size_t i = 0; i < count; i++) {
        Entry entry = *entry_at(hunt, i);
        int worth = worth_of(hunt, entry);
        bool is_dropped = worth < least || (worth == least && ties_to_drop);
        ties_to_drop -= is_dropped && worth == least;
        if (!is_dropped || is_result(hunt, &entry)) *entry_at(hunt, kept++) = entry;
    }
    hunt->entries.count = kept;
    if (hunt->capacity < kept + kept / 2) hunt->capacity = kept + kept / 2;
    pool_index(hunt);
}
