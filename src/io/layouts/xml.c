// Open Sudoku's XML: <game data="..."/> elements. Expat reads it as a stream. In any other XML the tags are markup, and
// what they hold is read as free text.
#include <stdio.h>

#include "io/allocation.h"
#include "io/read/reader.h"

// Free text has no end of its own, so the parser is told which tag must still come.
static Answer expect_closing_tag(Reading *reading, Span text) {
    for (const char *tag; (tag = span_find(text, '<')); text.start = tag + 1) {
        Span rest = {tag + 1, text.end}, name;
        if (!span_size(rest) || !is_letter(*rest.start) || !next_word(&rest, " \t\r\n>/", &name)) continue;
        snprintf(reading->dialect.xml_root, sizeof reading->dialect.xml_root, "</%.*s", (int)span_size(name),
                 name.start);
        break;
    }
    return DECLINED;
}

// The root element or a game comes soon after the declaration.
static Answer find_games(Reading *reading, const Line *line) {
    enum { LONGEST_PROLOGUE = 16 << 10 };
    if (reading->options->layout == INPUT_XML || starts_with(line->bare, "<opensudoku")) return TAKEN;
    if (!starts_with(line->bare, "<?xml") && !starts_with(line->bare, "<!DOCTYPE opensudoku")) return DECLINED;
    Span text = span_start(text_from(reading, line->bare.start), LONGEST_PROLOGUE);
    if (span_find_text(text, "<opensudoku") || span_find_text(text, "<game data")) return TAKEN;
    return reading->notation.text_goes_on && span_size(text) < LONGEST_PROLOGUE ? NEEDS_MORE
                                                                                : expect_closing_tag(reading, text);
}

#ifdef HAVE_EXPAT
#include <expat.h>
#include <strings.h>

#include "io/read/fields.h"
#include "platform/system/system.h"
#include "text/cells.h"
#include "text/decode.h"
#include "text/json_scanner.h"

// Text goes to expat in slices, so that the size of a tag can be watched.
enum { SLICE = 4096, LONGEST_PART = 16 * SLICE, LONGEST_CHARSET = 40 };

// Expat 2.6 and its backports hold back input until this tells them not to. Older ones lack the call, and need none.
XML_Bool XML_SetReparseDeferralEnabled(XML_Parser parser, XML_Bool enabled)
    __attribute__((weak)); // NOLINT(*-redundant-declaration)

typedef struct {
    XML_Parser expat;
    void *to_utf8;
    Reading *reading;
    int depth;
    bool has_ended;
    size_t unreported; // bytes since expat last found anything, which it must be holding
} Document;

// A saved game lists value|notes|editable| for each cell, after a line with the format's version. The cells that the
// player cannot edit are the clues.
static FoundKind read_saved_game(const Notation *notation, Span data, Found *found) {
    Span value, notes, editable;
    Cells cells = {0};
    data.start += strlen("version:");
    next_word(&data, " \r\n", &value);
    while (next_field(&data, '|', &value) && next_field(&data, '|', &notes) && next_field(&data, '|', &editable)) {
        editable = trimmed(editable);
        if (!span_is(editable, "0") && !span_is(editable, "1"))
            return found_damage(found, "cell %d of the saved game is not value|notes|editable", cells.count + 1);
        cells_add(&cells, span_is(editable, "0") ? cell_of_word(notation, trimmed(value)) : CELL_BLANK);
    }
    return decode_cells(notation, &cells, found);
}

static void fail_here(Document *document, const char *message, const char *detail) {
    reading_fail(document->reading, document->reading->text.start, "%s%s", message, detail);
}

static Span attribute_named(const char **attributes, const char *name) {
    while (*attributes && !span_is(span_of(*attributes), name)) attributes += 2;
    return span_of(*attributes ? attributes[1] : "");
}

static void on_start(void *context, const char *name, const char **attributes) {
    Document *document = context;
    document->unreported = 0;
    if (++document->depth > NESTING_LIMIT) {
        fail_here(document, "the XML is nested deeper than the limit of 64", "");
        XML_StopParser(document->expat, XML_FALSE);
    }
    if (!span_is(span_of(name), "game")) return;
    Reading *reading = document->reading;
    Found found, solution;
    Span data = attribute_named(attributes, "data"), stated = attribute_named(attributes, "solution");
    if (decode_solution(&reading->notation, stated, &solution) < FOUND_PIECE) solution.kind = FOUND_DAMAGE;
    if (starts_with(data, "version:")) read_saved_game(&reading->notation, data, &found);
    else decode_puzzle(&reading->notation, data, &found, NULL);
    if (found.kind < FOUND_PIECE) found_damage(&found, "the game has no puzzle in its data attribute");
    reading_add(reading, &(Record){&found, span_size(stated) ? &solution : NULL,
                                   .text = {reading->text.start, reading->text.start}, .source.kind = SOURCE_LOST});
}

