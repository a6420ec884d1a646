"""Making puzzles."""

from __future__ import annotations

import ctypes
import math
import numbers
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _library, _logic, _solve
from ._corpus import classify, seed_or_fresh
from ._forms import SingleForm, form_of
from ._geometry import GeneralForm, Geometry, GeometryOptions, geometry_of
from ._grids import FIRST, GeneralOptions, Grids, Options, Progress, Puzzles, Verdict, general_grids, one_grid, reporter

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SYMMETRIES = ("none", "rotate180", "rotate90", "mirror", "flip", "diagonal")
_NeighbourVisitor = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)
_CellsVisitor = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


class Minimized(NamedTuple):
    puzzles: Any
    verdicts: Any


class Neighbours(NamedTuple):
    """`sources` has, for each neighbour, the position of the puzzle that it came from."""

    puzzles: Any
    sources: Any


def _range(name: str, value: float | tuple[float, float], most: int, scale: int) -> tuple[int, int]:
    pair = value if isinstance(value, Sequence) else (value, value)
    are_numbers = len(pair) == 2 and all(isinstance(end, numbers.Real) for end in pair)
    if not are_numbers or not 0 <= pair[0] <= pair[1] or pair[0] > most:
        raise ValueError(f"{name} must be a number or a rising pair from 0 to {most}, not {value!r}")
    return round(scale * pair[0]), round(scale * min(pair[1], most))


def _technique_code(name: str) -> int:
    return next((code for code, known in enumerate(_logic.TECHNIQUES) if known == name), -1)


def _clue_cells(pattern: Puzzles) -> NDArray[np.uint8]:
    if isinstance(pattern, str):
        cells = "".join(pattern.split())
        pattern = cells if set(cells) & set("123456789") else cells.translate(str.maketrans("xX*#", "1111"))
    return np.asarray(one_grid(pattern) != 0x1FF, np.uint8)


def _generate_in(
    geometry: Geometry,
    n: int,
    seed: int | None,
    symmetry: int,
    clues: int | tuple[int, int] | None,
    like: Puzzles | None,
    threads: int | None,
    report: Callable[[int], object],
) -> Any:
    if geometry.own_regions is not None:
        raise ValueError("generate takes one map of regions")
    form = GeneralForm(np.empty((0, geometry.cells), np.uint8) if like is None else like, geometry)
    rows = np.empty((_library.whole("n", n), geometry.cells), np.uint8)
    fewest, most = (0, 0) if clues is None else _range("clues", clues, geometry.cells, 1)
    if clues is not None and most < geometry.size - 1:
        raise ValueError(f"a unique puzzle of that size has at least {geometry.size - 1} clues")
    arguments = (geometry.handle, symmetry, fewest, most, n, seed_or_fresh(seed), 0, rows.ctypes.data, geometry.cells)
    try:
        _library.call("geometry_generate_batch", *arguments, None, 0, threads=threads, report=report)
    except ValueError as error:
        raise ValueError("no full grid of that size obeys those rules and regions") from error
    report(n)
    return form.answers(rows) if n == 1 else form.grids(rows)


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
    pattern: Puzzles | None = None,
    time_limit: float | None = None,
    like: Puzzles | None = None,
    threads: int | None = None,
    progress: Progress = False,
    **shape: Unpack[GeometryOptions],
) -> Any:
    """Makes `n` unique puzzles, the same as `lanedoku generate` does from that seed.

    They are minimal, unless `clues` stops the removal early; add `minimal` to have both. They come as a uint8 array of
    shape (n, 81), or in the form of `like`: a string, a list, or an array whose type and shape of grid they take.

    `pattern` is a puzzle, or a string with x for each clue, whose clue cells the puzzles get. TimeoutError is raised if
    they are not all found within `time_limit` seconds.
    """
    library = _library.library
    if symmetry not in _SYMMETRIES:
        raise ValueError(f"symmetry must be one of {', '.join(_SYMMETRIES)}, not {symmetry!r}")
    if isinstance(like, str) and n != 1:
        raise ValueError(f"one string cannot hold {n} puzzles; pass like=[]")
    if like is not None and not hasattr(like, "__len__"):
        raise TypeError(f"like must be a string, a list, an array or a column, not {type(like).__name__}")
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)

    def report(done: int) -> None:
        reporter(progress, n)(done)
        if time.monotonic() > deadline:
            raise TimeoutError(f"the time ran out with {done} of {n} found")

    others: dict[str, Any] = dict(shape)
    geometry = geometry_of(others)
    if others:
        raise TypeError(f"generate() got an unexpected keyword argument {next(iter(others))!r}")
    if geometry:
        if any(wish is not None for wish in (rating, grade, technique, pattern)) or (minimal and clues is not None):
            raise ValueError("rating, grade, technique, pattern, and minimal with clues are only for classic puzzles")
        return _generate_in(geometry, n, seed, _SYMMETRIES.index(symmetry), clues, like, threads, report)
    form = form_of(np.empty((0, 81), np.uint8) if like is None else like)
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
        if pattern is not None:
            is_clue = _clue_cells(pattern)
            library.lanedoku_recipe_set_pattern(recipe, is_clue.ctypes.data)
        if problem := library.lanedoku_recipe_problem(recipe):
            raise ValueError(problem.decode())
        arguments = (recipe, _library.VALUES, n, seed_or_fresh(seed), 0, rows.ctypes.data, 81, None, 0)
        _library.call("generate_batch", *arguments, threads=threads, report=report)
    reporter(progress, n)(n)
    return form.grids(rows)[0] if isinstance(form, SingleForm) and n == 1 else form.grids(rows)


