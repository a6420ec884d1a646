"""Columns of pandas, Polars and Arrow. Strings that lie in Arrow's buffers are solved where they are."""

import importlib.util
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _cells
from ._cells import Rows
from ._forms import Form, ListForm
from ._library import TEXT

# A library call needs about this many puzzles to reach its full speed, so shorter runs are copied together.
_SHORTEST_PART = 20_000
_VIEW = np.dtype([("size", "i4"), ("prefix", "i4"), ("buffer", "i4"), ("offset", "i4")])


def _package(column: Any) -> str:
    return "pandas" if hasattr(column, "iloc") else type(column).__module__.partition(".")[0]


def column_like(column: Any, values: Any, *, has_same_rows: bool, dtype: Any = None) -> Any:
    """`values` is a list, a NumPy array or an Arrow array."""
    if _package(column) == "pandas":
        pandas = sys.modules["pandas"]
        if hasattr(values, "type"):
            values = dtype.__from_arrow__(sys.modules["pyarrow"].chunked_array([values]))
        return pandas.Series(values, column.index if has_same_rows else None, dtype, column.name, copy=False)
    if isinstance(values, np.ndarray) and values.dtype == object:
        values = values.tolist()
    if _package(column) == "polars":
        return sys.modules["polars"].Series(column.name, values, dtype)
    import pyarrow as pa

    array = values if hasattr(values, "type") else pa.array(values, dtype)
    return array if isinstance(column, pa.Array) else pa.chunked_array([array])


class _Column(Form):
    _column: Any

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return column_like(self._column, results, has_same_rows=True)

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        column = self._column
        if _package(column) == "pyarrow" and str(column.type) == "string_view":  # Arrow cannot filter these.
            return column.cast("large_string").filter(is_kept).cast(column.type)
        return column[is_kept] if _package(column) == "pandas" else column.filter(is_kept)


class _ObjectColumn(_Column):
    """Any column, by way of Python's own values."""

    def __init__(self, column: Any, takes_pencilmarks: bool) -> None:
        self._column = column
        items = column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()
        self._list = ListForm(items, takes_pencilmarks)
        self.parts, self.encoding = self._list.parts, self._list.encoding
        dtype = column.type if hasattr(column, "to_pylist") else column.dtype
        is_coded = any(word in str(dtype).lower() for word in ("categor", "dictionary", "enum", "null"))
        self._dtype = None if is_coded or not items else dtype

    def item(self, index: int) -> object:
        return self._list.item(index)

    def grids(self, rows: Rows) -> Any:
        return column_like(self._column, self._list.grids(rows), has_same_rows=False, dtype=self._dtype)

    def answers(self, rows: NDArray[Any]) -> Any:
        return column_like(self._column, self._list.answers(rows), has_same_rows=True, dtype=self._dtype)


def _rows_at(buffer: Any, offset: int, count: int) -> Rows:
    return np.frombuffer(buffer, np.uint8, 81 * count, offset).reshape(count, 81)


def _parts_in_place(chunk: Any) -> list[Rows] | None:
    """The strings as rows of their own buffers, if all have 81 bytes and they follow one another."""
    import pyarrow as pa

    _, index, *data = chunk.buffers()
    if chunk.null_count:
        return None
    if not pa.types.is_string_view(chunk.type):
        offsets = np.frombuffer(index, np.int32 if pa.types.is_string(chunk.type) else np.int64)
        offsets = offsets[chunk.offset : chunk.offset + len(chunk) + 1]
        return [_rows_at(data[0], int(offsets[0]), len(chunk))] if (np.diff(offsets) == 81).all() else None
    views = np.frombuffer(index, _VIEW, len(chunk), _VIEW.itemsize * chunk.offset)
    starts = [0, *np.flatnonzero((np.diff(views["offset"]) != 81) | (np.diff(views["buffer"]) != 0)) + 1]
    if len(starts) > 20 + len(chunk) // 1000 or (views["size"] != 81).any():
        return None
    runs = zip(starts, [*starts[1:], len(chunk)], strict=True)
    return [_rows_at(data[views["buffer"][start]], views["offset"][start], end - start) for start, end in runs]


def _parts_of(chunk: Any) -> list[Rows]:
    import pyarrow as pa
    import pyarrow.compute as pc

    if parts := _parts_in_place(chunk):
        return parts
    chunk = chunk.cast(pa.large_string())
    is_whole = pc.fill_null(pc.equal(pc.binary_length(chunk), 81), False)
    return _parts_of(pc.if_else(is_whole, chunk, pa.scalar("?" * 81, pa.large_string())))


def _join_short(parts: list[Rows]) -> list[Rows]:
    groups: list[list[Rows]] = []
    size = _SHORTEST_PART
    for part in parts:
        if size >= _SHORTEST_PART or len(part) >= _SHORTEST_PART:
            groups.append([])
            size = 0
        groups[-1].append(part)
        size += len(part)
    return [np.concatenate(group) if len(group) > 1 else group[0] for group in groups]


class _StringColumn(_Column):
    encoding = TEXT

    def __init__(self, column: Any, strings: Any) -> None:
        self._column, self._strings = column, strings
        self.parts = _join_short([part for chunk in strings.chunks if len(chunk) for part in _parts_of(chunk)])

    def item(self, index: int) -> object:
        return self._strings[index].as_py()

    def _from_text(self, text: Rows, has_same_rows: bool) -> Any:
        import pyarrow as pa

        is_small = pa.types.is_string(self._strings.type) and text.size < 2**31
        offsets = np.arange(0, text.size + 1, 81, dtype="i4" if is_small else "i8")
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
        array = pa.Array.from_buffers(pa.string() if is_small else pa.large_string(), len(offsets) - 1, buffers)
        if _package(self._column) == "pyarrow" and pa.types.is_string_view(self._strings.type):
            array = array.cast(pa.string_view())
        dtype = self._column.dtype if _package(self._column) == "pandas" else None
        return column_like(self._column, array, has_same_rows=has_same_rows, dtype=dtype)

    def grids(self, rows: Rows) -> Any:
        return self._from_text(np.frombuffer(_cells.to_bytes(rows), np.uint8), False)

    def answers(self, rows: NDArray[Any]) -> Any:
        return self._from_text(rows, True)


def column_form(column: Any, takes_pencilmarks: bool) -> Form:
    package = _package(column)
    if package == "pandas" and not hasattr(column.dtype, "__from_arrow__") or not importlib.util.find_spec("pyarrow"):
        return _ObjectColumn(column, takes_pencilmarks)
    import pyarrow as pa

    values = pa.array(column.array) if package == "pandas" else column
    values = pa.chunked_array([pa.array(values)] if hasattr(values, "__arrow_c_array__") else values)
    column = column if package in ("pandas", "polars", "pyarrow") else values
    is_text = values.type in (pa.string(), pa.large_string(), pa.string_view()) and len(values)
    if is_text and not (takes_pencilmarks and len(values[0].as_py() or "") == 729):
        return _StringColumn(column, values)
    return _ObjectColumn(column, takes_pencilmarks)
