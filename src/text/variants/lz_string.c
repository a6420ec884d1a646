// LZ-String is LZW with codes of growing width, written lowest bit first. Codes 0 and 1 bring in a new character of 8
// or 16 bits, and 2 ends the text. Base64 holds the bits, six to a character and highest first.
#include <stdlib.h>

#include "text/variants/formats.h"

enum { NEW_BYTE, NEW_WIDE, END_CODE, FIRST_ENTRY };

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// A code is as wide as the highest that may come needs.
static int code_width(size_t highest) { return 32 - __builtin_clz((unsigned)highest); }

// ---- Unpacking

typedef struct {
    Span rest;
    int held, held_count;
    bool has_failed;
} BitReader;

// A form or a mail program may have turned + into a space, and links may have - for /.
static int value_of_base64(char c) {
    if (is_letter(c)) return c <= 'Z' ? c - 'A' : c - 'a' + 26;
    return is_digit(c) ? c - '0' + 52 : c == '+' || c == ' ' ? 62 : c == '/' || c == '-' ? 63 : -1;
}

static size_t read_bits(BitReader *reader, int count) {
    size_t value = 0;
    for (int i = 0; i < count; i++) {
        if (!reader->held_count) {
            reader->held = span_size(reader->rest) ? value_of_base64(*reader->rest.start++) : -1;
            reader->has_failed |= reader->held < 0;
            reader->held_count = 6;
        }
        value |= (size_t)((unsigned)reader->held >> --reader->held_count & 1) << i;
    }
    return value;
}

// Every entry of the dictionary is a stretch of the text so far.
typedef struct {
    uint32_t start, size;
} Entry;

static Unpacking unpack_with(BitReader *reader, Entry *entries, char *text, size_t *size) {
    Entry last = {0};
    for (size_t count = FIRST_ENTRY;;) {
        size_t code = read_bits(reader, code_width(count));
        size_t character = code < END_CODE ? read_bits(reader, code == NEW_BYTE ? 8 : 16) : 0;
        if (reader->has_failed || code > count || (code == count && !last.size)) return UNPACK_DAMAGED;
        if (code == END_CODE) return UNPACKED;
        Entry grown = {last.start, last.size + 1}, fresh = {(uint32_t)*size, 1};
        Entry entry = code < END_CODE ? fresh : code == count ? grown : entries[code];
        if (*size + entry.size > LINK_LIMIT) return UNPACK_TOO_LONG;
        if (code < END_CODE) {
            text[*size] = (char)(character <= INT8_MAX ? character : '?');
            entries[count++] = fresh;
        }
        // The entry may end with its own first character, so this copies a byte at a time.
        for (size_t i = 0; i < entry.size; i++) text[*size + i] = text[entry.start + i];
        if (last.size) entries[count++] = grown;
        last = (Entry){(uint32_t)*size, entry.size};
        *size += entry.size;
    }
}

Unpacking lz_unpack(Span packed, char *text, size_t *size) {
    // An entry takes three bits or more, so a character brings at most two.
    Entry *entries = calloc(2 * span_size(packed) + FIRST_ENTRY + 1, sizeof *entries);
    *size = 0;
    Unpacking result = entries ? unpack_with(&(BitReader){.rest = packed}, entries, text, size) : UNPACK_OUT_OF_MEMORY;
    free(entries);
    return result;
}

// ---- Packing

typedef struct {
    Writing *out;
    int held, held_count;
} BitWriter;

static void write_bits(BitWriter *writer, size_t value, int count) {
    for (int i = 0; i < count; i++) {
        writer->held = 2 * writer->held + (int)(value >> i & 1);
        if (++writer->held_count < 6) continue;
        writing_add(writer->out, BASE64[writer->held]);
        writer->held = writer->held_count = 0;
    }
}

// The dictionary is a tree. An entry's children are those that are one character longer, and entry 0 is its root.
typedef struct {
    uint32_t child, sibling;
    char last;
} TreeNode;

static uint32_t find_child(const TreeNode *tree, uint32_t parent, char c) {
    uint32_t child = tree[parent].child;
    while (child && tree[child].last != c) child = tree[child].sibling;
    return child;
}

static uint32_t add_child(TreeNode *tree, uint32_t *count, uint32_t parent, char c) {
    tree[*count] = (TreeNode){0, tree[parent].child, c};
    return tree[parent].child = (*count)++;
}

// The reader makes each longer entry only when it sees the next code, and after any new character that this brings.
static void pack_with(Span text, TreeNode *tree, BitWriter *writer) {
    uint32_t count = FIRST_ENTRY, last = 0;
    for (const char *at = text.start; at < text.end;) {
        char first = *at++;
        int width = code_width(count);
        uint32_t entry = find_child(tree, 0, first);
        bool is_new = !entry;
        if (is_new) entry = add_child(tree, &count, 0, first);
        if (last) add_child(tree, &count, last, first);
        for (uint32_t longer; !is_new && at < text.end && (longer = find_child(tree, entry, *at)); at++) entry = longer;
        write_bits(writer, is_new ? NEW_BYTE : entry, width);
        if (is_new) write_bits(writer, (uint8_t)first, 8);
        last = entry;
    }
    write_bits(writer, END_CODE, code_width(count));
}

void lz_pack(Span text, Writing *out) {
    TreeNode *tree = calloc(span_size(text) + FIRST_ENTRY + UINT8_MAX, sizeof *tree);
    BitWriter writer = {.out = out};
    size_t start = out->size;
    if (tree) pack_with(text, tree, &writer);
    else out->is_out_of_memory = true;
    free(tree);
    write_bits(&writer, 0, 6 - writer.held_count);
    while ((out->size - start) % 4 && !out->is_out_of_memory) writing_add(out, '=');
}
