"""Work on a whole corpus: reading, checking, scoring, isomorphs and duplicates."""

from __future__ import annotations

import json
import os
import secrets
import tempfile
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _cells, _command, _library
from ._cells import Array, Rows
from ._forms import Form, form_of
from ._geometry import GeneralForm, Geometry, GeometryOptions, geometry_of
from ._grids import FIRST, GeneralOptions, Grids, Options, Puzzles, Verdict, general_grids

if TYPE_CHECKING:
    from typing_extensions import Unpack

Same = Literal["class", "grid"]

_NO_CLASS = np.uint64(2**64 - 1)
_NO_CELL = 255
_FIT_SOLVES = 0


class Checked(NamedTuple):
    """Each field has an entry for each puzzle, or is None if it was not asked for. `ok` is true where all is well."""

    ok: Any
    verdicts: Any
    wrong_solution: Any
    not_minimal: Any
    duplicates: Any
    leaks: Any


class Scored(NamedTuple):
    """A score is "correct", "wrong" or "unreadable", or "invalid" where the puzzle itself is."""

    scores: Any
    cells_right: Any


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else _library.whole("seed", seed)


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    like: Puzzles | None = None,
    errors: Literal["raise", "verdict"] = "raise",
    **shape: Unpack[GeometryOptions],
) -> Any:
    """The puzzles of any file that the command reads, as a uint8 array of shape (n, 81) or in the form of `like`.

    `column` is a name, or a number from 1. With errors="verdict" a damaged record gives a warning, and a row that
    every function finds invalid. Pencilmarks need like=[], and come as strings of 729 characters.
    """
    os.stat(path)
    others: dict[str, Any] = dict(shape)
    geometry = geometry_of(others)
    if others:
        raise TypeError(f"read() got an unexpected keyword argument {next(iter(others))!r}")
    arguments = [
        "convert",
        *(geometry.arguments() if geometry else []),
        *([] if column is None else [f"--column={column}"]),
        "--",
        os.path.join(".", path),
    ]
    messages: list[str] = []
    text = b"".join(_command.output_of(arguments, messages, worst_status=errors == "verdict"))
    for message in messages:
        warnings.warn(message, stacklevel=2)
    if geometry:
        form = GeneralForm(np.empty((0, geometry.cells), np.uint8) if like is None else like, geometry)
        lines = text.decode().splitlines()
        return lines if isinstance(like, list) and not like else form.grids(GeneralForm(lines, geometry).parts[0])
    if isinstance(like, list) and not like:
        return text.decode().split()
    text = text.replace(b"invalid", b"?" * 81)
    if len(text) != 82 * text.count(b"\n"):
        raise ValueError(f"{path} holds pencilmarks, which only strings can hold; pass like=[]")
    rows = _cells.from_bytes(text.replace(b"\n", b"")).copy()
    return rows if like is None else form_of(like).grids(rows)


# ---- Isomorphs


def _map_grids(name: str, grids: Grids, *arguments: object) -> Any:
    results, invalid = grids.new_rows(), grids.new_results()
    grids.call(name, *arguments, results, invalid)
    grids.check(invalid)
    return grids.form.answers(results)


@overload
def canonical(puzzles: str, **options: Unpack[Options]) -> str: ...  # type: ignore[overload-overlap]
@overload
def canonical(puzzles: Sequence[str], **options: Unpack[Options]) -> list[str]: ...
@overload
def canonical(puzzles: Array, **options: Unpack[Options]) -> Array: ...
@overload
def canonical(puzzles: Puzzles, **options: Unpack[Options]) -> Any: ...
def canonical(puzzles: Puzzles, **options: Unpack[Options]) -> Any:
    """The row-minlex form: a key that isomorphs share, and that is the same in every run and release."""
    return _map_grids("canonical_batch", Grids(puzzles, **options))


@overload
def shuffle(puzzles: str, *, seed: int | None = ..., **options: Unpack[Options]) -> str: ...  # type: ignore[overload-overlap]
@overload
def shuffle(puzzles: Sequence[str], *, seed: int | None = ..., **options: Unpack[Options]) -> list[str]: ...
@overload
def shuffle(puzzles: Array, *, seed: int | None = ..., **options: Unpack[Options]) -> Array: ...
@overload
def shuffle(puzzles: Puzzles, *, seed: int | None = ..., **options: Unpack[Options]) -> Any: ...
def shuffle(puzzles: Puzzles, *, seed: int | None = None, **options: Unpack[Options]) -> Any:
    """Random isomorphs. The same seed changes the puzzles' solutions to match."""
    return _map_grids("shuffle_batch", Grids(puzzles, **options), seed_or_fresh(seed), FIRST)


# ---- Classes


