#include "corpus/findings.h"

#include <stdio.h>
#include <stdlib.h>

#include "batch/solve.h"
#include "corpus/candidates.h"

enum {
    TWIN_FINDINGS = LANEDOKU_FINDING_DUPLICATE | LANEDOKU_FINDING_LEAK,
    ALL_FINDINGS = 2 * LANEDOKU_FINDING_LEAK - 1
};

const char *comparison_problem(const lanedoku_geometry *geometry, unsigned comparison) {
    if (comparison & ~(unsigned)(LANEDOKU_COMPARE_EXACT | LANEDOKU_COMPARE_GRIDS)) return "there is no such comparison";
    if (geometry_is_classic(geometry) || comparison & LANEDOKU_COMPARE_EXACT) return NULL;
    return "isomorphs are known only for classic 9x9 puzzles, so the comparison must be exact";
}

lanedoku_status lanedoku_audit_new(const lanedoku_geometry *geometry, unsigned findings, unsigned comparison,
                                   lanedoku_audit **audit, char problem[LANEDOKU_PROBLEM_SIZE]) {
    const char *reason = findings > ALL_FINDINGS    ? "there is no such finding"
                         : findings & TWIN_FINDINGS ? comparison_problem(geometry, comparison)
                                                    : NULL;
    if (problem) snprintf(problem, LANEDOKU_PROBLEM_SIZE, "%s", reason ? reason : "");
    if (reason || !audit) return LANEDOKU_ERROR_ARGUMENT;
    size_t record_size = geometry_is_classic(geometry)         ? 0
                         : comparison & LANEDOKU_COMPARE_GRIDS ? (size_t)geometry->cells
                                                               : geometry_record_size(geometry);
    lanedoku_classes *classes = classes_new(comparison & LANEDOKU_COMPARE_EXACT, record_size);
    *audit = classes ? malloc(sizeof **audit) : NULL;
    if (*audit) **audit = (lanedoku_audit){geometry, findings, comparison, classes, 0};
    else lanedoku_classes_free(classes);
    return *audit ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
}

void lanedoku_audit_free(lanedoku_audit *audit) {
    if (audit) lanedoku_classes_free(audit->classes);
    free(audit);
}

// ---- The steps

Fault judge_stated_solution(const Searched *searched, const Puzzles *stated, size_t index, bool is_missing) {
    lanedoku_verdict verdict = searched->verdicts[index];
    if (verdict == LANEDOKU_INVALID || (is_missing && verdict != LANEDOKU_UNIQUE))
        return (Fault){.fit = LANEDOKU_FIT_SOLVES};
    if (is_missing) return (Fault){.fit = LANEDOKU_FIT_INVALID};
    bool is_found =
        verdict == LANEDOKU_UNIQUE && stated->encoding == searched->solutions.encoding &&
        !memcmp(puzzle_at(stated, index), puzzle_at(&searched->solutions, index), puzzles_grid_size(stated));
    return is_found ? (Fault){.fit = LANEDOKU_FIT_SOLVES} : judge_solution(&searched->puzzles, stated, index);
}

lanedoku_status audit_make_keys(const lanedoku_options *options, const lanedoku_audit *audit, const Searched *searched,
                                void *keys) {
    if (audit->comparison & LANEDOKU_COMPARE_GRIDS)
        return classes_make_keys(options, audit->classes, searched->solutions, searched->verdicts, keys);
    return classes_make_keys(options, audit->classes, searched->puzzles, NULL, keys);
}

lanedoku_status audit_exclude_keys(lanedoku_audit *audit, const void *keys, size_t count, uint64_t *classes) {
    if (audit->excluded_count != classes_count(audit->classes)) return LANEDOKU_ERROR_ARGUMENT;
    lanedoku_status status = classes_add_keys(audit->classes, keys, count, classes);
    audit->excluded_count = classes_count(audit->classes);
    return status;
}

lanedoku_status audit_judge_keys(lanedoku_audit *audit, const void *keys, size_t count, uint64_t *classes,
                                 uint8_t *findings) {
    uint64_t next_new = classes_count(audit->classes);
    lanedoku_status status = LANEDOKU_OK;
    if (audit->findings & LANEDOKU_FINDING_DUPLICATE) status = classes_add_keys(audit->classes, keys, count, classes);
    else classes_find_keys(audit->classes, keys, count, classes);
    for (size_t i = 0; i < count && !status; i++) {
        findings[i] = classes[i] < audit->excluded_count ? LANEDOKU_FINDING_LEAK
                      : classes[i] < next_new            ? LANEDOKU_FINDING_DUPLICATE
                                                         : 0;
        next_new += classes[i] == next_new;
    }
    return status;
}

