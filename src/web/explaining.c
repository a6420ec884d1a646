// Explanations and hints, for one classic puzzle.
#include "draw/illustrated.h"
#include "web/puzzles.h"

static lanedoku_status decode_masks(size_t index, uint16_t masks[CELLS], char problem[LANEDOKU_PROBLEM_SIZE]) {
    Span text = text_at(index);
    return lanedoku_decode(NULL, LANEDOKU_MASKS, LANEDOKU_AS_PUZZLE, text.start, span_size(text), masks, NULL, problem);
}

static int add_passage(void *context, const lanedoku_passage *passage) {
    buffer_add(context, passage->text, passage->size);
    return 0;
}

// The texts are the puzzle, and perhaps the entries. The results are the puzzle's problem, and JSON Lines.
bool EXPORT(explain)(unsigned flags, bool has_entries, bool has_pictures) {
    uint16_t given[CELLS], entered[CELLS];
    char problem[LANEDOKU_PROBLEM_SIZE];
    uint8_t verdict;
    if (has_entries && decode_masks(1, entered, problem)) return refuse("entries: %s", problem);
    const uint16_t *puzzle = decode_masks(0, given, problem) ? NULL : given, *entries = has_entries ? entered : NULL;
    add_result(problem);
    lanedoku_status status = has_pictures
                                 ? write_illustrated(&output, options, puzzle, entries, flags, 1)
                                 : lanedoku_describe(options, LANEDOKU_MASKS, puzzle, entries,
                                                     flags | LANEDOKU_DESCRIBE_JSON, 1, add_passage, &output, &verdict);
    end_result();
    return status == LANEDOKU_ERROR_TIME_LIMIT || succeeds(status);
}
