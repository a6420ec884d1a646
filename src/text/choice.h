// Chooses a record's puzzle and its stated solution among its fields, whatever the layout.
//
// The caller offers each field in turn, and keeps it in the slot that it is given. At the end two slots are chosen.
#pragma once

#include "text/found.h"
#include "text/names.h"

// What a field holds, from least like a puzzle to most. A full grid or a puzzle may be damaged.
typedef enum { HOLDS_NOTHING, HOLDS_PIECE, HOLDS_FULL_GRID, HOLDS_PUZZLE, HOLDS_RULE } Content;

Content content_of(const Found *found);

typedef enum { SLOT_NONE, SLOT_PUZZLE, SLOT_FULL_GRID, SLOT_SECOND_FULL_GRID, SLOT_SOLUTION, SLOTS } Slot;

typedef struct {
    unsigned filled;    // a bit for each slot
    Content content;    // of SLOT_PUZZLE,
    Name name;          // and its name, if that chose it
    Name solution_name; // of SLOT_SOLUTION
    bool has_other;     // A second puzzle is left unread, and no name has chosen between them.
} Choice;

Slot choice_offer(Choice *choice, Content content, Name name);

// Each is SLOT_NONE if there is none. A full grid is the puzzle only where nothing else could be.
Slot chosen_puzzle(const Choice *choice);
Slot chosen_solution(const Choice *choice);
