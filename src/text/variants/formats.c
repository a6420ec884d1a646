// Tells the formats apart, and opens links.
#include "text/variants/formats.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "platform/memory.h"

bool read_whole_number(Span text, int *number) {
    if (!span_size(text) || span_size(text) > 7) return false;
    *number = 0;
    for (const char *c = text.start; c < text.end; c++) {
        if (!is_digit(*c)) return false;
        *number = 10 * *number + *c - '0';
    }
    return true;
}

// ---- Finding a variant among other text

typedef enum {
    NO_FORMAT,
    CONSTRAINTS,
    SHORT_KILLER,
    LONG_KILLER,
    SOLO_ID,
    PACKED,
    CONSTRAINTS_LINK,
    SOLO_LINK,
    PACKED_LINK,
    SHORT_LINK,
    DRAWINGS_LINK
} VariantFormat;

#define WORD_ENDS ",;|\"'`<>()[]{}\\"

static Span word_until(Span text, const char *ends) {
    const char *end = text.start;
    while (end < text.end && is_visible(*end) && !is_one_of(*end, ends)) end++;
    return (Span){text.start, end};
}

// Such as .GlobalEntropy, which we must refuse and not take for a remark. A grid may have x for its blanks.
static bool is_spelled_as_item(Span text, Span name) {
    bool is_alone = name.end == word_until(text, WORD_ENDS).end || *name.end == '.';
    return name.start == text.start + 1 && is_alone && name.start[0] <= 'Z' && name.start[1] > 'Z' &&
           name.start[1] != 'x';
}

// As .Cage~, ..Cage~, .~R1C1_5 or .AntiKnight do, but not a grid with letters, such as ..A. A copy may have lost its
// first dot.
static bool starts_constraints(Span text) {
    enum { SHORTEST_NAME = 7, MOST_DOTS = 4 };
    Span name = text;
    while (span_size(name) && *name.start == '.' && name.start - text.start < MOST_DOTS) name.start++;
    bool has_dot = name.start > text.start;
    if (!span_size(name) || (!has_dot && (*name.start < 'A' || *name.start > 'Z'))) return false;
    for (name.end = name.start; name.end < text.end && is_letter(*name.end);) name.end++;
    if (name.end < text.end && *name.end == '~') return has_dot || is_constraint_name(name);
    bool follows_ellipsis = name.start - text.start > 1 && *name.start > 'Z';
    if (!has_dot || span_size(name) < SHORTEST_NAME || follows_ellipsis) return false;
    return is_constraint_name(name) || is_spelled_as_item(text, name) || span_find(word_until(text, WORD_ENDS), '~');
}

// A quote or a comma is an arrow only within the 81 cells, and elsewhere ends the word.
static Span short_killer_at(Span text) {
    enum { SHORTEST = 40, KILLER_CELLS = 81 };
    const char *end = text.start;
    int arrows = 0, sums = 0;
    for (; end < text.end && end - text.start < 2L * KILLER_CELLS; end++) {
        bool is_sum = is_digit(*end) || (is_letter(*end) && *end <= 'j'), is_arrow = is_one_of(*end, "<>^v`");
        bool is_within = end - text.start < KILLER_CELLS && (end > text.start || *end == '.');
        if (!is_sum && !is_arrow && !(is_within && is_one_of(*end, "',."))) break;
        if ((end - text.start == 2L * 9 && !arrows) || (*end == '`' && (end == text.start || !is_within))) break;
        arrows += is_arrow;
        sums += is_sum;
    }
    Span word = {text.start, end};
    bool is_killer =
        end - text.start >= SHORTEST && 4L * arrows >= end - text.start && sums >= 5 && holds_one_of(word, "<>^");
    return is_killer ? word : (Span){text.start, text.start};
}

// `payload` gets what follows the words that tell the format.
static VariantFormat format_of_link(Span word, Span *payload) {
    enum { LONGEST_START = 100 };
    static const struct {
        const char *site, *marker;
        VariantFormat format;
    } links[] = {{"f-puzzles.com", "load=", PACKED_LINK},
                 {"f-puzzles.com", "id=", SHORT_LINK},
                 {"/", "/fpuzzles", PACKED_LINK},
                 {"/", "=fpuzzles", PACKED_LINK},
                 {"/", "load=N4Ig", PACKED_LINK},
                 {"Interactive-Sudoku-Solver", "q=", CONSTRAINTS_LINK},
                 {"/solo.html", "#", SOLO_LINK},
                 {"sudokupad.app", "/scl", DRAWINGS_LINK},
                 {"sudokupad.app", "/ctc", DRAWINGS_LINK},
                 {"/", "puzzleid=scl", DRAWINGS_LINK},
                 {"/", "puzzleid=ctc", DRAWINGS_LINK},
                 {"crackingthecryptic.com", "/scl", DRAWINGS_LINK},
                 {"crackingthecryptic.com", "/ctc", DRAWINGS_LINK}};
    Span start = span_start(word, LONGEST_START);
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        const char *marker = span_find_text(start, links[i].site) ? span_find_text(start, links[i].marker) : NULL;
        if (!marker) continue;
        const char *data = strstr(links[i].marker, "N4Ig");
        *payload = (Span){marker + (data ? (size_t)(data - links[i].marker) : strlen(links[i].marker)), word.end};
        return links[i].format;
    }
    return NO_FORMAT;
}

