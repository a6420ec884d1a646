// The three mahjong commands. Each gathers games, plays them on all threads, and writes them in order.
#include "lab/mahjong/mahjong.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/bytes/splitter.h"
#include "io/fail.h"
#include "lab/commands.h"
#include "platform/clock.h"
#include "platform/threads.h"

static const Option OPTION_NUMBER = {
    "number", "N", .help = "make N of them (default 1)", .letter = 'n', .most = UINT64_MAX, .default_number = 1};
static const Option OPTION_LAYOUT = {
    "layout", "FILE", .help = "a tile a line: x and y in half tiles, and its level (default: the turtle)",
    .file_role = NAMES_INPUT_FILE};
static const Option OPTION_FACES = {"faces", "fours|pairs", .help = "how many tiles share a face (default fours)"};
static const Option OPTION_RANDOM = {"random", .help = "deal at random, with no promise that it can be won"};
static const Option OPTION_SCANS = {"budget",
                                    "N",
                                    "give up on a deal after N scans (default 1000000)",
                                    .least = 1,
                                    .most = UINT64_MAX,
                                    .default_number = 1000000};
static const Option OPTION_SVG = {"svg", "FILE", .help = "also draw the first deal", .file_role = NAMES_OUTPUT_FILE};
static const Option OPTION_TOTALS = {"stats", .help = "end with totals on standard error"};

enum { GAMES_AT_ONCE = 4096, READ_SIZE = 1 << 20, INVALID = UNDECIDED + 1 };

typedef struct {
    Deal deal;
    int result; // a Winnability, or INVALID
} Game;

typedef struct Table Table;
struct Table {
    Run run; // for its output and its report
    Layout layout;
    Winnability (*play)(const Table *table, Deal *deal, Random *random);
    bool writes_faces, has_lines;
    uint64_t budget, fates[INVALID + 1];
    Game *games;
    size_t count;
    Deal first; // for the drawing
};

static const char *const FATES[] = {"winnable", "dead", "unknown", "invalid"};

static void play_games(Table *table) {
    Report *report = &table->run.report;
#pragma omp parallel for schedule(dynamic) num_threads(options_threads(&report->settings->engine))
    for (size_t i = 0; i < table->count; i++) {
        Game *game = &table->games[i];
        Random random = random_stream(report->settings->seed, report->totals.records + i);
        if (game->result != INVALID) game->result = (int)table->play(table, &game->deal, &random);
        if (game->result == WINNABLE && table->has_lines && !replay_wins(&table->layout, &game->deal))
            fail("a winning line failed its replay");
        if (thread_number() == 0 && report->is_interactive && report_is_due(report))
            report_progress(report, report->totals.records + i, 0, 0);
    }
    Buffer text = {0};
    for (const Game *game = table->games; game < table->games + table->count; game++) {
        if (game->result == WINNABLE && table->writes_faces) write_faces(&text, &table->layout, &game->deal);
        else buffer_add_text(&text, FATES[game->result]);
        if (game->result == WINNABLE) write_line(&text, &game->deal);
        buffer_add_char(&text, '\n');
        if (!report->totals.records++ && game->result != INVALID) table->first = game->deal;
        table->fates[game->result]++;
    }
    sink_write(table->run.output.sink, buffer_span(&text));
    buffer_free(&text);
    table->count = 0;
}

static Game *add_game(Table *table) {
    if (table->count == GAMES_AT_ONCE) play_games(table);
    table->games[table->count].result = UNDECIDED;
    table->games[table->count].deal.line_size = 0;
    return &table->games[table->count++];
}

static void read_games(Table *table, const char *path) {
    Source source;
    Buffer buffer = {0};
    uint64_t number = 0;
    bool is_after_cr = false;
    source_open(&source, path, classic_geometry());
    Splitter splitter = splitter_start(&source, READ_SIZE);
    for (bool has_more = true; has_more; play_games(table)) {
        Piece piece = splitter_next(&splitter, 1, &buffer);
        Span rest = piece.text, line;
        has_more = !piece.is_last;
        bool has_text = span_size(rest);
        rest.start += is_after_cr && has_text && *rest.start == '\n';
        is_after_cr = has_text && rest.end[-1] == '\r';
        if (has_more && has_text && !is_after_cr && rest.end[-1] != '\n')
            fail("%s: a line is too long to be a deal", source.name);
        while (next_text_line(&rest, &line) && ++number) {
            if (!span_size(trimmed(line)) || *trimmed(line).start == '#') continue;
            Game *game = add_game(table);
            const char *cause = read_deal(&table->layout, trimmed(line), &game->deal);
            if (cause) {
                game->result = INVALID;
                report_invalid(&table->run.report, source.name, number, cause);
            }
        }
    }
    if (source.text->error) fail("%s: %s", source.name, source.text->error);
    splitter_free(&splitter);
    source_close(&source);
    buffer_free(&buffer);
}

static void open_table(Table *table, const Settings *settings) {
    layout_load(&table->layout, text_of(settings, &OPTION_LAYOUT));
    table->budget = number_of(settings, &OPTION_SCANS);
    table->games = must_have(malloc(GAMES_AT_ONCE * sizeof(Game)));
    run_open(&table->run, settings, 0);
}

