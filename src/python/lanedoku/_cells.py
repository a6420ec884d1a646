"""Grids as the rows of bytes that the library takes and gives."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._library import MASKS, NUMBERS, TEXT, VALUES, VARIANT, library

Array = NDArray[np.integer[Any]]
Rows = NDArray[np.uint8]

NO_GRID = 255  # The library fills a row with this where there is no grid.
BAD_CELL = 254  # This makes a puzzle invalid, and is one wrong cell in an answer.

# The character of each value, for each lanedoku_symbols. Those that have no series of their own take the first.
_SERIES = [library.lanedoku_symbols_series(one) or library.lanedoku_symbols_series(1) for one in range(VARIANT + 1)]
_CHARACTERS = np.array([list((b"." + series).ljust(256, b"?")) for series in _SERIES], np.uint8)
_VALUE_OF_CHARACTER = bytes(b"123456789".find(byte) + 1 for byte in range(256))
_MASK_OF_VALUE = np.array([0x1FF, *(1 << bit for bit in range(9)), *[0xFFFF] * 246], np.uint16)
_VALUE_OF_MASK = np.zeros(1 << 16, np.uint8)
_VALUE_OF_MASK[_MASK_OF_VALUE[1:10]] = range(1, 10)


def _translate(rows: Rows, table: bytes) -> Rows:
    return np.frombuffer(bytearray(np.ascontiguousarray(rows)).translate(table), np.uint8).reshape(rows.shape)


def narrow(integers: Array) -> Rows:
    """Rows of bytes are not copied."""
    if integers.dtype == np.uint8 and integers.strides[0] >= integers.shape[1] and integers.strides[1] == 1:
        return integers.view(np.uint8)
    rows = integers.astype(np.uint8, order="C")
    if integers.size and (integers.min() < 0 or int(integers.max()) > BAD_CELL):
        rows[(rows != integers) | (rows == NO_GRID)] = BAD_CELL
    return rows


def encode(values: Rows, encoding: int) -> NDArray[Any]:
    if encoding == TEXT:
        return _translate(values, _CHARACTERS[0].tobytes())
    return _MASK_OF_VALUE[values] if encoding == MASKS else values


class Batch(NamedTuple):
    """Grids in one of the library's encodings. `symbols` is the lanedoku_symbols to write all in, or one for each."""

    rows: NDArray[Any]
    encoding: int = VALUES
    symbols: int | NDArray[np.uint8] = 0

    def values(self) -> Rows:
        """A cell with several candidates becomes a blank."""
        if self.encoding == TEXT:
            return _translate(self.rows, _VALUE_OF_CHARACTER)
        return _VALUE_OF_MASK[self.rows] if self.encoding == MASKS else self.rows

    def has_numbers(self) -> bool:
        return bool(np.any(self.symbols == NUMBERS))

    def characters(self) -> Rows:
        """A character for each cell."""
        if self.encoding == TEXT:
            return self.rows
        symbols = np.atleast_1d(self.symbols)
        if not symbols.size or (_CHARACTERS[symbols[0]] == _CHARACTERS[np.flatnonzero(np.bincount(symbols))]).all():
            return _translate(self.values(), _CHARACTERS[symbols[0] if symbols.size else 0].tobytes())
        return np.asarray(_CHARACTERS[symbols[:, None], self.values()])

    def strings(self) -> list[str]:
        text, width = str(self.characters().data, "ascii"), self.rows.shape[1]
        strings = [text[start : start + width] for start in range(0, len(text), width)]
        if self.has_numbers():
            values = self.values()
            for row in np.flatnonzero((self.symbols == NUMBERS) & (values[:, 0] != NO_GRID)):
                strings[row] = " ".join(str(value or ".") for value in values[row].tolist())
        return strings