def minimize(puzzles: Puzzles, *, seed: int | None = None, **options: Unpack[GeneralOptions]) -> Minimized:
    """A minimal puzzle within each unique one, and all blanks for any other."""
    grids = general_grids(puzzles, False, options)
    results, verdicts = grids.new_rows(), grids.new_results()
    grids.call("minimize_batch", seed_or_fresh(seed), FIRST, results, verdicts)
    return Minimized(verdicts=grids.verdicts(verdicts), puzzles=grids.form.answers(results))


def near(
    puzzles: Puzzles,
    *,
    remove: int = 1,
    add: int = 1,
    minimal: bool = False,
    classes: bool = False,
    **options: Unpack[Options],
) -> Neighbours:
    """Every unique puzzle that lacks `remove` clues of a given one, and has `add` others.

    With `classes`, only the first of each isomorphism class is kept.
    """
    grids = Grids(puzzles, **options)
    values = grids.values()
    grids.check(is_bad := (values > 9).any(axis=1))
    found, sources = bytearray(), []

    def visit(_: int, index: int, neighbour: int) -> None:
        found.extend(ctypes.string_at(neighbour, 81))
        sources.append(index)

    changes = (_library.whole("remove", remove, 3), _library.whole("add", add, 3))
    visitor = _library.Visitor(_NeighbourVisitor, visit)
    Grids(values[~is_bad], **options).call("near_batch", *changes, bool(minimal), visitor, None)
    rows, positions = np.frombuffer(found, np.uint8).reshape(-1, 81), np.flatnonzero(~is_bad)[sources]
    if classes:
        firsts = np.unique(classify(rows, threads=grids.threads), return_index=True)[1]
        rows, positions = rows[firsts], positions[firsts]
    return Neighbours(grids.form.grids(rows), positions)


def unavoidable(puzzle: Puzzles, *, max_size: int = 12) -> list[tuple[int, ...]]:
    """The minimal unavoidable sets of a full grid, or of a unique puzzle's solution, smallest first.

    The digits of such a set can be rearranged into another valid grid. Its cells count from 0, row by row.
    """
    solved = _solve.solve(puzzle)
    solution = one_grid(solved.solutions)
    if (verdict := Verdict(np.asarray(solved.verdicts).item())) != Verdict.UNIQUE:
        raise ValueError(f"the puzzle must be unique, but its verdict is {verdict.name}")
    values = np.log2(solution).astype(np.uint8) + np.uint8(1)
    sets: list[tuple[int, ...]] = []
    visitor = _library.Visitor(_CellsVisitor, lambda _, cells, size: sets.append(tuple(ctypes.string_at(cells, size))))
    most = _library.whole("max_size", max_size, 16)
    _library.call("unavoidable", _library.VALUES, values.ctypes.data, most, visitor, None, threads=1)
    return sets
