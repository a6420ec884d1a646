// The layouts folder holds one reader for each way of writing puzzles down. io/read/reader.h tells how to add one.
#include "io/read/reader.h"

extern const Reader XML_READER, JSON_READER, TABLE_ROW_READER, COMMENT_READER, SAVED_STATE_READER, HODOKU_READER,
    SOURCE_CODE_READER, GRID_READER, RULE_READER, PUZZLE_LIST_READER, LINE_READER, TABLE_HEADER_READER,
    GENERAL_JSON_READER, GENERAL_TEXT_READER;

// A line goes to the first reader that takes it, so the more particular ones come first.
const Reader *const READERS[] = {&XML_READER,          // <game data="..."/>
                                 &JSON_READER,         // {"puzzle": "..."}
                                 &TABLE_ROW_READER,    // a row of the table that a header or an earlier line began
                                 &COMMENT_READER,      // # text
                                 &SAVED_STATE_READER,  // [State]
                                 &HODOKU_READER,       // :0000:x:...:699::
                                 &SOURCE_CODE_READER,  // board = [[5, 3, 0, ...
                                 &GRID_READER,         // 5 3 . | . 7 . | . . .
                                 &RULE_READER,         // ------+-------+------, or an empty line
                                 &PUZZLE_LIST_READER,  // a file that is one line of puzzles
                                 &LINE_READER,         // a puzzle among any other words
                                 &TABLE_HEADER_READER, // id,puzzle,solution
                                 &GENERAL_JSON_READER, // These two are in io/general, and stand in for
                                 &GENERAL_TEXT_READER, // all others at another size.
                                 NULL};

_Static_assert(sizeof READERS / sizeof READERS[0] <= MOST_READERS, "MOST_READERS is too small");
