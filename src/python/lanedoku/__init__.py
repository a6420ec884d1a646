"""A batch Sudoku solver.

Puzzles are one string of 81 cells with '.' or '0' for blanks, a list of such strings, or an integer array of shape
(N, 81) or (N, 9, 9) with 0 for blanks. Results come in the same form: one value, a list or an array. Anything else
raises ValueError or TypeError. `threads` is every core unless it is given.
"""

import numbers
import secrets
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _grids, _library, _logic
from ._grids import Array as _Array
from ._grids import Puzzles as _Puzzles
from ._grids import Verdict
from ._logic import Candidate, Explained, Link, Rated, RatedEpEd, Step, explain, hint, rate, rate_ep_ed

__all__ = [
    "Candidate",
    "Explained",
    "Link",
    "Rated",
    "RatedEpEd",
    "Solved",
    "Step",
    "Verdict",
    "canonical",
    "count",
    "explain",
    "generate",
    "hint",
    "rate",
    "rate_ep_ed",
    "shuffle",
    "solve",
]
__version__: str = _library.library.lanedoku_version().decode()

_SYMMETRIES = ("none", "rotate180", "rotate90", "mirror", "flip", "diagonal")


class Solved(NamedTuple):
    solutions: Any
    verdicts: Any


def solve(puzzles: _Puzzles, *, first: bool = False, max_guesses: int = 0, threads: int | None = None) -> Solved:
    """A puzzle with several solutions gets one of them, and one with none gets all blanks.

    With `first` no second solution is sought, so UNIQUE means "at least one". Past `max_guesses` a puzzle is UNKNOWN.
    """
    grids = _grids.Grids(puzzles)
    solutions, verdicts = grids.new_rows(), grids.new_bytes()
    outputs = (solutions.ctypes.data, 81, verdicts.ctypes.data)
    _library.call(
        "solve_batch",
        *grids.arguments,
        *outputs,
        threads=threads,
        first_only=bool(first),
        max_guesses=_library.whole("max_guesses", max_guesses),
    )
    grids.check(verdicts == Verdict.INVALID.value)
    return Solved(grids.grids_like_given(solutions), grids.results_like_given(verdicts, Verdict))


@overload
def count(puzzles: str, *, limit: int = ..., threads: int | None = ...) -> int: ...  # type: ignore[overload-overlap]
@overload
def count(puzzles: Sequence[str], *, limit: int = ..., threads: int | None = ...) -> list[int]: ...
@overload
def count(puzzles: _Array, *, limit: int = ..., threads: int | None = ...) -> NDArray[np.uint64]: ...
def count(puzzles: _Puzzles, *, limit: int = 1_000_000, threads: int | None = None) -> Any:
    """Counts solutions up to `limit`; 0 is no limit."""
    grids = _grids.Grids(puzzles)
    counts, verdicts = np.empty(len(grids.rows), np.uint64), grids.new_bytes()
    outputs = (counts.ctypes.data, verdicts.ctypes.data)
    _library.call("count_batch", *grids.arguments, _library.whole("limit", limit), *outputs, threads=threads)
    grids.check(verdicts == Verdict.INVALID.value)
    return grids.results_like_given(counts, int)


def _map_grids(name: str, puzzles: _Puzzles, *arguments: int, threads: int | None) -> Any:
    grids = _grids.Grids(puzzles)
    results, invalid = grids.new_rows(), grids.new_bytes()
    _library.call(name, *grids.arguments, *arguments, results.ctypes.data, 81, invalid.ctypes.data, threads=threads)
    grids.check(invalid)
    return grids.grids_like_given(results)


def _seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else _library.whole("seed", seed)


