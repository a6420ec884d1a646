"""Tables from CSV and JSON Lines. Each value arrives exactly, or there is an error."""

import csv
import decimal
import json
import re
import tempfile
from collections.abc import Iterator
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.csv

from .files import BATCH_BYTES

NO_TABLE = "the input's own records can be written only from a table with a header, or from JSON Lines"

# ---- CSV


def csv_tables(stream: Any, added: list[str]) -> Iterator[Any]:
    """The first is empty. Every column stays text: a puzzle such as 0043... must not become a number."""
    header = stream.readline().decode()
    delimiter = max(",\t;|", key=re.sub(r'"[^"]*"', "", header).count)
    names = next(csv.reader([header], delimiter=delimiter)) if header else added
    if not set(added) <= set(names):
        raise ValueError(NO_TABLE)
    schema = pa.schema((name, pa.string()) for name in names)
    yield pa.Table.from_batches([], schema)
    if stream.peek(1):
        options = (
            pyarrow.csv.ReadOptions(column_names=names, block_size=BATCH_BYTES, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(
                column_types=schema, null_values=[""], strings_can_be_null=True, quoted_strings_can_be_null=False
            ),
        )
        yield from (pa.Table.from_batches([batch]) for batch in pyarrow.csv.open_csv(stream, *options))


# ---- JSON Lines. pyarrow's own reader would round large integers and turn strings into times without their zones.


def _exact_float(text: str) -> float:
    """A double holds the number if it gives the same digits back."""
    value = float(text)
    if repr(value) != text and (written := decimal.Decimal(text)) != decimal.Decimal(repr(value)):
        if decimal.Context(len(written.as_tuple().digits)).create_decimal_from_float(value) != written:
            raise ValueError(f"a double cannot hold the number {text[:40]}; write it as a string")
    return value


def _whole_object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    whole = dict(members)
    if len(whole) < len(members):
        raise ValueError("an object has two members with one name")
    return whole


class _Values:
    """What all the values of one member have been, in any number of records."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._kinds: set[type] = set()
        self._least = self._most = 0
        self._members: dict[str, _Values] = {}

    def _member(self, name: str, path: str) -> "_Values":
        return self._members.setdefault(name, _Values(path))

    def add(self, values: list[Any]) -> None:
        values = [value for value in values if value is not None]
        self._kinds.update(map(type, values))
        if len(self._kinds) > 1 and self._kinds != {int, float}:
            raise ValueError(f"'{self._path}' has values of several types, which one column cannot hold")
        if int in self._kinds:
            integers = [self._least, self._most, *(value for value in values if type(value) is int)]
            self._least, self._most = min(integers), max(integers)
        elif list in self._kinds:
            self._member("", self._path).add([item for value in values for item in value])
        elif dict in self._kinds:
            for name in {name: None for value in values for name in value}:
                self._member(name, f"{self._path}.{name}".lstrip(".")).add([value.get(name) for value in values])

    def _number_type(self) -> Any:
        largest = max(-self._least, self._most)
        if float in self._kinds:
            if largest <= 2**53:
                return pa.float64()
        elif self._least >= -(2**63) and self._most < 2**63:
            return pa.int64()
        elif self._least >= 0 and self._most < 2**64:
            return pa.uint64()
        elif largest < 10**76:
            return pa.decimal128(38) if largest < 10**38 else pa.decimal256(76)
        raise ValueError(f"no type of Arrow holds all the numbers of '{self._path}'; write them as strings")

    def arrow_type(self) -> Any:
        if dict in self._kinds:
            return pa.struct((name, member.arrow_type()) for name, member in self._members.items())
        if list in self._kinds:
            return pa.list_(self._members[""].arrow_type())
        if self._kinds & {int, float}:
            return self._number_type()
        return pa.string() if str in self._kinds else pa.bool_() if self._kinds else pa.null()


def _blocks(stream: Any, decoder: json.JSONDecoder, copy: Any = None) -> Iterator[list[Any]]:
    while lines := stream.readlines(BATCH_BYTES // 4):
        if copy:
            copy.writelines(lines)
        try:
            records = [decoder.decode(line.decode()) for line in lines if not line.isspace()]
        except json.JSONDecodeError as error:
            raise ValueError(f"{NO_TABLE}, and this is no whole line of JSON: {error.doc[:40]!r}") from None
        if not all(isinstance(record, dict) for record in records):
            raise ValueError(NO_TABLE)
        yield records


def json_tables(stream: BinaryIO, added: list[Any]) -> Iterator[Any]:
    """The first is empty. The last record may still widen a type, so the text waits in a temporary file."""
    values = _Values("")
    with tempfile.TemporaryFile() as copy:
        for records in _blocks(
            stream, json.JSONDecoder(parse_float=_exact_float, object_pairs_hook=_whole_object), copy
        ):
            values.add(records)
        names = [field.name for field in added]
        schema = pa.schema([*(field for field in values.arrow_type() if field.name not in names), *added])
        yield pa.Table.from_batches([], schema)
        copy.seek(0)
        yield from (pa.Table.from_pylist(records, schema) for records in _blocks(copy, json.JSONDecoder()))
