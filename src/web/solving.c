// The calls on a batch of puzzles. Each gives the same number of results for every puzzle, and its problem first.
#include "io/symbols.h"
#include "web/puzzles.h"

static Buffer grids, bytes, variant_grids;

static bool is_solved(lanedoku_verdict verdict) { return verdict == LANEDOKU_UNIQUE || verdict == LANEDOKU_MULTIPLE; }

// In an array of results, those of the variants come after those of the records.
static size_t place_of(size_t index) { return puzzles.variants[index] ? puzzles.count + index : index; }

static lanedoku_status solve_records(uint8_t *solutions, uint8_t *verdicts) {
    size_t stride = puzzles.stride;
    if (puzzles.encoding == LANEDOKU_MASKS)
        return lanedoku_solve_batch(options, LANEDOKU_MASKS, puzzles.count, puzzles.records, stride, solutions, stride,
                                    verdicts);
    return lanedoku_geometry_solve_batch(options, shape.geometry, puzzles.count, puzzles.records, stride, solutions,
                                         stride, verdicts);
}

// The verdict, and a solution.
bool EXPORT(solve)(size_t count) {
    if (!take_puzzles(count, TAKES_VARIANTS)) return false;
    uint8_t *solutions = fresh_room(&grids, count * puzzles.stride), *verdicts = fresh_room(&bytes, 2 * count);
    uint8_t *variant_solutions = fresh_room(&variant_grids, puzzles.variant_count * MOST_CELLS);
    if (!succeeds(solve_records(solutions, verdicts)) ||
        !succeeds(lanedoku_variant_solve_batch(options, puzzles.variant_count, puzzles.variants, variant_solutions,
                                               MOST_CELLS, verdicts + count)))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_problem(i);
        add_number_result(verdicts[place_of(i)]);
        if (!is_solved(verdicts[place_of(i)])) end_result();
        else if (puzzles.variants[i]) add_variant_grid(puzzles.variants[i], variant_solutions + i * MOST_CELLS);
        else add_grid(puzzles.encoding, solutions + i * puzzles.stride, puzzles.symbols[i]);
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

static lanedoku_status count_records(uint64_t limit, uint64_t *counts, uint8_t *verdicts) {
    if (puzzles.encoding == LANEDOKU_MASKS)
        return lanedoku_count_batch(options, LANEDOKU_MASKS, puzzles.count, puzzles.records, puzzles.stride, limit,
                                    counts, verdicts);
    return lanedoku_geometry_count_batch(options, shape.geometry, puzzles.count, puzzles.records, puzzles.stride, limit,
                                         counts, verdicts);
}

// The verdict, and the count.
bool EXPORT(count)(size_t count, uint64_t limit) {
    uint64_t *counts = fresh_room(&grids, 2 * count * sizeof *counts);
    uint8_t *verdicts = fresh_room(&bytes, 2 * count);
    if (!take_puzzles(count, TAKES_VARIANTS) || !succeeds(count_records(limit, counts, verdicts)) ||
        !succeeds(lanedoku_variant_count_batch(options, puzzles.variant_count, puzzles.variants, limit, counts + count,
                                               verdicts + count)))
        return false;
    for (size_t i = 0; i < count; i++) {
        add_problem(i);
        add_number_result(verdicts[place_of(i)]);
        add_number_result(counts[place_of(i)]);
    }
    return true;
}

// The verdict, and the masks with commas between them.
bool EXPORT(candidates)(size_t count, bool is_legal) {
    if (!take_puzzles(count, TAKES_VARIANTS)) return false;
    size_t width = puzzles.variant_count ? MOST_CELLS : shape.cells, stride = width * sizeof(uint16_t);
    uint16_t *masks = fresh_room(&grids, count * stride);
    uint8_t *verdicts = fresh_room(&bytes, 2 * count);
    if (!succeeds(lanedoku_candidates_batch(options, shape.geometry, puzzles.encoding, count, puzzles.records,
                                            puzzles.stride, is_legal, masks, stride, verdicts)) ||
        !succeeds(lanedoku_variant_candidates_batch(options, puzzles.variant_count, puzzles.variants, is_legal, masks,
                                                    stride, verdicts + count)))
        return false;
    for (size_t i = 0; i < count; i++) {
        lanedoku_verdict verdict = verdicts[place_of(i)];
        size_t cells = is_solved(verdict) || (is_legal && verdict != LANEDOKU_INVALID) ? cells_of(i) : 0;
        add_problem(i);
        add_number_result(verdict);
        for (size_t cell = 0; cell < cells; cell++) {
            buffer_add(&output, ",", cell > 0);
            buffer_add_number(&output, masks[i * width + cell]);
        }
        end_result();
    }
    return true;
}

static size_t solution_index(size_t index) { return puzzles.count * (1 + shape.has_own_regions) + index; }

static bool audit_records(unsigned wanted, uint8_t *findings, uint8_t *verdicts) {
    size_t count = puzzles.count, stride = puzzles.stride;
    uint8_t *stated = fresh_room(&grids, count * (stride + 1)), *symbols = stated + count * stride;
    memcpy(symbols, puzzles.symbols, count);
    if (wanted & LANEDOKU_FINDING_WRONG_SOLUTION &&
        !succeeds(lanedoku_decode_batch(options, shape.geometry, puzzles.encoding, LANEDOKU_AS_SOLUTION, shape.symbols,
                                        count, input.data, text_offsets() + solution_index(0), stated, stride,
                                        symbols)))
        return false;
    lanedoku_audit *audit;
    if (!succeeds(lanedoku_audit_new(shape.geometry, wanted, LANEDOKU_COMPARE_EXACT, &audit, NULL))) return false;
    lanedoku_status status = lanedoku_audit_batch(options, audit, puzzles.encoding, count, puzzles.records, stride,
                                                  stated, stride, findings, verdicts, NULL);
    lanedoku_audit_free(audit);
    return succeeds(status);
}

// As in an audit, a missing solution is wrong only beside a unique puzzle.
static bool has_wrong_solution(size_t index, lanedoku_verdict verdict, char breach[LANEDOKU_PROBLEM_SIZE]) {
    const lanedoku_variant *variant = puzzles.variants[index];
    const lanedoku_geometry *sized = geometry_to_spell(lanedoku_variant_tell(variant, NULL, NULL, NULL, NULL), false);
    Span text = trimmed(text_at(solution_index(index)));
    uint8_t grid[MOST_CELLS], fit = LANEDOKU_FIT_INVALID;
    lanedoku_symbols symbols = shape.symbols;
    if (!span_size(text)) return verdict == LANEDOKU_UNIQUE;
    if (!lanedoku_decode(sized, LANEDOKU_VALUES, LANEDOKU_AS_SOLUTION, text.start, span_size(text), grid, &symbols,
                         NULL))
        lanedoku_variant_verify_batch(options, 1, &variant, grid, MOST_CELLS, &fit);
    if (fit == LANEDOKU_FIT_BREAKS_RULE) lanedoku_variant_breach(variant, grid, breach);
    return fit != LANEDOKU_FIT_SOLVES;
}

// The verdict, the sum of the findings, and any rule that the stated solution breaks. The stated solutions are the last
// `count` texts, if they are to be checked.
bool EXPORT(check)(size_t count, unsigned wanted) {
    uint8_t *verdicts = fresh_room(&bytes, 3 * count), *findings = verdicts + 2 * count;
    if (!take_puzzles(count, wanted & LANEDOKU_FINDING_NOT_MINIMAL ? TAKES_PENCILMARKS : TAKES_VARIANTS) ||
        !audit_records(wanted, findings, verdicts) ||
        !succeeds(
            lanedoku_variant_solve_batch(options, puzzles.variant_count, puzzles.variants, NULL, 0, verdicts + count)))
        return false;
    for (size_t i = 0; i < count; i++) {
        lanedoku_verdict verdict = verdicts[place_of(i)];
        char breach[LANEDOKU_PROBLEM_SIZE] = "";
        if (puzzles.variants[i]) findings[i] = verdict == LANEDOKU_UNIQUE ? 0 : LANEDOKU_FINDING_NOT_UNIQUE;
        if (puzzles.variants[i] && wanted & LANEDOKU_FINDING_WRONG_SOLUTION && has_wrong_solution(i, verdict, breach))
            findings[i] |= LANEDOKU_FINDING_WRONG_SOLUTION;
        add_problem(i);
        add_number_result(verdict);
        add_number_result(findings[i]);
        add_result(breach);
    }
    return true;
}

// The verdict, the rating in tenths, the technique and the grade.
bool EXPORT(rate)(size_t count, int limit) {
    uint8_t *ratings = fresh_room(&bytes, 3 * count), *techniques = ratings + count, *verdicts = techniques + count;
    if (!take_puzzles(count, TAKES_PENCILMARKS) ||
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
    if (!take_puzzles(count, TAKES_CLUES) ||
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
