#include "io/typed_puzzle.h"

#include <string.h>

#include "text/decode.h"

enum { SMALLEST_PUZZLE = 16, LONGEST_NAME = 255, NEARLY_WHOLE = CELLS - 9 };

static size_t count_of(const char *text, const char *set) {
    size_t count = 0;
    for (; *text; text++) count += strchr(set, *text) != NULL;
    return count;
}

static size_t longest_run(const char *text, const char *set) {
    size_t longest = 0;
    for (size_t run; *text; text += run ? run : 1) {
        run = strspn(text, set);
        if (run > longest) longest = run;
    }
    return longest;
}

bool is_typed_puzzle(const char *argument, const lanedoku_geometry *geometry) {
    Found found;
    if (decode_puzzle(&(Notation){.geometry = geometry}, span_of(argument), &found, NULL) >= FOUND_RULE &&
        (span_size(found.where) == strlen(argument) || strstr(argument, "://")))
        return true;
    size_t size = strlen(argument), blanks = count_of(argument, "._x*");
    if (strchr(argument, '/'))
        return (strstr(argument, "://") || strchr(argument, '?')) &&
               longest_run(argument, "0123456789._x*-") >= NEARLY_WHOLE;
    if (size < SMALLEST_PUZZLE || count_of(argument, "0123456789._x*,|+- \n\t[]") < size - size / 16) return false;
    // Files are named by dates, serial numbers and hashes, so digits alone must come near a puzzle's length.
    if (count_of(argument, "0123456789") == size)
        return (size >= NEARLY_WHOLE && size <= CELLS + 9) || size > LONGEST_NAME;
    return size >= NEARLY_WHOLE || 3 * blanks >= size;
}
