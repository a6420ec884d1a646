"""A batch of puzzles on its way through the library."""

import copy
import enum
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _cells, _decoding, _library, _variants
from ._cells import Array, Batch, Rows
from ._forms import Form, ListForm, SingleForm, form_of
from ._geometry import CLASSIC, Geometry, GeometryOptions, is_one_map, listed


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


class VariantOptions(GeneralOptions, total=False):
    """What the functions that know cages, lines and dots take."""

    cages: Any
    sums: Any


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
        self.takes_variants = kind is VariantOptions
        self.cages, self.sums = options.get("cages"), options.get("sums")
        if (self.cages is None) != (self.sums is None):
            raise TypeError("cages and sums go together")

    def refuse_variants(self, option: str) -> None:
        """Then each is invalid, and the library's cause names its rule."""
        self.takes_variants = False
        if self.cages is not None:
            raise ValueError(f"{option} does not take the rule Cage")


DEFAULTS = Settings("", {})


class Grids:
    """`trusts_lines` saves a pass over the texts, for a caller that goes on with `search`.

    The record of a variant is invalid, so no call for grids can solve it without its rules. Its results come from a
    second call, on `variants`.
    """

    variants: _variants.Variants | None = None

    def __init__(
        self,
        puzzles: Puzzles | None,
        settings: Settings,
        takes_pencilmarks: bool = False,
        *,
        trusts_lines: bool = False,
    ) -> None:
        self.settings, self.geometry, self._is_unchecked = settings, settings.geometry, False
        if settings.cages is not None:
            self._read_killers(puzzles)
            return
        self.form = form_of(puzzles, self.geometry.size)
        self.count = self.form.count
        lines = _decoding.unchecked_lines(self.form, self.geometry) if trusts_lines else None
        self._is_unchecked = lines is not None
        self.parts, self.encoding, self.symbols = lines or self._read(takes_pencilmarks)

    def _read_killers(self, puzzles: Puzzles | None) -> None:
        """Without puzzles, results take the form of the cages."""
        size, given = self.geometry.size, self.settings.cages
        is_one = isinstance(given, list | tuple) and is_one_map(given, size)
        cages = SingleForm(ListForm([given], size)) if is_one else form_of(given, size)
        self.form = cages if puzzles is None else form_of(puzzles, size)
        self.count, self.encoding, self.symbols = self.form.count, _library.VALUES, self.geometry.symbols
        self.grids_beside = np.zeros((self.count, self.geometry.cells), np.uint8)
        if puzzles is not None:
            threads = self.settings.threads
            self.grids_beside = _decoding.read_grids(self.form, self.geometry, _library.AS_PUZZLE, threads, 0).rows
        self.parts = [_decoding.add_own_regions(np.full_like(self.grids_beside, _cells.NO_GRID), self.geometry, 1)]
        sums = listed(self.settings.sums)
        sums = [sums] if cages.is_single or isinstance(sums, str) else sums
        self.variants = _variants.read_killers(cages, sums, self.grids_beside, self.geometry)

    def _read(self, takes_pencilmarks: bool) -> _decoding.Records:
        records = _decoding.read_puzzles(self.form, self.geometry, takes_pencilmarks, self.settings.threads)
        if self.settings.takes_variants and (rows := _decoding.find_variants(records.symbols)):
            self.variants = _variants.read_texts(self.form, self.geometry, rows)
        return records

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
            report = reporter(not self.variants and self.settings.progress, self.count, start)
            _library.call(name, *passed, threads=self.settings.threads, report=report, **settings)
            start += len(part)
        reporter(not self.variants and self.settings.progress, self.count)(self.count)

    def call_variants(self, name: str, pointers: NDArray[np.uintp], *arguments: object, **settings: float) -> None:
        """As `call`, with arrays that have an entry for each pointer."""
        passed: list[object] = [len(pointers), pointers.ctypes.data]
        for one in arguments:
            passed += [one.ctypes.data, *one.strides[: one.ndim - 1]] if isinstance(one, np.ndarray) else [one]
        total = max(self.count, len(pointers))
        report = reporter(self.settings.progress, total, total - len(pointers))
        _library.call(f"variant_{name}", *passed, threads=self.settings.threads, report=report, **settings)
        report(len(pointers))

    def search_variants(self, name: str, *arguments: object, verdicts: NDArray[np.uint8], **settings: float) -> None:
        """Makes a call that ends in verdicts, and puts those among the verdicts of all rows."""
        assert self.variants
        found = np.empty(len(self.variants.rows), np.uint8)
        self.call_variants(name, self.variants.pointers, *arguments, found, **settings)
        verdicts[self.variants.rows] = found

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
            row = int(invalid.argmax())
            if self.variants and row in self.variants.problems:
                raise ValueError(f"puzzle {row} is invalid: {self.variants.problems[row]}")
            raise _decoding.fault(self.form, row, self.geometry, encoding=self.encoding)

    def find_invalid(self) -> NDArray[np.bool_]:
        """Checks the records, for a call that does not tell which are invalid."""
        invalid = np.concatenate([_decoding.find_invalid(part, self.encoding, self.geometry) for part in self.parts])
        if self.variants:
            invalid[self.variants.rows] = False
        self.check(invalid)
        return invalid

    def verdicts(self, verdicts: NDArray[np.uint8]) -> Any:
        """Checks the verdicts, and gives them the puzzles' form."""
        self.check(verdicts == Verdict.INVALID.value)
        return self.form.results(verdicts, _VERDICTS.__getitem__)

    def answers(self, rows: NDArray[Any]) -> Any:
        """A grid for each puzzle, from rows in its encoding, in its form and symbols."""
        return self.form.answers(Batch(rows, self.encoding, self.symbols))

    def answers_with_variants(self, rows: NDArray[Any], found: Rows) -> Any:
        """The same, where `found` has the values of a grid for each variant."""
        assert self.variants
        if (self.variants.sizes == self.geometry.size).all():
            rows[self.variants.rows] = _cells.encode(found, self.encoding)
            return self.answers(rows)
        strings = np.array(Batch(rows, self.encoding, self.symbols).strings(), object)
        strings[self.variants.rows] = self.variants.strings(found, self.geometry.symbols)
        return self.form.results(strings, str)

    def stated_solutions(self, solutions: Puzzles) -> tuple[Form, Batch]:
        form = form_of(solutions, self.geometry.size)
        if form.count != self.count:
            raise ValueError(f"there are {self.count} puzzles, but {form.count} solutions")
        return form, _decoding.read_solutions(form, self.geometry, self.settings.threads, self.symbols)


def one_puzzle(puzzle: Puzzles | None, settings: Settings = DEFAULTS) -> Grids:
    grids = Grids(puzzle, settings, True)
    if grids.count != 1:
        raise ValueError(f"expected one puzzle, not {grids.count}")
    grids.find_invalid()
    return grids


def one_puzzle_as_masks(puzzle: Puzzles) -> NDArray[np.uint16]:
    grids = one_puzzle(puzzle)
    return grids.records() if grids.encoding == _library.MASKS else _cells.encode(grids.values(), _library.MASKS)
