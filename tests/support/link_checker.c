#include "support/link_checker.h"

#include <stdbool.h>
#include <string.h>

// A candidate is 9 * cell + digit - 1. Groups 0 to 80 are the cells, and 81 + 9 * house + digit - 1 the places.
enum { CANDIDATES = 729, GROUPS = 324, DEEPEST = 4, MOST_CASES = 9 };

typedef struct {
    const lanedoku_link *links;
    bool is_present[CANDIDATES];
    int level;
    size_t cases[DEEPEST][MOST_CASES + 1]; // at each level, the assumptions of the current argument
    int case_count[DEEPEST];
} Checker;

static int candidate_in(const lanedoku_link *link) { return 9 * link->cell + link->digit - 1; }

static int member(int group, int i) {
    int house = (group - 81) / 9, line = house % 9;
    int cell = house < 9 ? 9 * line + i : house < 18 ? 9 * i + line : line / 3 * 27 + line % 3 * 3 + i / 3 * 9 + i % 3;
    return group < 81 ? 9 * group + i : 9 * cell + (group - 81) % 9;
}

static bool conflict(int a, int b) {
    int p = a / 9, q = b / 9;
    bool see = p / 9 == q / 9 || p % 9 == q % 9 || (p / 27 == q / 27 && p % 9 / 3 == q % 9 / 3);
    return a != b && (p == q || (a % 9 == b % 9 && see));
}

// The group that a weak or strong link names.
static int group_of(const lanedoku_link *link) {
    return link->house == LANEDOKU_NO_HOUSE ? link->cell : 81 + 9 * link->house + link->digit - 1;
}

static bool is_in_group(int group, int candidate) {
    for (int i = 0; i < 9; i++)
        if (member(group, i) == candidate) return true;
    return false;
}

// Does the link hold in the branch that is open at `level`?
static bool is_in_scope(const Checker *checker, size_t index, int level) {
    int own = checker->links[index].level;
    return own >= 1 && own <= level && index >= checker->cases[own][checker->case_count[own] - 1];
}

// The candidates that the link's premises leave. Returns false if one of these is not a false link in scope.
static bool apply_premises(const Checker *checker, const lanedoku_link *link, bool is_left[CANDIDATES]) {
    memcpy(is_left, checker->is_present, sizeof checker->is_present);
    for (size_t i = 0; i < link->premise_count; i++) {
        const lanedoku_link *premise = &checker->links[link->premises[i]];
        if (premise->is_true || !is_in_scope(checker, link->premises[i], link->level)) return false;
        is_left[candidate_in(premise)] = false;
    }
    return true;
}

static int count_left(const bool is_left[CANDIDATES], int group, int *last) {
    int count = 0;
    for (int i = 0; i < 9; i++)
        if (is_left[member(group, i)]) {
            count++;
            *last = member(group, i);
        }
    return count;
}

static bool weak_link_holds(const Checker *checker, const lanedoku_link *link) {
    if (link->is_true || link->premise_count != 1 || !is_in_scope(checker, *link->premises, link->level)) return false;
    const lanedoku_link *premise = &checker->links[*link->premises];
    return premise->is_true && conflict(candidate_in(premise), candidate_in(link)) &&
           is_in_group(group_of(link), candidate_in(premise)) && is_in_group(group_of(link), candidate_in(link));
}

static bool strong_link_holds(const Checker *checker, const lanedoku_link *link) {
    bool is_left[CANDIDATES];
    int last = -1;
    return link->is_true && apply_premises(checker, link, is_left) && count_left(is_left, group_of(link), &last) == 1 &&
           last == candidate_in(link);
}

// If the candidate were true, locked candidates would leave a group empty, and a pair or an X-wing would leave two
// groups whose last members conflict.
static bool pattern_holds(const Checker *checker, const lanedoku_link *link) {
    bool is_left[CANDIDATES];
    int forced[GROUPS], count = 0, last = -1;
    if (link->is_true || !apply_premises(checker, link, is_left)) return false;
    for (int other = 0; other < CANDIDATES; other++) is_left[other] &= !conflict(other, candidate_in(link));
    for (int group = 0; group < GROUPS; group++) {
        if (!count_left(checker->is_present, group, &last)) continue;
        int left = count_left(is_left, group, &last);
        if (!left) return true;
        if (left > 1) continue;
        for (int i = 0; i < count; i++)
            if (conflict(forced[i], last)) return true;
        forced[count++] = last;
    }
    return false;
}

static bool are_alike(const lanedoku_link *a, const lanedoku_link *b, bool same_truth) {
    return candidate_in(a) == candidate_in(b) && (a->is_true == b->is_true) == same_truth;
}

