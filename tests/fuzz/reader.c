// Any bytes must read the same whole and in pieces, under any options. The first three choose the options and the
// pieces. A byte at a time, no reader's shortcut applies, so this also compares the shortcuts with the readers.
#include <stdio.h>
#include <stdlib.h>

#include "support/json_oracle.h"
#include "support/transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {NULL, "puzzle", "a", "a.b"};
    static lanedoku_geometry *small;
    if (size < 3 || (!small && lanedoku_geometry_new(4, 0, 0, NULL, &small, NULL))) return 0;
    int column = data[0] / 8 % 8, solution = data[0] / 64;
    ReadOptions options = {.layout = data[0] % 8 <= INPUT_XML ? (InputLayout)(data[0] % 8) : INPUT_AUTO,
                           .geometry = data[1] / 16 % 4 == 1 ? small : NULL,
                           .columns[PART_PUZZLE] = {column < 4 ? names[column] : NULL, column > 5 ? column - 5 : 0},
                           .columns[PART_SOLUTION] = {solution == 2 ? "b" : NULL, solution == 3 ? 2 : 0},
                           .reads_solutions = solution,
                           .reads_variants = data[2] & 1,
                           .keeps_source = data[1] & 1,
                           .may_lack_column = data[1] & 2,
                           .refuses_bad_solutions = data[1] & 4,
                           .refuses_pencilmarks = data[1] & 8,
                           .needs_lone_lines = data[1] >= 240 ? "--shard" : NULL};
    const char *text = (const char *)data + 3;
    char *whole = transcribe(&options, text, size - 3, size, size);
    char *pieces = transcribe(&options, text, size - 3, data[2], 1 + data[2] % 100);
    bool is_json;
    bool differs = strcmp(whole, pieces) != 0;
    if (differs) fprintf(stderr, "---- whole\n%s\n---- in pieces\n%s\n", whole, pieces);
    if (differs || !scanner_agrees_with_jansson(text, size - 3, &is_json)) abort();
    free(whole);
    free(pieces);
    return 0;
}
