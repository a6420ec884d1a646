"""The digits that cells can have."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._cells import Batch
from ._grids import Grids, Puzzles, Settings, VariantOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Candidates(NamedTuple):
    """A string gets pencilmarks. A grid of integers gets flags, with one more axis: place d is for the digit d + 1."""

    candidates: Any
    verdicts: Any


def _flags(masks: NDArray[np.uint16], size: int) -> NDArray[np.uint8]:
    pairs = np.ascontiguousarray(masks[:, : size * size], "<u2").view(np.uint8).reshape(-1, size * size, 2)
    return np.unpackbits(pairs, axis=2, count=size, bitorder="little")


def _pencilmarks(masks: NDArray[np.uint16], size: int) -> list[str]:
    digits = _flags(masks, size) * np.arange(1, size + 1, dtype=np.uint8)
    return Batch(digits.reshape(-1, size**3)).strings()


def candidates(
    puzzles: Puzzles | None = None, *, legal: bool = False, max_guesses: int = 0, **options: Unpack[VariantOptions]
) -> Candidates:
    """The digits that each cell has in some solution. A puzzle that is NONE, INVALID or UNKNOWN has none.

    With `legal` they are the digits that no clue rules out. Nothing is solved then, so a valid puzzle is UNKNOWN.
    """
    grids = Grids(puzzles, Settings("candidates", options, VariantOptions), True)
    size, budget = grids.geometry.size, _library.whole("max_guesses", max_guesses)
    masks, verdicts = np.zeros((grids.count, size * size), np.uint16), grids.new_results()
    head = (grids.geometry.handle, grids.encoding)
    grids.call("candidates_batch", bool(legal), masks, verdicts, head=head, max_guesses=budget)
    if variants := grids.variants:
        found = variants.new_rows(np.uint16)
        grids.search_variants("candidates_batch", bool(legal), found, verdicts=verdicts, max_guesses=budget)
    judged = grids.verdicts(verdicts)
    if not grids.form.holds_texts:
        if variants:
            masks[variants.rows] = found
        return Candidates(grids.form.flags(_flags(masks, size).view(np.bool_)), judged)
    texts = np.array(_pencilmarks(masks, size), object)
    if variants:
        for own_size, has_size in variants.by_size():
            texts[variants.rows[has_size]] = _pencilmarks(found[has_size], own_size)
    return Candidates(grids.form.results(texts, str), judged)
