"""Solutions, and their number."""

from __future__ import annotations

import atexit
import ctypes
import queue
import threading
from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._cells import Array, Batch
from ._grids import Grids, Puzzles, Settings, VariantOptions, one_puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

_BLOCK_BYTES = 1 << 16
_SolutionVisitor = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(ctypes.c_char))


class Solved(NamedTuple):
    solutions: Any
    verdicts: Any


class Counted(NamedTuple):
    """`at_limit` is true where the counting stopped at the limit, so that there may be more."""

    counts: Any
    at_limit: Any
    verdicts: Any


def solve(
    puzzles: Puzzles | None = None, *, first: bool = False, max_guesses: int = 0, **options: Unpack[VariantOptions]
) -> Solved:
    """A puzzle with several solutions gets one of them, and one with none gets all blanks.

    With `first` no second solution is sought, so UNIQUE means "at least one". Past `max_guesses` a puzzle is UNKNOWN.
    """
    grids = Grids(puzzles, Settings("solve", options, VariantOptions), True, trusts_lines=True)
    found, budget = grids.new_rows(), _library.whole("max_guesses", max_guesses)
    verdicts = grids.search("solve_batch", found, first_only=bool(first), max_guesses=budget)
    if grids.variants:
        others = grids.variants.new_rows()
        grids.search_variants("solve_batch", others, verdicts=verdicts, first_only=bool(first), max_guesses=budget)
        return Solved(verdicts=grids.verdicts(verdicts), solutions=grids.answers_with_variants(found, others))
    return Solved(verdicts=grids.verdicts(verdicts), solutions=grids.answers(found))


@overload
def count(
    puzzles: Puzzles | None = ..., *, details: Literal[True], limit: int = ..., **options: Unpack[VariantOptions]
) -> Counted: ...
@overload
def count(puzzles: str, *, limit: int = ..., **options: Unpack[VariantOptions]) -> int: ...  # type: ignore[overload-overlap]
@overload
def count(puzzles: Sequence[str], *, limit: int = ..., **options: Unpack[VariantOptions]) -> list[int]: ...
@overload
def count(puzzles: Array, *, limit: int = ..., **options: Unpack[VariantOptions]) -> NDArray[np.uint64]: ...
@overload
def count(
    puzzles: Puzzles | None = ..., *, details: bool = ..., limit: int = ..., **options: Unpack[VariantOptions]
) -> Any: ...
def count(
    puzzles: Puzzles | None = None, *, details: bool = False, limit: int = 1_000_000, **options: Unpack[VariantOptions]
) -> Any:
    """Counts solutions up to `limit`; 0 is no limit. `details` adds which rows reached it, and the verdicts."""
    grids = Grids(puzzles, Settings("count", options, VariantOptions), True, trusts_lines=True)
    counts = grids.new_results(np.uint64)
    verdicts = grids.search("count_batch", _library.whole("limit", limit), counts)
    if grids.variants:
        others = np.zeros(len(grids.variants.rows), np.uint64)
        grids.search_variants("count_batch", int(limit), others, verdicts=verdicts)
        counts[grids.variants.rows] = others
    judged, numbers = grids.verdicts(verdicts), grids.form.results(counts, int)
    return Counted(numbers, grids.form.results((counts == limit) & (limit > 0), bool), judged) if details else numbers


class _Enumeration(threading.Thread):
    """The library calls back with each solution, so its search runs here, at most one block ahead of the reader."""

    def __init__(self, puzzle: Grids, limit: int) -> None:
        super().__init__(name="lanedoku.solutions", daemon=True)
        self._puzzle, self._limit, self._found = puzzle, limit, bytearray()
        self._grid = (puzzle.variants or puzzle).new_rows()
        self._grid_bytes, self._is_closed = self._grid.nbytes, False
        self._blocks: queue.SimpleQueue[bytes | BaseException | None] = queue.SimpleQueue()
        self._permits: queue.SimpleQueue[None] = queue.SimpleQueue()

    def _hand_over(self, _done: int = 0) -> None:
        if self._found and not self._is_closed:
            self._blocks.put(bytes(self._found))
            self._found.clear()
            self._permits.get()
        if self._is_closed:
            raise InterruptedError

    def _visit(self, _: int, solution: Any) -> None:
        self._found += solution[: self._grid_bytes]
        if len(self._found) >= _BLOCK_BYTES:
            self._hand_over()

    def run(self) -> None:
        puzzle, visitor = self._puzzle, _library.Visitor(_SolutionVisitor, self._visit)
        source: tuple[object, ...] = (puzzle.geometry.handle, puzzle.encoding, puzzle.records().ctypes.data)
        name, source = ("variant_solutions", (puzzle.variants.made[0],)) if puzzle.variants else ("solutions", source)
        try:
            _library.call(name, *source, self._limit, visitor, None, None, threads=1, report=self._hand_over)
            self._blocks.put(bytes(self._found))
            self._blocks.put(None)
        except BaseException as error:
            self._blocks.put(error)

    def solutions(self) -> Generator[Any, None, None]:
        puzzle = self._puzzle
        symbols = puzzle.geometry.symbols if puzzle.variants else int(np.ravel(puzzle.symbols)[0])
        encoding = _library.VALUES if puzzle.variants else puzzle.encoding
        self.start()
        atexit.register(self._close)  # Python may crash if it ends while the library calls back.
        try:
            while block := self._blocks.get():
                if isinstance(block, BaseException):
                    raise block
                self._permits.put(None)
                rows = np.frombuffer(bytearray(block), self._grid.dtype).reshape(-1, self._grid.size)
                yield from puzzle.form.grids(Batch(rows, encoding, symbols))
        finally:
            self._close()
            atexit.unregister(self._close)

    def _close(self) -> None:
        self._is_closed = True
        self._permits.put(None)
        if self.is_alive() and threading.current_thread() is not self:  # The garbage collector runs on any thread.
            self.join()


def solutions(
    puzzle: Puzzles | None = None, *, limit: int = 0, **options: Unpack[VariantOptions]
) -> Generator[Any, None, None]:
    """Yields every solution of one puzzle, in its form and in no set order. A `limit` of 0 is none.

    The search goes on only as solutions are taken, and ends when the iterator is closed or dropped.
    """
    return _Enumeration(
        one_puzzle(puzzle, Settings("solutions", options, VariantOptions)), _library.whole("limit", limit)
    ).solutions()
