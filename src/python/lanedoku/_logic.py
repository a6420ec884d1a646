"""Ratings, explanations and hints."""

from __future__ import annotations

import ctypes
import json
import math
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint8, c_uint16, c_void_p
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._grids import Grids, Options, Puzzles, Settings, Verdict, one_puzzle_as_masks

if TYPE_CHECKING:
    from typing_extensions import Unpack

TECHNIQUES = np.array([(_library.library.lanedoku_technique_name(code) or b"").decode() for code in range(256)], object)


class Rated(NamedTuple):
    ratings: Any
    techniques: Any
    verdicts: Any


class RatedWithDepth(NamedTuple):
    ratings: Any
    techniques: Any
    depths: Any
    verdicts: Any


class RatedEpEd(NamedTuple):
    ratings: Any
    pearls: Any
    diamonds: Any
    techniques: Any
    verdicts: Any


def _from_tenths(tenths: NDArray[np.uint8]) -> NDArray[np.float64]:
    return np.select([tenths == _library.RATING_BEYOND, tenths == _library.UNRATED], [np.inf, np.nan], tenths / 10)


def _limit(up_to: float | None) -> int:
    if up_to is None or up_to == math.inf:
        return _library.RATING_BEYOND
    if not 0 <= up_to <= 20:
        raise ValueError(f"up_to must be from 0 to 20, not {up_to!r}")
    return round(10 * up_to)


def rate_ep_ed(puzzles: Puzzles, *, up_to: float | None = None, **options: Unpack[Options]) -> RatedEpEd:
    """As `rate`, with the hardest step up to the first placement (the pearl) and the first step (the diamond)."""
    grids = Grids(puzzles, Settings("rate_ep_ed", options, Options), True)
    *tenths, techniques, verdicts = outputs = [grids.new_results() for _ in RatedEpEd._fields]
    grids.call("rate_ep_ed_batch", *outputs, rating_limit=_limit(up_to))
    ratings, pearls, diamonds = (grids.form.results(_from_tenths(one), float) for one in tenths)
    return RatedEpEd(
        ratings, pearls, diamonds, grids.form.results(TECHNIQUES[techniques], str), grids.verdicts(verdicts)
    )


@overload
def rate(
    puzzles: Puzzles, *, depth: Literal[False] = ..., up_to: float | None = ..., **options: Unpack[Options]
) -> Rated: ...
@overload
def rate(
    puzzles: Puzzles, *, depth: Literal[True], up_to: float | None = ..., **options: Unpack[Options]
) -> RatedWithDepth: ...
def rate(
    puzzles: Puzzles, *, depth: bool = False, up_to: float | None = None, **options: Unpack[Options]
) -> Rated | RatedWithDepth:
    """Sudoku Explainer ratings: infinity above `up_to`, and NaN with an empty technique where a puzzle is not unique.

    `depth` adds the trial-and-error depth, from 0 to 3, or -1 where there is no rating.
    """
    grids = Grids(puzzles, Settings("rate", options, Options), True)
    tenths, codes, verdicts = (grids.new_results() for _ in Rated._fields)
    depths = grids.new_results(np.int8)
    grids.call("rate_batch", tenths, codes, depths if depth else None, verdicts, rating_limit=_limit(up_to))
    judged, results = grids.verdicts(verdicts), grids.form.results
    ratings, techniques = results(_from_tenths(tenths), float), results(TECHNIQUES[codes], str)
    if depth:
        return RatedWithDepth(ratings, techniques, results(depths, int), judged)
    return Rated(ratings, techniques, judged)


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


class State(NamedTuple):
    """A grid of 81 characters and its 729 pencilmarks, as `lanedoku explain --states` writes them."""

    grid: str
    candidates: str


class Step(NamedTuple):
    """`grid` and `candidates` are those before the step: 81 characters, and the digits of each open cell.

    `state` is what the step leaves, if states were asked for.
    """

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
    state: State | None = None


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


class _Passage(ctypes.Structure):
    _fields_ = (("text", c_char_p), ("size", c_size_t), ("step", POINTER(_Step)))


_JSON_WITH_STATES = 3
_PassageVisitor = ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(_Passage))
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


def _take_steps(name: str, *arguments: object, time_limit: float | None) -> Explained:
    steps: list[Step] = []

    def visit_passage(_: int, passage: Any) -> None:
        if passage.contents.step:
            told = json.loads(passage.contents.text)
            state = State(told["grid"], told["candidates"])
            steps.append(_copy_step(passage.contents.step.contents)._replace(state=state))

    if name == "describe":
        visitor = _library.Visitor(_PassageVisitor, visit_passage)
    else:
        visitor = _library.Visitor(_Visitor, lambda _, step: steps.append(_copy_step(step.contents)))
    verdict = c_uint8()
    arguments = (_library.MASKS, *arguments, visitor, None, ctypes.addressof(verdict))
    try:
        _library.call(name, *arguments, threads=1, time_limit=time_limit or 0)
    except TimeoutError:
        return Explained(steps, Verdict(verdict.value), False)
    return Explained(steps, Verdict(verdict.value), True)


def explain(puzzle: Puzzles, *, states: bool = False, time_limit: float | None = None) -> Explained:
    """The steps that solve one puzzle. `states` gives each the `state` after it. The time limit is in seconds."""
    masks = one_puzzle_as_masks(puzzle)
    if states:
        return _take_steps("describe", masks.ctypes.data, None, _JSON_WITH_STATES, 1, time_limit=time_limit)
    return _take_steps("explain", masks.ctypes.data, time_limit=time_limit)


def hint(puzzle: Puzzles, entries: Puzzles | None = None, *, time_limit: float | None = None) -> Explained:
    """A "wrong-entry" step if the player's grid has one, and else the steps from there up to the first placement."""
    masks, entered = one_puzzle_as_masks(puzzle), None if entries is None else one_puzzle_as_masks(entries)
    return _take_steps(
        "hint", masks.ctypes.data, None if entered is None else entered.ctypes.data, time_limit=time_limit
    )
