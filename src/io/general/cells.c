#include "io/general/cells.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "io/read/decoration.h"

#define BLANKS "._*xX?-"
#define LIST_SEPARATORS ",;\t"

void tokens_add(Tokens *tokens, uint8_t token) {
    if (tokens->count < MOST_TOKENS) tokens->tokens[tokens->count] = token;
    tokens->count++;
    tokens->marks += token == TOKEN_BLANK || token >= TOKEN_NUMBER_BASE || is_digit((char)token);
}

// The size of the separator that starts the text, or 0.
static int separator_size(Span text) {
    if (isalnum((unsigned char)*text.start) || *text.start == '.') return 0;
    if (is_one_of(*text.start, ",;|!/[](){}\"'")) return 1;
    return box_character(text) ? 3 : space_size(text);
}

// Steps through the words between separators. Two commas with nothing between them give an empty word.
static bool next_word(Span *rest, bool *is_after_comma, Span *word) {
    for (int skip; span_size(*rest) && (skip = separator_size(*rest)); rest->start += skip) {
        char c = *rest->start;
        if (is_one_of(c, "[]()\n")) *is_after_comma = false;
        if (!is_one_of(c, LIST_SEPARATORS)) continue;
        if (*is_after_comma) {
            *word = (Span){rest->start, rest->start};
            *is_after_comma = false;
            return true;
        }
        *is_after_comma = true;
    }
    *word = (Span){rest->start, rest->start};
    while (word->end < rest->end && !separator_size((Span){word->end, rest->end})) word->end++;
    rest->start = word->end;
    bool is_word = span_size(*word) || *is_after_comma;
    *is_after_comma = false;
    return is_word;
}

// A word that is one cell, though it is not one character: as spreadsheets and programs write numbers and their lack.
static int token_of_long_word(Span word, bool may_be_number) {
    if (!span_size(word) || span_is(word, "-1") || span_is(word, "null") || span_is(word, "none") ||
        span_is(word, "nan"))
        return TOKEN_BLANK;
    if (!may_be_number) return 0;
    if (span_size(word) == 2 && is_one_of(*word.start, BLANKS) && word.start[1] == *word.start) return TOKEN_BLANK;
    if (span_size(word) > 2 && word.end[-2] == '.' && word.end[-1] == '0') word.end -= 2;
    if (span_size(word) > 2 || !consists_of(word, "0123456789")) return 0;
    int number = span_size(word) == 2 ? 10 * (word.start[0] - '0') + word.start[1] - '0' : *word.start - '0';
    return number < 10 ? '0' + number : TOKEN_NUMBER_BASE + number;
}

static void add_characters(Tokens *tokens, Span word, int size) {
    for (const char *c = word.start; c < word.end; c++) {
        int upper = *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c;
        if (is_digit(*c) || (upper >= 'A' && upper < 'A' + size)) tokens_add(tokens, (uint8_t)upper);
        else if (is_one_of(*c, BLANKS)) tokens_add(tokens, TOKEN_BLANK);
        else if (!tokens->strays++) tokens->first_stray = *c;
    }
}

static bool is_frame(Span word) {
    return span_size(word) && consists_of(word, "-+=") && (span_size(word) >= 3 || *word.start == '+');
}

// Words are numbers if there are about as many as a row has cells, or more. Otherwise they are groups of characters,
// such as the boxes of a row.
static bool has_numbers(Span text, int size) {
    int words = 0, pairs = 0;
    bool is_after_comma = false;
    for (Span word; next_word(&text, &is_after_comma, &word);) {
        if (is_frame(word)) continue;
        if (span_size(word) > 1 && !token_of_long_word(word, true)) return false;
        words++;
        pairs += span_size(word) == 2;
    }
    return words > size / 2 && (size > 9 || pairs < words);
}

void tokens_read(Tokens *tokens, Span text, int size) {
    bool may_be_number = has_numbers(text, size);
    bool is_after_comma = span_size(text) && is_one_of(*text.start, LIST_SEPARATORS);
    size_t group = 0;
    for (Span word; next_word(&text, &is_after_comma, &word);) {
        int token = span_size(word) == 1 ? 0 : token_of_long_word(word, may_be_number);
        // A list may end in a comma, and rows of groups may too.
        if (is_frame(word) || (!span_size(word) && (!may_be_number || (!span_size(text) && tokens->count % size == 0))))
            continue;
        size_t length = token ? 1 : span_size(word);
        tokens->is_uneven |= group && group != length;
        group = length;
        if (token) tokens_add(tokens, (uint8_t)token);
        else add_characters(tokens, word, size);
    }
}

bool tokens_resemble(const Tokens *tokens, int wanted) {
    int all = tokens->count + tokens->strays;
    return 2 * all > wanted && tokens->strays <= all / 8 &&
           (4 * tokens->marks >= all || (!tokens->strays && all == wanted));
}

// ---- From tokens to values

__attribute__((format(printf, 2, 3))) static void refuse(GeneralGrid *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(grid->cause, sizeof grid->cause, format, arguments);
    va_end(arguments);
    grid->is_sound = false;
}

