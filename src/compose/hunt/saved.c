// A saved hunt. Numbers are little-endian, as on every CPU that the engines support.
//
//     [Header][Entry]...[Entry][XXH3 of all that comes before, 8 bytes]
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "compose/hunt/hunt.h"

typedef struct {
    char magic[13];
    uint8_t version, goal, keeps_pattern;
    uint64_t seed, steps, found, capacity;
} Header;

#define MAGIC "lanedoku hunt"
enum { VERSION = 1, HEADER_SIZE = 48, ENTRY_SIZE = 87, CHECKSUM_SIZE = sizeof(uint64_t) };
_Static_assert(sizeof(Header) == HEADER_SIZE && sizeof(Entry) == ENTRY_SIZE, "a new layout needs a new version");

size_t lanedoku_hunt_save(const lanedoku_hunt *hunt, void *bytes, size_t capacity) {
    size_t body = HEADER_SIZE + hunt->entries.count * ENTRY_SIZE;
    if (!bytes || capacity < body + CHECKSUM_SIZE) return body + CHECKSUM_SIZE;
    Header header = {{0},        VERSION,     (uint8_t)hunt->goal, hunt->keeps_pattern,
                     hunt->seed, hunt->steps, hunt->found,         hunt->capacity};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    memcpy(bytes, &header, HEADER_SIZE);
    Entry *entries = (Entry *)((char *)bytes + HEADER_SIZE);
    for (size_t i = 0; i < hunt->entries.count; i++) {
        entries[i] = *entry_at(hunt, i);
        entries[i].was_reported = false;
    }
    uint64_t checksum = XXH3_64bits(bytes, body);
    memcpy((char *)bytes + body, &checksum, CHECKSUM_SIZE);
    return body + CHECKSUM_SIZE;
}

static const char *find_problem(const lanedoku_hunt *hunt, const char *bytes, size_t size, Header *header) {
    if (size < HEADER_SIZE + CHECKSUM_SIZE || memcmp(bytes, MAGIC, sizeof header->magic) != 0)
        return "it is not a saved hunt";
    memcpy(header, bytes, HEADER_SIZE);
    if (header->version != VERSION) return "a later version of lanedoku saved it";
    size_t body = size - CHECKSUM_SIZE;
    uint64_t checksum;
    memcpy(&checksum, bytes + body, CHECKSUM_SIZE);
    bool is_whole = (body - HEADER_SIZE) % ENTRY_SIZE == 0 && checksum == XXH3_64bits(bytes, body);
    for (size_t at = HEADER_SIZE; at < body && is_whole; at += ENTRY_SIZE) {
        const Entry *entry = (const Entry *)(bytes + at);
        is_whole = values_are_valid(entry->values) && entry->next_move <= MOST_MOVES;
    }
    if (!is_whole) return "it is damaged or cut short";
    if (header->goal != hunt->goal) return "it is a hunt for another goal";
    if (header->keeps_pattern == hunt->keeps_pattern) return NULL;
    return header->keeps_pattern ? "that hunt keeps the pattern, and this one does not"
                                 : "that hunt does not keep the pattern, and this one does";
}

lanedoku_status lanedoku_hunt_load(lanedoku_hunt *hunt, const void *bytes, size_t size, const char **problem) {
    if (!hunt || (size && !bytes)) return LANEDOKU_ERROR_ARGUMENT;
    Header header;
    const char *found = find_problem(hunt, bytes, size, &header);
    if (problem) *problem = found;
    if (found) return LANEDOKU_ERROR_ARGUMENT;
    size_t count = (size - HEADER_SIZE - CHECKSUM_SIZE) / ENTRY_SIZE;
    Entry *entries = malloc(count * ENTRY_SIZE + 1);
    if (!entries) return LANEDOKU_ERROR_MEMORY;
    memcpy(entries, (const char *)bytes + HEADER_SIZE, count * ENTRY_SIZE);
    list_free(&hunt->entries);
    hunt->entries = (List){entries, count, count};
    hunt->seed = header.seed;
    hunt->steps = header.steps;
    hunt->found = header.found;
    hunt->capacity = (size_t)header.capacity;
    hunt->best = NO_SCORE;
    hunt->status = LANEDOKU_OK;
    pool_index(hunt);
    return hunt->status;
}
