"""Ratings, explanations and hints."""

from __future__ import annotations

import ctypes
import math
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint8, c_uint16, c_void_p
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._grids import Grids, Options, Puzzles, Verdict, one_grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

TECHNIQUES = np.array([(_library.library.lanedoku_technique_name(code) or b"").decode() for code in range(256)], object)


class Rated(NamedTuple):
    ratings: Any
    techniques: Any
    verdicts: Any


class RatedEpEd(NamedTuple):
    ratings: Any
    pearls: Any
    diamonds: Any
    techniques: Any
    verdicts: Any


def _from_tenths(tenths: NDArray[np.uint8]) -> NDArray[np.float64]:
    return np.select([tenths == _library.RATING_BEYOND, tenths == _library.UNRATED], [np.inf, np.nan], tenths / 10)


def rate_ep_ed(puzzles: Puzzles, *, up_to: float | None = None, **options: Unpack[Options]) -> RatedEpEd:
    """As `rate`, with the hardest step up to the first placement (the pearl) and the first step (the diamond)."""
    if up_to is not None and not 0 <= up_to <= 20 and up_to != math.inf:
        raise ValueError(f"up_to must be from 0 to 20, not {up_to!r}")
    limit = _library.RATING_BEYOND if up_to is None or up_to == math.inf else round(10 * up_to)
    grids = Grids(puzzles, True, **options)
    *tenths, techniques, verdicts = outputs = [grids.new_results() for _ in RatedEpEd._fields]
    grids.call("rate_ep_ed_batch", *outputs, rating_limit=limit)
    ratings, pearls, diamonds = (grids.form.results(_from_tenths(one), float) for one in tenths)
    return RatedEpEd(
        ratings, pearls, diamonds, grids.form.results(TECHNIQUES[techniques], str), grids.verdicts(verdicts)
    )


def rate(puzzles: Puzzles, *, up_to: float | None = None, **options: Unpack[Options]) -> Rated:
    """Sudoku Explainer ratings: infinity above `up_to`, and NaN with an empty technique where a puzzle is not unique.

    A string may hold 729 pencilmarks.
    """
    rated = rate_ep_ed(puzzles, up_to=up_to, **options)
    return Rated(rated.ratings, rated.techniques, rated.verdicts)


class Candidate(NamedTuple):
    """Rows, columns and digits count from 1."""

    row: int
    column: int
    digit: int


class Link(NamedTuple):
    """A statement in a chain. Its premises are the indexes of earlier links."""

    kind: Literal["assumption", "weak", "strong", "pattern", "conclusion"]
    level: int
    candidate: Candidate
    is_true: bool
    premises: list[int]
    reason: str


class Step(NamedTuple):
    """`grid` and `candidates` are those before the step: 81 characters, and the digits of each open cell."""

    technique: str
    rating: float
    level: int
    reason: str
    placement: Candidate | None
    eliminations: list[Candidate]
    pattern: list[Candidate]
    name: str | None
    notation: str | None
    links: list[Link]
    grid: str
    candidates: list[str]


class Explained(NamedTuple):
    """There are steps only if the verdict is UNIQUE. `is_complete` is false if the time limit cut them short."""

    steps: list[Step]
    verdict: Verdict
    is_complete: bool


class _Link(ctypes.Structure):
    _fields_ = (
        *[(name, c_int) for name in ("kind", "level", "cell", "digit", "is_true", "house")],
        ("premise_count", c_size_t),
        ("premises", POINTER(c_size_t)),
        ("reason", c_char_p),
    )


class _Step(ctypes.Structure):
    _fields_ = (
        *[(name, c_int) for name in ("technique", "rating", "level", "cell", "digit")],
        ("reason", c_char_p),
        ("values", POINTER(c_uint8)),
        *[(name, POINTER(c_uint16)) for name in ("candidates", "removed", "pattern")],
        ("name", c_char_p),
        ("notation", c_char_p),
        ("link_count", c_size_t),
        ("links", POINTER(_Link)),
    )


_Visitor = ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(_Step))
_LINK_KINDS: tuple[Any, ...] = ("assumption", "weak", "strong", "pattern", "conclusion")
_DIGITS_OF = ["".join(str(bit + 1) for bit in range(9) if mask >> bit & 1) for mask in range(512)]


def _candidate(cell: int, digit: int) -> Candidate:
    return Candidate(cell // 9 + 1, cell % 9 + 1, digit)


def _candidates(masks: list[int]) -> list[Candidate]:
    return [_candidate(cell, int(digit)) for cell, mask in enumerate(masks) if mask for digit in _DIGITS_OF[mask]]


def _copy_link(link: _Link) -> Link:
    premises = link.premises[: link.premise_count]
    candidate = _candidate(link.cell, link.digit)
    return Link(_LINK_KINDS[link.kind], link.level, candidate, bool(link.is_true), premises, link.reason.decode())


def _copy_step(step: _Step) -> Step:
    return Step(
        TECHNIQUES[step.technique],
        {_library.RATING_BEYOND: math.inf, _library.UNRATED: math.nan}.get(step.rating, step.rating / 10),
        step.level,
        step.reason.decode(),
        _candidate(step.cell, step.digit) if step.digit else None,
        _candidates(step.removed[:81]),
        _candidates(step.pattern[:81]),
        step.name and step.name.decode(),
        step.notation and step.notation.decode(),
        [_copy_link(step.links[index]) for index in range(step.link_count)],
        "".join(".123456789"[value] for value in step.values[:81]),
        [_DIGITS_OF[mask] for mask in step.candidates[:81]],
    )


def _take_steps(name: str, *addresses: int | None, time_limit: float | None) -> Explained:
    steps: list[Step] = []
    verdict = c_uint8()
    visitor = _library.Visitor(_Visitor, lambda _, step: steps.append(_copy_step(step.contents)))
    arguments = (_library.MASKS, *addresses, visitor, None, ctypes.addressof(verdict))
    try:
        _library.call(name, *arguments, threads=1, time_limit=time_limit or 0)
    except TimeoutError:
        return Explained(steps, Verdict(verdict.value), False)
    return Explained(steps, Verdict(verdict.value), True)


def explain(puzzle: Puzzles, *, time_limit: float | None = None) -> Explained:
    """The steps that solve one puzzle. The time limit is in seconds."""
    masks = one_grid(puzzle)
    return _take_steps("explain", masks.ctypes.data, time_limit=time_limit)


def hint(puzzle: Puzzles, entries: Puzzles | None = None, *, time_limit: float | None = None) -> Explained:
    """A "wrong-entry" step if the player's grid has one, and else the steps from there up to the first placement."""
    masks, entered = one_grid(puzzle), None if entries is None else one_grid(entries)
    return _take_steps(
        "hint", masks.ctypes.data, None if entered is None else entered.ctypes.data, time_limit=time_limit
    )
