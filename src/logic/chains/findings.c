#include "logic/chains/findings.h"

#include <limits.h>
#include <string.h>

enum { MOST_LENGTH_STEPS = 50 };

// 4, 6, 8, 12, 16, 24 and so on, plus the two literals that the scale does not count.
static int size_of_step(int step) { return ((step % 2 ? 6 : 4) << step / 2) + 2; }

int rating_for_size(int base, int size) {
    int step = 0;
    while (step < MOST_LENGTH_STEPS && size > size_of_step(step)) step++;
    return base + step;
}

int size_for_rating(int base, int rating) {
    return rating < base ? 0 : rating - base < MOST_LENGTH_STEPS ? size_of_step(rating - base) : INT_MAX / 2;
}

void findings_start(Findings *findings, int enough) {
    findings->enough = enough;
    findings->most = ANY_RATING;
    findings->count = 0;
    memset(findings->has_argument, 0, sizeof findings->has_argument);
}

static void add_against(Findings *findings, int candidate, const Argument *argument) {
    if (!set_has(findings->has_argument, candidate)) {
        set_add(findings->has_argument, candidate);
        findings->removed[findings->count++] = (uint16_t)candidate;
    } else if (argument_order(&findings->against[candidate]) <= argument_order(argument)) return;
    findings->against[candidate] = *argument;
}

void findings_add(Findings *findings, const LinkGraph *graph, const Position *position, Argument argument) {
    if (argument.rating > findings->most) return;
    findings->most = argument.rating > findings->enough ? argument.rating : findings->enough;
    int target = candidate_of(argument.target), cell = cell_of(graph, target);
    if (!says_true(argument.target)) return add_against(findings, target, &argument);
    EACH_DIGIT (d, position->groups[cell] & ~digit_mask_of(graph, target))
        add_against(findings, graph->members[cell][d], &argument);
}

// An insertion sort keeps the order of equals, and the findings come nearly in order.
void findings_sort(Findings *findings) {
    int kept = 0;
    for (int i = 0; i < findings->count; i++) {
        int candidate = findings->removed[i], at = kept;
        if (findings->against[candidate].rating > findings->most) continue;
        uint64_t order = argument_order(&findings->against[candidate]);
        for (; at && argument_order(&findings->against[findings->removed[at - 1]]) > order; at--)
            findings->removed[at] = findings->removed[at - 1];
        findings->removed[at] = (uint16_t)candidate;
        kept++;
    }
    findings->count = kept;
}
