"""The one place where what a form holds becomes the library's records. The library reads all text."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _cells, _library
from ._cells import Batch, Rows
from ._forms import Form, ListForm, Texts, text_of
from ._geometry import Geometry, flat
from ._library import AS_PUZZLE, AS_PUZZLE_OR_VARIANT, AS_REGIONS, MASKS, PENCILMARKS, TEXT, VALUES

_SHORTEST_SHORTCUT = 1000  # Fewer lines are decoded sooner than they are checked.


class Records(NamedTuple):
    """The puzzles in order, as arrays with a row for each. `symbols` is as in a Batch."""

    parts: list[NDArray[Any]]
    encoding: int
    symbols: int | NDArray[np.uint8]


def decode(
    texts: Iterable[Texts],
    count: int,
    geometry: Geometry,
    role: int,
    threads: int | None,
    *,
    encoding: int = VALUES,
    likely: int | NDArray[np.uint8] = 0,
) -> Batch:
    """The `likely` symbols settle a doubt. A text that fails gives a row of NO_GRID."""
    rows = np.empty((count, geometry.cells), np.uint16 if encoding == MASKS else np.uint8)
    symbols = np.full(count, likely, np.uint8)
    start = 0
    for data, offsets in texts:
        if start and not symbols[start]:
            symbols[start] = symbols[start - 1]
        source = (geometry.symbols, len(offsets) - 1, data.ctypes.data, offsets.ctypes.data)
        target = (rows[start:].ctypes.data, rows.strides[0], symbols[start:].ctypes.data)
        _library.call("decode_batch", geometry.handle, encoding, role, *source, *target, threads=threads)
        start += len(offsets) - 1
    return Batch(rows, encoding, symbols)


def find_invalid(records: NDArray[Any], encoding: int, geometry: Geometry) -> NDArray[np.bool_]:
    """An audit that looks for nothing still finds the invalid records."""
    findings = np.empty(len(records), np.uint8)
    with _library.audit(geometry.handle, 0, 0) as audit:
        arguments = (encoding, len(records), records.ctypes.data, records.strides[0], None, 0, findings.ctypes.data)
        _library.call("audit_batch", audit, *arguments, None, None, threads=1)
    return findings.astype(bool)


def read_grids(
    form: Form, geometry: Geometry, role: int, threads: int | None, likely: int | NDArray[np.uint8]
) -> Batch:
    """Grids of values, such as the solutions or the answers that go with puzzles in the `likely` symbols."""
    rows = form.integers()
    if rows is None:
        return decode(form.texts(), form.count, geometry, role, threads, likely=likely)
    return Batch(rows, VALUES, geometry.symbols)


def add_own_regions(rows: Rows, geometry: Geometry, threads: int | None) -> Rows:
    if geometry.own_regions is None:
        return rows
    if len(geometry.own_regions) != len(rows):
        raise ValueError(f"there are {len(rows)} puzzles, but {len(geometry.own_regions)} maps of regions")
    maps = decode(ListForm(geometry.own_regions, geometry.size).texts(), len(rows), geometry, AS_REGIONS, threads)
    return np.hstack([rows, maps.rows])


def _takes_text(geometry: Geometry) -> bool:
    """Whether the library's own text will do, in which results need no translating."""
    return not geometry.handle and not geometry.symbols


def unchecked_lines(form: Form, geometry: Geometry) -> Records | None:
    """Texts of a line's length, where they lie. Those in another spelling than the library's own are invalid."""
    lines = form.lines() if _takes_text(geometry) else None
    return Records(lines, TEXT, 0) if lines else None


def read_puzzles(form: Form, geometry: Geometry, takes_pencilmarks: bool, threads: int | None) -> Records:
    lines = unchecked_lines(form, geometry) if form.count >= _SHORTEST_SHORTCUT else None
    if lines and not any(find_invalid(part, TEXT, geometry).any() for part in lines.parts):
        return lines
    if (rows := form.integers()) is not None:
        return Records([add_own_regions(rows, geometry, threads)], VALUES, geometry.symbols)
    encoding = TEXT if _takes_text(geometry) else VALUES
    batch = decode(form.texts(), form.count, geometry, AS_PUZZLE_OR_VARIANT, threads, encoding=encoding)
    if takes_pencilmarks and not geometry.handle and has_pencilmarks(batch):
        batch = decode(form.texts(), form.count, geometry, AS_PUZZLE_OR_VARIANT, threads, encoding=MASKS)
    return Records([add_own_regions(batch.rows, geometry, threads)], batch.encoding, batch.symbols)


def has_pencilmarks(batch: Batch) -> bool:
    return isinstance(batch.symbols, np.ndarray) and PENCILMARKS in batch.symbols.tobytes()


def find_variants(symbols: int | NDArray[np.uint8]) -> list[int]:
    """The rows whose texts are variants."""
    if not isinstance(symbols, np.ndarray) or _library.VARIANT not in symbols.tobytes():
        return []
    return list(np.flatnonzero(symbols == _library.VARIANT).tolist())


def _fault_of_integers(name: str, grid: object, geometry: Geometry) -> Exception:
    cells, size = flat(grid), geometry.size
    if not isinstance(grid, list | tuple | np.ndarray) or not all(isinstance(cell, int) for cell in cells):
        return TypeError(f"{name} is {type(grid).__name__}, not a string or a grid of integers")
    if len(cells) != geometry.cells:
        return ValueError(f"{name} has {len(cells)} cells, not {geometry.cells}")
    cell = next(cell for cell, value in enumerate(cells) if not 0 <= value <= size)
    return ValueError(f"{name} has {cells[cell]} at r{cell // size + 1}c{cell % size + 1}, outside 0 to {size}")


def fault(form: Form, index: int, geometry: Geometry, role: int = AS_PUZZLE, encoding: int = VALUES) -> Exception:
    """Why the library found this one invalid."""
    name, item = f"{'puzzle' if role == AS_PUZZLE else 'solution'} {index}", form.item(index)
    text = text_of(item) if form.holds_texts else None
    try:
        if geometry.own_regions is not None and role == AS_PUZZLE:
            geometry.decode(geometry.own_regions[index], AS_REGIONS)
        if text is not None:
            geometry.decode(text, role, encoding)
    except ValueError as error:
        return ValueError(f"{name} is invalid: {str(error).replace('--symbols', 'symbols=')}")
    return _fault_of_integers(name, item, geometry)


def read_solutions(form: Form, geometry: Geometry, threads: int | None, likely: int | NDArray[np.uint8]) -> Batch:
    """One that is missing is all blanks."""
    batch = read_grids(form, geometry, _library.AS_SOLUTION, threads, likely)
    for row in np.flatnonzero(batch.rows[:, 0] == _cells.NO_GRID).tolist():
        if not hasattr(form.item(row), "__len__"):
            batch.rows[row] = 0
    return batch
