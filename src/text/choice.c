#include "text/choice.h"

Content content_of(const Found *found) {
    if (found->kind <= FOUND_PIECE) return found->kind == FOUND_PIECE ? HOLDS_PIECE : HOLDS_NOTHING;
    return found->kind == FOUND_RULE ? HOLDS_RULE : found->is_full ? HOLDS_FULL_GRID : HOLDS_PUZZLE;
}

static bool has(const Choice *choice, Slot slot) { return choice->filled >> slot & 1; }

// A name outranks what a field holds, so a damaged or missing puzzle is never replaced by its neighbour.
static Slot offer_as_puzzle(Choice *choice, Content content, Name name) {
    bool is_better = name && (!choice->name || name < choice->name);
    bool has_other = choice->content >= HOLDS_PUZZLE && content >= HOLDS_PUZZLE;
    if (choice->content == HOLDS_RULE) {
        choice->has_other |= has_other;
        return SLOT_NONE;
    }
    if (content != HOLDS_RULE && !is_better && (choice->name || content <= choice->content)) {
        choice->has_other |= content == HOLDS_PUZZLE && !choice->name;
        return SLOT_NONE;
    }
    *choice = (Choice){choice->filled, content, name, choice->solution_name, has_other && content == HOLDS_RULE};
    return SLOT_PUZZLE;
}

static Slot find_slot(Choice *choice, Content content, Name name) {
    if (name == NAME_OUTPUT && content != HOLDS_FULL_GRID) name = NAME_NONE;
    if (content == HOLDS_RULE || names_puzzle(name)) return offer_as_puzzle(choice, content, name);
    if (name) {
        if (name <= choice->solution_name) return SLOT_NONE;
        choice->solution_name = name;
        return SLOT_SOLUTION;
    }
    if (content != HOLDS_FULL_GRID) return offer_as_puzzle(choice, content, NAME_NONE);
    return !has(choice, SLOT_FULL_GRID)          ? SLOT_FULL_GRID
           : !has(choice, SLOT_SECOND_FULL_GRID) ? SLOT_SECOND_FULL_GRID
                                                 : SLOT_NONE;
}

Slot choice_offer(Choice *choice, Content content, Name name) {
    Slot slot = find_slot(choice, content, name);
    choice->filled |= 1U << slot;
    return slot;
}

Slot chosen_puzzle(const Choice *choice) {
    return has(choice, SLOT_PUZZLE) ? SLOT_PUZZLE : has(choice, SLOT_FULL_GRID) ? SLOT_FULL_GRID : SLOT_NONE;
}

Slot chosen_solution(const Choice *choice) {
    Slot unnamed = has(choice, SLOT_PUZZLE) ? SLOT_FULL_GRID : SLOT_SECOND_FULL_GRID;
    return has(choice, SLOT_SOLUTION) ? SLOT_SOLUTION : has(choice, unnamed) ? unnamed : SLOT_NONE;
}