static int close_table(Table *table) {
    const Report *report = &table->run.report;
    const uint64_t *fates = table->fates;
    sink_close(table->run.output.sink);
    if (is_given(report->settings, &OPTION_SVG))
        save_drawing(text_of(report->settings, &OPTION_SVG), &table->layout, &table->first);
    bool is_all_well = fates[WINNABLE] == report->totals.records;
    bool wants_summary = report->is_interactive || is_given(report->settings, &OPTION_TOTALS) ||
                         (!is_all_well && !report->settings->is_quiet);
    if (wants_summary && !table->has_lines)
        notify("%" PRIu64 " deals in %.3g s", report->totals.records, clock_seconds() - report->started);
    else if (wants_summary)
        notify("%" PRIu64 " deals in %.3g s: %" PRIu64 " winnable, %" PRIu64 " dead, %" PRIu64 " unknown, %" PRIu64
               " invalid",
               report->totals.records, clock_seconds() - report->started, fates[WINNABLE], fates[DEAD],
               fates[UNDECIDED], fates[INVALID]);
    free(table->games);
    free(table->layout.blocks);
    return is_all_well ? STATUS_OK : STATUS_RECORD_FAILED;
}

static int run_on_files(Table *table, const Settings *settings) {
    open_table(table, settings);
    for (int i = 0; i < settings->file_count || !i; i++)
        read_games(table, settings->file_count ? settings->files[i] : "-");
    return close_table(table);
}

static Winnability play_redeal(const Table *table, Deal *deal, Random *random) {
    return redeal(&table->layout, deal, random, table->budget);
}

static Winnability play_decide(const Table *table, Deal *deal, Random *random) {
    (void)random;
    return decide_deal(&table->layout, deal, table->budget);
}

static Winnability play_deal(const Table *table, Deal *deal, Random *random) {
    int per_face = number_of(table->run.settings, &OPTION_FACES) ? 2 : 4;
    for (int tile = 0; tile < table->layout.count; tile++) deal->faces[tile] = (uint16_t)(1 + tile / per_face);
    if (!table->has_lines) {
        shuffle_numbers(deal->faces, table->layout.count, random);
        return WINNABLE;
    }
    Winnability result = play_redeal(table, deal, random);
    if (result)
        fail(result == DEAD ? "no deal on this layout can be won"
                            : "the budget ran out before a way to clear this layout was found");
    return result;
}

static int run_deal(const Settings *settings) {
    Table table = {.play = play_deal, .writes_faces = true, .has_lines = !is_given(settings, &OPTION_RANDOM)};
    open_table(&table, settings);
    announce_seed(settings);
    for (uint64_t i = 0; i < number_of(settings, &OPTION_NUMBER); i++) add_game(&table);
    play_games(&table);
    return close_table(&table);
}

static int run_decide(const Settings *settings) {
    return run_on_files(&(Table){.play = play_decide, .has_lines = true}, settings);
}

static int run_redeal(const Settings *settings) {
    announce_seed(settings);
    return run_on_files(&(Table){.play = play_redeal, .writes_faces = true, .has_lines = true}, settings);
}

#define TABLE_OPTIONS &OPTION_SCANS, &OPTION_LAYOUT, &OPTION_SVG, &OPTION_OUTPUT, &OPTION_THREADS, &OPTION_TOTALS

const Command command_deal = {
    .name = "mahjong deal",
    .operands = "",
    .summary = "make deals that can be won",
    .details = "Prints a line for each deal: every tile's face, a tab, and a winning line of moves. With four\n"
               "tiles to a face only that line is sure to win; with --faces pairs any play is. \n\n"
               "Examples:\n"
               "  lanedoku-lab mahjong deal --seed 1 --svg deal.svg -o deal.txt\n",
    .options = OPTIONS(&OPTION_NUMBER, &OPTION_FACES, &OPTION_RANDOM, &OPTION_SEED, TABLE_OPTIONS),
    .run = run_deal};

const Command command_decide = {
    .name = "mahjong check",
    .operands = " [FILE...]",
    .summary = "decide whether each deal can be won",
    .details = "Prints a line for each deal: winnable and a winning line, dead, or unknown when the budget ran out.\n\n"
               "Examples:\n"
               "  lanedoku-lab mahjong deal -n 100 | lanedoku-lab mahjong check\n",
    .options = OPTIONS(TABLE_OPTIONS),
    .run = run_decide};

const Command command_redeal = {
    .name = "mahjong shuffle",
    .operands = " [FILE...]",
    .summary = "redeal the tiles that are left, so that they can be won",
    .details = "Reads deals with a dot for each tile that is gone. Prints a new deal of the same faces with its\n"
               "winning line, or dead where the tiles' positions allow no win.\n\n"
               "Examples:\n"
               "  lanedoku-lab mahjong deal --random | lanedoku-lab mahjong shuffle\n",
    .options = OPTIONS(&OPTION_SEED, TABLE_OPTIONS),
    .run = run_redeal};