static void mark_invalid(const Puzzles *puzzles, uint8_t *verdicts) {
    for (size_t i = 0; i < puzzles->count; i++) {
        const uint8_t *record = puzzle_at(puzzles, i);
        bool is_valid = geometry_is_classic(puzzles->geometry) ? record_is_valid(puzzles->encoding, record)
                                                               : geometry_record_is_valid(puzzles->geometry, record);
        verdicts[i] = is_valid ? LANEDOKU_UNKNOWN : LANEDOKU_INVALID;
    }
}

lanedoku_status search_in_windows(const lanedoku_options *options, const Puzzles *puzzles, bool searches,
                                  TakeSearched take, void *context) {
    if (!are_puzzles(puzzles)) return LANEDOKU_ERROR_ARGUMENT;
    size_t most = puzzles->count < SEARCH_WINDOW ? puzzles->count + 1 : SEARCH_WINDOW,
           size = searches ? puzzles_grid_size(puzzles) : 0;
    uint8_t *verdicts = malloc(most * (1 + size)), *solutions = verdicts ? verdicts + most : NULL;
    lanedoku_status status = verdicts ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    Stages stages;
    for (stages_start(&stages, options, puzzles->count); stages.done < puzzles->count && !status; stages.done += most) {
        size_t count = puzzles->count - stages.done < most ? puzzles->count - stages.done : most;
        Searched searched = {puzzles_part(puzzles, stages.done, count),
                             {puzzles->encoding, count, solutions, size, puzzles->geometry},
                             verdicts};
        lanedoku_options budgeted = stages.options;
        budgeted.max_guesses = options ? options->max_guesses : 0;
        if (searches)
            status =
                batch_solve(&budgeted, &(Batch){puzzles->encoding, count, searched.puzzles.records, puzzles->stride, 2,
                                                solutions, size, .verdicts = verdicts, .geometry = puzzles->geometry});
        else mark_invalid(&searched.puzzles, verdicts);
        if (!status) status = take(context, &stages.options, &searched, stages.done);
    }
    free(verdicts);
    return status;
}

// ---- Batches

typedef struct {
    lanedoku_audit *audit;
    bool excludes;
    Puzzles stated;
    uint8_t *findings, *verdicts; // When excluding, `findings` gets 1 for an invalid record.
    uint64_t *classes;
} AuditCall;

static lanedoku_status find_twins(const AuditCall *call, const lanedoku_options *options, const Searched *searched,
                                  size_t first) {
    size_t count = searched->puzzles.count;
    uint64_t *classes = malloc(count * (sizeof *classes + classes_key_stride(call->audit->classes)));
    if (!classes) return LANEDOKU_ERROR_MEMORY;
    void *keys = classes + count;
    lanedoku_status status = audit_make_keys(options, call->audit, searched, keys);
    if (!status)
        status = call->excludes ? audit_exclude_keys(call->audit, keys, count, classes)
                                : audit_judge_keys(call->audit, keys, count, classes, call->findings + first);
    if (!status && call->classes) memcpy(call->classes + first, classes, count * sizeof *classes);
    free(classes);
    return status;
}

static lanedoku_status find_redundant(const lanedoku_options *options, const Puzzles *puzzles, uint8_t *findings) {
    uint16_t *cells = malloc(puzzles->count * sizeof *cells);
    lanedoku_status status = cells ? redundant_batch(options, puzzles, cells) : LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < puzzles->count && !status; i++)
        if (cells[i] != NO_REDUNDANT_CLUE) findings[i] |= LANEDOKU_FINDING_NOT_MINIMAL;
    free(cells);
    return status;
}

static bool has_wrong_solution(const Searched *searched, const Puzzles *stated, size_t index) {
    if (!judge_stated_solution(searched, stated, index, false).fit) return false;
    const lanedoku_geometry *geometry = geometry_or_classic(stated->geometry);
    uint16_t candidates[MOST_CELLS];
    bool is_missing = read_grid_at(stated, index, candidates);
    for (int cell = 0; cell < geometry->cells && is_missing; cell++)
        is_missing = candidates[cell] == all_values(geometry);
    return judge_stated_solution(searched, stated, index, is_missing).fit;
}