def _solve(grids: Grids) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The solutions as values, and the verdicts."""
    rows, verdicts = grids.new_rows(), grids.new_results()
    grids.call("solve_batch", rows, verdicts)
    grids.check(verdicts == Verdict.INVALID.value)
    if grids.form.encoding == _library.MASKS:
        return _cells.from_masks(rows), verdicts
    return _cells.from_bytes(rows.tobytes()).copy() if grids.form.encoding == _library.TEXT else rows, verdicts


def _add_classes(classes: int, grids: Grids, same: Same) -> NDArray[np.uint64]:
    if same not in ("class", "grid"):
        raise ValueError(f"same must be 'class' or 'grid', not {same!r}")
    if same == "grid":
        rows, verdicts = _solve(grids)
        rows[verdicts != Verdict.UNIQUE.value] = _cells.BAD
        grids = Grids(rows, threads=grids.threads, errors="verdict")
    numbers = grids.new_results(np.uint64)
    grids.call("classify_batch", numbers, handle=classes)
    grids.check(numbers == _NO_CLASS)
    return numbers


def _find_twins(grids: Grids, against: Grids | None, same: Same, exact: bool) -> tuple[Any, Any]:
    """Which puzzles repeat an earlier one of their own, and which occur in `against`."""
    with _library.allocated("classes", bool(exact)) as classes:
        known = _add_classes(classes, against, same) if against else np.empty(0, np.uint64)
        numbers = _add_classes(classes, grids, same).view(np.int64)  # No class is then -1.
    # Classes are numbered as they first appear.
    last_known = known.view(np.int64).max(initial=-1)
    last_seen = np.maximum.accumulate(np.concatenate([[last_known], numbers]))[:-1]
    return (numbers > last_known) & (numbers <= last_seen), (numbers >= 0) & (numbers <= last_known)


def classify(puzzles: Puzzles, *, same: Same = "class", exact: bool = False, **options: Unpack[Options]) -> Any:
    """A number for each puzzle, which it shares with its isomorphs: group by it to split a dataset without leaks.

    Classes count from 0 as they first appear. same="grid" compares the solutions, and `exact` tells isomorphs apart.
    An invalid puzzle gets -1, and so with same="grid" does one that is not unique.
    """
    grids = Grids(puzzles, **options)
    with _library.allocated("classes", bool(exact)) as classes:
        return grids.form.results(_add_classes(classes, grids, same).view(np.int64), int)


def dedupe(
    puzzles: Puzzles,
    *,
    against: Puzzles | None = None,
    same: Same = "class",
    exact: bool = False,
    **options: Unpack[Options],
) -> Any:
    """The first puzzle of each class that does not occur in `against`. A pandas Series keeps its index."""
    grids = Grids(puzzles, **options)
    duplicates, leaks = _find_twins(grids, None if against is None else Grids(against, **options), same, exact)
    return grids.form.select(~duplicates & ~leaks)


# ---- Checking and scoring


def _form_of_answers(grids: Grids, answers: Puzzles) -> Form:
    return GeneralForm(answers, grids.geometry, has_regions=False) if grids.geometry else form_of(answers)


def _read_answers(grids: Grids, answers: Puzzles) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Their values, and which of them solve their puzzles."""
    values = _form_of_answers(grids, answers).parts[0] if grids.geometry else Grids(answers, errors="verdict").values()
    if len(values) != grids.count:
        raise ValueError(f"there are {grids.count} puzzles, but {len(values)} answers")
    fits = grids.new_results()
    grids.call("verify_batch", grids.encode(values), fits)
    return values, fits == _FIT_SOLVES


def _is_missing(item: object) -> bool:
    return item is None or (isinstance(item, str) and not item) or isinstance(item, float)


def check(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    minimal: bool = False,
    distinct: bool = False,
    against: Puzzles | None = None,
    same: Same = "class",
    exact: bool = False,
    **options: Unpack[GeneralOptions],
) -> Checked:
    """Verifies that each puzzle is unique, and if asked that its solution is right, that it is minimal, that it
    repeats no earlier one, and that it has no isomorph in `against`."""
    seeks_twins = distinct or against is not None
    grids = general_grids(puzzles, not seeks_twins, options)
    if grids.geometry and seeks_twins:
        raise ValueError("distinct and against are only for classic puzzles")
    verdicts = grids.new_results()
    grids.call("solve_batch", None, 0, verdicts)
    judged = grids.verdicts(verdicts)
    faults: list[Any] = [None] * 4
    if solutions is not None:
        faults[0] = ~_read_answers(grids, solutions)[1]
        stated = _form_of_answers(grids, solutions)
        for row in np.flatnonzero(faults[0] & (verdicts != Verdict.UNIQUE.value)):
            faults[0][row] = not _is_missing(stated.item(int(row)))  # Only a unique puzzle must state one.
    if minimal and grids.geometry:
        reduced = grids.new_rows()
        grids.call("minimize_batch", 0, FIRST, reduced, None)
        faults[1] = (reduced != grids.values()[:, : reduced.shape[1]]).any(axis=1) & (verdicts == Verdict.UNIQUE.value)
    elif minimal:
        cells = grids.new_results()
        grids.call("redundant_batch", cells)
        faults[1] = cells != _NO_CELL
    if seeks_twins:
        trained = None if against is None else general_grids(against, False, options)
        duplicates, leaks = _find_twins(grids, trained, same, exact)
        faults[2:] = duplicates if distinct else None, None if against is None else leaks
    failed = np.any([verdicts != Verdict.UNIQUE.value, *(fault for fault in faults if fault is not None)], axis=0)
    found = (None if fault is None else grids.form.results(fault, bool) for fault in faults)
    return Checked(grids.form.results(~failed, bool), judged, *found)


