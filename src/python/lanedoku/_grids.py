"""A batch of puzzles on its way through the library."""

import enum
from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _cells, _library
from ._cells import Array, Rows
from ._forms import Form, form_of
from ._geometry import GeneralForm, Geometry, GeometryOptions, geometry_of


class Column(Protocol):
    """A pandas or Polars Series, or an Arrow array."""

    def __array__(self) -> Any: ...
    def __len__(self) -> int: ...


Puzzles = str | Sequence[str] | Sequence[int] | Sequence[Sequence[Any]] | Array | Column
Progress = bool | Callable[[int, int], object]


class Options(TypedDict, total=False):
    """What every function on many puzzles takes. The package's own text describes them."""

    threads: int | None
    errors: Literal["raise", "verdict"]
    progress: Progress


class GeneralOptions(Options, GeometryOptions, total=False):
    """What the functions that know other sizes and rules take."""


class Verdict(enum.IntEnum):
    NONE = 0
    UNIQUE = 1
    MULTIPLE = 2
    INVALID = 3
    UNKNOWN = 4


FIRST = object()  # As an argument of Grids.call, the index of the first puzzle in that call.


def reporter(progress: Progress, total: int, start: int = 0) -> Callable[[int], object]:
    show = _library.show_progress if progress is True else progress
    return lambda done: show and show(start + done, total)


class Grids:
    def __init__(
        self,
        puzzles: Puzzles,
        takes_pencilmarks: bool = False,
        *,
        threads: int | None = None,
        errors: Literal["raise", "verdict"] = "raise",
        progress: Progress = False,
        geometry: Geometry | None = None,
    ) -> None:
        if errors not in ("raise", "verdict"):
            raise ValueError(f"errors must be 'raise' or 'verdict', not {errors!r}")
        self.geometry = geometry
        self.form: Form = GeneralForm(puzzles, geometry) if geometry else form_of(puzzles, takes_pencilmarks)
        self.count = sum(map(len, self.form.parts))
        self.threads, self._progress, self._raises = threads, progress, errors == "raise"
        self._takes_pencilmarks = takes_pencilmarks

    def new_rows(self) -> NDArray[Any]:
        cells = self.geometry.cells if self.geometry else 81
        return np.empty((self.count, cells), np.uint16 if self.form.encoding == _library.MASKS else np.uint8)

    def new_results(self, dtype: type = np.uint8) -> NDArray[Any]:
        return np.empty(self.count, dtype)

    def values(self) -> Rows:
        """All puzzles in one array of values. A bad cell is above 9."""
        rows = np.concatenate(self.form.parts)
        return _cells.from_bytes(rows.tobytes()) if self.form.encoding == _library.TEXT else rows

    def encode(self, values: Rows) -> NDArray[Any]:
        """Rows of values in the encoding of the puzzles."""
        if self.form.encoding == _library.TEXT:
            return np.frombuffer(_cells.to_bytes(values), np.uint8).reshape(-1, 81)
        return _cells.to_masks(values) if self.form.encoding == _library.MASKS else values

    def call(self, name: str, *arguments: object, handle: int | None = None, **settings: float) -> None:
        """Calls the library for each part. An array with an entry for each puzzle becomes the address of the part's
        entries, followed by the stride if they are rows. `handle` goes before the puzzles."""
        start = 0
        for part in self.form.parts:
            passed: list[object] = [handle] if handle else []
            passed += [
                self.geometry.handle if self.geometry else self.form.encoding,
                len(part),
                part.ctypes.data,
                part.strides[0],
            ]
            for one in arguments:
                if isinstance(one, np.ndarray):
                    passed += [one.ctypes.data + start * one.strides[0], *one.strides[: one.ndim - 1]]
                else:
                    passed.append(start if one is FIRST else one)
            report = reporter(self._progress, self.count, start)
            _library.call(
                f"geometry_{name}" if self.geometry else name, *passed, threads=self.threads, report=report, **settings
            )
            start += len(part)
        reporter(self._progress, self.count)(self.count)

    def check(self, invalid: NDArray[Any] | np.bool_) -> None:
        if self._raises and invalid.any():
            index = int(invalid.argmax())
            if isinstance(self.form, GeneralForm):
                raise self.form.fault(index)
            raise _cells.fault(index, self.form.item(index), self._takes_pencilmarks)

    def verdicts(self, verdicts: NDArray[np.uint8]) -> Any:
        """Checks the verdicts, and gives them the puzzles' form."""
        self.check(verdicts == Verdict.INVALID.value)
        return self.form.results(verdicts, Verdict)


def general_grids(puzzles: Puzzles, takes_pencilmarks: bool, options: GeneralOptions) -> Grids:
    others: dict[str, Any] = dict(options)
    geometry = geometry_of(others)
    return Grids(puzzles, takes_pencilmarks, geometry=geometry, **others)


def one_grid(puzzle: Puzzles) -> NDArray[np.uint16]:
    """The candidates of a single puzzle."""
    grids = Grids(puzzle, True)
    if grids.count != 1:
        raise ValueError(f"expected one grid, as a string or an array of shape (81,) or (9, 9), not {grids.count}")
    rows = grids.values()
    masks = rows if grids.form.encoding == _library.MASKS else _cells.to_masks(rows)
    grids.check((masks > 0x1FF).any(axis=1))
    return np.asarray(masks[0], np.uint16)
