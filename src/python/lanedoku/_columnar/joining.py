"""Joins the program's results to the rows of the user's Parquet or Arrow files, which never leave Arrow."""

import io
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.json

from .arrays import TEXT, as_text, as_type, from_text, parquet_type, size_of
from .files import BATCH_BYTES, File, is_columnar, rows_that_fit
from .reading import GRID_KEYS


class _Rows:
    """Finds rows by their numbers. They are asked for in order, so each file is read once."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths
        self.first = File(paths[0])
        for path in paths:
            if not is_columnar(path) or not (file := File(path)).schema.equals(self.first.schema):
                raise ValueError(f"{path} does not have the columns of {paths[0]}")
            file.refuse_wrapped_times()
        self._file, self._start, self._end = -1, 0, 0
        self._batch: Any = None
        self._batches: Iterator[Any] = iter(())

    def _move_to(self, file: int, row: int) -> None:
        if file != self._file or row < self._start:
            self._file, self._start, self._end = file, 0, 0
            self._batches = File(self._paths[file]).batches()
        while row >= self._end:
            self._batch = next(self._batches, None)
            if self._batch is None:
                raise ValueError(f"{self._paths[file]} changed while it was being read")
            self._start, self._end = self._end, self._end + len(self._batch)

    def take(self, files: Any, rows: Any) -> Any:
        """As many of the first of those rows as one batch holds."""
        self._move_to(files[0], rows[0])
        most = rows_that_fit(len(self._batch), sum(map(size_of, self._batch.columns)))
        files, rows = files[:most], rows[:most]
        is_here = (files == self._file) & (rows >= self._start) & (rows < self._end)
        rows = rows[: len(rows) if is_here.all() else is_here.argmin()] - self._start
        is_whole = np.array_equal(rows, np.arange(len(self._batch)))
        return self._batch if is_whole else self._batch.take(rows)


def _with_grids(array: Any, names: tuple[str, ...], texts: Any) -> Any:
    """`names` leads through structs to the grids."""
    if not names:
        return array if as_text(array).equals(texts) else from_text(texts, array.type)
    members = [array.field(i) for i in range(array.type.num_fields)]
    index = array.type.get_field_index(names[0])
    members[index] = _with_grids(array.flatten()[index], names[1:], texts)
    return pa.StructArray.from_arrays(members, fields=list(array.type), mask=array.is_null())


def _lines(stream: BinaryIO, fields: list[Any]) -> Iterator[Any]:
    options = pyarrow.json.ParseOptions(pa.schema(fields), unexpected_field_behavior="ignore")
    while block := stream.read(BATCH_BYTES) + stream.readline():
        table = pyarrow.json.read_json(io.BytesIO(block), pyarrow.json.ReadOptions(False, len(block) + 1), options)
        yield from table.to_batches()


def joined_tables(stream: BinaryIO, paths: list[str], added: list[Any], is_parquet: bool) -> Iterator[Any]:
    """The first is empty. A command that adds no fields may have changed the grids."""
    source = _Rows(paths)
    fields = [field.with_type(parquet_type(field.type)) if is_parquet else field for field in source.first.schema]
    schema = pa.schema([*fields, *added], source.first.schema.metadata)
    yield pa.Table.from_batches([], schema)
    grids = () if added else GRID_KEYS
    numbers = [pa.field(name, pa.int64()) for name in ("file", "row", *(f"{key}_at" for key in grids))]
    for lines in _lines(stream, [*numbers, *added, *(pa.field(key, TEXT) for key in grids)]):
        while len(lines):
            rows = source.take(lines["file"].to_numpy(), lines["row"].to_numpy())
            results, lines, arrays = lines[: len(rows)], lines[len(rows) :], rows.columns
            for key in grids:
                if (index := results[f"{key}_at"][0].as_py()) is not None:
                    names, number, _ = source.first.columns[index]
                    arrays[number] = _with_grids(arrays[number], names[1:], results[key])
            arrays += [results[field.name] for field in added]
            yield pa.Table.from_arrays([*map(as_type, arrays, schema.types)], schema=schema)
