"""Judging a model's answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _cells, _decoding, _library, _messages
from ._forms import ArrayForm, Form, SingleForm, form_of
from ._grids import GeneralOptions, Grids, Puzzles, Settings, reporter

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SCORES = np.array([_library.library.lanedoku_score_name(code).decode() for code in range(4)], object)
_INVALID = 3


class _Pair(NamedTuple):
    scores: Any
    cells_right: Any


class Scored(_Pair):
    """A score is "correct", "wrong" or "unreadable", or "invalid" where the puzzle itself is.

    It unpacks as the pair (scores, cells_right). `blanks` counts the cells that the puzzle leaves open, and
    `blanks_right` those of them that are right, which copying the puzzle does not earn.
    """

    blanks: Any
    blanks_right: Any

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, blanks={self.blanks!r}, blanks_right={self.blanks_right!r})"


def _form_of_answers(puzzles: Grids, predictions: Any) -> Form:
    """Beside a single puzzle, a list of messages is one chat. Beside several, each message is an answer."""
    if puzzles.form.is_single and (predictions is None or _messages.is_chat(predictions)):
        predictions = _messages.last_text(predictions)
    form = form_of(predictions, puzzles.geometry.size)
    if puzzles.count not in (1, form.count):
        raise ValueError(f"there are {puzzles.count} puzzles, but {form.count} answers")
    return form


def score(puzzles: Puzzles, predictions: Any, **options: Unpack[GeneralOptions]) -> Scored:
    """Judges a model's answers. Any valid solution is correct, and a cell is right if some solution has its digit.

    An answer is a grid, a reply with reasoning and tags, or a list of chat messages of which the last counts. In a grid
    of integers, a value out of range, such as padding, is one wrong cell. One puzzle may have many answers, and then
    the results come in their form.
    """
    settings = Settings("score", options)
    grids = Grids(puzzles, settings, True)
    form = _form_of_answers(grids, predictions)
    answers = _decoding.read_grids(form, grids.geometry, _library.AS_ANSWER, settings.threads, grids.symbols).rows
    if isinstance(form.inner if isinstance(form, SingleForm) else form, ArrayForm):
        answers = np.minimum(answers, _cells.BAD_CELL)  # A row of nothing but padding is still a grid.
    marks = np.empty((form.count, 4), np.uint16)
    records, report = grids.records(), reporter(settings.progress, form.count)
    arguments = (
        *(grids.geometry.handle, grids.encoding, form.count),
        *(records.ctypes.data, records.strides[0] if grids.count > 1 else 0),
        *(answers.ctypes.data, answers.strides[0], marks.ctypes.data),
    )
    _library.call("score_batch", *arguments, threads=settings.threads, report=report)
    report(form.count)
    scores, *counts = marks.T.astype(np.int64, order="C")
    grids.check(scores == _INVALID)
    shown = form if grids.form.is_single or grids.count != form.count else grids.form
    cells_right, blanks, blanks_right = (shown.results(numbers, int) for numbers in counts)
    scored = Scored(shown.results(_SCORES[scores], str), cells_right)
    scored.blanks, scored.blanks_right = blanks, blanks_right
    return scored
