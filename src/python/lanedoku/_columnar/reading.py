"""Hands the program the columns that it asks for.

The description says whether there are rows, and then has a line for each column, with its path, its number, its kind
and its first values. The program chooses from that, and the rows follow its request:

    true
    ["id", 1, "other"]
    ["quiz", 2, "text", "53..7....", "6..195..."]
    (an empty line)
                        {"members": [{"key": "puzzles", "column": 1, "is_rule": false}], "file": 0}
    {"puzzles":"53..7....","file":0,"puzzles_at":1,"row":0}
    {"puzzles":null,"file":0,"puzzles_at":1,"row":1}

A grid is always a string or null, so that a row is one record whatever it holds. The members from "file" on are there
only if the rows are to be kept, and are for the writer.
"""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import as_json, as_text, bytes_of, escaped, is_bytes, is_list, is_text, joined, size_of, value_type
from .files import Column, File

GRID_KEYS = ("puzzles", "solutions")
_SAMPLES = 16
_LARGEST_SAMPLE = 64 << 10


def _kind(column: Column) -> str:
    kind = value_type(column.type)
    if is_text(kind) or pa.types.is_null(kind):
        return "text"
    return "list" if is_list(kind) else "flag" if pa.types.is_boolean(kind) else "other"


def _samples(file: File, column: Column) -> Iterator[str]:
    """The first values that are not null. A large one, such as a picture, counts as an empty text."""
    left = _SAMPLES
    for batch in file.batches([column]):
        values = column.of(batch)
        for row in pc.indices_nonzero(values.is_valid())[:left].to_pylist():
            value = values.slice(row, 1)
            text = as_text(value)[0].as_py() if size_of(value) <= _LARGEST_SAMPLE else None
            yield (text or b"").decode(errors="replace")
            left -= 1
        if not left:
            return


def _describe(file: File, output: BinaryIO) -> None:
    lines: list[object] = [file.has_rows()]
    for column in file.columns:
        kind = _kind(column)
        # Bytes are mostly pictures and the like, so only a name or the user chooses them.
        is_sampled = kind in ("text", "list") and not is_bytes(column.type)
        samples = _samples(file, column) if is_sampled else ()
        lines.append([".".join(column.names), column.number + 1, kind, *samples])
    output.write("".join(json.dumps(line) + "\n" for line in lines).encode() + b"\n")
    output.flush()


def _as_member(values: Any, is_rule: bool) -> list[Any]:
    """The parts of its text."""
    if is_rule and not is_text(value_type(values.type)):
        return [as_json(values)]
    texts = escaped(as_text(values))
    if is_rule:  # A string such as "[]" states none.
        texts = pc.replace_substring_regex(texts, r"^[\[\]{} ]+$", "")
    return [joined(b'"', texts, b'"').fill_null(b"null")] if texts.null_count else [b'"', texts, b'"']


def _refuse_permuted(column: Column) -> None:
    order = getattr(column.type, "permutation", None)
    if order and order != sorted(order):
        raise ValueError(f"the tensors of '{column.names[-1]}' are stored with their axes in another order")


def _write_rows(file: File, request: dict[str, Any], output: BinaryIO) -> None:
    members = request["members"]
    columns = [file.columns[member["column"]] for member in members]
    for column in columns:
        _refuse_permuted(column)
    places = "".join(f',"{m["key"]}_at":{m["column"]}' for m in members if m["key"] in GRID_KEYS)
    start = 0
    for batch in file.batches(columns):
        parts: list[Any] = []
        for member, column in zip(members, columns, strict=True):
            parts += [f"{',' if parts else '{'}{json.dumps(member['key'])}:".encode()]
            parts += _as_member(column.of(batch), member["is_rule"])
        if "file" in request:
            rows = pa.array(np.arange(start, start + len(batch)))
            parts += [f',"file":{request["file"]}{places},"row":'.encode(), as_text(rows)]
        output.write(bytes_of(joined(*parts, b"}\n")))
        start += len(batch)


def read(path: str, requests: BinaryIO, output: BinaryIO) -> None:
    file = File(path)
    _describe(file, output)
    # The program makes no request if it has refused the file.
    if request := requests.read():
        _write_rows(file, json.loads(request), output)