static lanedoku_status audit_window(void *context, const lanedoku_options *options, const Searched *searched,
                                    size_t first) {
    const AuditCall *call = context;
    unsigned wanted = call->audit->findings;
    size_t count = searched->puzzles.count;
    uint8_t *findings = memset(call->findings + first, 0, count);
    if (call->verdicts) memcpy(call->verdicts + first, searched->verdicts, count);
    if (call->classes) memset(call->classes + first, UINT8_MAX, count * sizeof *call->classes);
    lanedoku_status status = wanted & TWIN_FINDINGS ? find_twins(call, options, searched, first) : LANEDOKU_OK;
    if (!status && wanted & LANEDOKU_FINDING_NOT_MINIMAL)
        status = find_redundant(options, &searched->puzzles, findings);
    for (size_t i = 0; i < count && !status; i++) {
        lanedoku_verdict verdict = searched->verdicts[i];
        if (wanted & LANEDOKU_FINDING_NOT_UNIQUE ? verdict != LANEDOKU_UNIQUE : verdict == LANEDOKU_INVALID)
            findings[i] |= LANEDOKU_FINDING_NOT_UNIQUE;
        if (!(wanted & LANEDOKU_FINDING_WRONG_SOLUTION)) continue;
        Puzzles stated = puzzles_part(&call->stated, first, count);
        if (has_wrong_solution(searched, &stated, i)) findings[i] |= LANEDOKU_FINDING_WRONG_SOLUTION;
    }
    return status;
}

static bool can_compare(const lanedoku_audit *audit, lanedoku_encoding encoding) {
    return encoding != LANEDOKU_MASKS || audit->comparison & LANEDOKU_COMPARE_GRIDS ||
           !(audit->findings & TWIN_FINDINGS);
}

lanedoku_status lanedoku_audit_batch(const lanedoku_options *options, lanedoku_audit *audit, lanedoku_encoding encoding,
                                     size_t count, const void *puzzles, size_t puzzle_stride, const void *solutions,
                                     size_t solution_stride, uint8_t *findings, uint8_t *verdicts, uint64_t *classes) {
    if (!audit || (count && !findings) || !can_compare(audit, encoding)) return LANEDOKU_ERROR_ARGUMENT;
    AuditCall call = {audit,    false,    {encoding, count, solutions, solution_stride, audit->geometry},
                      findings, verdicts, classes};
    if (audit->findings & LANEDOKU_FINDING_WRONG_SOLUTION && !are_grids(&call.stated)) return LANEDOKU_ERROR_ARGUMENT;
    bool searches = verdicts || audit->comparison & LANEDOKU_COMPARE_GRIDS ||
                    audit->findings & (LANEDOKU_FINDING_NOT_UNIQUE | LANEDOKU_FINDING_WRONG_SOLUTION);
    return search_in_windows(options, &(Puzzles){encoding, count, puzzles, puzzle_stride, audit->geometry}, searches,
                             audit_window, &call);
}

static lanedoku_status exclude_window(void *context, const lanedoku_options *options, const Searched *searched,
                                      size_t first) {
    const AuditCall *call = context;
    for (size_t i = 0; i < searched->puzzles.count && call->findings; i++)
        call->findings[first + i] = searched->verdicts[i] == LANEDOKU_INVALID;
    return find_twins(call, options, searched, first);
}

lanedoku_status lanedoku_audit_exclude(const lanedoku_options *options, lanedoku_audit *audit,
                                       lanedoku_encoding encoding, size_t count, const void *puzzles,
                                       size_t puzzle_stride, uint8_t *invalid) {
    if (!audit || !(audit->findings & LANEDOKU_FINDING_LEAK) || !can_compare(audit, encoding))
        return LANEDOKU_ERROR_ARGUMENT;
    lanedoku_options unlimited = *options_or_defaults(options);
    unlimited.max_guesses = 0;
    return search_in_windows(&unlimited, &(Puzzles){encoding, count, puzzles, puzzle_stride, audit->geometry},
                             audit->comparison & LANEDOKU_COMPARE_GRIDS, exclude_window,
                             &(AuditCall){audit, true, .findings = invalid});
}
