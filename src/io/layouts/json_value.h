// The one interpreter of JSON. It says what a value holds, and where the parts of its record stand. It keeps no tree.
//
// - A string, or an array of cells or of rows, is one grid.
// - An object with a member named like a puzzle is what that member is: a record, or a list of them.
// - A line of JSON Lines, or an element of an array, is a record: it has one puzzle among its members or elements.
// - So is any other object with one puzzle, or with a puzzle and a full grid.
// - Any other container is a list.
//
// Beside a list of puzzles, a list of the same length holds their solutions, regions or groups, as in pandas' columns.
#pragma once

#include "io/read/reading.h"
#include "text/json_scanner.h"

// Where a value stands, as far as the user's choices care. A choice is a key or a path such as metadata.puzzle.
typedef struct {
    const char *rest[PARTS]; // what is left of each path, or NULL
    bool is_free;            // A puzzle may stand here, though --column has not named it.
    int named_rows; // In pandas' split layout, arrays this many levels down are rows with named columns; from 1.
} Path;

// What a key says of its value.
typedef struct {
    Name name;
    bool is_chosen[PARTS];
    bool is_index;  // It is a number, as in what pandas writes.
    bool is_puzzle; // The key itself is one.
    Path path;
} Role;

typedef struct {
    Span text;      // The start is NULL where there is none.
    uint64_t count; // of its elements or members, unless it is one grid
    uint32_t keys;  // a hash of them
} Field;

typedef enum { SHAPE_OTHER, SHAPE_ROW, SHAPE_GRID, SHAPE_RECORD, SHAPE_LIST } Shape;

typedef struct {
    Field whole;
    Shape shape;
    Content content;     // the best that it holds
    Field parts[PARTS];  // Of a list, the puzzle is the container to walk,
    Path list_path;      // and this is where that stands.
    Span rule;           // the key of one that is not read, or the string or the object of a variant
    bool has_more_rules; // than that one
    bool lists_variants; // It is an array or a column of pandas, and holds the text of one.
    bool mentions_rules; // A string has such text after other words.
    bool is_named;       // A name has chosen the puzzle.
    bool has_other;
    bool has_gap;          // A member is null or empty.
    unsigned taken_fields; // See SourceSpan.
} Value;

typedef struct {
    const Reading *reading;
    JsonScanner scanner;
    JsonToken trouble; // why json_read_value failed
    Buffer column_roles;
    Buffer rooms[PARTS];
    Found decoded; // the likeliest puzzle of the value, so that it is decoded once
    const char *decoded_at;
    bool decoded_has_other;
} Interpreter;

Role json_role_of(const Interpreter *interpreter, const Path *outer, Span key);
Path json_element_path(const Path *outer);

// Reads the value that starts with the token just scanned. `role` is that of its key. Returns false at a token that is
// cut or bad.
bool json_read_value(Interpreter *interpreter, JsonToken token, const Role *role, bool is_record, Value *value);

// A string without its quotes and escapes, for which it may use `room`; or else the value as it stands.
Span json_text_of(Span value, Buffer *room);

// Decodes the value into `room`, unless the interpreter has its puzzle already.
const Found *json_decode(Interpreter *interpreter, Span value, Found *room, bool *has_other);

static inline bool json_has_variant(const Value *value) { return starts_with_one_of(value->rule, "\"{"); }

// Whether a puzzle may have stood there: it is null, "", or a few cells such as "6.." or [5, 3, 0].
bool json_is_gap(const Interpreter *interpreter, Span value);

// In pandas' split layout the member "columns" names the columns of "data". This is for a member that has been read.
void json_note_columns(Interpreter *interpreter, Span key, const Value *value);

// Adds the record whose parts are those of the value, or else an invalid one. `record` has its text and kind already.
void json_add_record(Reading *reading, Interpreter *interpreter, const Value *value, Record record);

void json_interpreter_free(Interpreter *interpreter);
