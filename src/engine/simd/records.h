// record_is_valid, inline and on the kernel's own instructions, because every puzzle passes through it.
#pragma once

#include "grid/encoding.h"

INLINE bool is_valid_record(lanedoku_encoding encoding, const uint8_t *record) {
    if (encoding == LANEDOKU_MASKS) return record_is_valid(encoding, record);
#ifdef HAS_ARE_CELLS
    uint8_t zero = encoding == LANEDOKU_TEXT ? '0' : 0, blank = encoding == LANEDOKU_TEXT ? '.' : 0;
    Bytes parts[3];
    UNROLLED (i, 3) memcpy(&parts[i], record + (i < 2 ? i * sizeof(Bytes) : CELLS - sizeof(Bytes)), sizeof(Bytes));
    return are_cells(parts, zero, blank);
#else
    return encoding == LANEDOKU_TEXT ? text_is_valid(record) : values_are_valid(record);
#endif
}
