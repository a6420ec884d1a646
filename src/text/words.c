#include "text/words.h"

#include "text/span.h"

enum { FAR_TOO_LARGE = 1000000000 };

const char *verdict_word(lanedoku_verdict verdict) {
    static const char *const words[] = {"none", "unique", "multiple", "invalid", "unknown"};
    return words[verdict];
}

// snprintf would take longer than rating an easy puzzle does.
const char *show_rating(int rating, int limit, char text[RATING_SIZE]) {
    uint8_t tenths = (uint8_t)(rating == LANEDOKU_RATING_BEYOND ? limit : rating);
    char *end = text;
    if (rating == LANEDOKU_RATING_BEYOND) *end++ = '>';
    if (tenths >= 100) *end++ = (char)('0' + tenths / 100);
    *end++ = (char)('0' + tenths / 10 % 10);
    *end++ = '.';
    *end++ = (char)('0' + tenths % 10);
    *end = 0;
    return text;
}

// strtod would follow the caller's locale.
const char *read_decimal(const char *text, double *number) {
    double digits = 0, scale = 1;
    int count = 0;
    for (; is_digit(*text); count++) digits = 10 * digits + (*text++ - '0');
    for (text += *text == '.'; is_digit(*text); count++) {
        digits = 10 * digits + (*text++ - '0');
        scale *= 10;
    }
    *number = digits / scale;
    return count ? text : NULL;
}

bool is_whole_number(double number) {
    return number < FAR_TOO_LARGE && __builtin_fabs(number - (int)(number + 0.5)) < 1e-9;
}

int read_in_parts(const char *text, int parts) {
    double number;
    text = read_decimal(text, &number);
    return text && !*text && is_whole_number(number * parts) ? (int)(number * parts + 0.5) : -1;
}
