"""Cutting a corpus: the puzzles that pass tests, and the parts of a split."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._compose import Grade, range_of
from ._corpus import Same, comparison_of, find
from ._grids import GeneralOptions, Grids, Puzzles, Settings, VariantOptions, Verdict
from ._library import RATING_BEYOND
from ._variants import Variants

if TYPE_CHECKING:
    from typing_extensions import Unpack

Test = Callable[[Grids], NDArray[np.bool_]]
Part = str | tuple[int | tuple[int, int], int]

_NO_PART = 2**32 - 1
_TOP_RATING = 120  # As the end of a range, this takes in all that is past the scale.
_GRADES = [(_library.library.lanedoku_grade_name(tenths, RATING_BEYOND) or b"").decode() for tenths in range(256)]


def _parts(grids: Grids, n: int, comparison: int) -> NDArray[np.int64]:
    if not _library.whole("the number of parts", n, _NO_PART):
        raise ValueError("the number of parts must be at least 1")
    parts = grids.new_results(np.uint32)
    grids.call("part_batch", n, parts, head=(grids.geometry.handle, grids.encoding, comparison))
    return np.where(parts == _NO_PART, -1, parts.astype(np.int64))


def part(
    puzzles: Puzzles, n: int, *, same: Same = "class", exact: bool = False, **options: Unpack[GeneralOptions]
) -> Any:
    """Each puzzle's part, from 0 to n - 1, as `lanedoku filter --part` assigns it.

    Isomorphs share a part, in any order of rows, on any machine and in every release. With same="grid", so do puzzles
    that were cut from one grid. An invalid puzzle gets -1, and so with same="grid" does one that is not unique.
    """
    grids = Grids(puzzles, Settings("part", options), same == "grid")
    grids.find_invalid()
    return grids.form.results(_parts(grids, n, comparison_of(grids.settings, same, exact)), int)


def _is_within(numbers: NDArray[Any], least: int, most: int) -> NDArray[np.bool_]:
    return (least <= numbers) & (numbers <= most)


def _clues_test(clues: int | tuple[int, int], cells: int) -> Test:
    least, most = range_of("clues", clues, cells, 1)
    return lambda grids: _is_within(np.count_nonzero(grids.values(), axis=1), least, most)


def _part_test(part: Any, comparison: int) -> Test:
    if isinstance(part, str) and (match := re.fullmatch(r"(\d+)(?:-(\d+))?/(\d+)", part)):
        part = (int(match[1]), int(match[2] or match[1])), int(match[3])
    if not isinstance(part, tuple | list) or len(part) != 2:
        raise ValueError(f"part must be like (0, 5), ((1, 4), 5), '0/5' or '1-4/5', not {part!r}")
    chosen, n = part
    if np.max(chosen) >= n:
        raise ValueError(f"parts count from 0, so there is no part {np.max(chosen)} of {n}")
    first, last = range_of("part", chosen, n - 1, 1)
    return lambda grids: _is_within(_parts(grids, n, comparison), first, last)


def _verdicts_of(verdict: Any) -> list[Verdict]:
    words = verdict.split(",") if isinstance(verdict, str) else verdict if isinstance(verdict, Sequence) else [verdict]
    try:
        return [Verdict[word.strip().upper()] if isinstance(word, str) else Verdict(word) for word in words]
    except KeyError:
        names = ", ".join(known.name.lower() for known in Verdict)
        raise ValueError(f"verdict must be one of {names}, not {verdict!r}") from None


def _verdict_test(wanted: list[Verdict]) -> Test:
    def test(grids: Grids) -> NDArray[np.bool_]:
        verdicts = grids.new_results()
        grids.call("solve_batch", None, 0, verdicts)
        return np.isin(verdicts, wanted)

    return test


def _rating_test(rating: float | tuple[float, float] | None, grade: Grade | None) -> Test:
    is_wanted = np.arange(256) != _library.UNRATED
    if rating is not None and grade is not None:
        raise ValueError("give rating or grade, and not both")
    if rating is not None:
        least, most = range_of("rating", rating, 12, 10)
        is_wanted &= _is_within(np.arange(256), least, RATING_BEYOND if most == _TOP_RATING else most)
    if grade is not None:
        if not grade or grade not in _GRADES:
            raise ValueError(f"grade must be one of {', '.join(dict.fromkeys(g for g in _GRADES if g))}, not {grade!r}")
        is_wanted &= np.array(_GRADES) == grade
    highest = int(np.flatnonzero(is_wanted).max(initial=0))
    limit = highest if highest < _TOP_RATING else RATING_BEYOND  # No time goes to what is too hard to be kept.

    def test(grids: Grids) -> NDArray[np.bool_]:
        ratings = grids.new_results()
        grids.call("rate_batch", ratings, None, None, None, rating_limit=limit)
        return np.asarray(is_wanted[ratings])

    return test


def _passing_variants(
    grids: Grids, variants: Variants, clues: int | tuple[int, int] | None, wanted: list[Verdict] | None
) -> NDArray[np.intp]:
    """Their rows."""
    is_kept = np.ones(len(variants.rows), bool)
    if clues is not None:
        is_kept = _is_within(variants.clue_counts(), *range_of("clues", clues, grids.geometry.cells, 1))
    if wanted is not None:
        verdicts = np.empty(is_kept.sum(), np.uint8)
        grids.call_variants("solve_batch", variants.pointers[is_kept], None, 0, verdicts)
        is_kept[is_kept.copy()] = np.isin(verdicts, wanted)
    return np.asarray(variants.rows[is_kept])


def filter(
    puzzles: Puzzles | None = None,
    *,
    verdict: str | Verdict | Sequence[str | Verdict] | None = None,
    clues: int | tuple[int, int] | None = None,
    rating: float | tuple[float, float] | None = None,
    grade: Grade | None = None,
    minimal: bool = False,
    part: Part | None = None,
    same: Same = "class",
    exact: bool = False,
    **options: Unpack[VariantOptions],
) -> Any:
    """The puzzles that pass every test, as they were given. A pandas Series keeps its index.

    `clues` and `rating` are a number or a range, with both ends. `part` is (i, n) or ((first, last), n), or the same as
    "I/N" or "A-B/N"; see the function `part`. Only a unique puzzle has a rating or a grade, or is minimal.
    """
    settings = Settings("filter", options, VariantOptions)
    verdicts = None if verdict is None else _verdicts_of(verdict)
    comparison = comparison_of(settings, same, exact, part is not None)
    rates = rating is not None or grade is not None
    if rates and settings.geometry.handle:
        raise ValueError("rating and grade are only for classic puzzles")
    if rates or minimal or part is not None:
        settings.refuse_variants("filter by rating, grade, minimal or part")

    def tests() -> Iterator[Test]:
        """The cheap ones come first, since each sees only what the earlier ones kept."""
        if clues is not None:
            yield _clues_test(clues, settings.geometry.cells)
        if verdicts is not None:
            yield _verdict_test(verdicts)
        if part is not None:
            yield _part_test(part, comparison)
        if minimal:
            yield lambda grids: find(grids, _library.NOT_UNIQUE | _library.NOT_MINIMAL) == 0
        if rates:
            yield _rating_test(rating, grade)

    chosen = list(tests())
    grids = Grids(puzzles, settings, part is None or same == "grid")
    is_kept = ~grids.find_invalid() | (verdicts is not None and Verdict.INVALID in verdicts and len(chosen) == 1)
    if grids.variants:
        is_kept[grids.variants.rows] = False
    for test in chosen:
        is_kept[is_kept.copy()] = test(grids.subset(is_kept))
    if grids.variants:
        is_kept[_passing_variants(grids, grids.variants, clues, verdicts)] = True
    return grids.form.select(is_kept)
