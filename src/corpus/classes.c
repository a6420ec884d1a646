#include "corpus/classes.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "corpus/candidates.h"

enum { GROUP_KEYS = 16, KEY_PAGE_SIZE = 1 << 20, FIRST_SLOTS = 1 << 10, GRAIN = 256, WINDOW = 1 << 16, LOOKAHEAD = 16 };

typedef struct __attribute__((packed)) {
    uint8_t tag;     // 8 bits of the hash, which save most comparisons of keys
    uint32_t number; // plus 1; 0 in an empty slot
} Slot;

// The keys lie end to end in pages, in the order of their numbers. Each tells its own size, so only the first of every
// 16 needs a pointer. An open-addressed table of slots finds a key's number.
//
//     groups    [*]------------------------.[*]---------.
//     pages     [link to the last page][key 0][key 1]...[key 16]...
struct lanedoku_classes {
    bool is_exact;
    size_t record_size; // At another geometry a key is the record itself, of this size. Otherwise this is 0.
    size_t count, slot_count, group_capacity;
    Slot *slots;
    uint8_t **groups;
    uint8_t *page; // the last
    size_t page_used;
};

lanedoku_classes *classes_new(bool is_exact, size_t record_size) {
    lanedoku_classes *classes = malloc(sizeof *classes);
    if (classes) *classes = (lanedoku_classes){is_exact, record_size, .page_used = KEY_PAGE_SIZE};
    return classes;
}

lanedoku_classes *lanedoku_classes_new(int exact) { return classes_new(exact, 0); }

void lanedoku_classes_free(lanedoku_classes *classes) {
    if (!classes) return;
    for (uint8_t *page = classes->page, *earlier; page; page = earlier) {
        earlier = *(uint8_t **)page;
        free(page);
    }
    free((void *)classes->groups);
    free(classes->slots);
    free(classes);
}

size_t classes_count(const lanedoku_classes *classes) { return classes->count; }
size_t classes_key_stride(const lanedoku_classes *classes) {
    return classes->record_size ? classes->record_size : sizeof(ClassKey);
}

static size_t key_size(const lanedoku_classes *classes, const uint8_t *key) {
    return classes->record_size ? classes->record_size : class_key_size(key);
}

static const uint8_t *key_at(const lanedoku_classes *classes, size_t number) {
    const uint8_t *key = classes->groups[number / GROUP_KEYS];
    for (size_t i = 0; i < number % GROUP_KEYS; i++) key += key_size(classes, key);
    return key;
}

static uint64_t hash_of(const lanedoku_classes *classes, const uint8_t *key) {
    return XXH3_64bits(key, key_size(classes, key));
}

static Slot *first_slot(const lanedoku_classes *classes, uint64_t hash) {
    return &classes->slots[(hash >> 32) * classes->slot_count >> 32];
}

// The slot that holds the key, or the empty one where it belongs. A `key` of NULL is known to be new.
static Slot *find_slot(const lanedoku_classes *classes, const uint8_t *key, uint64_t hash) {
    for (Slot *slot = first_slot(classes, hash);;
         slot = slot + 1 < classes->slots + classes->slot_count ? slot + 1 : classes->slots) {
        if (!slot->number) return slot;
        const uint8_t *held = key && slot->tag == (uint8_t)hash ? key_at(classes, slot->number - 1) : NULL;
        if (held && *held == *key && !memcmp(held, key, key_size(classes, key))) return slot;
    }
}

// A large table grows by half and not by all of its size, so that it takes at most 10 bytes a key.
static bool grow_table(lanedoku_classes *classes) {
    enum { LARGE = 1 << 18 };
    uint64_t slot_count = !classes->slot_count          ? FIRST_SLOTS
                          : classes->slot_count < LARGE ? 4 * classes->slot_count
                                                        : classes->slot_count / 2 * 3;
    Slot *slots = slot_count <= UINT32_MAX ? calloc((size_t)slot_count, sizeof *slots) : NULL;
    if (!slots) return false;
    free(classes->slots);
    classes->slots = slots;
    classes->slot_count = (size_t)slot_count;
    for (size_t first = 0; first < classes->count; first += GROUP_KEYS) {
        uint64_t hashes[GROUP_KEYS];
        size_t count = classes->count - first < GROUP_KEYS ? classes->count - first : GROUP_KEYS;
        const uint8_t *key = key_at(classes, first);
        for (size_t i = 0; i < count; i++, key += key_size(classes, key)) {
            hashes[i] = hash_of(classes, key);
            __builtin_prefetch(first_slot(classes, hashes[i]));
        }
        for (size_t i = 0; i < count; i++)
            *find_slot(classes, NULL, hashes[i]) = (Slot){(uint8_t)hashes[i], (uint32_t)(first + i + 1)};
    }
    return true;
}

