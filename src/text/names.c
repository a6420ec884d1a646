#include "text/names.h"

Name name_of(Span name) {
    static const char *const puzzles[] = {"puzzle",  "puzzles", "quizzes", "quiz",   "question", "questions",
                                          "problem", "mission", "givens",  "sudoku", "board",    "grid"};
    static const char *const solutions[] = {"solution", "solutions", "answer", NULL};
    static const char *const outputs[] = {"answers", "solved", "output",  "outputs",  "label",
                                          "labels",  "target", "targets", "expected", NULL};
    enum { SHORTEST = 4, LONGEST = 9 };
    if (span_size(name) < SHORTEST || span_size(name) > LONGEST) return NAME_NONE;
    for (size_t i = 0; i < sizeof puzzles / sizeof *puzzles; i++)
        if (span_is(name, puzzles[i])) return (Name)(NAME_PUZZLE + i);
    return span_is_any(name, solutions) ? NAME_SOLUTION : span_is_any(name, outputs) ? NAME_OUTPUT : NAME_NONE;
}

// Splits off the next word of letters, where a capital starts a new one, as in solvedBoard.
static bool next_name(Span *rest, Span *word) {
    while (span_size(*rest) && !is_letter(*rest->start)) rest->start++;
    *word = (Span){rest->start, rest->start};
    for (bool has_lower = false; span_size(*rest) && is_letter(*rest->start); word->end = ++rest->start) {
        if (has_lower && *rest->start <= 'Z') break;
        has_lower |= *rest->start > 'Z';
    }
    return span_size(*word);
}

// "Solution 3:" names a solution. "Solution to puzzle 3" and "No solution" do so only above a full grid.
Name name_in_title(Span title, bool *is_plural) {
    enum { LONGEST_TITLE = 200 };
    Name best = NAME_NONE;
    int count = 0;
    if (span_size(title) > LONGEST_TITLE) title.start = title.end - LONGEST_TITLE;
    for (Span word; next_name(&title, &word);) {
        Name name = name_of(word);
        count++;
        if (name && !names_puzzle(name) && is_plural) *is_plural = ends_with_one_of(word, "sS");
        if (name && (!best || name < best)) best = name;
    }
    return best == NAME_SOLUTION && count > 1 ? NAME_OUTPUT : best;
}
