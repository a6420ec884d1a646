"""Columns of pandas, Polars and Arrow. Strings that lie in Arrow's buffers are read where they are."""

import importlib.util
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._cells import Batch, Rows
from ._forms import LINE, Form, ListForm, Texts, Wrapper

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


class _ObjectColumn(Wrapper, _Column):
    """Any column, by way of Python's own values."""

    def __init__(self, column: Any, size: int) -> None:
        self._column = column
        items = column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()
        super().__init__(ListForm(items, size))
        dtype = column.type if hasattr(column, "to_pylist") else column.dtype
        is_coded = any(word in str(dtype).lower() for word in ("categor", "dictionary", "enum", "null"))
        self._dtype = None if is_coded or not items else dtype

    def grids(self, batch: Batch) -> Any:
        return column_like(self._column, self.inner.grids(batch), has_same_rows=False, dtype=self._dtype)

    def answers(self, batch: Batch) -> Any:
        return column_like(self._column, self.inner.answers(batch), has_same_rows=True, dtype=self._dtype)


def _rows_at(buffer: Any, offset: int, count: int) -> Rows:
    return np.frombuffer(buffer, np.uint8, LINE * count, offset).reshape(count, LINE)


def _parts_in_place(chunk: Any) -> list[Rows] | None:
    """The strings as rows of their own buffers, if all have LINE bytes and they follow one another."""
    import pyarrow as pa

    _, index, *data = chunk.buffers()
    if chunk.null_count:
        return None
    if not pa.types.is_string_view(chunk.type):
        offsets = np.frombuffer(index, np.int32 if pa.types.is_string(chunk.type) else np.int64)
        offsets = offsets[chunk.offset : chunk.offset + len(chunk) + 1]
        return [_rows_at(data[0], int(offsets[0]), len(chunk))] if (np.diff(offsets) == LINE).all() else None
    views = np.frombuffer(index, _VIEW, len(chunk), _VIEW.itemsize * chunk.offset)
    starts = [0, *np.flatnonzero((np.diff(views["offset"]) != LINE) | (np.diff(views["buffer"]) != 0)) + 1]
    if len(starts) > 20 + len(chunk) // 1000 or (views["size"] != LINE).any():
        return None
    runs = zip(starts, [*starts[1:], len(chunk)], strict=True)
    return [_rows_at(data[views["buffer"][start]], views["offset"][start], end - start) for start, end in runs]


def _texts_of(chunk: Any) -> Texts:
    import pyarrow as pa

    chunk = chunk.cast(pa.large_string())
    _, index, data = chunk.buffers()
    offsets = np.frombuffer(index, np.int64, len(chunk) + 1, 8 * chunk.offset)
    # Arrow allows a null to have bytes, though few do.
    if chunk.null_count and np.diff(offsets)[np.asarray(chunk.is_null())].any():
        return _texts_of(chunk.fill_null(""))
    return Texts(np.frombuffer(data or b"", np.uint8), offsets)


def _lines_of(chunk: Any) -> list[Rows] | None:
    """Views that are scattered are gathered first."""
    import pyarrow as pa

    if parts := _parts_in_place(chunk):
        return parts
    return _parts_in_place(chunk.cast(pa.large_string())) if pa.types.is_string_view(chunk.type) else None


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
    def __init__(self, column: Any, strings: Any) -> None:
        self._column, self._strings, self.count = column, strings, len(strings)

    def lines(self) -> list[Rows] | None:
        lines: list[Rows] = []
        for chunk in filter(len, self._strings.chunks):
            if self._strings.null_count or not (parts := _lines_of(chunk)):
                return None
            lines += parts
        return _join_short(lines)

    def texts(self) -> Iterator[Texts]:
        return map(_texts_of, filter(len, self._strings.chunks))

    def item(self, index: int) -> object:
        return self._strings[index].as_py()

    def _array_of(self, batch: Batch) -> Any:
        import pyarrow as pa

        if batch.has_numbers():
            return pa.array(batch.strings(), self._strings.type)
        text = batch.characters()
        is_small = pa.types.is_string(self._strings.type) and text.size < 2**31
        offsets = np.arange(0, text.size + 1, text.shape[1], dtype="i4" if is_small else "i8")
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
        array = pa.Array.from_buffers(pa.string() if is_small else pa.large_string(), len(offsets) - 1, buffers)
        wants_views = _package(self._column) == "pyarrow" and pa.types.is_string_view(self._strings.type)
        return array.cast(pa.string_view()) if wants_views else array

    def _column_of(self, batch: Batch, has_same_rows: bool) -> Any:
        dtype = self._column.dtype if _package(self._column) == "pandas" else None
        return column_like(self._column, self._array_of(batch), has_same_rows=has_same_rows, dtype=dtype)

    def grids(self, batch: Batch) -> Any:
        return self._column_of(batch, False)

    def answers(self, batch: Batch) -> Any:
        return self._column_of(batch, True)


class _PandasArray(Wrapper):
    """An Index, or an array such as `series.unique()` gives. Results that are no grids come as NumPy arrays."""

    def __init__(self, array: Any, size: int) -> None:
        self._array = array
        super().__init__(column_form(sys.modules["pandas"].Series(array, copy=False), size))

    def grids(self, batch: Batch) -> Any:
        pandas, series = sys.modules["pandas"], self.inner.grids(batch)
        return pandas.Index(series) if isinstance(self._array, pandas.Index) else series.array

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return results

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._array[is_kept]


def column_form(column: Any, size: int) -> Form:
    if hasattr(column, "factorize") and not hasattr(column, "iloc"):
        return _PandasArray(column, size)
    package = _package(column)
    if package == "pandas" and not hasattr(column.dtype, "__from_arrow__") or not importlib.util.find_spec("pyarrow"):
        return _ObjectColumn(column, size)
    import pyarrow as pa

    values = pa.array(column.array) if package == "pandas" else column
    values = pa.chunked_array([pa.array(values)] if hasattr(values, "__arrow_c_array__") else values)
    column = column if package in ("pandas", "polars", "pyarrow") else values
    is_text = values.type in (pa.string(), pa.large_string(), pa.string_view()) and len(values)
    return _StringColumn(column, values) if is_text else _ObjectColumn(column, size)