// A phone's keyboard makes the first letter a capital.
static bool starts_link(Span text) {
    return span_is(span_start(text, 4), "http") || span_is(span_start(text, 4), "www.") ||
           span_is(span_start(text, 10), "f-puzzles.") || span_is(span_start(text, 10), "sudokupad.");
}

static VariantFormat format_of(Span text, Span *payload) {
    *payload = text;
    if (starts_link(text)) return format_of_link(text, payload);
    if (starts_with(text, "fpuzzlesN4")) payload->start += strlen("fpuzzles");
    if (starts_with(*payload, "N4Ig") || payload->start > text.start) return PACKED;
    if (starts_with(text, "sclN4") || starts_with(text, "ctcN4")) return DRAWINGS_LINK;
    if (starts_with(text, "3x3::k:") || starts_with(text, "3x3:d:k:")) return LONG_KILLER;
    if (starts_constraints(text)) return CONSTRAINTS;
    if (count_solo_sections(text)) return SOLO_ID;
    return span_size(short_killer_at(text)) ? SHORT_KILLER : NO_FORMAT;
}

// A space, a comma or an unseen character from a web page must not cut off any of its rules, so it goes on for as long
// as items follow.
static const char *end_of_constraints(Span text) {
    const char *end = word_until(text, WORD_ENDS).end;
    for (const char *at = end; at < text.end && (is_one_of(*at, " ,\t") || (uint8_t)*at > 0x7f);) {
        Span word = word_until((Span){at + 1, text.end}, WORD_ENDS);
        if (span_find(word, '~') || starts_constraints(word) || (span_size(word) && is_one_of(end[-1], "~_")))
            end = word.end;
        at = word.end;
    }
    return end;
}

static const char *end_of_solo_id(Span text) {
    const char *end = word_until(text, WORD_ENDS).end;
    for (int sections = count_solo_sections(text); sections > 1 && end < text.end && *end == ','; sections--)
        end = word_until((Span){end + 1, text.end}, WORD_ENDS).end;
    return end;
}

Span find_variant_text(Span text) {
    enum { SHORTEST = 6 };
    Span payload, none = {text.start, text.start};
    if (span_size(text) < SHORTEST) return none;
    VariantFormat format = format_of(text, &payload);
    if (!format) return none;
    if (format == SHORT_KILLER) return short_killer_at(text);
    if (format == CONSTRAINTS) return (Span){text.start, end_of_constraints(text)};
    // The words that tell a link's format may have stood in a later field or line.
    if (word_until(text, WORD_ENDS).end < payload.start) return none;
    if (format == SOLO_ID || format == SOLO_LINK) return (Span){text.start, end_of_solo_id(payload)};
    return (Span){text.start,
                  format == CONSTRAINTS_LINK ? end_of_constraints(payload) : word_until(text, WORD_ENDS).end};
}

// In prose only a name that we know counts, since .Contains may be source code. A JSON string may have \n before it.
static bool is_item_in_prose(Span text, const char *dot) {
    Span name = {dot + 1, dot + 1};
    while (name.end < text.end && is_letter(*name.end)) name.end++;
    bool follows_word = dot > text.start && (is_letter(dot[-1]) || is_digit(dot[-1]) || dot[-1] == '.');
    bool follows_escape = dot - text.start > 1 && dot[-2] == '\\';
    return (!follows_word || follows_escape) && is_constraint_name(name) && starts_constraints((Span){dot, text.end});
}

bool mentions_rules(Span text) {
    Span payload, word = {text.start, text.start}; // the last that might have been a link
    for (const char *at = text.start; text.end - (at = find_control_or((Span){at, text.end}, '~', '.')) > 4; at++) {
        if (!is_visible(*at) || !is_letter(at[1])) continue;
        if (*at == '~' ? (at[1] | ' ') == 'r' && is_digit(at[2]) && (at[3] | ' ') == 'c' : is_item_in_prose(text, at))
            return true;
        if (at < word.end) continue;
        word = word_until((Span){at, text.end}, WORD_ENDS);
        while (word.start > text.start && is_visible(word.start[-1]) && !is_one_of(word.start[-1], WORD_ENDS))
            word.start--;
        if (span_find(word, '/') && format_of_link(word, &payload)) return true;
    }
    return false;
}

