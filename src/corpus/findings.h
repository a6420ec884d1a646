// Decides what an audit finds. lanedoku_audit_batch takes these steps for a batch, and the commands take them on
// several threads.
#pragma once

#include "corpus/audit.h"
#include "corpus/classes.h"

struct lanedoku_audit {
    const lanedoku_geometry *geometry;
    unsigned findings, comparison;
    lanedoku_classes *classes;
    uint64_t excluded_count; // The classes below this number are excluded.
};

// Why puzzles of that geometry cannot be compared so, or NULL.
const char *comparison_problem(const lanedoku_geometry *geometry, unsigned comparison);

// A batch that has been searched for two solutions. `solutions` may be empty unless grids are compared or stated
// solutions judged.
typedef struct {
    Puzzles puzzles, solutions;
    const uint8_t *verdicts;
} Searched;

// Whether a stated solution is wrong, and how.
Fault judge_stated_solution(const Searched *searched, const Puzzles *stated, size_t index, bool is_missing);

// On any thread. Keys lie classes_key_stride apart.
lanedoku_status audit_make_keys(const lanedoku_options *options, const lanedoku_audit *audit, const Searched *searched,
                                void *keys);

// Each of these writes the class of each key, and must see the batches in order, unless the audit looks for no
// duplicates.
lanedoku_status audit_exclude_keys(lanedoku_audit *audit, const void *keys, size_t count, uint64_t *classes);
// It also writes LANEDOKU_FINDING_DUPLICATE, LANEDOKU_FINDING_LEAK or 0.
lanedoku_status audit_judge_keys(lanedoku_audit *audit, const void *keys, size_t count, uint64_t *classes,
                                 uint8_t *findings);

// lanedoku_part_batch, for puzzles that have been searched if their grids are compared.
lanedoku_status assign_parts(const lanedoku_options *options, const Searched *searched, unsigned comparison,
                             uint32_t part_count, uint32_t *parts);

// Searches the puzzles a window at a time, and gives each window to `take`, with the index of its first puzzle. Without
// `searches` there are no solutions, and the verdicts tell only which records are invalid.
typedef lanedoku_status (*TakeSearched)(void *context, const lanedoku_options *options, const Searched *searched,
                                        size_t first);
enum { SEARCH_WINDOW = 1 << 16 };
lanedoku_status search_in_windows(const lanedoku_options *options, const Puzzles *puzzles, bool searches,
                                  TakeSearched take, void *context);
