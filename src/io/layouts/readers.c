// The layouts folder holds one reader for each way of writing puzzles down. io/read/reader.h tells how to add one.
#include "io/read/reader.h"

extern const Reader XML_READER, JSON_READER, TABLE_ROW_READER, MISSING_PUZZLE_READER, SAVED_STATE_READER,
    PUZZLE_LIST_READER, TABLE_START_READER, FREE_TEXT_READER, LEFTOVER_READER;

// A line goes to the first reader that takes it, so the more particular ones come first. One that none takes is
// decoration.
const Reader *const READERS[] = {&XML_READER,            // <game data="..."/>
                                 &JSON_READER,           // {"puzzle": "..."}
                                 &TABLE_ROW_READER,      // a row of the table that an earlier line began
                                 &MISSING_PUZZLE_READER, // none, or zero bytes
                                 &SAVED_STATE_READER,    // [State]
                                 &PUZZLE_LIST_READER,    // a file that is one line of puzzles
                                 &TABLE_START_READER,    // id,puzzle,solution
                                 &FREE_TEXT_READER,      // lines, grids, and lists in source code
                                 &LEFTOVER_READER,       // thermos: ...
                                 NULL};

_Static_assert(sizeof READERS / sizeof READERS[0] <= MOST_READERS, "MOST_READERS is too small");