static bool start_group(lanedoku_classes *classes) {
    size_t group = classes->count / GROUP_KEYS;
    if (group == classes->group_capacity) {
        uint8_t **groups = (uint8_t **)realloc((void *)classes->groups, (2 * group + 1) * sizeof *groups);
        if (!groups) return false;
        classes->groups = groups;
        classes->group_capacity = 2 * group + 1;
    }
    if (classes->page_used + GROUP_KEYS * classes_key_stride(classes) > KEY_PAGE_SIZE) {
        uint8_t *page = malloc(KEY_PAGE_SIZE);
        if (!page) return false;
        *(uint8_t **)page = classes->page;
        classes->page = page;
        classes->page_used = sizeof page;
    }
    classes->groups[group] = classes->page + classes->page_used;
    return true;
}

// Leaves the hashes in `numbers`, so that later slots can be fetched early.
static void hash_keys(const lanedoku_classes *classes, const uint8_t *keys, size_t count, uint64_t *numbers) {
    for (size_t i = 0; i < count; i++, keys += classes_key_stride(classes))
        numbers[i] = *keys == INVALID_KEY ? 0 : hash_of(classes, keys);
}

lanedoku_status classes_add_keys(lanedoku_classes *classes, const void *keys, size_t count, uint64_t *numbers) {
    size_t stride = classes_key_stride(classes);
    hash_keys(classes, keys, count, numbers);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *key = (const uint8_t *)keys + i * stride;
        uint64_t hash = numbers[i];
        numbers[i] = LANEDOKU_NO_CLASS;
        if (*key == INVALID_KEY) continue;
        if (classes->count >= classes->slot_count / 4 * 3 && !grow_table(classes)) return LANEDOKU_ERROR_MEMORY;
        if (i + LOOKAHEAD < count) __builtin_prefetch(first_slot(classes, numbers[i + LOOKAHEAD]));
        Slot *slot = find_slot(classes, key, hash);
        if (!slot->number) {
            if (classes->count % GROUP_KEYS == 0 && !start_group(classes)) return LANEDOKU_ERROR_MEMORY;
            memcpy(classes->page + classes->page_used, key, key_size(classes, key));
            classes->page_used += key_size(classes, key);
            *slot = (Slot){(uint8_t)hash, (uint32_t)++classes->count};
        }
        numbers[i] = slot->number - 1;
    }
    return LANEDOKU_OK;
}

void classes_find_keys(const lanedoku_classes *classes, const void *keys, size_t count, uint64_t *numbers) {
    hash_keys(classes, keys, count, numbers);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *key = (const uint8_t *)keys + i * classes_key_stride(classes);
        if (classes->count && i + LOOKAHEAD < count) __builtin_prefetch(first_slot(classes, numbers[i + LOOKAHEAD]));
        uint32_t number = classes->count && *key != INVALID_KEY ? find_slot(classes, key, numbers[i])->number : 0;
        numbers[i] = number ? number - 1 : LANEDOKU_NO_CLASS;
    }
}

typedef struct {
    const lanedoku_classes *classes;
    Puzzles puzzles;
    const uint8_t *verdicts;
    uint8_t *keys;
} KeyTask;

static lanedoku_status make_keys(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const KeyTask *task = context;
    const lanedoku_classes *classes = task->classes;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        uint8_t values[2 * MOST_CELLS], *key = task->keys + i * classes_key_stride(classes);
        if (!read_compared(&task->puzzles, task->verdicts, i, values)) *key = INVALID_KEY;
        else if (classes->record_size) memcpy(key, values, classes->record_size);
        else class_key(values, classes->is_exact, (ClassKey *)key);
    }
    return LANEDOKU_OK;
}

lanedoku_status classes_make_keys(const lanedoku_options *options, const lanedoku_classes *classes, Puzzles puzzles,
                                  const uint8_t *verdicts, void *keys) {
    return batch_each(options, puzzles.count, GRAIN, make_keys, &(KeyTask){classes, puzzles, verdicts, keys});
}

lanedoku_status lanedoku_classify_batch(const lanedoku_options *options, lanedoku_classes *classes,
                                        lanedoku_encoding encoding, size_t count, const void *puzzles,
                                        size_t puzzle_stride, uint64_t *numbers) {
    Puzzles all = {encoding, count, puzzles, puzzle_stride, NULL};
    if (!classes || !are_clues(&all) || (count && !numbers)) return LANEDOKU_ERROR_ARGUMENT;
    ClassKey *keys = malloc((count < WINDOW ? count + 1 : WINDOW) * sizeof *keys);
    lanedoku_status status = keys ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    Stages stages;
    for (stages_start(&stages, options, count); stages.done < count && !status; stages.done += WINDOW) {
        size_t first = stages.done, some = count - first < WINDOW ? count - first : WINDOW;
        status = classes_make_keys(&stages.options, classes,
                                   (Puzzles){encoding, some, puzzle_at(&all, first), puzzle_stride, NULL}, NULL, keys);
        if (!status) status = classes_add_keys(classes, keys, some, numbers + first);
    }
    free(keys);
    return status;
}

lanedoku_status classes_add(lanedoku_classes *classes, const uint8_t values[CELLS], bool *is_new) {
    uint8_t key[2 * MOST_CELLS]; // as much as any key takes
    uint64_t known = classes->count, number = 0;
    class_key(values, classes->is_exact, (ClassKey *)key);
    lanedoku_status status = classes_add_keys(classes, key, 1, &number);
    *is_new = number == known;
    return status;
}
