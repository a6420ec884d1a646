// One input, or a part of one, made ready for the pipeline.
#pragma once

#include "io/bytes/splitter.h"
#include "run/options.h"

typedef struct Input Input;
struct Input {
    // The caller may set these before it opens the input.
    size_t piece_size;           // or 0 for one that suits solving
    uint64_t records_before;     // in earlier files, or in the earlier part of this one
    unsigned kept_fields;        // the results that --keep adds to each record
    bool follows_other_shard;    // which has had earlier files
    struct Companion *companion; // or NULL

    Settings settings; // as they apply to this file
    Source source;
    Splitter splitter;
    Parser *parser;     // It stands at the start of the first piece.
    bool is_output;     // The output will replace it.
    bool skips_puzzles; // A second column of them is not read.

    // These matter only for a part of a file.
    bool ends_early;                              // The file goes on after the last piece.
    bool starts_late;                             // Records of this file come before the first piece.
    uint64_t records_passed;                      // Those are this many, where they were counted.
    uint64_t (*count_lines_before)(Input *input); // or NULL; any thread may call it
    uint64_t lines_before;                        // for that function's own use
};

// `kept` is as in parser_new. Failure ends the program. The input must stay in place.
void input_open(Input *input, const Settings *settings, const char *argument, const Dialect *kept);
// It also takes an input that failed to open.
void input_close(Input *input);

// Reading on one thread, without the pipeline. It starts as all zeros.
typedef struct {
    Records records;
    Buffer text;
    uint64_t lines; // before the next records
    bool has_ended;
} RecordWalk;

// Replaces the walk's records with the next, which may be none. Returns false at the end. Failure ends the program.
bool input_walk(Input *input, RecordWalk *walk);
void record_walk_free(RecordWalk *walk);

// The failure of the records as a message, which the caller frees. Their first line has that number.
char *failure_of(const Records *records, const char *file, uint64_t first_line);
