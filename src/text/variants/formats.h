// The variants folder reads and writes the formats of puzzles with cages, lines and dots. Unlike the rest of text, it
// allocates: for what a link unpacks to, and for text that it writes.
//
// Each reader starts the draft and fills it, and returns false with the draft's problem. The caller finishes it.
#pragma once

#include "rules/draft.h"
#include "text/span.h"

enum { LINK_LIMIT = 1 << 20 }; // the characters that a link may unpack to

// The part of the text that holds a variant, if one starts it. It may be damaged, and never passes a line end.
Span find_variant_text(Span text);

// Whether constraint text or a link with rules stands anywhere in the text, as in "rules: .Thermo~R1C1~R1C2".
bool mentions_rules(Span text);
// The same, apart from each place where it quotes `rules`, as a prompt may.
bool mentions_other_rules(Span text, Span rules);

// Any of the formats. `size` is for constraint text that states none.
bool read_variant(Span text, int size, Draft *draft);

bool read_constraints(Span text, int size, Draft *draft);
bool read_short_killer(Span text, Draft *draft);
bool read_long_killer(Span text, Draft *draft);
bool read_cage_map(Span cages, Span sums, int size, Draft *draft);
bool read_solo_id(Span text, Draft *draft);
bool read_f_puzzles(Span json, Draft *draft);

// Whether an item of constraint text may have that name.
bool is_constraint_name(Span name);

// The steps of the little killer that constraint text starts in that cell. Returns false if there is none.
bool slant_from(int size, int cell, int *down, int *right);

// The number of parts between commas that a game id of Solo has; or 0 if the text does not start with one.
int count_solo_sections(Span text);

// Up to seven digits and nothing else.
bool read_whole_number(Span text, int *number);

// The arguments for "%.*s", with which a message quotes the input.
#define QUOTED(span) (int)span_size(span_start(span, 32)), (span).start

// ---- Writing

// It starts as all zeros, and its data goes to free. Once memory has run out, nothing more is added.
typedef struct {
    char *data;
    size_t size, capacity;
    bool is_out_of_memory;
} Writing;

__attribute__((format(printf, 2, 3))) void writing_print(Writing *out, const char *format, ...);
void writing_add(Writing *out, char c);

// These return the name of a rule that the format lacks, or NULL.
const char *write_constraints(const Variant *variant, Writing *out);
const char *write_f_puzzles_link(const Variant *variant, Writing *out);

// ---- LZ-String in base64

typedef enum { UNPACKED, UNPACK_DAMAGED, UNPACK_TOO_LONG, UNPACK_OUT_OF_MEMORY } Unpacking;

// `text` has room for LINK_LIMIT. A character that is not ASCII becomes a question mark.
Unpacking lz_unpack(Span packed, char *text, size_t *size);
// The text is ASCII, and not empty.
void lz_pack(Span text, Writing *out);
