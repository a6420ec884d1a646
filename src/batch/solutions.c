// lanedoku_solutions, and the same for a variant.
#include "batch/solve.h"
#include "rules/variant.h"

typedef struct {
    const lanedoku_options *options;
    Puzzles puzzle;
    uint64_t left; // The lanes may find a few past the limit.
    lanedoku_solution_visitor visit;
    void *context;
    const lanedoku_variant *variant; // in place of the puzzle, or NULL
    bool is_cancelled;
} Visit;

static void pass_on(void *context, size_t puzzle, const char *solution) {
    Visit *visit = context;
    (void)puzzle;
    if (!visit->left || visit->is_cancelled) return;
    visit->left--;
    uint16_t grid[MOST_CELLS];
    const Puzzles *of = &visit->puzzle;
    if (visit->variant) memcpy(grid, solution, (size_t)variant_cells(visit->variant));
    else if (geometry_is_classic(of->geometry)) {
        uint16_t candidates[CELLS];
        record_read(LANEDOKU_TEXT, (const uint8_t *)solution, candidates);
        record_write(of->encoding, candidates, (uint8_t *)grid);
    } else copy_as_values((uint8_t *)grid, solution, of->geometry->cells);
    visit->is_cancelled = visit->visit(visit->context, grid);
}

static int poll_for_cancel(void *context, size_t done, size_t total) {
    const Visit *visit = context;
    const lanedoku_options *options = visit->options;
    return visit->is_cancelled || (options->progress && options->progress(options->progress_context, done, total));
}

static lanedoku_status visit_solutions(Visit visit, uint8_t *verdict) {
    if (!visit.visit) return LANEDOKU_ERROR_ARGUMENT;
    const Puzzles *of = &visit.puzzle;
    uint64_t limit = visit.left;
    visit.left = limit ? limit : UINT64_MAX;
    lanedoku_options alone = *visit.options;
    alone.threads = 1;
    alone.progress = poll_for_cancel;
    alone.progress_context = &visit;
    lanedoku_status status =
        batch_solve(&alone, &(Batch){of->encoding, 1, of->records, 0, limit, .verdicts = verdict, .visit = pass_on,
                                     .visit_context = &visit, .geometry = of->geometry,
                                     .variants = visit.variant ? &visit.variant : NULL});
    return visit.is_cancelled ? LANEDOKU_ERROR_CANCELLED : status;
}

lanedoku_status lanedoku_solutions(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                   lanedoku_encoding encoding, const void *puzzle, uint64_t limit,
                                   lanedoku_solution_visitor visit, void *context, uint8_t *verdict) {
    return visit_solutions(
        (Visit){options_or_defaults(options), {encoding, 1, puzzle, 0, geometry}, limit, visit, .context = context},
        verdict);
}

lanedoku_status lanedoku_variant_solutions(const lanedoku_options *options, const lanedoku_variant *variant,
                                           uint64_t limit, lanedoku_solution_visitor visit, void *context,
                                           uint8_t *verdict) {
    if (!variant) return LANEDOKU_ERROR_ARGUMENT;
    return visit_solutions((Visit){options_or_defaults(options), .left = limit, visit, context, variant}, verdict);
}
