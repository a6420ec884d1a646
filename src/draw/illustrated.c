#include "draw/illustrated.h"

#include "draw/steps.h"
#include "draw/svg.h"
#include "io/json_writer.h"

typedef struct {
    Buffer *out;
    Picture picture;
} Illustration;

static void end_line_with_picture(Buffer *out, const Picture *picture) {
    json_begin_plain_string(out, "svg");
    write_svg(out, picture);
    json_end_plain_string(out);
    json_end_line(out);
}

// A cell without candidates is marked whole.
static void show_conflict(Picture *picture, const uint16_t conflict[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++)
        picture->marks[MARK_PATTERN][cell] = conflict[cell] == ALL_DIGITS ? 0
                                             : conflict[cell]             ? conflict[cell]
                                                                          : ALL_DIGITS;
}

static int add_passage(void *context, const lanedoku_passage *passage) {
    Illustration *illustration = context;
    Picture *picture = &illustration->picture;
    if (passage->possible) picture_show_ambiguity(picture, passage->possible, passage->deciding);
    if (passage->conflict) show_conflict(picture, passage->conflict);
    buffer_add(illustration->out, passage->text, passage->size - (passage->step ? strlen("}\n") : 0));
    if (!passage->step) return 0;
    picture_show_step(picture, passage->step);
    end_line_with_picture(illustration->out, picture);
    picture_apply_step(picture);
    return 0;
}

lanedoku_status write_illustrated(Buffer *out, const lanedoku_options *options, const uint16_t *puzzle,
                                  const uint16_t *entries, unsigned flags, uint64_t record) {
    Illustration illustration = {.out = out};
    uint8_t verdict;
    if (puzzle) picture_of_puzzle(&illustration.picture, classic_geometry(), puzzle);
    lanedoku_status status = lanedoku_describe(options, LANEDOKU_MASKS, puzzle, entries, flags | LANEDOKU_DESCRIBE_JSON,
                                               record, add_passage, &illustration, &verdict);
    if (!puzzle) return status;
    json_begin_object(out, NULL);
    json_add_bool(out, "is_end", true);
    end_line_with_picture(out, &illustration.picture);
    return status;
}
