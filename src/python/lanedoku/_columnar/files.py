"""The rows of a Parquet or Arrow file, in batches of about the same number of bytes."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from .arrays import is_bytes, is_list, size_of, without_views

BATCH_BYTES = 4 << 20
# A row's size is known only once it is read, so these bound a batch whose rows are far larger than those before.
_FIRST_ROWS, _MOST_ROWS = 16, 4096
_PARQUET, _ARROW_FILE, _ARROW_STREAM = b"PAR1", b"ARRO", b"\xff\xff\xff\xff"


class Column(NamedTuple):
    """A column of the file, or a member of one that is a struct."""

    names: tuple[str, ...]
    number: int  # of the file's column, from 0
    type: Any

    def of(self, batch: Any) -> Any:
        values = batch.column(self.names[0])
        for name in self.names[1:]:
            values = values.flatten()[values.type.get_field_index(name)]
        return values


def _members(names: tuple[str, ...], number: int, kind: Any) -> Iterator[Column]:
    if pa.types.is_struct(kind) and kind.num_fields:
        for field in kind:
            yield from _members((*names, field.name), number, field.type)
    else:
        yield Column(names, number, kind)


def _magic(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(4)


def is_columnar(path: str) -> bool:
    return os.path.isfile(path) and _magic(path) in (_PARQUET, _ARROW_FILE, _ARROW_STREAM)


def rows_that_fit(rows: int, size: int) -> int:
    """How many rows make a batch, where that many had that size."""
    return max(1, min(_MOST_ROWS, rows * BATCH_BYTES // (size + 1)))


class File:
    def __init__(self, path: str) -> None:
        self.path = path
        self._magic = _magic(path)
        self._parquet = self._open_parquet("ns") if self._magic == _PARQUET else None
        self.schema = self._parquet.schema_arrow if self._parquet else self._open_arrow([]).schema
        self.columns = [
            member for number, field in enumerate(self.schema) for member in _members((field.name,), number, field.type)
        ]

    def batches(self, columns: Sequence[Column] | None = None) -> Iterator[Any]:
        """They have at least those columns, and none is empty. pyarrow can do little with views, so they have none."""
        for batch in self._parquet_batches(columns) if self._parquet else self._arrow_batches(columns):
            if len(batch):
                yield pa.RecordBatch.from_arrays([*map(without_views, batch.columns)], batch.schema.names)

    def has_rows(self) -> bool:
        if self._parquet:
            return bool(self._parquet.metadata.num_rows)
        return any(map(len, self.batches(sorted(self.columns, key=lambda column: is_bytes(column.type))[:1])))

    def _open_parquet(self, int96_unit: str) -> Any:
        return pq.ParquetFile(self.path, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit=int96_unit)

    def _parquet_batches(self, columns: Sequence[Column] | None) -> Iterator[Any]:
        """The metadata misses what a dictionary has saved, so the last batch has a say in the size of the next."""
        file: Any = self._parquet
        names = None if columns is None else list({".".join(column.names): None for column in columns})
        rows = _FIRST_ROWS
        for group in range(file.num_row_groups):
            facts = file.metadata.row_group(group)
            most = _MOST_ROWS if names else rows_that_fit(facts.num_rows, facts.total_byte_size)
            for batch in file.iter_batches(min(rows, most), [group], names, use_threads=False):
                rows = min(4 * rows, rows_that_fit(len(batch), sum(map(size_of, batch.columns))))
                file.reader.set_batch_size(min(rows, most))
                yield batch

    def _open_arrow(self, numbers: list[int]) -> Any:
        options = pa.ipc.IpcReadOptions(included_fields=numbers, use_threads=False)
        if self._magic == _ARROW_STREAM:
            return pa.ipc.open_stream(pa.OSFile(self.path), options=options)
        file = pa.ipc.open_file(pa.OSFile(self.path), options=options)
        # A batch is read whole, so large ones are left to the system to page in and out. Chosen columns are copied.
        is_large = not numbers and os.path.getsize(self.path) > 8 * BATCH_BYTES * file.num_record_batches
        return pa.ipc.open_file(pa.memory_map(self.path), options=options) if is_large else file

    def _arrow_batches(self, columns: Sequence[Column] | None) -> Iterator[Any]:
        file = self._open_arrow(sorted({column.number for column in columns or ()}))
        for batch in file if self._magic == _ARROW_STREAM else map(file.get_batch, range(file.num_record_batches)):
            rows = rows_that_fit(len(batch), sum(map(size_of, batch.columns)))
            yield from (batch.slice(at, rows) for at in range(0, len(batch), rows))

    def refuse_wrapped_times(self) -> None:
        """Spark's INT96 times become 64 bits of nanoseconds, which wrap around outside the years 1678 to 2261."""
        leaves = self._parquet.schema if self._parquet else ()
        for name in (leaf.path for leaf in leaves if leaf.physical_type == "INT96"):
            for batch in self._open_parquet("ms").iter_batches(columns=[name], use_threads=False):
                times = batch.column(0)
                while not pa.types.is_timestamp(times.type):
                    times = times.flatten() if is_list(times.type) else times.flatten()[0]
                try:
                    times.cast(pa.timestamp("ns"))
                except pa.ArrowInvalid:
                    raise ValueError(f"'{name}' of {self.path} has an INT96 time that Arrow cannot hold") from None
