"""What pyarrow does not do alike for arrays of every type."""

import json
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_binary()  # A damaged value need not be UTF-8.
_SHORT_ESCAPES = {ord(c): json.dumps(c)[1:-1].encode() for c in '\\"\n\r\t'}


def is_list(kind: Any) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType) and not pa.types.is_map(kind)


def is_bytes(kind: Any) -> bool:
    return kind in (pa.binary(), pa.large_binary(), pa.binary_view())


def is_text(kind: Any) -> bool:
    is_string = kind in (pa.string(), pa.large_string(), pa.string_view())
    return is_string or is_bytes(kind) or bool(pa.types.is_fixed_size_binary(kind))


def value_type(kind: Any) -> Any:
    """The type of the values themselves, however they are stored."""
    if isinstance(kind, pa.BaseExtensionType):
        return value_type(kind.storage_type)
    return value_type(kind.value_type) if isinstance(kind, pa.DictionaryType | pa.RunEndEncodedType) else kind


def has_dictionary(kind: Any) -> bool:
    if isinstance(kind, pa.BaseExtensionType):
        return has_dictionary(kind.storage_type)
    return pa.types.is_dictionary(kind) or any(has_dictionary(kind.field(i).type) for i in range(kind.num_fields))


def size_of(array: Any) -> int:
    """In bytes. Batches share a dictionary, so each row counts for one average value of it."""
    if pa.types.is_dictionary(array.type):
        return size_of(array.indices) + len(array) * size_of(array.dictionary) // (len(array.dictionary) + 1)
    if pa.types.is_struct(array.type):
        return sum(size_of(array.field(i)) for i in range(array.type.num_fields))
    return int(array.nbytes if _type_without_views(array.type) == array.type else array.get_total_buffer_size())


# ---- Types that pyarrow cannot take rows from, or whose slices carry all the bytes of the whole


def _type_without_views(kind: Any, in_dictionaries: bool = False) -> Any:
    def plain(field: Any) -> Any:
        return field.with_type(_type_without_views(field.type, in_dictionaries))

    if isinstance(kind, pa.BaseExtensionType):
        storage = _type_without_views(kind.storage_type, in_dictionaries)
        return kind if storage == kind.storage_type else storage
    if pa.types.is_dictionary(kind) and in_dictionaries:
        return pa.dictionary(kind.index_type, _type_without_views(kind.value_type), kind.ordered)
    if pa.types.is_struct(kind):
        return pa.struct(map(plain, kind))
    if pa.types.is_map(kind):
        return pa.map_(plain(kind.key_field), plain(kind.item_field), kind.keys_sorted)
    if pa.types.is_large_list(kind):
        return pa.large_list(plain(kind.value_field))
    if is_list(kind):
        return pa.list_(plain(kind.value_field), getattr(kind, "list_size", -1))
    if pa.types.is_run_end_encoded(kind):
        return _type_without_views(kind.value_type)
    return pa.large_string() if kind == pa.string_view() else pa.large_binary() if kind == pa.binary_view() else kind


def without_views(array: Any) -> Any:
    kind = _type_without_views(array.type)
    if kind == array.type:
        return array
    if pa.types.is_run_end_encoded(array.type):
        return without_views(pc.run_end_decode(array))
    # A cast would convert all the children of a slice, and a joined array has only its own.
    return pa.concat_arrays([getattr(array, "storage", array)]).cast(kind)


def parquet_type(kind: Any) -> Any:
    """pyarrow writes a view to Parquet only as a column of its own."""
    return kind if is_text(kind) else _type_without_views(kind, in_dictionaries=True)


def as_type(array: Any, kind: Any) -> Any:
    if array.type == kind:
        return array
    if isinstance(kind, pa.BaseExtensionType):
        return pa.ExtensionArray.from_storage(kind, as_type(array, kind.storage_type))
    if pa.types.is_run_end_encoded(kind):
        return pc.run_end_encode(as_type(array, kind.value_type), run_end_type=kind.run_end_type)
    return array.cast(kind)


# ---- Values as text


def joined(*parts: Any) -> Any:
    """Each part is bytes or an array of TEXT. A row is null if any part of it is."""
    return pc.binary_join_element_wise(*(pa.scalar(p, TEXT) if isinstance(p, bytes) else p for p in (*parts, b"")))


def bytes_of(texts: Any) -> Any:
    """All the values of an array of TEXT, as one buffer."""
    _, ends, data = texts.buffers()
    start, end = np.frombuffer(ends, np.int64)[[texts.offset, texts.offset + len(texts)]] if len(texts) else (0, 0)
    return data[start:end] if data else b""


def escaped(texts: Any) -> Any:
    """For JSON. The backslash goes first, since the other escapes bring their own."""
    data = np.frombuffer(bytes_of(texts), np.uint8)
    found = np.unique(data[(data < ord(" ")) | (data == ord('"')) | (data == ord("\\"))]).tolist()
    for byte in sorted(found, key=lambda byte: byte != ord("\\")):
        texts = pc.replace_substring(texts, bytes([byte]), _SHORT_ESCAPES.get(byte, b"\\u%04x" % byte))
    return texts


def as_json(array: Any) -> Any:
    kind, texts = value_type(array.type), as_text(array)
    if pa.types.is_floating(kind):
        texts = pc.replace_substring(pc.replace_substring(texts, "nan", "NaN"), "inf", "Infinity")
    is_bare = pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind) or kind.num_fields
    return (texts if is_bare else joined(b'"', escaped(texts), b'"')).fill_null(b"null")


def as_text(array: Any) -> Any:
    """Strings stay as they are, and containers become JSON."""
    if isinstance(array, pa.ExtensionArray):
        return as_text(array.storage)
    if pa.types.is_dictionary(array.type):
        used = pc.unique(array.indices).drop_null()
        values = as_text(without_views(array.dictionary).take(used))
        return values.take(pc.index_in(array.indices, used))
    if is_list(array.type):
        ends = np.concatenate([[0], pc.list_value_length(array).fill_null(0).to_numpy().cumsum(dtype=np.int64)])
        items = pa.LargeListArray.from_arrays(ends, as_json(array.flatten()), mask=array.is_null())
        return joined(b"[", pc.binary_join(items, pa.scalar(b",", TEXT)), b"]")
    if is_text(array.type):
        return array.cast(TEXT)
    try:
        return array.cast(pa.large_string()).cast(TEXT)
    except pa.ArrowNotImplementedError:  # such as the structs of a list of chat messages
        return pa.array(
            [None if value is None else json.dumps(value, default=str) for value in array.to_pylist()], TEXT
        )


def from_text(texts: Any, kind: Any) -> Any:
    """Undoes as_text for a column of grids."""
    if isinstance(kind, pa.BaseExtensionType):
        return pa.ExtensionArray.from_storage(kind, from_text(texts, kind.storage_type))
    if pa.types.is_dictionary(kind):
        coded = from_text(texts, _type_without_views(kind.value_type)).dictionary_encode()
        indices, values = coded.indices.cast(kind.index_type), coded.dictionary.cast(kind.value_type)
        return pa.DictionaryArray.from_arrays(indices, values, ordered=kind.ordered)
    if is_text(kind):
        return texts.cast(kind)
    cells = kind
    while is_list(cells):
        cells = value_type(cells.value_type)
    if not (is_text(cells) or pa.types.is_integer(cells) or pa.types.is_floating(cells)):
        raise ValueError(f"--keep cannot change the grids in a column of {kind}")
    return pa.array([None if text is None else json.loads(text) for text in texts.to_pylist()], kind)
