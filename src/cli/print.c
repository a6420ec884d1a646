#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "compose/recipe.h"
#include "draw/book.h"
#include "draw/rules.h"
#include "io/bytes/replace.h"
#include "io/fail.h"
#include "rules/draft.h"
#include "run/search.h"

static const Option OPTION_BOOK = {"output", "FILE", .help = "write FILE, whose name ends in .pdf, .svg or .png",
                                   .letter = 'o', .file_role = NAMES_OUTPUT_FILE};
static const Option OPTION_PER_PAGE = {"per-page", "1|2|4|6",
                                       .help = "puzzles on a page (default: as many as leave room to write)"};
static const Option OPTION_PAPER = {"paper", "SIZE", .help = "a4 (the default), a5, letter, or inches such as 6x9"};
static const Option OPTION_GUTTER = {"gutter", .help = "widen the inner margin of facing pages, for binding"};
static const Option OPTION_TITLE = {"title", "TEXT",
                                    .help = "on the title page and at the head of the others (default Sudoku)"};
static const Option OPTION_NO_SOLUTIONS = {"no-solutions", .help = "leave out the solutions at the back"};

#ifdef HAVE_CAIRO
enum { MOST_PUZZLES = 10000 };

static char *describe_rules(const lanedoku_geometry *geometry, const char *series) {
    bool has_regions = geometry->has_regions || has_own_regions(geometry);
    const char *houses = geometry->rules & LANEDOKU_RULE_LATIN ? " and column"
                         : has_regions                         ? ", column and marked region"
                                                               : ", column and box";
    const char *kind = !series                                ? "number"
                       : !is_digit(*series)                   ? "letter"
                       : is_digit(series[geometry->size - 1]) ? "digit"
                                                              : "symbol";
    char range[sizeof "1 to 9 and A to G"];
    if (!series) snprintf(range, sizeof range, "1 to %d", geometry->size);
    else if (*kind != 's') snprintf(range, sizeof range, "%c to %c", *series, series[geometry->size - 1]);
    else snprintf(range, sizeof range, "%c to 9 and A to %c", *series, series[geometry->size - 1]);
    return text_print("Fill the grid so that each row%s holds every %s from %s once.", houses, kind, range);
}

static char *describe_further_rules(unsigned rules, const Variant *variant) {
    Buffer text = {0};
    if (rules & LANEDOKU_RULE_X) buffer_add_text(&text, "Nothing repeats on either long diagonal. ");
    if (rules & LANEDOKU_RULE_WINDOKU) buffer_add_text(&text, "Nothing repeats in a shaded window. ");
    if (rules & LANEDOKU_RULE_DISJOINT) buffer_add_text(&text, "Cells in the same place of their boxes differ. ");
    if (rules & LANEDOKU_RULE_ANTI_KNIGHT) buffer_add_text(&text, "Cells a knight's move apart differ. ");
    if (rules & LANEDOKU_RULE_ANTI_KING) buffer_add_text(&text, "Cells that touch at a corner differ. ");
    if (variant) add_captions(&text, variant);
    buffer_add_char(&text, 0);
    return text.data;
}

static void describe(const lanedoku_geometry *geometry, BookPuzzle *puzzle) {
    puzzle->rules = describe_rules(geometry, puzzle->series);
    puzzle->further_rules = describe_further_rules(geometry->rules, puzzle->variant);
}

// Sums need numbers, so a variant's digits are never letters.
static void read_variant(const Variant *variant, const uint8_t *solution, BookPuzzle *puzzle) {
    lanedoku_geometry room;
    puzzle->variant = must_have(variant_copy(variant));
    variant_clues(variant, puzzle->clues);
    memcpy(puzzle->solution, solution, (size_t)variant_cells(variant));
    puzzle->series = variant->size > 9 ? NULL : "123456789";
    describe(variant_geometry(variant, &room), puzzle);
}

static void read_puzzle(const Result *record, const char *solution, BookPuzzle *puzzle) {
    int cells = record->geometry->cells;
    copy_as_values(puzzle->clues, record->clues, cells);
    copy_as_values(puzzle->solution, solution, cells);
    if (has_own_regions(record->geometry)) memcpy(puzzle->regions, record->clues + cells, (size_t)cells);
    puzzle->series = record->symbols == SYMBOLS_NUMBERS ? NULL : series_of(record->symbols);
    describe(record->geometry, puzzle);
}

