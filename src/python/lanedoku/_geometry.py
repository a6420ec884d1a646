"""Puzzles of other sizes and rules."""

import ctypes
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._cells import BAD, Rows
from ._forms import Form

Symbols = Literal["1-9A-G", "0-9A-F", "A-P", "numbers"]

_RULES = ("x", "windoku", "disjoint", "anti-knight", "anti-king", "latin")
_OWN_REGIONS = 1 << len(_RULES)
_SERIES = {"1-9A-G": "123456789ABCDEFG", "0-9A-F": "0123456789ABCDEF", "A-P": "ABCDEFGHIJKLMNOP"}
_PROBLEM_SIZE = 128


class GeometryOptions(TypedDict, total=False):
    """The package's own text describes them."""

    size: int | tuple[int, int]
    rules: str | Sequence[str]
    regions: Any
    symbols: Symbols


def _listed(items: Any) -> Any:
    """Python's own values of an array or a column."""
    convert = next((getattr(items, name) for name in ("to_pylist", "to_list", "tolist") if hasattr(items, name)), None)
    return convert() if convert else items


def _flat(grid: Any) -> list[Any]:
    grid = _listed(grid)
    return [cell for part in grid for cell in _flat(part)] if isinstance(grid, list | tuple) else [grid]


def _is_one_grid(items: Any, size: int) -> bool:
    if isinstance(items, str):
        return True
    if len(items) not in (size, size * size):
        return False
    cells = _flat(items)
    return len(cells) == size * size and not any(isinstance(cell, str) and len(cell) > 2 for cell in cells)


def _region_numbers(regions: Any, size: int) -> list[int]:
    labels = regions.split() if isinstance(regions, str) else _flat(regions)
    if isinstance(regions, str) and len(labels) != size * size:
        labels = list("".join(labels))
    if len(labels) != size * size:
        raise ValueError(f"the map of regions has {len(labels)} cells, where a {size}x{size} grid has {size * size}")
    names = list(dict.fromkeys(labels))
    if len(names) > size:
        raise ValueError(f"the map has more than {size} regions; one too many is {names[size]!r}")
    for name in names:
        if labels.count(name) != size:
            raise ValueError(f"region {name!r} has {labels.count(name)} cells, not {size}")
    return [names.index(label) + 1 for label in labels]


class Geometry:
    """`own_regions` has a map for each puzzle, or is None."""

    def __init__(
        self,
        size: int | tuple[int, int] = 9,
        rules: str | Sequence[str] = (),
        regions: Any = None,
        symbols: Symbols | None = None,
    ) -> None:
        self.handle = ctypes.c_void_p()
        self.box_rows, self.size = (size[0], size[0] * size[1]) if isinstance(size, tuple | list) else (0, size)
        self.cells, self.symbols = _library.whole("size", self.size, 16) ** 2, symbols
        self.rules = [name.strip().lower() for name in (rules.split(",") if isinstance(rules, str) else rules) if name]
        if unknown := set(self.rules) - set(_RULES):
            raise ValueError(f"the rule {unknown.pop()!r} is not supported; choose from {', '.join(_RULES)}")
        if symbols not in (None, "numbers", *_SERIES):
            raise ValueError(f"symbols must be {', '.join(_SERIES)} or numbers, not {symbols!r}")
        regions = _listed(regions)
        is_shared = regions is not None and _is_one_grid(regions, self.size)
        self.regions = _region_numbers(regions, self.size) if is_shared else None
        self.own_regions = None if regions is None or is_shared else regions
        flags = sum({1 << _RULES.index(name) for name in self.rules}) + _OWN_REGIONS * (self.own_regions is not None)
        problem, shared = ctypes.create_string_buffer(_PROBLEM_SIZE), self.regions and bytes(self.regions)
        arguments = (self.size, self.box_rows, flags, shared, ctypes.byref(self.handle), problem)
        if _library.library.lanedoku_geometry_new(*arguments):
            raise ValueError(problem.value.decode()) if problem.value else MemoryError

    def __del__(self) -> None:
        _library.library.lanedoku_geometry_free(self.handle)

    def arguments(self) -> list[str]:
        """The command's options for the same, where records have their own regions in a field of that name."""
        shape = f"{self.box_rows}x{self.size // self.box_rows}" if self.box_rows else self.size
        return [
            f"--size={shape}",
            *(f"--rules={name}" for name in self.rules),
            *([f"--regions={' '.join(map(str, self.regions))}"] if self.regions else []),
            *(["--regions-column=regions"] if self.own_regions is not None else []),
            *([f"--symbols={self.symbols}"] if self.symbols else []),
        ]

    def tell_symbols(self, texts: Sequence[str]) -> str:
        """The first text that leaves no doubt decides for all."""
        if self.symbols:
            return self.symbols
        for text in map(str.upper, texts):
            has_digits, has_letters = re.search("[1-9]", text), re.search("[A-P]", text)
            if len(text) > self.cells and len(re.split(r"[\s,]+", text.strip())) == self.cells and not has_letters:
                return "numbers"
            if has_letters and not has_digits:
                return "A-P"
            if has_digits and (self.size <= 9 or _SERIES["1-9A-G"][self.size - 1] in text):
                return "1-9A-G"
            if has_digits and "0" in text:
                return "1-9A-G" if text.count("0") > self.size and "." not in text else "0-9A-F"
        if any(re.search("[1-9]", text) for text in texts):
            raise ValueError(f"the symbols could be read in more than one way; give symbols= as {', '.join(_SERIES)}")
        return "1-9A-G"


