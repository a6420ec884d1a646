// The read folder turns text into records. The parser decides which reader takes each stretch of the text; the other
// files hold what the readers in io/layouts share.
//
// The parser can be fed in pieces of any size, and gives the same records. Text that no reader can judge yet is carried
// over to the next piece.
#pragma once

#include "io/read/dialect.h"
#include "io/read/records.h"

typedef struct Parser Parser;

typedef enum {
    INPUT_GOES_ON,
    PART_ENDS, // This parser gets no more, though the input goes on.
    INPUT_ENDS
} PieceEnd;

// `dialect` is NULL at the start of an input. Otherwise it comes from a parser at rest.
Parser *parser_new(const ReadOptions *options, const Dialect *dialect);
void parser_free(Parser *parser);

// Adds the records that `piece` completes to the empty `records`, which may borrow its bytes. Returns how many lines
// the records' numbering moves on by.
int64_t parser_feed(Parser *parser, char *piece, size_t size, PieceEnd end, Records *records);

// A piece that ends a large document completes more records than one call gives. While there is a backlog, the caller
// takes the rest through parser_resume, which works like parser_feed.
bool parser_has_backlog(const Parser *parser);
int64_t parser_resume(Parser *parser, Records *records);

// Whether it has found a record, and now stands between two.
bool parser_is_at_rest(const Parser *parser);
const Dialect *parser_dialect(const Parser *parser);
