// The rules folder holds cages, lines and dots: what each kind allows, and the puzzles that have them.
//
// Every kind is a small automaton. It reads the digits of some cells in order, and its step function gives the next
// state, or REJECT. The checker runs it on a grid, and the engine unrolls it into a diagram, so neither knows any kind.
#pragma once

#include "grid/geometry.h"

enum { RULE_NUMBERS = 4, REJECT = INT32_MIN };

typedef struct Form Form;

// The state starts as 0, and digits count from 1. Whatever is not rejected by the last place is allowed.
typedef int32_t (*StepFunction)(const Form *form, int place, int32_t state, int digit);

typedef struct {
    uint8_t mark;   // for the step function; in a stated rule, whether the line enters another region here
    bool is_in_run; // The digit differs from all since the last place that is not in a run. It only helps the engine.
} FormPlace;

// All that an automaton may depend on. The cells are no part of it, so that many rules can share one diagram.
struct Form {
    StepFunction step;
    int16_t size, count, numbers[RULE_NUMBERS];
    FormPlace places[MOST_CELLS];
};

// The cells that the automaton reads.
typedef enum {
    SCOPE_WHOLE,
    SCOPE_LINKS,   // each cell and the next
    SCOPE_MIRRORS, // the first and the last, the second and the last but one, and so on
    SCOPE_UNMARKED // any two cells of the grid that share a side, unless one of `exempting` joins them
} Scope;

// What follows the name in constraint text.
typedef enum {
    SYNTAX_NOTHING,
    SYNTAX_CELLS,     // ~R1C1~R1C2, after a number if the kind has one; a usual number may be left out
    SYNTAX_TOUCHING,  // the same, and each two of them that share a side are a rule
    SYNTAX_EQUAL_SET, // ~2~R1C1~R5C5, where the number is that of the cells
    SYNTAX_CORNER,    // ~R1C1~4~7: the top left of four cells, and the numbers
    SYNTAX_LINE,      // ~15~R1 or ~15~C1
    SYNTAX_SLANT,     // ~15~R2C1: the cell where a diagonal starts
    SYNTAX_DIAGONAL   // ~1 for the one that rises, or ~-1
} Syntax;

typedef enum {
    KIND_CAGE,
    KIND_SUM,
    KIND_ALL_DIFFERENT,
    KIND_DIAGONAL,
    KIND_LITTLE_KILLER,
    KIND_SANDWICH,
    KIND_ARROW,
    KIND_PILL_ARROW,
    KIND_DOUBLE_ARROW,
    KIND_THERMO,
    KIND_WHISPER,
    KIND_RENBAN,
    KIND_REGION_SUM_LINE,
    KIND_PALINDROME,
    KIND_BETWEEN,
    KIND_WHITE_DOT,
    KIND_BLACK_DOT,
    KIND_X,
    KIND_V,
    KIND_GREATER_THAN,
    KIND_SAME_VALUES,
    KIND_QUAD,
    KIND_ANTI_CONSECUTIVE,
    KIND_STRICT_KROPKI,
    KIND_STRICT_WHITE_DOTS,
    KIND_STRICT_BLACK_DOTS,
    KIND_STRICT_XV
} KindNumber; // Only the kinds that a format treats specially need a number here. Other rows follow them.

typedef struct {
    const char *name;  // in constraint text
    const char *key;   // in f-puzzles, or NULL
    StepFunction step; // NULL where being distinct is the whole rule
    Syntax syntax;
    lanedoku_drawing drawing;
    uint32_t colour;
    Scope scope;
    bool has_number;
    int usual_number; // or 0 if it must be given
    int fewest_cells;
    bool is_distinct;    // No two of its cells hold the same digit.
    unsigned exempting;  // a bit for each kind; see SCOPE_UNMARKED
    const char *tag;     // one character that tells it from other kinds in black and white, or NULL
    const char *caption; // the rule in a sentence, for someone who sees its drawing
} RuleKind;

extern const RuleKind RULE_KINDS[];
extern const int RULE_KIND_COUNT;

// The digits add up to the first number. The engine derives further sums from the rules that have this step.
int32_t step_sum(const Form *form, int place, int32_t state, int digit);