def geometry_of(options: dict[str, Any]) -> Geometry | None:
    """Takes the geometry's options out of `options`. None stands for classic puzzles."""
    given = {name: options.pop(name) for name in GeometryOptions.__annotations__ if name in options}
    given = {name: value for name, value in given.items() if value is not None}
    is_classic = given.get("size", 9) in (9, (3, 3)) and not given.get("rules") and given.keys() <= {"size", "rules"}
    return None if is_classic else Geometry(**given)


class GeneralForm(Form):
    """Strings, lists, arrays and columns of any size."""

    def __init__(self, puzzles: Any, geometry: Geometry, *, has_regions: bool = True) -> None:
        self.geometry, self._given = geometry, puzzles
        self._is_column = any(hasattr(puzzles, name) for name in ("iloc", "__arrow_c_stream__", "__arrow_c_array__"))
        if not self._is_column and hasattr(puzzles, "__dlpack__") and not isinstance(puzzles, np.ndarray):
            puzzles = np.from_dlpack(puzzles)
        size, cells = geometry.size, geometry.cells
        self._array = puzzles if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind in "iu" else None
        if self._array is not None:
            self.is_single = puzzles.shape in ((cells,), (size, size))
            self._items = puzzles[None] if self.is_single else puzzles
            self._shape: tuple[int, ...] | None = self._items.shape[1:]
            if self._shape not in ((cells,), (size, size)):
                raise ValueError(f"the array's shape must end in ({cells},) or ({size}, {size}), not {puzzles.shape}")
            rows = np.where((self._items < 0) | (self._items > size), np.uint8(BAD), self._items.astype(np.uint8))
        else:
            items = _listed(puzzles)
            self.is_single = not self._is_column and _is_one_grid(items, size)
            self._items = [items] if self.is_single else items
            first = next((item for item in self._items if hasattr(item, "__len__")), "")
            self._shape = None if isinstance(first, str) else (size, size) if len(first) == size else (cells,)
            self.symbols = geometry.tell_symbols([item for item in self._items if isinstance(item, str)])
            rows = np.array([self._values_of(item) for item in self._items], np.uint8)
        rows = rows.reshape(-1, cells)
        if has_regions and geometry.own_regions is not None:
            if len(geometry.own_regions) != len(rows):
                raise ValueError(f"there are {len(rows)} puzzles, but {len(geometry.own_regions)} maps of regions")
            maps = [self._map_of(index, regions) for index, regions in enumerate(geometry.own_regions)]
            rows = np.hstack([rows, np.array(maps, np.uint8).reshape(-1, cells)])
        self.parts = [np.ascontiguousarray(rows)]

    def _map_of(self, index: int, regions: Any) -> list[int]:
        try:
            return _region_numbers(regions, self.geometry.size)
        except ValueError as error:
            raise ValueError(f"puzzle {index}: {error}") from None

    def _values_of(self, item: Any) -> list[int]:
        if not isinstance(item, str):
            values = [cell if isinstance(cell, int) else BAD for cell in _flat(item)]
        elif self.symbols == "numbers":
            words = re.split(r"[\s,]+", item.strip())
            values = [int(word) if word.isdecimal() else 0 if word == "." else BAD for word in words]
        else:
            series = _SERIES[self.symbols]
            values = [series.find(symbol) + 1 or (0 if symbol in ".0" else BAD) for symbol in item.upper()]
        is_sound = len(values) == self.geometry.cells and all(0 <= value <= self.geometry.size for value in values)
        return values if is_sound else [BAD] * self.geometry.cells

    def _text_of(self, values: list[int]) -> str:
        if self.symbols == "numbers":
            return " ".join(str(value or ".") for value in values)
        return "".join(_SERIES[self.symbols][value - 1] if value else "." for value in values)

    def _column_of(self, values: Any) -> Any:
        from ._columns import column_like  # It imports the module of forms, as this one does.

        return column_like(self._given, values, has_same_rows=len(values) == len(self._given))

    def item(self, index: int) -> object:
        return self._items[index]

    def fault(self, index: int) -> Exception:
        size = self.geometry.size
        return ValueError(f"puzzle {index} is not a grid of {size * size} cells with values up to {size}")

    def grids(self, rows: Rows) -> Any:
        if self._array is not None and self._shape:
            array = rows.astype(self._array.dtype, copy=False).reshape(-1, *self._shape)
            package = sys.modules[type(self._given).__module__.partition(".")[0]]
            return getattr(package, "asarray", np.asarray)(array)
        grids = rows.reshape(-1, *self._shape).tolist() if self._shape else list(map(self._text_of, rows.tolist()))
        return self._column_of(grids) if self._is_column else grids

    def answers(self, rows: NDArray[Any]) -> Any:
        return self.grids(rows)[0] if self.is_single else self.grids(rows)

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        if self._is_column:
            return self._column_of(results)
        if self.is_single:
            return convert(results.tolist()[0])
        return results if isinstance(self._given, np.ndarray) else [convert(result) for result in results.tolist()]