// The rank is the lowest rating of the grade.
static void set_grade(BookPuzzle *puzzle, int rating) {
    puzzle->grade = grade_of(rating);
    while (grade_of(puzzle->rank) != puzzle->grade) puzzle->rank++;
}

static void add_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    size_t count = chunk->records.count;
    if (chunk->first_record + count - 1 > MOST_PUZZLES) fail("a book may have up to %d puzzles", MOST_PUZZLES);
    char *solutions = spare_slots(chunk);
    Answers answers = search_chunk(settings, chunk, worker, 2, solutions);
    uint8_t *ratings = chunk_scratch(chunk, SCRATCH_COMMAND, count);
    lanedoku_options options = settings->engine;
    lanedoku_options_set_rating_limit(&options, HARDEST_BELOW_EXTREME);
    bool has_grades = geometry_is_classic(chunk->records.geometry);
    if (has_grades)
        must_succeed(lanedoku_rate_batch(&options, LANEDOKU_TEXT, count, records_slot(&chunk->records, 0), SLOT,
                                         ratings, NULL, NULL, NULL));
    for (size_t i = 0; i < count; i++) {
        Result record = chunk_result(chunk, i);
        if (answers.verdicts[i] == LANEDOKU_NONE || answers.verdicts[i] == LANEDOKU_MULTIPLE) {
            notify("%s:%" PRIu64 ": left out, as it has %s", chunk->file, chunk_line(chunk, i),
                   answers.verdicts[i] ? "several solutions" : "no solution");
            chunk->totals.unanswered++;
        }
        if (answers.verdicts[i] != LANEDOKU_UNIQUE) continue;
        BookPuzzle *puzzle = memset(buffer_extend(chunk->context, sizeof *puzzle), 0, sizeof *puzzle);
        if (record.variant) read_variant(record.variant, variant_solution(chunk, i), puzzle);
        else read_puzzle(&record, solutions + i * records_slot_size(&chunk->records), puzzle);
        if (has_grades && !record.variant) set_grade(puzzle, ratings[i]);
    }
}

static void read_paper(const char *text, Book *book) {
    enum { POINTS_AN_INCH = 72, SMALLEST = 3, LARGEST = 100 };
    static const struct {
        const char *name, *size;
    } papers[] = {
        {"a3", "297x420mm"}, {"a4", "210x297mm"}, {"a5", "148x210mm"}, {"letter", "8.5x11"}, {"legal", "8.5x14"}};
    const char *size = text;
    for (size_t i = 0; i < sizeof papers / sizeof *papers; i++)
        if (span_is(span_of(text), papers[i].name)) size = papers[i].size;
    char *end;
    double width = strtod(size, &end), height = is_one_of(*end, "xX") ? strtod(end + 1, &end) : 0;
    double unit = span_is(span_of(end), "mm") ? 1 / 25.4 : !*end || span_is(span_of(end), "in") ? 1 : 0;
    if (!(fmin(width, height) * unit >= SMALLEST && fmax(width, height) * unit <= LARGEST && isfinite(width + height)))
        fail("--paper takes a3, a4, a5, letter, legal, or a size from %d to %d inches such as 6x9 or 130x200mm, not "
             "'%s'",
             SMALLEST, LARGEST, text);
    book->width = width * unit * POINTS_AN_INCH;
    book->height = height * unit * POINTS_AN_INCH;
}

// cairo draws text in one font, from left to right, and does not join letters.
static void warn_of_scripts(const char *title) {
    enum { AFTER_CYRILLIC = 0xd5, LATIN_EXTENDED = 0xe1, PUNCTUATION = 0xe2 }; // first bytes in UTF-8
    for (const unsigned char *c = (const unsigned char *)title; c && *c; c++)
        if (*c < ' ' || (*c >= AFTER_CYRILLIC && *c != LATIN_EXTENDED && *c != PUNCTUATION))
            return notify("warning: only one line of Latin, Greek or Cyrillic text is sure to print well as a title");
}

static PageFormat format_of(const char *path) {
    static const char *const endings[] = {".pdf", ".svg", ".png"};
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (int format = 0; ending && format <= PAGE_AS_PNG; format++)
        if (span_is(span_of(ending), endings[format])) return (PageFormat)format;
    fail("print needs -o with a name that ends in .pdf, .svg or .png");
}

