#include "io/read/names.h"

#include <strings.h>

typedef struct {
    const char *text;
    size_t size;
} Name;

#define NAME(text)                                                                                                     \
    { text, sizeof text - 1 }

// Every key of every JSON record comes here, so sizes and first letters are compared first.
static int find_name(Span text, const Name *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (names[i].size == span_size(text) && (*text.start | ' ') == *names[i].text &&
            (!memcmp(text.start, names[i].text, names[i].size) ||
             !strncasecmp(text.start, names[i].text, names[i].size)))
            return (int)i + 1;
    return 0;
}

int puzzle_name_rank(Span name) {
    static const Name names[] = {NAME("puzzle"),   NAME("puzzles"),   NAME("quizzes"), NAME("quiz"),
                                 NAME("question"), NAME("questions"), NAME("problem"), NAME("mission"),
                                 NAME("givens"),   NAME("sudoku"),    NAME("board"),   NAME("grid")};
    return find_name(name, names, sizeof names / sizeof names[0]);
}

bool is_solution_name(Span name) {
    static const Name names[] = {NAME("solution"), NAME("solutions"), NAME("answer")};
    return find_name(name, names, sizeof names / sizeof names[0]);
}
