"""The forms in which puzzles come: each turns them into rows for the library, and turns results back."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _cells
from ._cells import Rows
from ._library import MASKS, VALUES


class Form:
    """`parts` are the puzzles in order, as arrays with a row for each, in the library's `encoding`."""

    parts: list[NDArray[Any]]
    encoding = VALUES

    def item(self, index: int) -> object:
        """One puzzle as it was given."""
        raise NotImplementedError

    def grids(self, rows: Rows) -> Any:
        """Any number of rows of values, as puzzles in this form."""
        raise NotImplementedError

    def answers(self, rows: NDArray[Any]) -> Any:
        """A grid for each puzzle, from rows in `encoding`."""
        return self.grids(_cells.from_masks(rows) if self.encoding == MASKS else rows)

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        """A result for each puzzle. `convert` makes a Python value of one."""
        raise NotImplementedError

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        """Some of the puzzles as they were given."""
        raise NotImplementedError


class ListForm(Form):
    """Strings, or grids as lists of integers."""

    def __init__(self, items: Sequence[Any], takes_pencilmarks: bool) -> None:
        self._items = items
        first = next((item for item in items if isinstance(item, str | list | tuple | np.ndarray)), "")
        self._shape = None if isinstance(first, str) else (9, 9) if len(first) == 9 else (81,)
        if self._shape:
            self.parts = [_cells.from_lists(items)]
        elif takes_pencilmarks and any(isinstance(item, str) and len(item) == 729 for item in items):
            self.parts = [np.array([_cells.masks_of(item) for item in items])]
            self.encoding = MASKS
        else:
            self.parts = [_cells.from_texts(items)]

    def item(self, index: int) -> object:
        return self._items[index]

    def grids(self, rows: Rows) -> Any:
        return rows.reshape(-1, *self._shape).tolist() if self._shape else _cells.to_texts(rows)

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return [convert(result) for result in results.tolist()]

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return [item for item, kept in zip(self._items, is_kept, strict=True) if kept]


class StringArrayForm(ListForm):
    def __init__(self, array: NDArray[Any], takes_pencilmarks: bool) -> None:
        self._array = array
        super().__init__((array.astype(str) if array.dtype.kind == "S" else array).tolist(), takes_pencilmarks)

    def grids(self, rows: Rows) -> Any:
        return np.array(super().grids(rows), self._array.dtype)

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return results

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._array[is_kept]


class ArrayForm(Form):
    def __init__(self, array: NDArray[Any]) -> None:
        if array.dtype.kind not in "iu":
            raise TypeError(f"the array must hold integers, not {array.dtype}")
        if array.shape[1:] not in ((81,), (9, 9)):
            raise ValueError(f"the array's shape must be (81,), (9, 9), (N, 81) or (N, 9, 9), not {array.shape}")
        self._array = np.asarray(array)
        self.parts = [_cells.from_array(self._array.reshape(-1, 81))]

    def item(self, index: int) -> object:
        return self._array[index]

    def grids(self, rows: Rows) -> Any:
        return rows.astype(self._array.dtype, copy=False).reshape(-1, *self._array.shape[1:])

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return results

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._array[is_kept]


class TensorForm(ArrayForm):
    """Any array that offers DLPack, such as PyTorch's or JAX's."""

    def __init__(self, tensor: Any) -> None:
        super().__init__(np.from_dlpack(tensor))
        if hasattr(tensor, "__array_namespace__"):
            self._wrap = tensor.__array_namespace__().asarray
        else:
            packages = (sys.modules[kind.__module__.partition(".")[0]] for kind in type(tensor).__mro__)
            self._wrap = next((package.asarray for package in packages if hasattr(package, "asarray")), np.asarray)

    def grids(self, rows: Rows) -> Any:
        return self._wrap(super().grids(rows))

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        """Tensors hold no strings, and few of their operations take uint64."""
        if results.dtype == object:
            return results
        return self._wrap(results.astype(np.int64) if results.dtype == np.uint64 else results)

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._wrap(super().select(is_kept))


class SingleForm(Form):
    """One puzzle, as a batch of one."""

    def __init__(self, batch: Form) -> None:
        self._batch = batch
        self.parts, self.encoding = batch.parts, batch.encoding

    def item(self, index: int) -> object:
        return self._batch.item(index)

    def grids(self, rows: Rows) -> Any:
        return self._batch.grids(rows)

    def answers(self, rows: NDArray[Any]) -> Any:
        return self._batch.answers(rows)[0]

    def results(self, results: NDArray[Any], convert: Callable[[Any], object]) -> Any:
        return convert(results.tolist()[0])

    def select(self, is_kept: NDArray[np.bool_]) -> Any:
        return self._batch.select(is_kept)


def _is_one_grid(items: Sequence[Any]) -> bool:
    if len(items) == 9 and all(isinstance(row, list | tuple | np.ndarray) and len(row) == 9 for row in items):
        return isinstance(items[0][0], int | np.integer)
    return len(items) == 81 and isinstance(items[0], int | np.integer)


def form_of(puzzles: Any, takes_pencilmarks: bool = False) -> Form:
    if isinstance(puzzles, str):
        return SingleForm(ListForm([puzzles], takes_pencilmarks))
    if isinstance(puzzles, Sequence) and not isinstance(puzzles, bytes):
        return SingleForm(ListForm([puzzles], False)) if _is_one_grid(puzzles) else ListForm(puzzles, takes_pencilmarks)
    if isinstance(puzzles, np.ndarray) and puzzles.ndim == 1 and puzzles.dtype.kind in "OSUT":
        return StringArrayForm(puzzles, takes_pencilmarks)
    if hasattr(puzzles, "columns"):
        raise TypeError(f"expected one column of puzzles, not a whole {type(puzzles).__name__}")
    if any(hasattr(puzzles, name) for name in ("iloc", "__arrow_c_stream__", "__arrow_c_array__")):
        from ._columns import column_form  # It imports this module.

        return column_form(puzzles, takes_pencilmarks)
    if not hasattr(puzzles, "__dlpack__"):
        raise TypeError(f"expected a string, a list, an array or a column of puzzles, not {type(puzzles).__name__}")
    form = ArrayForm if isinstance(puzzles, np.ndarray) else TensorForm
    return SingleForm(form(puzzles[None])) if tuple(puzzles.shape) in ((81,), (9, 9)) else form(puzzles)
