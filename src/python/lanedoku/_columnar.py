"""Parquet and Arrow files, to and from the CSV that the C program reads and writes.

The program runs this in a child process, with one of:

    read PATH [--rows]                   writes the file as CSV to standard output
    write PATH                           writes the program's own CSV, from standard input, to standard output
    write PATH --rows PREFIX NAMES FILE...   does so for the user's rows of those files, with the named fields added

With --rows each row carries its file and its number through the program. The writer takes the user's columns from
there, so that their types and values never pass through text.
"""

import csv
import io
import json
import os
import sys
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

try:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv
    import pyarrow.json
    import pyarrow.parquet
except ImportError:
    print("lanedoku: Parquet and Arrow files need pyarrow: pip install '.[parquet]'", file=sys.stderr)
    sys.exit(2)

_FILE, _ROW = "__lanedoku_file", "__lanedoku_row"
_BATCH_ROWS = 16_384
_BLOCK_BYTES = 4 << 20
_GROUP_BYTES = 32 << 20
_INTEGERS = ("record", "depth", "cells_right")
_RATINGS = ("rating", "pearl", "diamond")


def _magic(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(4)


def _is_columnar(path: str) -> bool:
    return os.path.isfile(path) and _magic(path) in (b"PAR1", b"ARRO", b"\xff\xff\xff\xff")


def _open(path: str) -> tuple[Any, Iterator[Any]]:
    """The schema and the batches."""
    if _magic(path) == b"PAR1":
        table = pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
        return table.schema_arrow, table.iter_batches(_BATCH_ROWS, use_threads=False)
    if _magic(path) == b"ARRO":
        file = pa.ipc.open_file(pa.memory_map(path))
        schema, batches = file.schema, map(file.get_batch, range(file.num_record_batches))
    else:
        batches = pa.ipc.open_stream(pa.memory_map(path))
        schema = batches.schema
    return schema, (batch.slice(at, _BATCH_ROWS) for batch in batches for at in range(0, len(batch), _BATCH_ROWS))


def _key(path: str) -> int:
    return zlib.crc32(os.fsencode(path))


# ---- Reading


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _holds_numbers(kind: Any) -> bool:
    return (
        _holds_numbers(kind.value_type) if _is_list(kind) else pa.types.is_integer(kind) or pa.types.is_floating(kind)
    )


def _as_text(column: Any) -> Any:
    if isinstance(column, pa.ExtensionArray):
        return _as_text(column.storage)
    if pa.types.is_dictionary(column.type):
        return _as_text(column.dictionary).take(column.indices)
    if _is_list(column.type) and _holds_numbers(column.type):
        ends = np.cumsum([0, *pc.list_value_length(column).fill_null(0).to_numpy()], dtype=np.int32)
        items = pa.ListArray.from_arrays(ends, _as_text(column.flatten()).fill_null("null"), mask=column.is_null())
        return pc.binary_join_element_wise("[", pc.binary_join(items, ","), "]", "")
    try:
        return column.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # such as a struct, or the bytes of a picture
        texts = (None if value is None else json.dumps(value, default=_describe) for value in column.to_pylist())
        return pa.array(texts, pa.string())


def _describe(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)


def read(path: str, numbers_rows: bool) -> None:
    schema, batches = _open(path)
    names = schema.names + [_FILE, _ROW] * numbers_rows
    start = 0
    with pyarrow.csv.CSVWriter(sys.stdout.buffer, pa.schema((name, pa.string()) for name in names)) as writer:
        for batch in batches:
            places = [np.full(len(batch), _key(path)), np.arange(start, start + len(batch))] * numbers_rows
            writer.write(pa.record_batch([*map(_as_text, [*batch.columns, *map(pa.array, places)])], names))
            start += len(batch)


# ---- Writing


class _SourceRows:
    """Finds rows in the user's files. They are asked for in order, so each file is read once."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = {_key(path): path for path in paths}
        self._file, self._start = -1, 0
        self.schema = _open(paths[0])[0]
        for path in paths:
            if not _is_columnar(path) or not _open(path)[0].equals(self.schema):
                raise ValueError(f"{path} does not have the columns of {paths[0]}")
        self._batch = pa.RecordBatch.from_pylist([], self.schema)
        self._batches: Iterator[Any] = iter(())

    def take(self, files: Any, rows: Any) -> Any:
        taken = []
        while len(rows):
            if files[0] != self._file or rows[0] < self._start:
                self._file, self._start, self._batch = files[0], 0, self._batch[:0]
                self._batches = _open(self._paths[files[0]])[1]
            while rows[0] >= self._start + len(self._batch):
                self._start, self._batch = self._start + len(self._batch), next(self._batches)
            is_here = (files == self._file) & (rows >= self._start) & (rows < self._start + len(self._batch))
            count = len(rows) if is_here.all() else is_here.argmin()
            taken.append(self._batch.take(rows[:count] - self._start))
            files, rows = files[count:], rows[count:]
        return pa.Table.from_batches(taken, self.schema)


def _from_text(texts: Any, kind: Any) -> Any:
    if isinstance(kind, pa.BaseExtensionType):
        return pa.ExtensionArray.from_storage(kind, _from_text(texts, kind.storage_type))
    if _is_list(kind):
        return pa.array([json.loads(text) if text else None for text in texts.to_pylist()], kind)
    return texts.cast(kind)


def _restore(table: Any, source: _SourceRows, added: list[str]) -> Any:
    """The user's own columns in place of their text. A command that adds nothing may have changed the grids."""
    files, rows = (table[name].cast(pa.int64()).to_numpy() for name in (_FILE, _ROW))
    restored = source.take(files, rows).combine_chunks()
    for index, field in enumerate(restored.schema if len(restored) and not added else []):
        texts = table.column(index).combine_chunks()
        if not _as_text(restored.column(index).chunk(0)).equals(texts):
            restored = restored.set_column(index, field, _from_text(texts, field.type))
    for name in added:
        restored = restored.append_column(name, table[name])
    return restored


def _type_results(table: Any, prefix: str, added: list[str]) -> Any:
    for name in added:
        index, texts, field = table.schema.get_field_index(name), table[name], name.removeprefix(prefix)
        if field in _INTEGERS:
            table = table.set_column(index, name, texts.cast(pa.int64()))
        elif field in _RATINGS:
            table = table.set_column(index, name, pc.replace_substring_regex(texts, "^>.*", "inf").cast(pa.float64()))
        elif field == "count" and texts.type == pa.string():
            table = table.set_column(index, name, pc.utf8_rtrim(texts, "+").cast(pa.uint64()))
            table = table.append_column(f"{prefix}at_limit", pc.ends_with(texts, "+"))
    return table


def _csv_tables(stream: Any, added: list[str] | None) -> Iterator[Any]:
    """Every column stays text: a puzzle such as 0043... must not become a number."""
    header = stream.readline().decode()
    delimiter = max(",\t;|", key=header.count)
    names = next(csv.reader([header], delimiter=delimiter), [])
    if not set(added or ()) <= set(names) or any(len(name) >= 81 for name in names):
        raise ValueError("the input's own records can be written only from a table with a header, or from JSON Lines")
    schema = pa.schema((name, pa.string()) for name in names)
    yield schema.empty_table()
    if stream.peek(1):
        options = (
            pyarrow.csv.ReadOptions(column_names=names, block_size=_BLOCK_BYTES, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(
                column_types=schema, null_values=[""], strings_can_be_null=True, quoted_strings_can_be_null=False
            ),
        )
        yield from (pa.Table.from_batches([batch]) for batch in pyarrow.csv.open_csv(stream, *options))


def _json_tables(stream: Any, prefix: str, added: list[str]) -> Iterator[Any]:
    """The first block sets the types of the user's members."""
    is_number = (*_INTEGERS, "count")
    schema = pa.schema((name, pa.int64() if name.removeprefix(prefix) in is_number else pa.string()) for name in added)
    order = None
    while block := stream.read(_BLOCK_BYTES) + stream.readline():
        options = pyarrow.json.ParseOptions(schema, unexpected_field_behavior="error" if order else "infer")
        table = pyarrow.json.read_json(io.BytesIO(block), pyarrow.json.ReadOptions(False, len(block) + 1), options)
        schema, order = table.schema, order or sorted(table.schema.names, key=added.__contains__)
        yield table.select(order)


def _tables(arguments: list[str]) -> Iterator[Any]:
    stream: Any = sys.stdin.buffer
    if not arguments:
        return (_type_results(table, "", table.schema.names) for table in _csv_tables(stream, None))
    _, prefix, names, *paths = arguments
    added = [prefix + name for name in names.split(",") if name]
    tables: Iterator[Any]
    if paths and _is_columnar(paths[0]):
        source = _SourceRows(paths)
        tables = (_restore(table, source, added) for table in _csv_tables(stream, added))
    elif len(paths) > 1:
        raise ValueError("the rows of several files can be joined only if all are Parquet or Arrow")
    else:
        tables = _json_tables(stream, prefix, added) if stream.peek(1)[:1] == b"{" else _csv_tables(stream, added)
    return (_type_results(table, prefix, added) for table in tables)


def write(path: str, arguments: list[str]) -> None:
    tables = _tables(arguments)
    held = [next(tables)]
    opener = pyarrow.parquet.ParquetWriter if path.endswith(".parquet") else pa.ipc.new_file
    with opener(sys.stdout.buffer, held[0].schema) as writer:
        for table in tables:
            if sum(one.nbytes for one in held) >= _GROUP_BYTES:
                writer.write_table(pa.concat_tables(held))
                held.clear()
            held.append(table)
        writer.write_table(pa.concat_tables(held))


def main() -> None:
    action, path, *arguments = sys.argv[1:]
    try:
        if action == "read":
            read(path, bool(arguments))
        else:
            write(path, arguments)
        sys.stdout.flush()
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(2)  # The program has ended, and has said why.
    except (OSError, ValueError, KeyError, pa.ArrowException) as error:
        print(f"lanedoku: {path}: {error}", file=sys.stderr, flush=True)
        os._exit(2)  # pyarrow may still be reading ahead from the pipe.
