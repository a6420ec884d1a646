#include "text/words.h"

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
