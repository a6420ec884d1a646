// One input, or a part of one, made ready for the pipeline.
#pragma once

#include "io/bytes/splitter.h"
#include "io/read/parser.h"

typedef struct Input Input;
struct Input {
    Source source;
    Splitter splitter;
    Parser *parser;          // It stands at the start of the first piece.
    uint64_t records_before; // in earlier files, or in the earlier part of this one
    bool is_output;          // The output will replace it.
    unsigned kept_fields;    // the results that --keep adds to each record

    // These matter only for a part of a file.
    bool ends_early;                              // The file goes on after the last piece.
    bool starts_late;                             // Records of this file come before the first piece.
    uint64_t records_passed;                      // Those are this many, where they were counted.
    uint64_t (*count_lines_before)(Input *input); // or NULL; any thread may call it
    uint64_t lines_before;                        // for that function's own use
};
