"""Solutions, and their number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _cells, _command, _library
from ._cells import Array
from ._grids import GeneralOptions, Grids, Puzzles, general_grids, one_grid

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Solved(NamedTuple):
    solutions: Any
    verdicts: Any


class Counted(NamedTuple):
    """`at_limit` is true where the counting stopped at the limit, so that there may be more."""

    counts: Any
    at_limit: Any
    verdicts: Any


def solve(puzzles: Puzzles, *, first: bool = False, max_guesses: int = 0, **options: Unpack[GeneralOptions]) -> Solved:
    """A puzzle with several solutions gets one of them, and one with none gets all blanks.

    With `first` no second solution is sought, so UNIQUE means "at least one". Past `max_guesses` a puzzle is UNKNOWN.
    """
    grids = general_grids(puzzles, True, options)
    found, verdicts = grids.new_rows(), grids.new_results()
    budget = _library.whole("max_guesses", max_guesses)
    grids.call("solve_batch", found, verdicts, first_only=bool(first), max_guesses=budget)
    return Solved(verdicts=grids.verdicts(verdicts), solutions=grids.form.answers(found))


@overload
def count(
    puzzles: Puzzles, *, details: Literal[True], limit: int = ..., **options: Unpack[GeneralOptions]
) -> Counted: ...
@overload
def count(puzzles: str, *, limit: int = ..., **options: Unpack[GeneralOptions]) -> int: ...  # type: ignore[overload-overlap]
@overload
def count(puzzles: Sequence[str], *, limit: int = ..., **options: Unpack[GeneralOptions]) -> list[int]: ...
@overload
def count(puzzles: Array, *, limit: int = ..., **options: Unpack[GeneralOptions]) -> NDArray[np.uint64]: ...
@overload
def count(puzzles: Puzzles, *, details: bool = ..., limit: int = ..., **options: Unpack[GeneralOptions]) -> Any: ...
def count(puzzles: Puzzles, *, details: bool = False, limit: int = 1_000_000, **options: Unpack[GeneralOptions]) -> Any:
    """Counts solutions up to `limit`; 0 is no limit. `details` adds which rows reached it, and the verdicts."""
    grids = general_grids(puzzles, True, options)
    counts, verdicts = grids.new_results(np.uint64), grids.new_results()
    grids.call("count_batch", _library.whole("limit", limit), counts, verdicts)
    judged, numbers = grids.verdicts(verdicts), grids.form.results(counts, int)
    return Counted(numbers, grids.form.results((counts == limit) & (limit > 0), bool), judged) if details else numbers


def solutions(puzzle: Puzzles, *, limit: int = 0, threads: int | None = None) -> Iterator[Any]:
    """Yields every solution of one puzzle, in its form and in no set order. A `limit` of 0 is none."""
    masks, form = one_grid(puzzle), Grids(puzzle, True).form
    marks = "".join(str(bit + 1) if mask >> bit & 1 else "." for mask in masks for bit in range(9))
    arguments = ["solve", "--all", f"--limit={_library.whole('limit', limit)}", marks]
    arguments += [f"--threads={threads}"] if threads else []
    blocks = _command.output_of(arguments, [], worst_status=1)
    rows = (_cells.from_bytes(b"".join(word for word in block.split() if len(word) == 81)) for block in blocks)
    return (solution for some in rows for solution in form.grids(some))