@overload
def canonical(puzzles: str, *, threads: int | None = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def canonical(puzzles: Sequence[str], *, threads: int | None = ...) -> list[str]: ...
@overload
def canonical(puzzles: _Array, *, threads: int | None = ...) -> _Array: ...
def canonical(puzzles: _Puzzles, *, threads: int | None = None) -> Any:
    """The row-minlex form, which isomorphs share."""
    return _map_grids("canonical_batch", puzzles, threads=threads)


@overload
def shuffle(puzzles: str, *, seed: int | None = ..., threads: int | None = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def shuffle(puzzles: Sequence[str], *, seed: int | None = ..., threads: int | None = ...) -> list[str]: ...
@overload
def shuffle(puzzles: _Array, *, seed: int | None = ..., threads: int | None = ...) -> _Array: ...
def shuffle(puzzles: _Puzzles, *, seed: int | None = None, threads: int | None = None) -> Any:
    """Random isomorphs. The same seed changes the puzzles' solutions to match."""
    return _map_grids("shuffle_batch", puzzles, _seed_or_fresh(seed), 0, threads=threads)


def _range(name: str, value: float | tuple[float, float], most: int, scale: int) -> tuple[int, int]:
    pair = value if isinstance(value, Sequence) else (value, value)
    are_numbers = len(pair) == 2 and all(isinstance(end, numbers.Real) for end in pair)
    if not are_numbers or not 0 <= pair[0] <= pair[1] or pair[0] > most:
        raise ValueError(f"{name} must be a number or a rising pair from 0 to {most}, not {value!r}")
    return round(scale * pair[0]), round(scale * min(pair[1], most))


def _technique_code(name: str) -> int:
    return next((code for code, known in enumerate(_logic.TECHNIQUES) if known == name), -1)


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"] = "none",
    clues: int | tuple[int, int] | None = None,
    minimal: bool = False,
    rating: float | tuple[float, float] | None = None,
    grade: Literal["easy", "medium", "hard", "expert", "extreme"] | None = None,
    technique: str | None = None,
    like: _Puzzles | None = None,
    threads: int | None = None,
) -> Any:
    """Makes `n` unique puzzles, the same as `lanedoku generate` does from that seed.

    They are minimal, unless `clues` stops the removal early; add `minimal` to have both. They come as a uint8 array of
    shape (n, 81), or in the form of `like`: a string, a list, or an array whose type and shape of grid they take.
    """
    library = _library.library
    if symmetry not in _SYMMETRIES:
        raise ValueError(f"symmetry must be one of {', '.join(_SYMMETRIES)}, not {symmetry!r}")
    if isinstance(like, str) and n != 1:
        raise ValueError(f"one string cannot hold {n} puzzles; pass like=[]")
    if isinstance(like, np.ndarray):
        _grids.Grids(like[:0])
    elif not isinstance(like, Sequence | None):
        raise TypeError(f"like must be a string, a list or a NumPy array, not {type(like).__name__}")
    rows = np.empty((_library.whole("n", n), 81), np.uint8)
    with _library.allocated("recipe") as recipe:
        library.lanedoku_recipe_set_symmetry(recipe, _SYMMETRIES.index(symmetry))
        library.lanedoku_recipe_set_minimal(recipe, bool(minimal))
        if clues is not None:
            library.lanedoku_recipe_set_clues(recipe, *_range("clues", clues, 81, 1))
        if rating is not None:
            library.lanedoku_recipe_set_rating(recipe, *_range("rating", rating, 12, 10))
        if grade is not None and (rating is not None or library.lanedoku_recipe_set_grade(recipe, grade.encode())):
            raise ValueError(f"grade must be easy, medium, hard, expert or extreme, without a rating; not {grade!r}")
        if technique is not None and library.lanedoku_recipe_set_technique(recipe, _technique_code(technique)):
            raise ValueError(f"technique must be one that rate() can give, such as 'x-wing', not {technique!r}")
        if problem := library.lanedoku_recipe_problem(recipe):
            raise ValueError(problem.decode())
        outputs = (rows.ctypes.data, 81, None, 0)
        _library.call(
            "generate_batch", recipe, _library.VALUES, len(rows), _seed_or_fresh(seed), 0, *outputs, threads=threads
        )
    if isinstance(like, np.ndarray):
        return rows.astype(like.dtype, copy=False).reshape(-1, *like.shape[1:])
    return rows if like is None else _grids.to_texts(rows)[0] if isinstance(like, str) else _grids.to_texts(rows)
