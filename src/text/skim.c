#include "text/skim.h"

#include <assert.h>

#include "grid/encoding.h"
#include "grid/geometry.h"
#include "platform/unrolled.h"

// Moved to the bottom of the signed range, the bytes need only one comparison.
INLINE SignedBytes16 are_among(Bytes16 bytes, int first, int count) {
    return (SignedBytes16)(bytes + (uint8_t)(INT8_MIN - first)) < (int8_t)(INT8_MIN + count);
}

// Markup may stand for empty cells. Setting one bit makes | of <.
INLINE SignedBytes16 may_be_cells(Skim skim, Bytes16 bytes) {
    SignedBytes16 cells = (are_among(bytes, '*', '9' - '*' + 1) ^ (bytes == ',')) | ((bytes | 0x40) == '|') |
                          (bytes == '?') | (bytes == '_') | (bytes == 'x') | (bytes == '&');
    return skim.letters ? cells | are_among(bytes | ' ', 'a', skim.letters) : cells;
}

INLINE SignedBytes16 start_chinese(Bytes16 bytes) { return are_among(bytes, 0xe4, 6); }

// ---- Lines

// Each byte holds a count, and together they stay below 256.
static size_t sum_of_bytes(Bytes16 counts) {
    uint64_t halves[2];
    memcpy(halves, &counts, sizeof halves);
    return (halves[0] + halves[1]) * 0x0101010101010101 >> 56;
}

// The last 16 bytes of the text, or fewer after line ends.
static Bytes16 last_bytes(Span text) {
    Bytes16 bytes = (Bytes16){0} + '\n';
    if (span_size(text) >= sizeof bytes) memcpy(&bytes, text.end - sizeof bytes, sizeof bytes);
    else memcpy((char *)&bytes + sizeof bytes - span_size(text), text.start, span_size(text));
    return bytes;
}

static int count_after_line_end(Bytes16 bytes) {
    SignedBytes16 ends = bytes == '\n';
    uint64_t halves[2];
    memcpy(halves, &ends, sizeof halves);
    return halves[1] ? __builtin_clzll(halves[1]) / 8 : halves[0] ? 8 + __builtin_clzll(halves[0]) / 8 : 16;
}

// A line is surely prose if it has words, and no row between them. Words are told by r, s and t, which are common
// but are no cells at any size.
SkimmedLine skim_last_line(Skim skim, Span text) {
    enum { FEWEST_WORD_LETTERS = 3 };
    const Bytes16 after = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    const char *end = text.end;
    size_t cells = 0, letters = 0, length = span_size(text);
    for (int count = 16; count == 16; text.end -= count) {
        Bytes16 bytes = last_bytes(text);
        count = count_after_line_end(bytes);
        bytes &= (Bytes16)(after < (uint8_t)count);
        cells += sum_of_bytes((Bytes16)-may_be_cells(skim, bytes));
        letters += sum_of_bytes((Bytes16) - ((bytes - 'r' < 3) | start_chinese(bytes)));
    }
    if (letters < FEWEST_WORD_LETTERS) return (SkimmedLine){text.end, length - span_size(text), false};
    // "Row 3 lacks 2, 4, 5, 6 and 7, so r3c4 is 5 or 7." has cells enough, but words stand between them.
    size_t covered = ((size_t)(end - text.end) / SKIM_BLOCK + 1) * SKIM_BLOCK;
    bool is_prose = cells < (size_t)skim.size || (covered <= length && !may_hold_row(skim, (Span){end - covered, end}));
    return (SkimmedLine){text.end, is_prose ? 0 : cells, is_prose};
}

// ---- Rows

// Bit i is set where byte i is all ones. The others must be 0.
INLINE uint64_t bits_of(SignedBytes16 flags) {
#ifdef __SSE2__
    typedef char Chars16 __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((Chars16)flags);
#else
    uint64_t halves[2], gather = 0x0002040810204081, tops = 0x8080808080808080;
    memcpy(halves, &flags, sizeof halves);
    return (halves[0] & tops) * gather >> 56 | (halves[1] & tops) * gather >> 56 << 8;
#endif
}

typedef struct {
    uint64_t cells, word_ends; // a bit for each byte
} Block;

// A word ends in two small letters that are no cells, and a space.
INLINE Block read_block(Skim skim, const char *text) {
    uint64_t cells = 0, letters = 0, spaces = 0, separators = 0, chinese = 0;
    UNROLLED (i, SKIM_BLOCK / 16) {
        Bytes16 bytes;
        memcpy(&bytes, text + (ptrdiff_t)16 * i, sizeof bytes);
        cells |= bits_of(may_be_cells(skim, bytes)) << 16 * i;
        letters |= bits_of(are_among(bytes, 'a', 26)) << 16 * i;
        spaces |= bits_of(bytes == ' ') << 16 * i;
        separators |= bits_of((bytes == ',') | (bytes == ';') | (bytes == '\t')) << 16 * i;
        chinese |= bits_of(start_chinese(bytes)) << 16 * i;
    }
    // A separator may stand for an empty field, unless it is spaced as in prose.
    cells |= separators & (~(spaces >> 1) | spaces << 1);
    letters &= ~cells;
    return (Block){cells, (letters << 2 & letters << 1 & spaces) | chinese};
}

// Adding a bit after each word carries on to the next cell or word. So each round passes one cell after every word.
bool may_hold_row(Skim skim, Span text) {
    assert(span_size(text) % SKIM_BLOCK == 0);
    uint64_t carries[LARGEST_SIZE] = {1};
    for (const char *at = text.start; at < text.end; at += SKIM_BLOCK) {
        Block block = read_block(skim, at);
        uint64_t gaps = ~(block.cells | block.word_ends), reached = block.word_ends;
        for (int round = 0; round < skim.size; round++) {
            uint64_t starts = reached << 1 | carries[round], sum = gaps + starts;
            carries[round] = reached >> 63 | (sum < starts);
            reached = sum & block.cells;
        }
        if (reached) return true;
    }
    return false;
}
