"""The forms in which puzzles may be given. A form hands over its texts or integers, and gives results its own type."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _cells, _messages
from ._cells import Batch, Rows
from ._geometry import flat, listed

LINE = 81  # The library takes a classic puzzle of this many characters as it is.
_PIECE_BYTES = 1 << 19  # Texts are joined in pieces that stay in the cache.


class Texts(NamedTuple):
    """Text i is the UTF-8 from offsets[i] up to offsets[i + 1]."""

    data: NDArray[np.uint8]
    offsets: NDArray[np.int64]


class Form:
    """It holds either texts or integers."""

    count: int
    holds_texts = True
    is_single = False

    def integers(self) -> Rows | None:
        """A row for each grid, or None if it holds texts."""
        return None

    def lines(self) -> list[Rows] | None:
        """The texts in order, as rows of LINE bytes, or None if they are not all that long."""
        return None

    def texts(self) -> Iterator[Texts]:
        """The texts in order. One that is missing is empty."""
        raise NotImplementedError

    def item(self, index: int) -> object:
        """One puzzle as it was given."""
        raise NotImplementedError

    def grids(self, batch: Batch) -> Any:
        """Any number of grids, in this form."""
        raise NotImplementedError

    def answers(self, batch: Batch) -> Any:
        """A grid for each puzzle."""
        return self.grids(batch)

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        """A result for each puzzle. `convert` makes a Python value of one."""
        raise NotImplementedError

    def flags(self, flags: NDArray[np.bool_]) -> Any:
        """A flag for each digit of each cell of each puzzle, where those are integers."""
        return self.results(np.fromiter(flags.tolist(), object, len(flags)), list)

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        """Some of the puzzles as they were given."""
        raise NotImplementedError


class Wrapper(Form):
    """A form that leaves the reading to another."""

    def __init__(self, inner: Form) -> None:
        self.inner, self.count, self.holds_texts = inner, inner.count, inner.holds_texts

    def integers(self) -> Rows | None:
        return self.inner.integers()

    def lines(self) -> list[Rows] | None:
        return self.inner.lines()

    def texts(self) -> Iterator[Texts]:
        return self.inner.texts()

    def item(self, index: int) -> object:
        return self.inner.item(index)


def _is_missing(item: object) -> bool:
    return not hasattr(item, "__len__") or len(item) == 0


def _is_text(item: object) -> bool:
    return isinstance(item, str) or _messages.is_chat(item)


def text_of(item: Any) -> str | None:
    """Among texts, a grid of integers is read as Python prints it."""
    if isinstance(item, str):
        return item
    if _messages.is_chat(item):
        return _messages.last_text(item)
    return str(flat(item)) if isinstance(item, list | tuple | np.ndarray) and len(item) else None


def _lengths(texts: Sequence[str] | Sequence[bytes]) -> NDArray[np.int64]:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def _join(strings: Sequence[str]) -> Texts:
    parts: Sequence[str] | Sequence[bytes] = strings
    if all(map(str.isascii, strings)):
        data = "".join(strings).encode()
    else:
        data = b"".join(parts := [string.encode(errors="replace") for string in strings])
    offsets = np.zeros(len(strings) + 1, np.int64)
    _lengths(parts).cumsum(out=offsets[1:])
    return Texts(np.frombuffer(data, np.uint8), offsets)


def _integers_of(grid: Any, cells: int) -> list[int]:
    values = flat(grid)
    if len(values) != cells or not all(isinstance(value, int) for value in values):
        return [_cells.NO_GRID] * cells
    return [value if 0 <= value < _cells.BAD_CELL else _cells.BAD_CELL for value in values]


class ListForm(Form):
    """Strings and chats, or grids as lists of integers."""

    def __init__(self, items: Sequence[Any], size: int) -> None:
        self._items, self._cells, self.count = items, size * size, len(items)
        first = next((listed(item) for item in items if not _is_missing(item)), "")
        self.holds_texts = not isinstance(first, list | tuple) or any(map(_is_text, items))
        self._shape = None if self.holds_texts else (size, size) if len(first) == size else (self._cells,)

    def integers(self) -> Rows | None:
        if not self._shape:
            return None
        try:
            array = np.array(self._items)
            if array.dtype.kind in "iu" and array.shape[1:] == self._shape:
                return np.minimum(_cells.narrow(array.reshape(-1, self._cells)), _cells.BAD_CELL)
        except ValueError:  # The grids differ in shape.
            pass
        return np.array([_integers_of(item, self._cells) for item in self._items], np.uint8)

    def lines(self) -> list[Rows] | None:
        if self._shape:
            return None
        try:
            if set(map(len, self._items)) != {LINE}:
                return None
            return [np.frombuffer("".join(self._items).encode("ascii"), np.uint8).reshape(-1, LINE)]
        except (TypeError, UnicodeEncodeError):
            return None

    def texts(self) -> Iterator[Texts]:
        strings = [item if isinstance(item, str) else text_of(item) or "" for item in self._items]
        step = 1 + _PIECE_BYTES * len(strings) // (1 + sum(map(len, strings)))
        return (_join(strings[start : start + step]) for start in range(0, len(strings), step))

    def item(self, index: int) -> object:
        return self._items[index]

    def grids(self, batch: Batch) -> Any:
        return batch.values().reshape(-1, *self._shape).tolist() if self._shape else batch.strings()

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        if isinstance(convert, type) and convert.__module__ == "builtins":
            return results.tolist()
        return list(map(convert, results.tolist()))

    def flags(self, flags: NDArray[np.bool_]) -> Any:
        return flags.reshape(len(flags), *self._shape or (), flags.shape[2]).tolist()

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return [item for item, kept in zip(self._items, is_kept.tolist(), strict=True) if kept]


class StringArrayForm(ListForm):
    def __init__(self, array: NDArray[Any], size: int) -> None:
        self._array = array
        super().__init__((np.char.decode(array, errors="replace") if array.dtype.kind == "S" else array).tolist(), size)

    def grids(self, batch: Batch) -> Any:
        dtype = self._array.dtype
        return np.array(super().grids(batch), dtype.kind if dtype.kind in "SU" else dtype)  # Lengths may differ.

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return results

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._array[is_kept]


class ArrayForm(Form):
    holds_texts = False

    def __init__(self, array: NDArray[Any], size: int) -> None:
        self._cells = cells = size * size
        if array.dtype.kind not in "iu":
            raise TypeError(f"the array must hold integers, not {array.dtype}")
        if array.shape[1:] not in ((cells,), (size, size)):
            shapes = f"({cells},), ({size}, {size}), (N, {cells}) or (N, {size}, {size})"
            raise ValueError(f"the array's shape must be {shapes}, not {array.shape}")
        self._array, self.count = np.asarray(array), len(array)

    def integers(self) -> Rows:
        return _cells.narrow(self._array.reshape(-1, self._cells))

    def item(self, index: int) -> object:
        return self._array[index]

    def grids(self, batch: Batch) -> Any:
        return batch.values().astype(self._array.dtype, copy=False).reshape(-1, *self._array.shape[1:])

    def flags(self, flags: NDArray[np.bool_]) -> Any:
        return self.results(flags.reshape(*self._array.shape, flags.shape[2]), bool)

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return results

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._array[is_kept]


class TensorForm(ArrayForm):
    """Any array that offers DLPack, such as PyTorch's or JAX's."""

    def __init__(self, tensor: Any, size: int) -> None:
        super().__init__(np.from_dlpack(tensor), size)
        if hasattr(tensor, "__array_namespace__"):
            self._wrap = tensor.__array_namespace__().asarray
        else:
            packages = (sys.modules[kind.__module__.partition(".")[0]] for kind in type(tensor).__mro__)
            self._wrap = next((package.asarray for package in packages if hasattr(package, "asarray")), np.asarray)

    def grids(self, batch: Batch) -> Any:
        return self._wrap(super().grids(batch))

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        """Tensors hold no strings, and few of their operations take uint64."""
        if results.dtype == object:
            return results
        return self._wrap(results.astype(np.int64) if results.dtype == np.uint64 else results)

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._wrap(super().select(is_kept))


class SingleForm(Wrapper):
    """One puzzle, as a batch of one."""

    is_single = True

    def grids(self, batch: Batch) -> Any:
        return self.inner.grids(batch)

    def answers(self, batch: Batch) -> Any:
        return self.inner.answers(batch)[0]

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return convert(results.item())

    def flags(self, flags: NDArray[np.bool_]) -> Any:
        return self.inner.flags(flags)[0]

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self.inner.select(is_kept)


def _is_one_grid(items: Sequence[Any], size: int) -> bool:
    if len(items) == size and all(isinstance(row, list | tuple | np.ndarray) and len(row) == size for row in items):
        return isinstance(items[0][0], int | np.integer)
    return len(items) == size * size and isinstance(items[0], int | np.integer)


def form_of(puzzles: Any, size: int) -> Form:
    if isinstance(puzzles, str):
        return SingleForm(ListForm([puzzles], size))
    if isinstance(puzzles, Sequence) and not isinstance(puzzles, bytes):
        return SingleForm(ListForm([puzzles], size)) if _is_one_grid(puzzles, size) else ListForm(puzzles, size)
    if isinstance(puzzles, np.ndarray) and puzzles.ndim == 1 and puzzles.dtype.kind in "OSUT":
        return StringArrayForm(puzzles, size)
    if hasattr(puzzles, "columns"):
        raise TypeError(f"expected one column of puzzles, not a whole {type(puzzles).__name__}")
    if any(hasattr(puzzles, name) for name in ("factorize", "__arrow_c_stream__", "__arrow_c_array__")):
        from ._columns import column_form  # It imports this module.

        return column_form(puzzles, size)
    if not hasattr(puzzles, "__dlpack__"):
        raise TypeError(f"expected a string, a list, an array or a column of puzzles, not {type(puzzles).__name__}")
    form = ArrayForm if isinstance(puzzles, np.ndarray) else TensorForm
    is_single = tuple(puzzles.shape) in ((size * size,), (size, size))
    return SingleForm(form(puzzles[None], size)) if is_single else form(puzzles, size)
