#include "grid/encoding.h"

const uint16_t MASK_OF_SYMBOL['9' + 1] = {ALL_DIGITS,         1, 2, 4, 8, 16, 32, 64, 128, 256, ['.'] = ALL_DIGITS,
                                          ['0'] = ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256};

const uint8_t SYMBOL_OF_MASK[2][ALL_DIGITS + 1] = {
    [LANEDOKU_TEXT] = {'.', '1', '2', '.', '3', [5 ... 7] = '.', '4', [9 ... 15] = '.', '5', [17 ... 31] = '.', '6',
                       [33 ... 63] = '.', '7', [65 ... 127] = '.', '8', [129 ... 255] = '.', '9', [257 ... 511] = '.'},
    [LANEDOKU_VALUES] = {[1] = 1, [2] = 2, [4] = 3, [8] = 4, [16] = 5, [32] = 6, [64] = 7, [128] = 8, [256] = 9}};

bool record_is_valid(lanedoku_encoding encoding, const uint8_t *record) {
    if (encoding == LANEDOKU_TEXT) return text_is_valid(record);
    if (encoding == LANEDOKU_VALUES) return values_are_valid(record);
    uint16_t masks[CELLS], all = 0;
    memcpy(masks, record, sizeof masks);
    for (int cell = 0; cell < CELLS; cell++) all |= masks[cell];
    return all <= ALL_DIGITS;
}

void record_read(lanedoku_encoding encoding, const uint8_t *record, uint16_t candidates[CELLS]) {
    if (encoding == LANEDOKU_MASKS) {
        memcpy(candidates, record, record_size(encoding));
        return;
    }
    for (int cell = 0; cell < CELLS; cell++) candidates[cell] = MASK_OF_SYMBOL[record[cell]];
}

void record_write(lanedoku_encoding encoding, const uint16_t candidates[CELLS], uint8_t *record) {
    if (encoding == LANEDOKU_MASKS) {
        memcpy(record, candidates, record_size(encoding));
        return;
    }
#pragma GCC unroll 9
    for (int cell = 0; cell < CELLS; cell++) record[cell] = SYMBOL_OF_MASK[encoding][candidates[cell]];
}

void record_blank(lanedoku_encoding encoding, uint8_t *record) {
    if (encoding != LANEDOKU_MASKS) {
        memset(record, encoding == LANEDOKU_TEXT ? '.' : 0, CELLS);
        return;
    }
    const uint16_t blank = ALL_DIGITS;
    for (size_t cell = 0; cell < CELLS; cell++) memcpy(record + cell * sizeof blank, &blank, sizeof blank);
}

bool values_read(lanedoku_encoding encoding, const uint8_t *record, uint8_t values[CELLS]) {
    if (!record_is_valid(encoding, record)) {
        memset(values, 0, CELLS);
        return false;
    }
    for (int cell = 0; cell < CELLS; cell++) values[cell] = record[cell] == '.' ? 0 : record[cell] & 15;
    return true;
}

void values_write(lanedoku_encoding encoding, const uint8_t values[CELLS], uint8_t *record) {
    if (encoding != LANEDOKU_TEXT) memmove(record, values, CELLS);
    else {
        for (int at = 0; at + 16 <= CELLS; at += 16) {
            Bytes16 cells;
            memcpy(&cells, values + at, sizeof cells);
            cells += '0' - ((Bytes16)(cells == 0) & ('0' - '.'));
            memcpy(record + at, &cells, sizeof cells);
        }
        record[CELLS - 1] = values[CELLS - 1] ? '0' + values[CELLS - 1] : '.';
    }
}

void pencilmarks_write(const uint16_t candidates[CELLS], char text[CELLS * DIGITS]) {
    memset(text, '.', (size_t)CELLS * DIGITS);
    for (int cell = 0; cell < CELLS; cell++, text += DIGITS)
        EACH_DIGIT (d, candidates[cell]) text[d] = (char)('1' + d);
}

bool has_pencilmarks(const uint16_t candidates[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++)
        if (!is_single(candidates[cell]) && candidates[cell] != ALL_DIGITS) return true;
    return false;
}
