// The library's calls that read and write a variant's text.
#include <stdio.h>
#include <stdlib.h>

#include "grid/encoding.h"
#include "text/variants/formats.h"
#include "text/variants/grids.h"

static lanedoku_status refuse(lanedoku_status status, const char *reason, char problem[LANEDOKU_PROBLEM_SIZE]) {
    if (problem) snprintf(problem, LANEDOKU_PROBLEM_SIZE, "%s", reason);
    return status;
}

// Frees the draft.
static lanedoku_status hand_over(Draft *draft, bool is_read, const lanedoku_geometry *geometry, const uint8_t *regions,
                                 lanedoku_variant **variant, char problem[LANEDOKU_PROBLEM_SIZE]) {
    is_read = is_read && draft_finish(draft, geometry, regions);
    *variant = is_read ? variant_copy(&draft->variant) : NULL;
    lanedoku_status status = *variant                             ? LANEDOKU_OK
                             : is_read || draft->is_out_of_memory ? LANEDOKU_ERROR_MEMORY
                                                                  : LANEDOKU_ERROR_ARGUMENT;
    refuse(status, is_read ? "" : draft->problem, problem);
    free(draft);
    return status;
}

lanedoku_status lanedoku_variant_new(const char *text, size_t size, const lanedoku_geometry *geometry,
                                     lanedoku_variant **variant, char problem[LANEDOKU_PROBLEM_SIZE]) {
    if (!text || !variant) return refuse(LANEDOKU_ERROR_ARGUMENT, "an argument is NULL", problem);
    Draft *draft = malloc(sizeof *draft);
    if (!draft) return refuse(LANEDOKU_ERROR_MEMORY, "out of memory", problem);
    bool is_read = read_variant_with_grids(geometry_or_classic(geometry), (Span){text, text + size}, draft);
    return hand_over(draft, is_read, geometry, NULL, variant, problem);
}

lanedoku_status lanedoku_variant_new_killer(const char *cages, const char *sums, const uint8_t *clues,
                                            const lanedoku_geometry *geometry, lanedoku_variant **variant,
                                            char problem[LANEDOKU_PROBLEM_SIZE]) {
    geometry = geometry_or_classic(geometry);
    if (!cages || !sums || !variant) return refuse(LANEDOKU_ERROR_ARGUMENT, "an argument is NULL", problem);
    if (clues && !geometry_values_are_valid(geometry, clues))
        return refuse(LANEDOKU_ERROR_ARGUMENT, "a clue is higher than the size", problem);
    Draft *draft = malloc(sizeof *draft);
    if (!draft) return refuse(LANEDOKU_ERROR_MEMORY, "out of memory", problem);
    bool is_read = read_cage_map(span_of(cages), span_of(sums), geometry->size, draft);
    if (is_read && clues) draft_add_clues(draft, clues);
    return hand_over(draft, is_read, geometry, NULL, variant, problem);
}

lanedoku_status lanedoku_variant_new_plain(const lanedoku_geometry *geometry, lanedoku_encoding encoding,
                                           const void *puzzle, lanedoku_variant **variant,
                                           char problem[LANEDOKU_PROBLEM_SIZE]) {
    geometry = geometry_or_classic(geometry);
    if (!puzzle || !variant) return refuse(LANEDOKU_ERROR_ARGUMENT, "an argument is NULL", problem);
    bool is_valid = encoding == LANEDOKU_VALUES ? geometry_values_are_valid(geometry, puzzle)
                                                : geometry->is_classic && (unsigned)encoding <= LANEDOKU_MASKS &&
                                                      record_is_valid(encoding, puzzle);
    if (!is_valid) return refuse(LANEDOKU_ERROR_ARGUMENT, "the puzzle is not valid in its encoding", problem);
    Draft *draft = malloc(sizeof *draft);
    if (!draft) return refuse(LANEDOKU_ERROR_MEMORY, "out of memory", problem);
    draft->is_out_of_memory = false;
    draft_start(draft, geometry->size);
    if (encoding == LANEDOKU_VALUES) draft_add_clues(draft, puzzle);
    else record_read(encoding, puzzle, draft->variant.candidates);
    const uint8_t *regions = has_own_regions(geometry) ? (const uint8_t *)puzzle + geometry->cells : NULL;
    return hand_over(draft, true, geometry, regions, variant, problem);
}

lanedoku_status lanedoku_variant_write(const lanedoku_variant *variant, lanedoku_variant_format format, char *text,
                                       size_t capacity, size_t *length, char problem[LANEDOKU_PROBLEM_SIZE]) {
    if (!variant || !length || (capacity && !text) || (unsigned)format > LANEDOKU_FORMAT_F_PUZZLES)
        return refuse(LANEDOKU_ERROR_ARGUMENT, "an argument is NULL, or the format is unknown", problem);
    Writing out = {0};
    bool is_link = format == LANEDOKU_FORMAT_F_PUZZLES;
    const char *lacked = is_link ? write_f_puzzles_link(variant, &out) : write_constraints(variant, &out);
    *length = out.size;
    writing_add(&out, 0);
    if (!lacked && !out.is_out_of_memory && capacity >= out.size) memcpy(text, out.data, out.size);
    free(out.data);
    if (!lacked) return refuse(out.is_out_of_memory ? LANEDOKU_ERROR_MEMORY : LANEDOKU_OK, "", problem);
    if (problem)
        snprintf(problem, LANEDOKU_PROBLEM_SIZE, "%s cannot hold %s", is_link ? "f-puzzles" : "constraint text",
                 lacked);
    return LANEDOKU_ERROR_ARGUMENT;
}