static void on_end(void *context, const char *name) {
    Document *document = context;
    (void)name;
    document->unreported = 0;
    document->has_ended = --document->depth == 0;
}

static void on_other(void *context, const char *text, int size) {
    (void)text;
    (void)size;
    ((Document *)context)->unreported = 0;
}

static void feed(Document *document, Span text, bool is_last) {
    document->unreported += span_size(text);
    if (XML_Parse(document->expat, text.start, (int)span_size(text), is_last) == XML_STATUS_ERROR) {
        enum XML_Error error = XML_GetErrorCode(document->expat);
        if (error == XML_ERROR_NO_MEMORY) must_have(NULL);
        fail_here(document, "bad XML: ", is_last ? "the document is cut short" : XML_ErrorString(error));
    } else if (document->unreported > LINE_LIMIT)
        fail_here(document, "an XML tag is longer than the limit of 1 MiB", "");
}

// Editors save files in another encoding than they declare, so bytes that are no characters are left out.
static void convert_and_feed(Document *document, Span text) {
    char slice[SLICE];
    const char *input = text.start;
    for (size_t unread = span_size(text); unread && !reading_has_failed(document->reading);) {
        char *output = slice;
        size_t room = sizeof slice, before = unread;
        converter_run(document->to_utf8, &input, &unread, &output, &room);
        input += unread == before;
        unread -= unread == before;
        feed(document, (Span){slice, output}, false);
    }
}

// Text that was UTF-16 is UTF-8 by now, whatever its declaration says.
static void *open_declared_charset(Span line) {
    char charset[LONGEST_CHARSET + 1] = "", declaration[256] = "";
    memcpy(declaration, line.start, span_size(line) < sizeof declaration ? span_size(line) : sizeof declaration - 1);
    const char *encoding = starts_with(line, "<?xml") ? strstr(declaration, "encoding") : NULL;
    if (encoding) (void)!sscanf(encoding, "encoding = %*['\"]%40[A-Za-z0-9._-]", charset);
    bool is_unicode = !*charset || !strncasecmp(charset, "UTF", 3) || !strncasecmp(charset, "UCS", 3) ||
                      !strncasecmp(charset, "UNICODE", 7);
    void *converter = is_unicode ? NULL : converter_open(charset);
    return converter ? converter : must_have(converter_open("UTF-8"));
}

static void release(void *state) {
    Document *document = state;
    if (document->expat) {
        XML_ParserFree(document->expat);
        converter_close(document->to_utf8);
    }
    *document = (Document){0};
}

// The text goes to expat a line at a time, so that each game gets its line and the document's end is found. A long line
// is cut after a tag.
static Answer go_on(Reading *reading, void *state) {
    Document *document = state;
    while (!document->has_ended && !reading_has_failed(reading) && !reading_is_full(reading)) {
        Span near = span_start(reading->text, LONGEST_PART), rest = reading->text,
             line = {near.start, find_line_end(near)};
        if (line.end < near.end) next_line(&rest, false, &line);
        else if (span_size(near) == LONGEST_PART) {
            for (line.end = near.end; line.end > near.end - SLICE && line.end[-1] != '>';) line.end--;
            rest.start = line.end;
        } else if (reading->notation.text_goes_on) return NEEDS_MORE;
        else feed(document, span_of(""), true);
        convert_and_feed(document, (Span){line.start, rest.start});
        reading_pass(reading, rest.start, SOURCE_LOST);
    }
    if (!document->has_ended) return OPEN;
    release(document);
    return TAKEN;
}

// With a default handler set, expat leaves entities in text unexpanded.
static Answer start(Reading *reading, void *state, const Line *line) {
    Answer answer = find_games(reading, line);
    if (answer != TAKEN) return answer;
    reading_pass_lead(reading, line->text.start);
    reading_pass(reading, line->bare.start, SOURCE_LOST);
    reading_require_shape(reading, KEPT_TEXT);
    reading_refuse_context(reading, line->bare.start, "one line to a record");
    Document *document = state;
    document->reading = reading;
    document->to_utf8 = open_declared_charset(line->bare);
    document->expat = must_have(XML_ParserCreate("UTF-8"));
    XML_SetUserData(document->expat, document);
    XML_SetElementHandler(document->expat, on_start, on_end);
    XML_SetDefaultHandler(document->expat, on_other);
    if (XML_SetReparseDeferralEnabled) XML_SetReparseDeferralEnabled(document->expat, XML_FALSE);
    return OPEN;
}

const Reader XML_READER = {.layouts = LAYOUT(XML),
                           .state_size = sizeof(Document),
                           .takes_long_lines = true,
                           .start = start,
                           .go_on = go_on,
                           .release = release};
#else
static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    Answer answer = find_games(reading, line);
    if (answer == TAKEN)
        reading_fail(reading, line->text.start, "this build lacks XML; rebuild with expat (libexpat1-dev)");
    return answer;
}

const Reader XML_READER = {.layouts = LAYOUT(XML), .takes_long_lines = true, .start = start};
#endif