static void render(const Book *book, PageFormat format, int first, int count, Buffer *bytes) {
    bytes->size = 0;
    Pages *pages = pages_open(format, book->width, book->height, book->title, bytes);
    for (int page = first; page < first + count; page++) book_draw_page(book, page, pages);
    pages_close(pages);
}

// A picture holds one page, so several get numbered names: book-1.png, book-2.png and so on.
static void save_book(const Book *book, const char *path, bool is_quiet) {
    Buffer bytes = {0};
    int count = book->page_count, digits = snprintf(NULL, 0, "%d", count);
    const char *ending = strrchr(path, '.');
    bool is_one_file = format_of(path) == PAGES_AS_PDF || count == 1;
    if (is_one_file) {
        render(book, format_of(path), 0, count, &bytes);
        sink_save(path, buffer_span(&bytes));
    }
    for (int page = 0; page < count && !is_one_file; page++) {
        char *name = text_print("%.*s-%0*d%s", (int)(ending - path), path, digits, page + 1, ending);
        render(book, format_of(path), page, 1, &bytes);
        replace_now(name, buffer_span(&bytes));
        if (page == count - 1 && !is_quiet) notify("wrote %d pages, each to a file of its own, up to %s", count, name);
        free(name);
    }
    buffer_free(&bytes);
}

static int execute(const Settings *settings) {
    warn_of_scripts(text_of(settings, &OPTION_TITLE));
    static const int per_page[] = {1, 2, 4, 6};
    const char *path = text_of(settings, &OPTION_BOOK);
    Book book = {settings->reading.geometry,
                 is_given(settings, &OPTION_TITLE) ? text_of(settings, &OPTION_TITLE) : "Sudoku",
                 .per_page = is_given(settings, &OPTION_PER_PAGE) ? per_page[number_of(settings, &OPTION_PER_PAGE)] : 0,
                 .has_title_page = format_of(path) == PAGES_AS_PDF,
                 .has_solutions = !is_given(settings, &OPTION_NO_SOLUTIONS),
                 .has_gutter = is_given(settings, &OPTION_GUTTER)};
    read_paper(is_given(settings, &OPTION_PAPER) ? text_of(settings, &OPTION_PAPER) : "a4", &book);
    pages_require();
    Run run;
    Buffer puzzles = {0};
    run_open(&run, settings, 0);
    run_inputs(&run, (Job){.work = add_chunk, .context = &puzzles, .uses_one_thread = true});
    if (!puzzles.size) fail("there is no unique puzzle to print");

    book.puzzles = (const BookPuzzle *)puzzles.data;
    book.count = (int)(puzzles.size / sizeof(BookPuzzle));
    book_plan(&book);
    save_book(&book, path, settings->is_quiet);
    for (const BookPuzzle *puzzle = book.puzzles; puzzle < book.puzzles + book.count; puzzle++) {
        lanedoku_variant_free(puzzle->variant);
        free(puzzle->rules);
        free(puzzle->further_rules);
    }
    buffer_free(&puzzles);
    return run_close(&run);
}
#else
static int execute(const Settings *settings) {
    (void)settings;
    fail("this build lacks print; rebuild with cairo (libcairo2-dev)");
}
#endif

const Command command_print = {
    .name = "print",
    .operands = " [FILE...]",
    .summary = "lay out a book of puzzles, as PDF, SVG or PNG",
    .details = "Draws the puzzles, numbered and with their grades, and their solutions at the back. A puzzle that is\n"
               "not unique is left out, with a message. SVG and PNG give a file for each page.\n\n"
               "Examples:\n"
               "  lanedoku generate -n 60 --grade hard | lanedoku print --paper 6x9 --gutter -o book.pdf\n"
               "  lanedoku generate -n 4 --size 6 | lanedoku print --size 6 --per-page 4 --no-solutions -o page.png\n",
    .options = OPTIONS(&OPTION_BOOK, &OPTION_PER_PAGE, &OPTION_PAPER, &OPTION_GUTTER, &OPTION_TITLE,
                       &OPTION_NO_SOLUTIONS, VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, &OPTION_THREADS),
    .reading = {.refuses_pencilmarks = true, .reads_variants = true},
    .run = execute};
