"""Puzzles in the caller's form, to and from rows of 81 bytes."""

import enum
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import MASKS, VALUES

Array = NDArray[np.integer[Any]]
Puzzles = str | Sequence[str] | Array

_VALUE_OF = bytes(0 if byte == ord(".") else byte - 48 if 48 <= byte <= 57 else 255 for byte in range(256))
_SYMBOL_OF = b".123456789".ljust(256)


class Verdict(enum.IntEnum):
    NONE = 0
    UNIQUE = 1
    MULTIPLE = 2
    INVALID = 3
    UNKNOWN = 4


def _cell_name(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def _from_texts(texts: Sequence[str], first: int = 0) -> NDArray[np.uint8]:
    for index, text in enumerate(texts, first):
        if not isinstance(text, str):
            raise TypeError(f"puzzle {index} is {type(text).__name__}; pass strings, or one NumPy array")
        if len(text) != 81:
            raise ValueError(f"puzzle {index} has {len(text)} characters, not 81")
    values = np.frombuffer("".join(texts).encode("ascii", "replace").translate(_VALUE_OF), np.uint8)
    if values.size and values.max() > 9:
        index, cell = divmod(int(values.argmax()), 81)
        raise ValueError(f"puzzle {first + index} has {texts[index][cell]!r} at {_cell_name(cell)}, not a digit or '.'")
    return values.reshape(-1, 81)


def masks_of(text: str, index: int = 0) -> NDArray[np.uint16]:
    """The candidates of a string of 81 cells, or of 729 pencilmarks."""
    if not isinstance(text, str) or len(text) != 729:
        values = _from_texts([text], index)[0]
        return np.where(values, 1 << values.astype(np.uint16) >> 1, 0x1FF).astype(np.uint16)
    marks = np.frombuffer(text.encode("ascii", "replace").translate(_VALUE_OF), np.uint8).reshape(81, 9)
    if (wrong := (marks != 0) & (marks != np.arange(1, 10))).any():
        at = int(wrong.argmax())
        raise ValueError(f"puzzle {index} has {text[at]!r} at {_cell_name(at // 9)}, not {at % 9 + 1} or '.'")
    return np.asarray((marks != 0) @ (1 << np.arange(9)), np.uint16)


def _check_values(rows: Array) -> None:
    if rows.size and (rows.min() < 0 or rows.max() > 9):
        index, cell = divmod(int(((rows < 0) | (rows > 9)).argmax()), 81)
        raise ValueError(f"puzzle {index} has {rows[index, cell]} at {_cell_name(cell)}, outside 0 to 9")


def _from_array(array: Array) -> NDArray[np.uint8]:
    if array.dtype.kind not in "iu":
        advice = "; pass an array of strings as array.tolist()" if array.dtype.kind in "OUT" else ""
        raise TypeError(f"the array must hold integers, not {array.dtype}{advice}")
    if array.shape[1:] not in ((81,), (9, 9)):
        raise ValueError(f"the array's shape must be (N, 81) or (N, 9, 9), not {array.shape}")
    rows = np.asarray(array).reshape(-1, 81)
    if rows.dtype == np.uint8 and rows.strides[0] >= 81 and rows.strides[1] == 1:
        return rows.view(np.uint8)  # the library finds its bad values, which saves a pass
    _check_values(rows)
    return np.ascontiguousarray(rows, np.uint8)


def to_texts(rows: NDArray[np.uint8]) -> list[str]:
    text = rows.tobytes().translate(_SYMBOL_OF).decode()
    return [text[start : start + 81] for start in range(0, len(text), 81)]


class Grids:
    def __init__(self, puzzles: Puzzles, *, takes_pencilmarks: bool = False) -> None:
        self._given = puzzles
        self.rows: NDArray[Any]
        if isinstance(puzzles, np.ndarray):
            self.rows = _from_array(puzzles)
        elif isinstance(puzzles, Sequence) and not isinstance(puzzles, bytes):
            texts = [puzzles] if isinstance(puzzles, str) else puzzles
            if takes_pencilmarks and any(isinstance(text, str) and len(text) == 729 for text in texts):
                self.rows = np.array([masks_of(text, index) for index, text in enumerate(texts)])
            else:
                self.rows = _from_texts(texts)
        else:
            raise TypeError(f"expected a string, a list of strings or a NumPy array, not {type(puzzles).__name__}")
        encoding = MASKS if self.rows.dtype == np.uint16 else VALUES
        self.arguments = (encoding, len(self.rows), self.rows.ctypes.data, self.rows.strides[0])

    def new_rows(self) -> NDArray[np.uint8]:
        return np.empty(self.rows.shape, np.uint8)

    def new_bytes(self) -> NDArray[np.uint8]:
        return np.empty(len(self.rows), np.uint8)

    def check(self, invalid: NDArray[Any]) -> None:
        if invalid.any():
            _check_values(self.rows)

    def grids_like_given(self, rows: NDArray[np.uint8]) -> Any:
        if isinstance(self._given, np.ndarray):
            return rows.astype(self._given.dtype, copy=False).reshape(self._given.shape)
        return to_texts(rows)[0] if isinstance(self._given, str) else to_texts(rows)

    def results_like_given(self, results: NDArray[Any], convert: type) -> Any:
        if isinstance(self._given, np.ndarray):
            return results
        return convert(results[0]) if isinstance(self._given, str) else [convert(one) for one in results.tolist()]
