"""The Arrow types of the program's results. Any that is not named here is a string."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_INTEGERS = ("record", "depth", "clues", "cells_right", "blanks", "blanks_right")
_RATINGS = ("rating", "pearl", "diamond")


def json_fields(prefix: str, added: list[str]) -> list[Any]:
    """The members that the program adds to JSON for those fields."""
    fields = []
    for name in added:
        if name == "count":
            fields += [pa.field(prefix + name, pa.uint64()), pa.field(prefix + "at_limit", pa.bool_())]
        else:
            fields += [pa.field(prefix + name, pa.int64() if name in _INTEGERS else pa.string())]
    return fields


def with_types(table: Any, prefix: str, added: list[str]) -> Any:
    """Gives their types to those results that are still text."""
    for name in added:
        index = table.schema.get_field_index(prefix + name)
        texts = table.column(index)
        if name in _INTEGERS:
            table = table.set_column(index, prefix + name, texts.cast(pa.int64()))
        elif name in _RATINGS:
            ratings = pc.replace_substring_regex(texts, "^>.*", "inf").cast(pa.float64())
            table = table.set_column(index, prefix + name, ratings)
        elif name == "count" and texts.type == pa.string():
            table = table.set_column(index, prefix + name, pc.utf8_rtrim(texts, "+").cast(pa.uint64()))
            table = table.append_column(prefix + "at_limit", pc.ends_with(texts, "+"))
    return table
