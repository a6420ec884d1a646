// An object is a record with one puzzle, or a collection of them. Either may hold their solutions too.
#include "io/layouts/json_frames.h"

static Buffer *solutions_of(JsonFinder *finder) { return &finder->solutions[finder->depth - 1]; }

// Takes a member's entries, which end at `end`, out of the stack. They are solutions, other puzzles, or of no account.
static void set_aside(JsonFinder *finder, Yield member, size_t end, bool is_named_solution) {
    const ReadOptions *options = finder->options;
    Frame *frame = innermost(finder);
    Buffer *entries = &finder->entries, *solutions = solutions_of(finder);
    bool is_unnamed_solution = member.content == HOLDS_FULL_GRIDS && !frame->solution_count && !options->solution_name;
    if (options->reads_solutions && member.count && !member.has_solutions && !frame->has_named_solutions &&
        (is_named_solution || is_unnamed_solution)) {
        solutions->size = 0;
        buffer_add(solutions, entries->data + member.start, end - member.start);
        frame->solution_count = member.count;
        frame->solution_keys = member.keys;
        frame->has_named_solutions = is_named_solution;
    } else if (member.content == HOLDS_PUZZLES && member.is_sound && !is_named_solution && !options->column_name)
        finder->findings.has_other_puzzles = true;
    if (end < entries->size) memmove(entries->data + member.start, entries->data + end, entries->size - end);
    entries->size -= end - member.start;
}

static void keep_alone(JsonFinder *finder, Yield member) {
    Frame *frame = innermost(finder);
    if (frame->kept.count) set_aside(finder, frame->kept, member.start, frame->is_kept_solution);
    member.start = frame->kept.start;
    frame->kept = frame->first = member;
    frame->kept_rank = frame->member.rank;
    frame->is_kept_solution = frame->member.is_solution;
    frame->kept_members = 1;
}

static bool is_record(const JsonFinder *finder, const Frame *frame) {
    return !frame->is_indexed && (frame->kind == IS_RECORD || (frame->kind == IS_LIKE_OUTERMOST && finder->is_record));
}

typedef enum { REPLACES, JOINS, IS_SET_ASIDE } Fate;

static Fate judge(const JsonFinder *finder, const Frame *frame, Yield member) {
    const Role *role = &frame->member;
    const Yield *kept = &frame->kept;
    bool is_chosen_only = finder->options->column_name && !finder->options->may_lack_column;
    if (role->is_only_solution || (is_chosen_only && !member.is_chosen && !frame->role.rank)) return IS_SET_ASIDE;
    if (role->rank) return !frame->kept_rank || role->rank < frame->kept_rank ? REPLACES : IS_SET_ASIDE;
    if (!kept->content) return REPLACES;
    if (frame->kept_rank || role->is_solution) return IS_SET_ASIDE;
    if (frame->is_kept_solution && member.content > HOLDS_NOISE) return REPLACES;
    if (frame->is_indexed) return JOINS;
    if (member.content == HOLDS_NOISE) return IS_SET_ASIDE;
    // A short run of digits yields to a puzzle. It does not yield to a full grid, since it may be that grid's puzzle.
    if (kept->content == HOLDS_NOISE)
        return member.content == HOLDS_PUZZLES || !member.is_single || !kept->is_single ? REPLACES : IS_SET_ASIDE;
    if (is_record(finder, frame) && (kept->is_single || (member.is_single && member.content == HOLDS_FULL_GRIDS)))
        return member.content > kept->content ? REPLACES : IS_SET_ASIDE;
    return JOINS;
}

// The key is on the stack as a puzzle, and the value may be its solution.
static void add_keyed_by_puzzle(JsonFinder *finder, Frame *frame, Yield value) {
    Buffer *entries = &finder->entries;
    bool is_solution = value.is_single && value.content == HOLDS_FULL_GRIDS;
    finder->findings.has_other_puzzles |= value.content == HOLDS_PUZZLES && value.is_sound;
    if (is_solution) {
        entries_add_kind(entries, ENTRY_SOLUTION);
        memmove(entries->data + value.start + 1, entries->data + value.start, entries->size - 1 - value.start);
        entries->data[value.start] = ENTRY_SOLUTION;
    } else if (value.count) entries->size = value.start;
    yield_join(&frame->kept,
               (Yield){.count = 1, .content = HOLDS_PUZZLES, .is_sound = true, .has_solutions = is_solution});
    frame->first = frame->kept;
}

