// The calls on a batch of puzzles. Each gives the same number of results for every puzzle, and its problem first.
#include "web/puzzles.h"

static Buffer grids, bytes;

static bool is_solved(lanedoku_verdict verdict) { return verdict == LANEDOKU_UNIQUE || verdict == LANEDOKU_MULTIPLE; }

// The verdict, and a solution.
bool EXPORT(solve)(size_t count) {
    if (!take_puzzles(count, true)) return false;
    size_t stride = puzzles.stride;
    uint8_t *solutions = fresh_room(&grids, count * stride), *verdicts = fresh_room(&bytes, count);
    if (!succeeds(puzzles.encoding == LANEDOKU_MASKS
                      ? lanedoku_solve_batch(options, LANEDOKU_MASKS, count, puzzles.records, stride, solutions, stride,
                                             verdicts)
                      : lanedoku_geometry_solve_batch(options, shape.geometry, count, puzzles.records, stride,
                                                      solutions, stride, verdicts)))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_problem(i);
        add_number_result(verdicts[i]);
        if (is_solved(verdicts[i])) add_grid(puzzles.encoding, solutions + i * stride, puzzles.symbols[i]);
        else end_result();
    }
    return true;
}

// This one call exchanges no texts. It turns the input's packed classic puzzles into their solutions, and its output is
// their verdicts.
bool EXPORT(solve_bytes)(size_t count) {
    enum { PACKED = 81 };
    return succeeds(lanedoku_solve_batch(NULL, LANEDOKU_TEXT, count, input.data, PACKED, input.data, PACKED,
                                         fresh_room(&output, count)));
}

// The verdict, and the count.
bool EXPORT(count)(size_t count, uint64_t limit) {
    if (!take_puzzles(count, true)) return false;
    uint64_t *counts = fresh_room(&grids, count * sizeof *counts);
    uint8_t *verdicts = fresh_room(&bytes, count);
    if (!succeeds(puzzles.encoding == LANEDOKU_MASKS
                      ? lanedoku_count_batch(options, LANEDOKU_MASKS, count, puzzles.records, puzzles.stride, limit,
                                             counts, verdicts)
                      : lanedoku_geometry_count_batch(options, shape.geometry, count, puzzles.records, puzzles.stride,
                                                      limit, counts, verdicts)))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_problem(i);
        add_number_result(verdicts[i]);
        add_number_result(counts[i]);
    }
    return true;
}

// The verdict, and the sum of the findings. The stated solutions are the last `count` texts, if they are to be checked.
bool EXPORT(check)(size_t count, unsigned wanted) {
    if (!take_puzzles(count, true)) return false;
    uint8_t *stated = fresh_room(&grids, count * puzzles.stride), *verdicts = fresh_room(&bytes, 3 * count);
    uint8_t *findings = verdicts + count, *symbols = memcpy(findings + count, puzzles.symbols, count);
    if (wanted & LANEDOKU_FINDING_WRONG_SOLUTION &&
        !succeeds(lanedoku_decode_batch(options, shape.geometry, puzzles.encoding, LANEDOKU_AS_SOLUTION, shape.symbols,
                                        count, input.data, text_offsets() + count * (1 + shape.has_own_regions), stated,
                                        puzzles.stride, symbols)))
        return false;
    lanedoku_audit *audit;
    if (!succeeds(lanedoku_audit_new(shape.geometry, wanted, LANEDOKU_COMPARE_EXACT, &audit, NULL))) return false;
    lanedoku_status status = lanedoku_audit_batch(options, audit, puzzles.encoding, count, puzzles.records,
                                                  puzzles.stride, stated, puzzles.stride, findings, verdicts, NULL);
    lanedoku_audit_free(audit);
    for (size_t i = 0; i < count && !status; i++) {
        add_problem(i);
        add_number_result(verdicts[i]);
        add_number_result(findings[i]);
    }
    return succeeds(status);
}

// The verdict, the rating in tenths, the technique and the grade.
bool EXPORT(rate)(size_t count, int limit) {
    uint8_t *ratings = fresh_room(&bytes, 3 * count), *techniques = ratings + count, *verdicts = techniques + count;
    if (!take_puzzles(count, true) ||
        !succeeds(lanedoku_rate_batch(options, puzzles.encoding, count, puzzles.records, puzzles.stride, ratings,
                                      techniques, NULL, verdicts)))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_problem(i);
        add_number_result(verdicts[i]);
        add_number_result(ratings[i]);
        add_result(lanedoku_technique_name(techniques[i]));
        add_result(lanedoku_grade_name(ratings[i], limit));
    }
    return true;
}

// The form.
bool EXPORT(canonical)(size_t count) {
    uint8_t *forms = fresh_room(&grids, count * shape.cells), *is_invalid = fresh_room(&bytes, count);
    if (!take_puzzles(count, false) ||
        !succeeds(lanedoku_canonical_batch(options, LANEDOKU_VALUES, count, puzzles.records, puzzles.stride, forms,
                                           shape.cells, is_invalid)))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_problem(i);
        if (is_invalid[i]) end_result();
        else add_grid(LANEDOKU_VALUES, forms + i * shape.cells, puzzles.symbols[i]);
    }
    return true;
}
