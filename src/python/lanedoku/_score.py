"""Judging a model's answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _cells, _decoding, _library, _messages, _variants
from ._forms import ArrayForm, Form, SingleForm, form_of
from ._grids import Grids, Puzzles, Settings, VariantOptions, reporter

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
    For `broken_rules`, see Checked.
    """

    blanks: Any
    blanks_right: Any
    broken_rules: Any = None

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


def _with_padding(form: Form, answers: _cells.Rows) -> _cells.Rows:
    """In an array, a row of nothing but padding is still a grid."""
    is_array = isinstance(form.inner if isinstance(form, SingleForm) else form, ArrayForm)
    return np.minimum(answers, _cells.BAD_CELL) if is_array else answers


def _mark_variants(grids: Grids, variants: _variants.Variants, form: Form, marks: NDArray[np.uint16]) -> Any:
    """Returns the broken rules."""
    answers_each = form.count if grids.count == 1 else 1
    pointers = np.repeat(variants.pointers, answers_each)
    rows = np.arange(len(pointers)) if grids.count == 1 else variants.rows
    answers = variants.read_grids(form, rows, grids.geometry, _library.AS_ANSWER, grids.settings.threads)
    found = np.empty((len(rows), 4), np.uint16)
    grids.call_variants("score_batch", pointers, _with_padding(form, answers), found.ctypes.data)
    marks[rows] = found
    return _variants.broken_rules(form.count, rows, pointers, answers)


def score(puzzles: Puzzles | None, predictions: Any, **options: Unpack[VariantOptions]) -> Scored:
    """Judges a model's answers. Any valid solution is correct, and a cell is right if some solution has its digit.

    An answer is a grid, a reply with reasoning and tags, or a list of chat messages of which the last counts. In a grid
    of integers, a value out of range, such as padding, is one wrong cell. One puzzle may have many answers, and then
    the results come in their form.
    """
    settings = Settings("score", options, VariantOptions)
    grids = Grids(puzzles, settings, True)
    form = _form_of_answers(grids, predictions)
    answers = _decoding.read_grids(form, grids.geometry, _library.AS_ANSWER, settings.threads, grids.symbols).rows
    answers = _with_padding(form, answers)
    marks = np.empty((form.count, 4), np.uint16)
    records, report = grids.records(), reporter(not grids.variants and settings.progress, form.count)
    arguments = (
        *(grids.geometry.handle, grids.encoding, form.count),
        *(records.ctypes.data, records.strides[0] if grids.count > 1 else 0),
        *(answers.ctypes.data, answers.strides[0], marks.ctypes.data),
    )
    _library.call("score_batch", *arguments, threads=settings.threads, report=report)
    report(form.count)
    broken = _mark_variants(grids, grids.variants, form, marks) if grids.variants else None
    scores, *counts = marks.T.astype(np.int64, order="C")
    grids.check(scores == _INVALID)
    shown = form if grids.form.is_single or grids.count != form.count else grids.form
    cells_right, blanks, blanks_right = (shown.results(numbers, int) for numbers in counts)
    scored = Scored(shown.results(_SCORES[scores], str), cells_right)
    scored.blanks, scored.blanks_right = blanks, blanks_right
    if broken is not None:
        scored.broken_rules = shown.results(broken, str)
    return scored