def _possible_digits(grids: Grids, puzzle: NDArray[Any]) -> NDArray[np.uint16]:
    possible, deciding = np.empty((2, 81), np.uint16)
    addresses = (one.ctypes.data for one in (puzzle, possible, deciding))
    _library.call("ambiguity", grids.form.encoding, *addresses, threads=1)
    return np.asarray(possible)


def _general_record(geometry: Geometry, puzzle: Rows, values: Rows, answer: object) -> dict[str, Any]:
    record = {"regions": puzzle[geometry.cells :].tolist()}
    return record | ({} if isinstance(answer, str) or values[0] == _cells.BAD else {"answer": values.tolist()})


def _score_prose(grids: Grids, predictions: Puzzles, rows: NDArray[Any]) -> tuple[list[str], list[int]]:
    """Has the command judge these rows, since its readers find a grid among other text."""
    answers, values = _form_of_answers(grids, predictions), grids.values()
    geometry = grids.geometry
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "answers.jsonl")
        with open(path, "w") as file:
            for row in map(int, rows):
                puzzle, answer = grids.form.item(row), answers.item(row)
                record = {
                    "puzzle": puzzle
                    if isinstance(puzzle, str)
                    else values[row, : geometry.cells if geometry else 81].tolist(),
                    "answer": (isinstance(answer, str) and answer) or "no answer",
                }
                if geometry:
                    record |= _general_record(geometry, values[row], answers.parts[0][row], answer)
                print(json.dumps(record), file=file)
        arguments = [
            "score",
            "--prediction-column=answer",
            "--format=jsonl",
            *(geometry.arguments() if geometry else []),
            path,
        ]
        marks = [json.loads(line) for line in b"".join(_command.output_of(arguments, [], 1)).splitlines()]
    return [mark["score"] for mark in marks], [mark["cells_right"] or 0 for mark in marks]


def _score_in_geometry(grids: Grids, predictions: Puzzles) -> Scored:
    """The command judges all but the correct answers."""
    verdicts = grids.new_results()
    grids.call("solve_batch", None, 0, verdicts)
    grids.check(is_invalid := verdicts == Verdict.INVALID.value)
    values, is_correct = _read_answers(grids, predictions)
    scores, cells_right = np.where(is_correct, "correct", "invalid").astype(object), is_correct * values.shape[1]
    if (rows := np.flatnonzero(~is_correct & ~is_invalid)).size:
        scores[rows], cells_right[rows] = _score_prose(grids, predictions, rows)
    return Scored(grids.form.results(scores, str), grids.form.results(cells_right, int))


def score(puzzles: Puzzles, predictions: Puzzles, **options: Unpack[GeneralOptions]) -> Scored:
    """Judges a model's answers. Any valid solution is correct, and a cell is right if some solution has its digit."""
    grids = general_grids(puzzles, True, options)
    if grids.geometry:
        return _score_in_geometry(grids, predictions)
    found, verdicts = _solve(grids)
    values, is_correct = _read_answers(grids, predictions)
    is_unreadable = (values > 9).any(axis=1)
    cells_right = np.where(is_correct, 81, ((values == found) & (found > 0)).sum(axis=1) * ~is_unreadable)
    if (open_rows := np.flatnonzero((verdicts == Verdict.MULTIPLE.value) & ~is_correct & ~is_unreadable)).size:
        rows = np.concatenate(grids.form.parts)
        for row in open_rows:
            is_possible = _cells.to_masks(values[row]) & _possible_digits(grids, rows[row]) != 0
            cells_right[row] = (is_possible & (values[row] > 0)).sum()
    kinds = np.select([verdicts == Verdict.INVALID.value, is_correct, is_unreadable], [0, 1, 2], 3)
    scores = np.array(["invalid", "correct", "unreadable", "wrong"], object)[kinds]
    if (unread_rows := np.flatnonzero(scores == "unreadable")).size:
        scores[unread_rows], cells_right[unread_rows] = _score_prose(grids, predictions, unread_rows)
    return Scored(grids.form.results(scores, str), grids.form.results(cells_right, int))
