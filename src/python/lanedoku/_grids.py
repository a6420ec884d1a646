"""A batch of puzzles on its way through the library."""

import copy
import enum
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _cells, _decoding, _library
from ._cells import Array, Batch, Rows
from ._forms import Form, form_of
from ._geometry import CLASSIC, Geometry, GeometryOptions


class Column(Protocol):
    """A pandas or Polars Series, one of pandas' arrays, or an Arrow array."""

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


_VERDICTS = tuple(Verdict)
FIRST = object()  # As an argument of Grids.call, the index of the first puzzle in that call.


def reporter(progress: Progress, total: int, start: int = 0) -> Callable[[int], object]:
    show = _library.show_progress if progress is True else progress
    return lambda done: show and show(start + done, total)


class Settings:
    """The keywords of the user's call of `function`, which takes those of the TypedDict `kind`."""

    def __init__(self, function: str, options: Mapping[str, Any], kind: type = GeneralOptions) -> None:
        for name in options:
            if name not in kind.__annotations__:
                raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
        if (errors := options.get("errors", "raise")) not in ("raise", "verdict"):
            raise ValueError(f"errors must be 'raise' or 'verdict', not {errors!r}")
        self.raises = errors == "raise"
        self.threads = _library.whole("threads", options.get("threads") or 0, 4096)
        self.progress: Progress = options.get("progress", False)
        shape = {name: options[name] for name in GeometryOptions.__annotations__ if options.get(name) is not None}
        self.geometry = Geometry(**shape) if shape else CLASSIC


DEFAULTS = Settings("", {})


class Grids:
    """`trusts_lines` saves a pass over the texts, for a caller that goes on with `search`."""

    def __init__(
        self, puzzles: Puzzles, settings: Settings, takes_pencilmarks: bool = False, *, trusts_lines: bool = False
    ) -> None:
        self.settings, self.geometry = settings, settings.geometry
        self.form = form_of(puzzles, self.geometry.size)
        self.count = self.form.count
        lines = _decoding.unchecked_lines(self.form, self.geometry) if trusts_lines else None
        self._is_unchecked = lines is not None
        self.parts, self.encoding, self.symbols = lines or self._read(takes_pencilmarks)

    def _read(self, takes_pencilmarks: bool) -> _decoding.Records:
        return _decoding.read_puzzles(self.form, self.geometry, takes_pencilmarks, self.settings.threads)

    def records(self) -> NDArray[Any]:
        return self.parts[0] if len(self.parts) == 1 else np.concatenate(self.parts)

    def values(self) -> Rows:
        return Batch(self.records()[:, : self.geometry.cells], self.encoding).values()

    def subset(self, is_kept: NDArray[np.bool_]) -> "Grids":
        """Some of the records, for calls alone: the form still stands for all."""
        if is_kept.all():
            return self
        subset = copy.copy(self)
        subset.parts = [self.records()[is_kept]]
        subset.count = len(subset.parts[0])
        return subset

    def new_rows(self) -> NDArray[Any]:
        return np.empty((self.count, self.geometry.cells), self.parts[0].dtype)

    def new_results(self, dtype: type = np.uint8) -> NDArray[Any]:
        return np.empty(self.count, dtype)

    def call(self, name: str, *arguments: object, head: tuple[object, ...] = (), **settings: float) -> None:
        """Calls the library for each part. An array with an entry for each puzzle becomes the address of the part's
        entries, followed by the stride if they are rows. `head` goes before the count of puzzles. Without it, the
        geometry chooses between the classic call and its general form."""
        if not head:
            handle = self.geometry.handle
            name, head = (f"geometry_{name}", (handle,)) if handle else (name, (self.encoding,))
        start = 0
        for part in self.parts:
            passed = [*head, len(part), part.ctypes.data, part.strides[0] or part.shape[1] * part.itemsize]
            for one in arguments:
                if isinstance(one, np.ndarray):
                    passed += [one.ctypes.data + start * one.strides[0], *one.strides[: one.ndim - 1]]
                else:
                    passed.append(start if one is FIRST else one)
            report = reporter(self.settings.progress, self.count, start)
            _library.call(name, *passed, threads=self.settings.threads, report=report, **settings)
            start += len(part)
        reporter(self.settings.progress, self.count)(self.count)

    def search(self, name: str, *arguments: object, **settings: float) -> NDArray[np.uint8]:
        """Makes a call that ends in verdicts. If trusted lines prove to be in another spelling, it is made again."""
        verdicts = self.new_results()
        self.call(name, *arguments, verdicts, head=(), **settings)
        if self._is_unchecked and (is_invalid := verdicts == Verdict.INVALID.value).any():
            self.parts, self._is_unchecked = self._read(False).parts, False
            if not _decoding.find_invalid(self.records()[is_invalid], self.encoding, self.geometry).all():
                self.call(name, *arguments, verdicts, head=(), **settings)
        return verdicts

    def check(self, invalid: NDArray[Any]) -> None:
        if self.settings.raises and invalid.any():
            raise _decoding.fault(self.form, int(invalid.argmax()), self.geometry, encoding=self.encoding)

    def find_invalid(self) -> NDArray[np.bool_]:
        """Checks the records, for a call that does not tell which are invalid."""
        invalid = np.concatenate([_decoding.find_invalid(part, self.encoding, self.geometry) for part in self.parts])
        self.check(invalid)
        return invalid

    def verdicts(self, verdicts: NDArray[np.uint8]) -> Any:
        """Checks the verdicts, and gives them the puzzles' form."""
        self.check(verdicts == Verdict.INVALID.value)
        return self.form.results(verdicts, _VERDICTS.__getitem__)

    def answers(self, rows: NDArray[Any]) -> Any:
        """A grid for each puzzle, from rows in its encoding, in its form and symbols."""
        return self.form.answers(Batch(rows, self.encoding, self.symbols))

    def stated_solutions(self, solutions: Puzzles) -> tuple[Form, Batch]:
        form = form_of(solutions, self.geometry.size)
        if form.count != self.count:
            raise ValueError(f"there are {self.count} puzzles, but {form.count} solutions")
        return form, _decoding.read_solutions(form, self.geometry, self.settings.threads, self.symbols)


def one_puzzle(puzzle: Puzzles, settings: Settings = DEFAULTS) -> Grids:
    grids = Grids(puzzle, settings, True)
    if grids.count != 1:
        raise ValueError(f"expected one puzzle, not {grids.count}")
    grids.find_invalid()
    return grids


def one_puzzle_as_masks(puzzle: Puzzles) -> NDArray[np.uint16]:
    grids = one_puzzle(puzzle)
    return grids.records() if grids.encoding == _library.MASKS else _cells.encode(grids.values(), _library.MASKS)