static Symbols tell_symbols(const Tokens *tokens, int size) {
    int zeros = 0, blanks = 0, digits = 0, letters = 0, numbers = 0;
    bool has_last_from_one = false;
    for (int i = 0; i < tokens->count; i++) {
        uint8_t token = tokens->tokens[i];
        zeros += token == '0';
        blanks += token == TOKEN_BLANK;
        digits += token >= '1' && token <= '9';
        letters += token >= 'A' && token <= 'Z';
        numbers += token >= TOKEN_NUMBER_BASE;
        has_last_from_one |= token == (uint8_t)series_of(SYMBOLS_FROM_ONE)[size - 1];
    }
    if (letters && !digits && !numbers) return SYMBOLS_LETTERS;
    if (size <= 9) return SYMBOLS_FROM_ONE;
    bool are_zeros_blanks = zeros > size && !blanks;
    if (numbers) return zeros && blanks ? SYMBOLS_UNKNOWN : SYMBOLS_NUMBERS;
    if (has_last_from_one || are_zeros_blanks) return SYMBOLS_FROM_ONE;
    return zeros ? SYMBOLS_FROM_ZERO : digits ? SYMBOLS_UNKNOWN : SYMBOLS_FROM_ONE;
}

// Returns a value above the size for a token that is no symbol.
static int value_of(uint8_t token, Symbols symbols) {
    if (token == TOKEN_BLANK || (token == '0' && symbols != SYMBOLS_FROM_ZERO)) return 0;
    if (token >= TOKEN_NUMBER_BASE) return symbols == SYMBOLS_NUMBERS ? token - TOKEN_NUMBER_BASE : UINT8_MAX;
    if (is_digit((char)token))
        return symbols == SYMBOLS_LETTERS ? UINT8_MAX : token - '0' + (symbols == SYMBOLS_FROM_ZERO);
    if (symbols == SYMBOLS_NUMBERS) return UINT8_MAX;
    return token - 'A' + (symbols == SYMBOLS_LETTERS ? 1 : symbols == SYMBOLS_FROM_ONE ? 10 : 11);
}

void tokens_to_grid(const Tokens *tokens, int size, Symbols given, Symbols earlier, GeneralGrid *grid) {
    char shown[8];
    if (tokens->strays) return refuse(grid, "stray character %s", show_char(tokens->first_stray, shown));
    if (tokens->count != size * size)
        return refuse(grid, "%d cells, where a %dx%d grid has %d", tokens->count, size, size, size * size);
    grid->symbols = given ? given : tell_symbols(tokens, size);
    if (!grid->symbols) grid->symbols = earlier;
    if (!grid->symbols)
        return refuse(grid, "its symbols could be read in more than one way; give --symbols " SYMBOL_CHOICES);
    grid->is_sound = true;
    for (int cell = 0; cell < size * size; cell++) {
        uint8_t token = tokens->tokens[cell];
        int value = value_of(token, grid->symbols);
        if (token >= TOKEN_NUMBER_BASE) snprintf(shown, sizeof shown, "%d", token - TOKEN_NUMBER_BASE);
        if (value > size)
            return refuse(grid, "%s at r%dc%d is no symbol of a %dx%d grid%s",
                          token >= TOKEN_NUMBER_BASE ? shown : show_char((char)token, shown), cell / size + 1,
                          cell % size + 1, size, size, size > 9 ? "; see --symbols" : "");
        grid->values[cell] = (uint8_t)value;
    }
}

// ---- Regions

// Returns how many labels the text has, of which it keeps MOST_CELLS.
static int list_labels(Span text, bool by_words, Span labels[MOST_CELLS]) {
    int count = 0;
    bool is_after_comma = false;
    for (Span word; next_word(&text, &is_after_comma, &word);)
        for (const char *c = word.start; c < word.end && !is_frame(word); c = by_words ? word.end : c + 1, count++)
            if (count < MOST_CELLS) labels[count] = (Span){c, by_words ? word.end : c + 1};
    return count;
}

void read_regions(Span text, int size, GeneralGrid *regions) {
    Span labels[MOST_CELLS], names[LARGEST_SIZE];
    int cells = size * size, count = list_labels(text, true, labels), name_count = 0, cell_count;
    if (count != cells) count = list_labels(text, false, labels);
    if (count != cells)
        return refuse(regions, "the map of regions has %d cells, where a %dx%d grid has %d", count, size, size, cells);
    for (int cell = 0; cell < cells; cell++) {
        Span label = labels[cell];
        int name = 0;
        while (name < name_count && (span_size(names[name]) != span_size(label) ||
                                     memcmp(names[name].start, label.start, span_size(label)) != 0))
            name++;
        if (name == size)
            return refuse(regions, "the map has more than %d regions; one too many is '%.*s', at r%dc%d", size,
                          (int)span_size(label), label.start, cell / size + 1, cell % size + 1);
        if (name == name_count) names[name_count++] = label;
        regions->values[cell] = (uint8_t)(name + 1);
    }
    int bad = find_bad_region(size, regions->values, &cell_count);
    regions->is_sound = !bad;
    if (bad)
        refuse(regions, "region '%.*s' has %d cells, not %d", (int)span_size(names[bad - 1]), names[bad - 1].start,
               cell_count, size);
}
