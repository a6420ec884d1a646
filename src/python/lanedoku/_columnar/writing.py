"""Writes the program's output as a Parquet or Arrow file."""

import mmap
import tempfile
from collections.abc import Iterator
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from .arrays import has_dictionary, size_of
from .files import is_columnar
from .joining import joined_tables
from .results import json_fields, with_types
from .texts import csv_tables, json_tables

_GROUP_BYTES = 32 << 20


def _tables(arguments: list[str], stream: Any, is_parquet: bool) -> Iterator[Any]:
    """The first is empty, and gives the schema."""
    if not arguments:
        return (with_types(table, "", table.schema.names) for table in csv_tables(stream, []))
    prefix, names, *paths = arguments
    added = names.split(",")[1:]
    if paths and is_columnar(paths[0]):
        tables = joined_tables(stream, paths, json_fields(prefix, added), is_parquet)
    elif len(paths) > 1:
        raise ValueError("the rows of several files can be joined only if all are Parquet or Arrow")
    elif stream.peek(1)[:1] == b"{":
        tables = json_tables(stream, json_fields(prefix, added))
    else:
        tables = csv_tables(stream, [prefix + name for name in added])
    return (with_types(table, prefix, added) for table in tables)


def _write_parquet(schema: Any, tables: Iterator[Any], output: BinaryIO) -> None:
    # The writer ends a page only between its own batches, so with large values these must be short.
    with pq.ParquetWriter(output, schema, write_batch_size=128) as writer:
        group, size = [], 0
        for table in tables:
            group.append(table)
            size += sum(size_of(chunk) for column in table.columns for chunk in column.chunks)
            if size >= _GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _write_all(writer: Any, tables: Iterator[Any]) -> None:
    with writer:
        for table in tables:
            writer.write_table(table)


def _write_arrow(schema: Any, tables: Iterator[Any], output: BinaryIO) -> None:
    if not any(map(has_dictionary, schema.types)):
        return _write_all(pa.ipc.new_file(output, schema), tables)
    # A file has one dictionary for a column, which is known only after the last row. A stream may change it.
    with tempfile.TemporaryFile() as copy:
        _write_all(pa.ipc.new_stream(copy, schema), tables)
        copy.flush()
        whole = pa.ipc.open_stream(pa.py_buffer(mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ))).read_all()
        options = pa.ipc.IpcWriteOptions(unify_dictionaries=True)
        _write_all(pa.ipc.new_file(output, schema, options=options), iter([whole]))


def write(path: str, arguments: list[str], stream: BinaryIO, output: BinaryIO) -> None:
    is_parquet = path.lower().endswith(".parquet")
    tables = _tables(arguments, stream, is_parquet)
    (_write_parquet if is_parquet else _write_arrow)(next(tables).schema, tables, output)