bool mentions_other_rules(Span text, Span rules) {
    for (const char *quoted;
         span_size(rules) && (quoted = find_bytes(text.start, span_size(text), rules.start, span_size(rules)));
         text.start = quoted + span_size(rules))
        if (mentions_rules((Span){text.start, quoted})) return true;
    return mentions_rules(text);
}

// ---- Reading

static bool read_packed(Span packed, Draft *draft) {
    char *json = malloc(LINK_LIMIT);
    size_t size = 0;
    Unpacking result = json ? lz_unpack(packed, json, &size) : UNPACK_OUT_OF_MEMORY;
    bool is_read = result == UNPACKED          ? read_f_puzzles((Span){json, json + size}, draft)
                   : result == UNPACK_DAMAGED  ? draft_refuse(draft, "the f-puzzles link is damaged or cut short")
                   : result == UNPACK_TOO_LONG ? draft_refuse(draft, "the link unpacks to more than the limit of 1 MiB")
                                               : draft_refuse_for_memory(draft);
    free(json);
    return is_read;
}

static int hex_value(char c) {
    return is_digit(c) ? c - '0' : is_one_of((char)(c | ' '), "abcdef") ? (c | ' ') - 'a' + 10 : -1;
}

// Undoes the escapes of a link's part, which ends where the next begins.
static Span unescape(Span part, char *copy) {
    char *to = copy;
    for (const char *c = part.start; c < part.end && !is_one_of(*c, "&?#"); c++) {
        bool is_escape = *c == '%' && part.end - c > 2 && hex_value(c[1]) >= 0 && hex_value(c[2]) >= 0;
        *to++ = (char)(is_escape ? 16 * hex_value(c[1]) + hex_value(c[2]) : *c);
        c += is_escape ? 2 : 0;
    }
    return (Span){copy, to};
}

static bool read_link(Span payload, VariantFormat format, int size, Draft *draft) {
    char *copy = malloc(span_size(payload) + 1);
    if (!copy) return draft_refuse_for_memory(draft);
    Span text = unescape(payload, copy);
    bool is_read = format == CONSTRAINTS_LINK ? read_constraints(text, size, draft)
                   : format == SOLO_LINK      ? read_solo_id(text, draft)
                                              : read_packed(text, draft);
    free(copy);
    return is_read;
}

bool read_variant(Span text, int size, Draft *draft) {
    Span payload;
    text = trimmed(text);
    draft->is_out_of_memory = false;
    if (span_size(text) > LINK_LIMIT) return draft_refuse(draft, "the puzzle's text is longer than the limit of 1 MiB");
    if (starts_with(text, "{")) return read_f_puzzles(text, draft);
    VariantFormat format = format_of(text, &payload);
    switch (format) {
    case NO_FORMAT:
        return draft_refuse(draft,
                            "this is not constraint text, a killer string, f-puzzles' JSON or link, or Solo's id");
    case CONSTRAINTS: return read_constraints(text, size, draft);
    case SHORT_KILLER: return read_short_killer(text, draft);
    case LONG_KILLER: return read_long_killer(text, draft);
    case SOLO_ID: return read_solo_id(text, draft);
    case SHORT_LINK:
        return draft_refuse(draft, "a short f-puzzles link does not hold its puzzle; use the one with ?load=");
    case DRAWINGS_LINK:
        return draft_refuse(draft, "SudokuPad's scl format holds rules only as drawings, so it is not read");
    default: return read_link(payload, format, size, draft);
    }
}

// ---- Writing

static bool reserve(Writing *out, size_t more) {
    if (out->is_out_of_memory || out->size + more <= out->capacity) return !out->is_out_of_memory;
    char *larger = realloc(out->data, out->capacity = 2 * (out->size + more) + 1024);
    if (larger) out->data = larger;
    out->is_out_of_memory = !larger;
    return larger;
}

void writing_add(Writing *out, char c) {
    if (reserve(out, 1)) out->data[out->size++] = c;
}

void writing_print(Writing *out, const char *format, ...) {
    enum { LONGEST = 128 }; // The formats print names and numbers, and never a user's text.
    if (!reserve(out, LONGEST)) return;
    va_list arguments;
    va_start(arguments, format);
    out->size += (size_t)vsnprintf(out->data + out->size, LONGEST, format, arguments);
    va_end(arguments);
}
