// Open Sudoku's XML: <game data="..."/> elements. Expat reads it as a stream.
#include "io/fail.h"
#include "io/read/reader.h"

static bool opens_xml(const Reading *reading, Span line) {
    if (reading->options->layout == INPUT_XML) return span_size(line);
    return starts_with(line, "<") && (starts_with(line, "<?xml") || starts_with(line, "<opensudoku") ||
                                      starts_with(line, "<!DOCTYPE opensudoku"));
}

#ifdef HAVE_EXPAT
#include <expat.h>
#include <stdio.h>
#include <strings.h>

#include "io/read/cell_list.h"
#include "io/read/fields.h"
#include "io/read/find.h"
#include "platform/system/system.h"

// Text goes to expat in slices, so that the size of a tag can be watched.
enum { SLICE = 4096, LONGEST_CHARSET = 40 };

// Expat 2.6 and its backports hold back input until this tells them not to. Older ones lack the call, and need none.
XML_Bool XML_SetReparseDeferralEnabled(XML_Parser parser, XML_Bool enabled)
    __attribute__((weak)); // NOLINT(*-redundant-declaration)

typedef struct {
    XML_Parser expat;
    void *to_utf8;
    Reading *reading;
    int64_t line;
    int depth;
    bool has_ended;
    size_t unreported; // bytes since expat last found anything, which it must be holding
} Document;

// A saved game lists value|notes|editable| for each cell, after a line with the format's version. The cells that the
// player cannot edit are the clues.
static void read_saved_game(Span data, Found *found) {
    Span version;
    data.start += strlen("version:");
    next_word(&data, &version);
    Span value, notes, editable;
    size_t count = 0;
    for (; next_field(&data, '|', &value) && next_field(&data, '|', &notes) && next_field(&data, '|', &editable);
         count++) {
        value = trimmed(value);
        editable = trimmed(editable);
        if (span_size(value) != 1 || !is_digit(*value.start) || span_size(editable) != 1 ||
            !is_one_of(*editable.start, "01")) {
            found_damage(found, "cell %zu of the saved game is not value|notes|editable", count + 1);
            return;
        }
        if (count < CELLS) found->clues[count] = (char)(*editable.start == '0' ? *value.start : '.');
    }
    if (count == CELLS) found->kind = FOUND_CLUES;
    else found_wrong_count(found, count);
}

static void on_start(void *context, const char *name, const char **attributes) {
    Document *document = context;
    document->unreported = 0;
    if (++document->depth > NESTING_LIMIT) {
        reading_fail(document->reading, document->line, "the XML is nested deeper than the limit of 64");
        XML_StopParser(document->expat, XML_FALSE);
    }
    if (!span_is(span_of(name), "game")) return;
    while (*attributes && !span_is(span_of(*attributes), "data")) attributes += 2;
    Found found;
    Span data = span_of(*attributes ? attributes[1] : ""), where;
    if (starts_with(data, "version:")) read_saved_game(data, &found);
    else if (!find_puzzle(data, &found, &where)) found_damage(&found, "the game has no puzzle in its data attribute");
    reading_add(document->reading, &(Record){document->line, .puzzle = &found});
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
        reading_fail(document->reading, document->line, "bad XML: %s",
                     is_last ? "the document is cut short" : XML_ErrorString(error));
    } else if (document->unreported > RECORD_LIMIT)
        reading_fail(document->reading, document->line, "an XML tag is longer than the limit of 1 MiB");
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

static Answer go_on(Reading *reading, void *state, const Line *line) {
    Document *document = state;
    document->reading = reading;
    document->line = line->number;
    convert_and_feed(document, line->is_continuation ? line->text : (Span){line->bare.start, line->text.end});
    if (reading->options->keeps_source) reading_drop_held(reading, line->source.end);
    if (line->is_unfinished) return OPEN;
    if (!document->has_ended) feed(document, span_of("\n"), false);
    if (!document->has_ended) return OPEN;
    release(document);
    return TAKEN;
}

// With a default handler set, expat leaves entities in text unexpanded.
static Answer start(Reading *reading, void *state, const Line *line) {
    if (!opens_xml(reading, line->bare)) return DECLINED;
    Document *document = state;
    document->to_utf8 = open_declared_charset(line->bare);
    document->expat = must_have(XML_ParserCreate("UTF-8"));
    XML_SetUserData(document->expat, document);
    XML_SetElementHandler(document->expat, on_start, on_end);
    XML_SetDefaultHandler(document->expat, on_other);
    if (XML_SetReparseDeferralEnabled) XML_SetReparseDeferralEnabled(document->expat, XML_FALSE);
    return go_on(reading, document, line);
}

static void close_document(Reading *reading, void *state) {
    Document *document = state;
    document->line = reading->line;
    feed(document, span_of(""), true);
    release(document);
}

const Reader XML_READER = {.layouts = LAYOUT(XML),
                           .state_size = sizeof(Document),
                           .takes_long_lines = true,
                           .start = start,
                           .go_on = go_on,
                           .close = close_document,
                           .release = release};
#else
static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    if (!opens_xml(reading, line->bare)) return DECLINED;
    reading_fail(reading, line->number, "this build lacks XML; rebuild with expat (libexpat1-dev)");
    return TAKEN;
}

const Reader XML_READER = {.layouts = LAYOUT(XML), .takes_long_lines = true, .start = start};
#endif
