"""Strings and integer arrays, to and from the rows of bytes that the library takes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.integer[Any]]
Rows = NDArray[np.uint8]

BAD = 255  # No encoding allows this byte, so the library finds such a row invalid.
_VALUE_OF = bytes(0 if byte == ord(".") else byte - 48 if 48 <= byte <= 57 else BAD for byte in range(256))
_SYMBOL_OF = b".123456789".ljust(256, b"?")


def _cell_name(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def _text_fault(text: str, takes_pencilmarks: bool) -> str:
    if len(text) == 729 and takes_pencilmarks:
        at = next(at for at, symbol in enumerate(text) if symbol not in f".0{at % 9 + 1}")
        return f"has {text[at]!r} at {_cell_name(at // 9)}, not {at % 9 + 1} or '.'"
    if len(text) != 81:
        return f"has {len(text)} characters, not 81"
    cell = next(cell for cell, symbol in enumerate(text) if symbol not in ".0123456789")
    return f"has {text[cell]!r} at {_cell_name(cell)}, not a digit or '.'"


def fault(index: int, puzzle: object, takes_pencilmarks: bool = False) -> Exception:
    """What is wrong with a puzzle that the library cannot take."""
    if isinstance(puzzle, str):
        return ValueError(f"puzzle {index} {_text_fault(puzzle, takes_pencilmarks)}")
    cells = np.array(puzzle, object).reshape(-1)
    if not isinstance(puzzle, list | tuple | np.ndarray) or not all(isinstance(c, int | np.integer) for c in cells):
        return TypeError(f"puzzle {index} is {type(puzzle).__name__}, not a string or a grid of integers")
    if len(cells) != 81:
        return ValueError(f"puzzle {index} has {len(cells)} cells, not 81")
    for cell, value in enumerate(cells):
        if not 0 <= value <= 9:
            return ValueError(f"puzzle {index} has {value} at {_cell_name(cell)}, outside 0 to 9")
    return TypeError(f"puzzle {index} is {type(puzzle).__name__}, unlike the others")


def from_bytes(text: bytes) -> Rows:
    return np.frombuffer(text.translate(_VALUE_OF), np.uint8).reshape(-1, 81)


def from_texts(texts: Sequence[object]) -> Rows:
    sound = (text if isinstance(text, str) and len(text) == 81 else "?" * 81 for text in texts)
    return from_bytes("".join(sound).encode("ascii", "replace"))


def to_bytes(rows: Rows) -> bytes:
    return rows.tobytes().translate(_SYMBOL_OF)


def to_texts(rows: Rows) -> list[str]:
    text = to_bytes(rows).decode()
    return [text[start : start + 81] for start in range(0, len(text), 81)]


def from_array(rows: Array) -> Rows:
    if rows.dtype == np.uint8 and rows.strides[0] >= 81 and rows.strides[1] == 1:
        return rows.view(np.uint8)
    if rows.size and (rows.min() < 0 or rows.max() > 9):
        return np.ascontiguousarray(np.where((rows < 0) | (rows > 9), np.uint8(BAD), rows.astype(np.uint8)))
    return np.ascontiguousarray(rows, np.uint8)


def from_lists(grids: Sequence[object]) -> Rows:
    """Each grid is 81 integers or 9 rows of 9."""
    rows = np.full((len(grids), 81), BAD, np.uint8)
    for index, grid in enumerate(grids):
        cells = np.array(grid, object)
        cells = np.array(cells.tolist(), object).reshape(-1)  # pandas holds a grid as an array of arrays
        if len(cells) == 81 and all(isinstance(cell, int | np.integer) and 0 <= cell <= 9 for cell in cells):
            rows[index] = cells
    return rows


def to_masks(rows: Rows) -> NDArray[np.uint16]:
    return np.array([0x1FF, *(1 << bit for bit in range(9)), *[0xFFFF] * 246], np.uint16)[rows]


def from_masks(masks: NDArray[np.uint16]) -> Rows:
    """A cell with several candidates becomes a blank."""
    values = np.zeros(512, np.uint8)
    values[1 << np.arange(9)] = np.arange(1, 10)
    return values[masks]


def masks_of(text: object) -> NDArray[np.uint16]:
    """The candidates of a string of 81 cells, or of 729 pencilmarks."""
    if not isinstance(text, str) or len(text) != 729:
        return np.asarray(to_masks(from_texts([text]))[0])
    marks = from_bytes(text.encode("ascii", "replace")).reshape(81, 9)
    is_bad = ((marks != 0) & (marks != np.arange(1, 10))).any(axis=1)
    return np.where(is_bad, 0xFFFF, (marks != 0) @ (1 << np.arange(9))).astype(np.uint16)