// Does each link from `first` to `last` follow from the one before alone, and the last repeat the first?
static bool is_loop(const Checker *checker, size_t first, size_t last) {
    for (size_t index = first + 1; index <= last; index++)
        for (size_t i = 0; i < checker->links[index].premise_count; i++)
            if (checker->links[index].premises[i] >= first && checker->links[index].premises[i] != index - 1)
                return false;
    return last > first && are_alike(&checker->links[first], &checker->links[last], true);
}

static bool follows_from_one_branch(const Checker *checker, const lanedoku_link *link) {
    size_t start = checker->cases[link->level + 1][0], end = checker->cases[link->level + 1][1] - 1;
    if (link->premise_count != 2) return false;
    const lanedoku_link *one = &checker->links[link->premises[0]], *other = &checker->links[link->premises[1]];
    if (link->premises[0] < start || link->premises[1] < start) return false;
    if (are_alike(one, other, false) && are_alike(link, &checker->links[start], false)) return true;
    return !link->is_true && !one->is_true && other->is_true && conflict(candidate_in(link), candidate_in(one)) &&
           conflict(candidate_in(link), candidate_in(other)) &&
           (link->premises[0] == start || is_loop(checker, start, end));
}

static bool cases_are_exhaustive(const Checker *checker, int level) {
    const size_t *cases = checker->cases[level];
    const lanedoku_link *links = checker->links;
    int count = checker->case_count[level], last;
    if (count == 2 && are_alike(&links[cases[0]], &links[cases[1]], false)) return true;
    bool is_left[CANDIDATES];
    memcpy(is_left, checker->is_present, sizeof is_left);
    for (size_t index = 0; index < cases[0]; index++)
        if (!links[index].is_true && is_in_scope(checker, index, level - 1))
            is_left[candidate_in(&links[index])] = false;
    for (int group = 0; group < GROUPS; group++) {
        bool is_covered =
            count_left(is_left, group, &last) <= count && is_in_group(group, candidate_in(&links[*cases]));
        for (int i = 0; i < 9 && is_covered; i++) {
            is_covered = !is_left[member(group, i)];
            for (int c = 0; c < count; c++)
                is_covered |= links[cases[c]].is_true && candidate_in(&links[cases[c]]) == member(group, i);
        }
        if (is_covered) return true;
    }
    return false;
}

static bool conclusion_holds(const Checker *checker, const lanedoku_link *link) {
    int level = link->level + 1, count = checker->case_count[level];
    for (size_t i = 0; i < link->premise_count; i++)
        if (checker->links[link->premises[i]].level != level) return false;
    if (count == 1) return follows_from_one_branch(checker, link);
    if (link->premise_count != (size_t)count) return false;
    for (int i = 0; i < count; i++) {
        size_t end = link->premises[i];
        if (end < checker->cases[level][i] || end >= checker->cases[level][i + 1] ||
            !are_alike(&checker->links[end], link, true))
            return false;
    }
    return cases_are_exhaustive(checker, level);
}

static bool link_holds(Checker *checker, size_t index) {
    const lanedoku_link *link = &checker->links[index];
    int before = checker->level, level = checker->level = link->level;
    if (level < 0 || level >= DEEPEST || !checker->is_present[candidate_in(link)] || !strlen(link->reason))
        return false;
    for (size_t i = 0; i < link->premise_count; i++)
        if (link->premises[i] >= index) return false;
    switch (link->kind) {
    case LANEDOKU_LINK_ASSUMPTION:
        if (level == before + 1) checker->case_count[level] = 0;
        else if (level != before || !level || checker->case_count[level] == MOST_CASES) return false;
        checker->cases[level][checker->case_count[level]++] = index;
        return true;
    case LANEDOKU_LINK_CONCLUSION:
        if (level == before - 1) checker->cases[before][checker->case_count[before]] = index;
        else if (level || before || !index) return false;
        return conclusion_holds(checker, link);
    case LANEDOKU_LINK_WEAK: return level == before && weak_link_holds(checker, link);
    case LANEDOKU_LINK_STRONG: return level == before && strong_link_holds(checker, link);
    case LANEDOKU_LINK_PATTERN: return level == before && pattern_holds(checker, link);
    }
    return false;
}

long first_bad_link(const lanedoku_step *step) {
    Checker checker = {.links = step->links};
    uint16_t removed[81] = {0};
    int placed = -1;
    for (int i = 0; i < CANDIDATES; i++) checker.is_present[i] = step->candidates[i / 9] >> i % 9 & 1;
    for (size_t index = 0; index < step->link_count; index++) {
        const lanedoku_link *link = &step->links[index];
        if (!link_holds(&checker, index)) return (long)index;
        if (!link->level && link->is_true) placed = candidate_in(link);
        else if (!link->level) removed[link->cell] |= 1U << (link->digit - 1);
    }
    bool is_result = !memcmp(removed, step->removed, sizeof removed) &&
                     placed == (step->digit ? 9 * step->cell + step->digit - 1 : -1);
    return is_result ? -1 : (long)step->link_count;
}
