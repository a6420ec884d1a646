"""The size and rules of a call's puzzles."""

import ctypes
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from . import _library
from ._library import library

Symbols = Literal["1-9A-G", "0-9A-F", "A-P", "numbers"]

_RULES = {name.decode(): 1 << bit for bit in range(31) if (name := library.lanedoku_rule_name(1 << bit))}
_SYMBOLS = {name.decode(): code for code in range(8) if (name := library.lanedoku_symbols_name(code))}
_OWN_REGIONS = 64


class GeometryOptions(TypedDict, total=False):
    """The package's own text describes them."""

    size: int | tuple[int, int]
    rules: str | Sequence[str]
    regions: Any
    symbols: Symbols


def listed(items: Any) -> Any:
    """Python's own values of an array or a column."""
    convert = next((getattr(items, name) for name in ("to_pylist", "to_list", "tolist") if hasattr(items, name)), None)
    return convert() if convert else items


def flat(grid: Any) -> list[Any]:
    grid = listed(grid)
    return [cell for part in grid for cell in flat(part)] if isinstance(grid, list | tuple) else [grid]


def rule_names(rules: str | Sequence[str]) -> list[str]:
    return [name.strip().lower() for name in (rules.split(",") if isinstance(rules, str) else rules) if name]


def is_one_map(regions: Any, size: int) -> bool:
    if isinstance(regions, str):
        return True
    if len(regions) not in (size, size * size):
        return False
    labels = flat(regions)
    return len(labels) == size * size and not any(isinstance(label, str) and len(label) > 2 for label in labels)


def _text_of_map(regions: Any) -> str:
    return regions if isinstance(regions, str) else " ".join(map(str, flat(regions)))


class Geometry:
    """`handle` is null for classic puzzles. `own_regions` has the text of a map for each puzzle, or is None."""

    def __init__(
        self,
        size: int | tuple[int, int] = 9,
        rules: str | Sequence[str] = (),
        regions: Any = None,
        symbols: Symbols | None = None,
    ) -> None:
        self.handle, self._free = ctypes.c_void_p(), library.lanedoku_geometry_free
        self._box_rows, self.size = (size[0], size[0] * size[1]) if isinstance(size, tuple | list) else (0, size)
        self.cells = _library.whole("size", self.size, 16) ** 2
        self._rules = rule_names(rules)
        if "killer" in self._rules:
            raise ValueError("rules cannot give 'killer': cages come with each puzzle, as text or as cages= and sums=")
        if unknown := set(self._rules) - set(_RULES):
            raise ValueError(f"the rule {unknown.pop()!r} is not supported; choose from {', '.join(_RULES)}")
        if symbols is not None and symbols not in _SYMBOLS:
            raise ValueError(f"symbols must be one of {', '.join(_SYMBOLS)}, not {symbols!r}")
        self.symbols = _SYMBOLS[symbols] if symbols else 0
        regions = listed(regions)
        is_shared = regions is not None and is_one_map(regions, self.size)
        self._regions = Geometry(self.size, "latin")._decode_map(_text_of_map(regions)) if is_shared else None
        self.own_regions = None if regions is None or is_shared else list(map(_text_of_map, regions))
        flags = sum({_RULES[name] for name in self._rules}) + _OWN_REGIONS * (self.own_regions is not None)
        if self.size != 9 or self._box_rows not in (0, 3) or flags or is_shared:
            arguments = (self.size, self._box_rows, flags, self._regions, ctypes.byref(self.handle))
            _library.call_with_problem("geometry_new", *arguments)

    def __del__(self) -> None:
        self._free(self.handle)

    def of_row(self, row: int) -> "Geometry":
        """That of one puzzle, with its own map of regions."""
        if self.own_regions is None:
            return self
        size = (self._box_rows, self.size // self._box_rows) if self._box_rows else self.size
        return Geometry(size, self._rules, self.own_regions[row])

    def decode(self, text: str, role: int, encoding: int = _library.VALUES) -> bytes:
        """One grid. A ValueError has the library's cause."""
        data = text.encode(errors="replace")
        grid = ctypes.create_string_buffer(self.cells * (2 if encoding == _library.MASKS else 1))
        symbols = ctypes.byref(ctypes.c_int(self.symbols))
        _library.call_with_problem("decode", self.handle, encoding, role, data, len(data), grid, symbols)
        return grid.raw

    def _decode_map(self, text: str) -> bytes:
        return self.decode(text, _library.AS_REGIONS)

    def arguments(self) -> list[str]:
        """The command's options for the same."""
        shape = f"{self._box_rows}x{self.size // self._box_rows}" if self._box_rows else self.size
        return [
            *([f"--size={shape}"] if self.handle else []),
            *(f"--rules={name}" for name in self._rules),
            *([f"--regions={' '.join(map(str, self._regions))}"] if self._regions else []),
            *(f"--symbols={name}" for name, code in _SYMBOLS.items() if code == self.symbols),
        ]


CLASSIC = Geometry()
