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

from . import _library, _variants
from ._cells import Batch
from ._corpus import classify, seed_or_fresh
from ._forms import form_of
from ._geometry import Geometry, GeometryOptions, rule_names
from ._grids import FIRST, GeneralOptions, Grids, Options, Progress, Puzzles, Settings, Verdict, one_puzzle, reporter
from ._library import library

if TYPE_CHECKING:
    from typing_extensions import Unpack

Grade = Literal["easy", "medium", "hard", "expert", "extreme"]

_NeighbourVisitor = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)
_CellsVisitor = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


class Minimized(NamedTuple):
    puzzles: Any
    verdicts: Any


class Neighbours(NamedTuple):
    """`sources` has, for each neighbour, the position of the puzzle that it came from."""

    puzzles: Any
    sources: Any


def range_of(name: str, value: float | tuple[float, float], most: int, scale: int) -> tuple[int, int]:
    pair = value if isinstance(value, Sequence) else (value, value)
    are_numbers = len(pair) == 2 and all(isinstance(end, numbers.Real) for end in pair)
    if not are_numbers or not 0 <= pair[0] <= pair[1] or pair[0] > most:
        raise ValueError(f"{name} must be a number or a rising pair from 0 to {most}, not {value!r}")
    if any(abs(scale * end - round(scale * end)) > 1e-4 for end in pair if end <= most):
        raise ValueError(f"{name} must be in steps of {1 / scale:g}, not {value!r}")
    return round(scale * pair[0]), round(scale * min(pair[1], most))


def _clue_cells(pattern: Puzzles) -> NDArray[np.uint8]:
    """A pattern without digits becomes a puzzle, which the library can read."""
    if isinstance(pattern, str) and not set(pattern) & set("123456789"):
        pattern = pattern.translate(str.maketrans("xX*#", "1111"))
    return np.asarray(one_puzzle(pattern).values() != 0, np.uint8)


def _range_text(name: str, value: float | tuple[float, float] | None, most: int, scale: int) -> str | None:
    return None if value is None else "-".join(f"{end / scale:g}" for end in range_of(name, value, most, scale))