void object_add(JsonFinder *finder, Yield member) {
    Frame *frame = innermost(finder);
    if (frame->member.is_puzzle) return add_keyed_by_puzzle(finder, frame, member);
    if (!member.content) return;
    member.is_chosen |= frame->member.rank && finder->options->column_name;
    Fate fate = judge(finder, frame, member);
    frame->has_single |= member.is_single && fate != IS_SET_ASIDE;
    if (fate == IS_SET_ASIDE) set_aside(finder, member, finder->entries.size, frame->member.is_solution);
    else if (fate == REPLACES) keep_alone(finder, member);
    else {
        if (frame->kept_members++ == 1) frame->second = member;
        yield_join(&frame->kept, member);
    }
}

// Two members without telling names may be puzzles and their solutions, in either order.
static void pair_by_content(JsonFinder *finder, Frame *frame) {
    Yield first = frame->first, second = frame->second;
    if (first.count != second.count || first.content == second.content || first.has_solutions || second.has_solutions)
        return;
    Found a, b;
    entry_read(finder->entries.data + first.start, &a);
    entry_read(finder->entries.data + second.start, &b);
    bool is_first_solution = first.content == HOLDS_FULL_GRIDS;
    // In a record even a solution of some other puzzle is meant as this one's, and must be found wrong.
    bool is_in_record = first.is_single && second.is_single &&
                        (frame->kind == IS_RECORD || (frame->kind == IS_LIKE_OUTERMOST && finder->is_record));
    if (first.content + second.content != HOLDS_FULL_GRIDS + HOLDS_PUZZLES) return;
    if (!is_in_record && !(is_first_solution ? could_be_solution(&a, &b) : could_be_solution(&b, &a))) return;
    set_aside(finder, is_first_solution ? first : second, is_first_solution ? second.start : finder->entries.size,
              false);
    frame->kept = is_first_solution ? second : first;
    frame->kept.start = first.start;
    frame->kept_members = 1;
}

static void attach_solutions(JsonFinder *finder, Frame *frame) {
    Yield *kept = &frame->kept;
    bool has_other_keys = kept->count > 1 && kept->keys && frame->solution_keys && kept->keys != frame->solution_keys;
    if (kept->count == frame->solution_count && !frame->is_released && !has_other_keys)
        entries_pair(&finder->entries, kept->start, buffer_span(solutions_of(finder)), kept->count);
    else if (kept->is_single && frame->has_named_solutions) {
        entries_add_kind(&finder->entries, ENTRY_SOLUTION);
        entries_add_kind(&finder->entries, ENTRY_OTHER_VALUE);
    } else {
        finder->findings.has_unpaired_solutions = true;
        return;
    }
    kept->has_solutions = true;
}

// As in {"puzzle": ..., "metadata": {"solution": ...}}.
static void pass_solutions_up(JsonFinder *finder, const Frame *frame) {
    Frame *outer = finder->depth > 1 ? innermost(finder) - 1 : NULL;
    if (!outer || !outer->is_object || outer->has_named_solutions || outer->is_indexed) return;
    Buffer *own = solutions_of(finder), spare = own[-1];
    own[-1] = *own;
    *own = spare;
    outer->solution_count = frame->solution_count;
    outer->has_named_solutions = frame->has_named_solutions;
}

Yield object_end(JsonFinder *finder) {
    Frame *frame = innermost(finder);
    Yield *kept = &frame->kept;
    if (frame->kept_members == 2 && !frame->is_released) pair_by_content(finder, frame);
    finder->findings.depends_on_record |=
        frame->kind == IS_LIKE_OUTERMOST && frame->kept_members > 1 && frame->has_single && !frame->is_indexed;
    if (frame->solution_count && !kept->content) pass_solutions_up(finder, frame);
    else if (frame->solution_count && !kept->has_solutions) attach_solutions(finder, frame);
    if (!kept->content && frame->is_expected) {
        entries_add_kind(&finder->entries, ENTRY_OTHER_OBJECT);
        return (Yield){kept->start, 1, .content = HOLDS_NOISE};
    }
    kept->is_single = false;
    kept->keys = frame->keys;
    return *kept;
}
