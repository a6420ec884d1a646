"""The puzzles of a batch that have cages, lines or dots. The library reads them, and holds each as an object."""

import ctypes
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _decoding, _library
from ._cells import Batch, Rows
from ._forms import Form, ListForm, text_of
from ._geometry import Geometry
from ._library import library

_FORMATS = ("constraints", "f-puzzles")
_USUAL_LENGTH = 4096


def format_number(name: str) -> int:
    if name not in _FORMATS:
        raise ValueError(f"format must be one of {', '.join(_FORMATS)}, not {name!r}")
    return _FORMATS.index(name)


def _new(name: str, *arguments: object) -> int:
    variant = ctypes.c_void_p()
    _library.call_with_problem(name, *arguments, ctypes.byref(variant))
    return variant.value or 0


def write(variant: int, format: int) -> str:
    """A ValueError names a rule that the format lacks."""
    text, length = ctypes.create_string_buffer(_USUAL_LENGTH), ctypes.c_size_t()
    while True:
        _library.call_with_problem("variant_write", variant, format, text, len(text), ctypes.byref(length))
        if length.value < len(text):
            return text.value.decode()
        text = ctypes.create_string_buffer(length.value + 1)


def write_plain(geometry: Geometry, encoding: int, record: NDArray[Any], format: int) -> str:
    variant = _new("variant_new_plain", geometry.handle, encoding, record.ctypes.data)
    try:
        return write(variant, format)
    finally:
        library.lanedoku_variant_free(variant)


def _bytes_of(item: object) -> bytes:
    """The library reads some of these up to a zero byte, which must not hide what follows."""
    return (text_of(item) or "").encode(errors="replace").replace(b"\0", b"?")


class Variants:
    """Variant i stands in row `rows[i]` of the batch. `problems` has the cause for each row that was refused."""

    def __init__(self, rows: Iterable[int], new: Callable[[int], int], size: int) -> None:
        self._free = library.lanedoku_variant_free
        self.made: dict[int, int] = {}
        self.problems: dict[int, str] = {}
        for row in rows:
            try:
                self.made[row] = new(row)
            except ValueError as error:
                self.problems[row] = str(error)
        self.rows = np.fromiter(self.made, np.intp)
        self.pointers = np.fromiter(self.made.values(), np.uintp)
        self.sizes = np.array([library.lanedoku_variant_tell(one, *[None] * 4) for one in self.made.values()], np.intp)
        self.cells = int(self.sizes.max()) ** 2 if self.made else size * size

    def __del__(self) -> None:
        for variant in self.made.values():
            self._free(variant)

    def new_rows(self, dtype: type = np.uint8) -> NDArray[Any]:
        """Each has room for the largest grid."""
        return np.zeros((len(self.rows), self.cells), dtype)

    def by_size(self) -> list[tuple[int, NDArray[np.bool_]]]:
        return [(size, self.sizes == size) for size in np.unique(self.sizes).tolist()]

    def clue_counts(self) -> NDArray[np.intp]:
        counts, masks = np.zeros(len(self.rows), np.intp), ctypes.POINTER(ctypes.c_uint16)()
        for index, variant in enumerate(self.made.values()):
            size = library.lanedoku_variant_tell(variant, None, None, None, ctypes.byref(masks))
            counts[index] = sum(mask.bit_count() == 1 for mask in masks[: size * size])
        return counts

    def read_grids(self, form: Form, rows: NDArray[np.intp], geometry: Geometry, role: int, threads: int) -> Rows:
        """The solutions or the answers in those rows, each at its variant's size. A lone variant may have many."""
        grids, integers = np.zeros((len(rows), self.cells), np.uint8), form.integers()
        for size, of_size in self.by_size():
            has_size = np.broadcast_to(of_size, len(rows))
            if integers is None:
                texts = ListForm([text_of(form.item(row)) or "" for row in rows[has_size].tolist()], size)
                spelling = geometry if size == geometry.size else Geometry(size, "latin")
                found = _decoding.decode(texts.texts(), texts.count, spelling, role, threads, likely=_library.FROM_ONE)
                grids[has_size, : size * size] = found.rows
            elif size == geometry.size:
                grids[has_size, : size * size] = integers[rows[has_size]]
            else:
                raise ValueError(f"a variant has size {size}, so grids of integers need size={size}")
        return grids

    def strings(self, grids: Rows, symbols: int) -> NDArray[np.object_]:
        strings = np.empty(len(grids), object)
        for size, has_size in self.by_size():
            strings[has_size] = Batch(grids[has_size, : size * size], symbols=symbols).strings()
        return strings


def broken_rules(count: int, rows: NDArray[np.intp], pointers: NDArray[np.uintp], grids: Rows) -> NDArray[np.object_]:
    """For each of `count` rows, the first cage, line or dot that its grid breaks, or an empty string."""
    names, name = np.full(count, "", object), ctypes.create_string_buffer(_library.PROBLEM_SIZE)
    for row, variant, grid in zip(rows.tolist(), pointers.tolist(), grids, strict=True):
        if library.lanedoku_variant_breach(variant, grid.ctypes.data, name):
            names[row] = name.value.decode()
    return names


def read_texts(form: Form, geometry: Geometry, rows: list[int]) -> Variants:
    def new(row: int) -> int:
        text, own = _bytes_of(form.item(row)), geometry.of_row(row)
        return _new("variant_new", text, len(text), own.handle)

    return Variants(rows, new, geometry.size)


def read_killers(cages: Form, sums: list[Any], clues: Rows, geometry: Geometry) -> Variants:
    """A full grid is a stated solution, and no clues."""
    if not cages.count == len(sums) == len(clues):
        raise ValueError(f"there are {len(clues)} puzzles, {cages.count} maps of cages and {len(sums)} lists of sums")

    def new(row: int) -> int:
        given, own = None if clues[row].all() else clues[row].tobytes(), geometry.of_row(row)
        return _new("variant_new_killer", _bytes_of(cages.item(row)), _bytes_of(sums[row]), given, own.handle)

    return Variants(np.flatnonzero((clues <= geometry.size).all(axis=1)).tolist(), new, geometry.size)