def _killers(
    n: int, geometry: Geometry, seed: int, like: object, threads: int | None, report: Callable[[int], None]
) -> list[str] | str:
    if like is not None and not isinstance(like, str | list):
        raise TypeError("killers come as constraint text, so like must be a string or a list")
    if geometry.size > 9 or geometry.own_regions is not None:
        raise ValueError("killers are made only up to size 9, and with one map of regions")
    pointers = np.zeros(n, np.uintp)
    try:
        arguments = (geometry.handle, n, seed, 0, pointers.ctypes.data, None, 0)
        _library.call("killer_generate_batch", *arguments, threads=threads, report=report)
        texts = [_variants.write(killer, _variants.format_number("constraints")) for killer in pointers.tolist()]
    except _library.RefusedError:
        raise ValueError("this cannot be met: no grid obeys these rules") from None
    finally:
        for killer in pointers.tolist():
            library.lanedoku_variant_free(killer)
    return texts[0] if isinstance(like, str) else texts


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"] = "none",
    clues: int | tuple[int, int] | None = None,
    blank: float | tuple[float, float] | None = None,
    minimal: bool = False,
    rating: float | tuple[float, float] | None = None,
    grade: Grade | None = None,
    technique: str | None = None,
    pattern: Puzzles | None = None,
    from_: Literal["random", "pattern"] | None = None,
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
    they are not all found within `time_limit` seconds. `blank` is the percentage of blanks, in place of `clues`.
    from_="pattern" shuffles one fixed grid, as `--from pattern` does.

    With "killer" among the `rules` they are killers with no clues, and come as constraint text.
    """
    rules = rule_names(shape.get("rules") or ())
    shape["rules"] = [name for name in rules if name != "killer"]
    geometry = Settings("generate", shape, GeometryOptions).geometry
    if isinstance(like, str) and n != 1:
        raise ValueError(f"one string cannot hold {n} puzzles; pass like=[]")
    if like is not None and not hasattr(like, "__len__"):
        raise TypeError(f"like must be a string, a list, an array or a column, not {type(like).__name__}")
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)

    def report(done: int) -> None:
        reporter(progress, n)(done)
        if time.monotonic() > deadline:
            raise TimeoutError(f"the time ran out with {done} of {n} found")

    wishes = {
        "symmetry": symmetry,
        "clues": _range_text("clues", clues, geometry.cells, 1),
        "blank": None if blank is None else "-".join(map(str, blank if isinstance(blank, Sequence) else [blank])),
        "from": from_,
        "rating": _range_text("rating", rating, 12, 10),
        "grade": grade,
        "technique": technique,
    }
    if "killer" in rules:
        of_clues = {**wishes, "symmetry": None if symmetry == "none" else symmetry, "minimal": minimal or None}
        for name, given in {**of_clues, "pattern": pattern}.items():
            if given is not None:
                raise ValueError(f"killers have no clues, so rules='killer' excludes {name}")
        killers = _killers(_library.whole("n", n), geometry, seed_or_fresh(seed), like, threads, report)
        reporter(progress, n)(n)
        return killers
    rows = np.empty((_library.whole("n", n), geometry.cells), np.uint8)
    form = form_of(rows if like is None else like, geometry.size)
    with _library.allocated("recipe") as recipe:
        library.lanedoku_recipe_set_geometry(recipe, geometry.handle)
        library.lanedoku_recipe_set_minimal(recipe, bool(minimal))
        for name, wish in wishes.items():
            if wish is not None:
                library.lanedoku_recipe_set_text(recipe, name.encode(), str(wish).encode())
        if pattern is not None:
            library.lanedoku_recipe_set_pattern(recipe, _clue_cells(pattern).tobytes())
        arguments = (recipe, _library.VALUES, n, seed_or_fresh(seed), 0, rows.ctypes.data, geometry.cells, None, 0)
        try:
            _library.call("generate_batch", *arguments, threads=threads, report=report)
        except _library.RefusedError:
            raise ValueError(library.lanedoku_recipe_failure(recipe).decode(errors="replace")) from None
    reporter(progress, n)(n)
    grids = form.grids(Batch(rows, symbols=geometry.symbols))
    return grids[0] if form.is_single and n == 1 else grids


def minimize(puzzles: Puzzles, *, seed: int | None = None, **options: Unpack[GeneralOptions]) -> Minimized:
    """A minimal puzzle within each unique one, and all blanks for any other."""
    grids = Grids(puzzles, Settings("minimize", options))
    results, verdicts = grids.new_rows(), grids.new_results()
    grids.call("minimize_batch", seed_or_fresh(seed), FIRST, results, verdicts)
    return Minimized(verdicts=grids.verdicts(verdicts), puzzles=grids.answers(results))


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
    grids = Grids(puzzles, Settings("near", options, Options))
    is_sound = ~grids.find_invalid()
    found, sources = bytearray(), []

    def visit(_: int, index: int, neighbour: int) -> None:
        found.extend(ctypes.string_at(neighbour, 81))
        sources.append(index)

    changes = (_library.whole("remove", remove, 3), _library.whole("add", add, 3))
    visitor = _library.Visitor(_NeighbourVisitor, visit)
    Grids(grids.values()[is_sound], grids.settings).call("near_batch", *changes, bool(minimal), visitor, None)
    rows, positions = np.frombuffer(found, np.uint8).reshape(-1, 81), np.flatnonzero(is_sound)[sources]
    if classes:
        firsts = np.unique(classify(rows, threads=grids.settings.threads), return_index=True)[1]
        rows, positions = rows[firsts], positions[firsts]
    return Neighbours(grids.form.grids(Batch(rows)), positions)


def unavoidable(puzzle: Puzzles, *, max_size: int = 12) -> list[tuple[int, ...]]:
    """The minimal unavoidable sets of a full grid, or of a unique puzzle's solution, smallest first.

    The digits of such a set can be rearranged into another valid grid. Its cells count from 0, row by row.
    """
    grids = one_puzzle(puzzle)
    solution, verdicts = grids.new_rows(), grids.new_results()
    grids.call("solve_batch", solution, verdicts)
    if (verdict := Verdict(verdicts.item())) != Verdict.UNIQUE:
        raise ValueError(f"the puzzle must be unique, but its verdict is {verdict.name}")
    values = Batch(solution, grids.encoding).values()
    sets: list[tuple[int, ...]] = []
    visitor = _library.Visitor(_CellsVisitor, lambda _, cells, size: sets.append(tuple(ctypes.string_at(cells, size))))
    most = _library.whole("max_size", max_size, 16)
    _library.call("unavoidable", _library.VALUES, values.ctypes.data, most, visitor, None, threads=1)
    return sets
