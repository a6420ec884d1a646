// Walks the lists of a JSON document, and adds a record for each element. It can pause between any two.
//
// A value is read whole before it is judged. Only one that is too large to hold is walked as it comes: then a syntax
// error ends the run, and solutions in a list of their own cannot be matched to their puzzles.
#pragma once

#include "io/layouts/json_value.h"
#include "io/read/reader.h"

// An open list.
typedef struct {
    Path path;
    bool is_held;      // All of it is in the text, and is sound.
    bool expects_all;  // Whatever stands in it is a record.
    bool is_set_aside; // It is too large to hold, and gives no records.
    bool has_named;    // A member of it was named like puzzles.
    bool has_record;
    Field beside[PARTS];        // the same for all its records,
    JsonScanner columns[PARTS]; // or else a list with one for each
    JsonScanner after;          // where to go on, if it is held
} Frame;

// The search for the end of a value that has not all come.
typedef struct {
    uint64_t offset; // of the value, from 1
    size_t scanned;
    JsonScanner scanner;
} Probe;

typedef struct {
    Interpreter interpreter;
    Probe probe;
    int depth;
    Frame frames[NESTING_LIMIT];
    uint64_t passed; // values that are no record
    bool is_kept;    // Its records can be taken out of it one by one.
    bool has_puzzle; // with blanks
} Walk;

typedef enum { VALUE_READ, VALUE_GOES_ON, VALUE_TOO_LARGE, VALUE_BAD } Outcome;

// Reads the next value of the interpreter's scanner. With VALUE_TOO_LARGE the scanner has passed its opening bracket.
Outcome walk_read_value(Reading *reading, Walk *walk, const Role *role, bool is_record, Value *value);

// Starts with the outermost value, which is a list or is too large to hold.
void walk_start(Reading *reading, Walk *walk, const Role *role, const Value *value, bool is_held);

// Returns TAKEN once the outermost list has ended.
Answer walk_on(Reading *reading, Walk *walk);

// After VALUE_BAD: the cause, for a record or a failure.
void walk_describe_error(const Walk *walk, Found *error);
