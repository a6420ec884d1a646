"""Work on a whole corpus: reading, checking, isomorphs and duplicates."""

from __future__ import annotations

import os
import secrets
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _cells, _command, _decoding, _library, _variants
from ._cells import Array, Batch
from ._forms import Texts, form_of
from ._geometry import GeometryOptions
from ._grids import FIRST, GeneralOptions, Grids, Options, Puzzles, Settings, VariantOptions, Verdict
from ._library import DUPLICATE, LEAK, NOT_MINIMAL, NOT_UNIQUE, WRONG_SOLUTION

if TYPE_CHECKING:
    from typing_extensions import Unpack

Same = Literal["class", "grid"]


class _Findings(NamedTuple):
    ok: Any
    verdicts: Any
    wrong_solution: Any
    not_minimal: Any
    duplicates: Any
    leaks: Any


class Checked(_Findings):
    """Each field has an entry for each puzzle, or is None if it was not asked for. `ok` is true where all is well.

    Where variants have solutions, the further attribute `broken_rules` names the cage, line or dot that each solution
    breaks, as in "Cage 10 at r1c1", or has an empty string.
    """

    broken_rules: Any = None


class Shuffled(NamedTuple):
    puzzles: Any
    solutions: Any


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else _library.whole("seed", seed)


def _lines_of(text: bytes) -> Texts:
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    offsets = np.concatenate([[0], ends - np.arange(len(ends))]).astype(np.int64)
    return Texts(np.frombuffer(text.replace(b"\n", b""), np.uint8), offsets)


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    cages_column: str | int | None = None,
    sums_column: str | int | None = None,
    like: Puzzles | None = None,
    errors: Literal["raise", "verdict"] = "raise",
    **shape: Unpack[GeometryOptions],
) -> Any:
    """The puzzles of any file that the command reads, as a uint8 array of shape (n, 81) or in the form of `like`.

    A column is a name, or a number from 1. With errors="verdict" a damaged record gives a warning, and a row that
    every function finds invalid. Pencilmarks and variants need like=[], and come as strings of 729 characters and as
    constraint text.
    """
    geometry = Settings("read", shape, GeometryOptions).geometry
    if geometry.own_regions is not None:
        raise ValueError("read takes one map of regions")
    os.stat(path)
    columns = {"column": column, "cages-column": cages_column, "sums-column": sums_column}
    arguments = ["convert", *geometry.arguments()]
    arguments += [f"--{name}={chosen}" for name, chosen in columns.items() if chosen is not None]
    text, messages = _command.run([*arguments, "--", os.path.join(".", path)], worst_status=errors == "verdict")
    for message in messages:
        warnings.warn(message, stacklevel=2)
    if isinstance(like, list) and not like:
        return text.decode().splitlines()
    lines = _lines_of(text)
    batch = _decoding.decode([lines], len(lines.offsets) - 1, geometry, _library.AS_PUZZLE_OR_VARIANT, None)
    if _decoding.has_pencilmarks(batch):
        raise ValueError(f"{path} holds pencilmarks, which only strings can hold; pass like=[]")
    if _decoding.find_variants(batch.symbols):
        raise ValueError(f"{path} holds variants, whose rules only strings can hold; pass like=[]")
    return batch.rows if like is None else form_of(like, geometry.size).grids(batch)


# ---- Isomorphs


def _map_grids(name: str, grids: Grids, *arguments: object) -> Any:
    results, invalid = grids.new_rows(), grids.new_results()
    grids.call(name, *arguments, results, invalid)
    grids.check(invalid)
    return grids.answers(results)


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
    return _map_grids("canonical_batch", Grids(puzzles, Settings("canonical", options, Options)))


def _shuffle_solutions(grids: Grids, solutions: Puzzles, seed: int) -> Any:
    form, stated = grids.stated_solutions(solutions)
    rows, invalid = np.empty(stated.rows.shape, np.uint8), grids.new_results()
    Grids(stated.rows, grids.settings).call("shuffle_batch", seed, FIRST, rows, invalid)
    if grids.settings.raises and invalid.any():
        raise _decoding.fault(form, int(invalid.argmax()), grids.geometry, _library.AS_SOLUTION)
    return form.answers(Batch(rows, symbols=stated.symbols))


@overload
def shuffle(puzzles: str, *, seed: int | None = ..., **options: Unpack[GeneralOptions]) -> str: ...  # type: ignore[overload-overlap]
@overload
def shuffle(puzzles: Sequence[str], *, seed: int | None = ..., **options: Unpack[GeneralOptions]) -> list[str]: ...
@overload
def shuffle(puzzles: Array, *, seed: int | None = ..., **options: Unpack[GeneralOptions]) -> Array: ...
@overload
def shuffle(puzzles: Puzzles, *, seed: int | None = ..., **options: Unpack[GeneralOptions]) -> Any: ...
@overload
def shuffle(
    puzzles: Puzzles, solutions: Puzzles, *, seed: int | None = ..., **options: Unpack[GeneralOptions]
) -> Shuffled: ...
def shuffle(
    puzzles: Puzzles, solutions: Puzzles | None = None, *, seed: int | None = None, **options: Unpack[GeneralOptions]
) -> Any:
    """Random isomorphs, at any size with plain boxes. With `solutions` it returns a pair, both changed alike."""
    grids, seed = Grids(puzzles, Settings("shuffle", options)), seed_or_fresh(seed)
    try:
        shuffled = _map_grids("shuffle_batch", grids, seed, FIRST)
    except _library.RefusedError:
        raise ValueError("shuffle needs plain boxes, with no other rules or regions") from None
    return shuffled if solutions is None else Shuffled(shuffled, _shuffle_solutions(grids, solutions, seed))


# ---- Audits


def comparison_of(settings: Settings, same: Same, exact: bool, is_used: bool = True) -> int:
    """A sum of lanedoku_comparison. If it is to be used, the library must be able to make it in this geometry."""
    if same not in ("class", "grid"):
        raise ValueError(f"same must be 'class' or 'grid', not {same!r}")
    comparison = _library.COMPARE_EXACT * bool(exact) + _library.COMPARE_GRIDS * (same == "grid")
    try:
        with _library.audit(settings.geometry.handle, DUPLICATE * is_used, comparison):
            return comparison
    except ValueError as error:
        raise ValueError(f"{error}; pass exact=True") from None


def _exclude(audit: object, against: Puzzles, settings: Settings, comparison: int) -> None:
    if settings.geometry.own_regions is not None:
        raise ValueError("against takes one map of regions for all puzzles")
    known = Grids(against, settings, bool(comparison & _library.COMPARE_GRIDS))
    invalid = known.new_results()
    known.call("audit_exclude", invalid, head=(audit, known.encoding))
    known.check(invalid)


def find(
    grids: Grids,
    wanted: int,
    comparison: int = 0,
    *,
    against: Puzzles | None = None,
    solutions: Puzzles | None = None,
    verdicts: NDArray[np.uint8] | None = None,
    classes: NDArray[np.int64] | None = None,
) -> NDArray[np.uint8]:
    """Each puzzle's findings, of those `wanted` and of those that `against` and `solutions` ask for."""
    wanted |= LEAK * (against is not None) | WRONG_SOLUTION * (solutions is not None)
    findings = grids.new_results()
    stated: tuple[object, ...] = (None, 0)
    if solutions is not None:
        stated = (_cells.encode(grids.stated_solutions(solutions)[1].rows, grids.encoding),)
    with _library.audit(grids.geometry.handle, wanted, comparison) as audit:
        if against is not None:
            _exclude(audit, against, grids.settings, comparison)
        grids.call("audit_batch", *stated, findings, verdicts, classes, head=(audit, grids.encoding))
    if not wanted & NOT_UNIQUE:
        grids.check(findings & NOT_UNIQUE)  # Unasked, only an invalid record has this finding.
    return findings


def classify(puzzles: Puzzles, *, same: Same = "class", exact: bool = False, **options: Unpack[GeneralOptions]) -> Any:
    """A number for each puzzle, which it shares with its isomorphs. To split a dataset, see `part`.

    Classes count from 0 as they first appear. same="grid" compares the solutions, and `exact` tells isomorphs apart.
    An invalid puzzle gets -1, and so with same="grid" does one that is not unique.
    """
    grids = Grids(puzzles, Settings("classify", options), same == "grid")
    classes = grids.new_results(np.int64)
    find(grids, DUPLICATE, comparison_of(grids.settings, same, exact), classes=classes)
    return grids.form.results(classes, int)


def dedupe(
    puzzles: Puzzles,
    *,
    against: Puzzles | None = None,
    same: Same = "class",
    exact: bool = False,
    **options: Unpack[GeneralOptions],
) -> Any:
    """The first puzzle of each class that does not occur in `against`. A pandas Series keeps its index."""
    grids = Grids(puzzles, Settings("dedupe", options), same == "grid")
    findings = find(grids, DUPLICATE, comparison_of(grids.settings, same, exact), against=against)
    return grids.form.select(findings & (DUPLICATE | LEAK) == 0)


def _check_variants(
    grids: Grids, solutions: Puzzles | None, findings: NDArray[np.uint8], verdicts: NDArray[np.uint8]
) -> Any:
    """Mends their findings and verdicts. Returns the broken rules, if there are solutions."""
    variants, settings = grids.variants, grids.settings
    assert variants
    grids.search_variants("solve_batch", None, 0, verdicts=verdicts)
    findings[variants.rows] = NOT_UNIQUE * (verdicts[variants.rows] != Verdict.UNIQUE)
    if solutions is None:
        return None
    form, fits = form_of(solutions, grids.geometry.size), np.empty(len(variants.rows), np.uint8)
    stated = variants.read_grids(form, variants.rows, grids.geometry, _library.AS_SOLUTION, settings.threads)
    arguments = (len(fits), variants.pointers.ctypes.data, stated.ctypes.data, variants.cells, fits.ctypes.data)
    _library.call("variant_verify_batch", *arguments, threads=settings.threads)
    # As with any puzzle, one that is not unique may lack its solution.
    is_excused = ~stated.any(axis=1) & (verdicts[variants.rows] != Verdict.UNIQUE)
    findings[variants.rows[(fits != 0) & ~is_excused]] |= WRONG_SOLUTION
    return grids.form.results(_variants.broken_rules(grids.count, variants.rows, variants.pointers, stated), str)


def check(
    puzzles: Puzzles | None = None,
    solutions: Puzzles | None = None,
    *,
    minimal: bool = False,
    distinct: bool = False,
    against: Puzzles | None = None,
    same: Same = "class",
    exact: bool = False,
    **options: Unpack[VariantOptions],
) -> Checked:
    """Verifies that each puzzle is unique, and if asked that its solution is right, that it is minimal, that it
    repeats no earlier one, and that it has no isomorph in `against`. Only `distinct` remembers the puzzles."""
    settings, compares = Settings("check", options, VariantOptions), bool(distinct or against is not None)
    if minimal or compares:
        settings.refuse_variants("check with minimal, distinct or against")
    grids = Grids(puzzles, settings, same == "grid" or not compares)
    # Beside cages, a full grid is a stated solution, whether or not `solutions` has another.
    is_full = grids.grids_beside.all(axis=1) if settings.cages is not None else np.zeros(0, bool)
    asked = {
        WRONG_SOLUTION: solutions is not None or bool(is_full.any()),
        NOT_MINIMAL: minimal,
        DUPLICATE: distinct,
        LEAK: against is not None,
    }
    wanted = NOT_UNIQUE + sum(finding for finding, is_asked in asked.items() if is_asked)
    comparison, verdicts = comparison_of(grids.settings, same, exact, compares), grids.new_results()
    findings = find(
        grids, wanted & ~WRONG_SOLUTION, comparison, against=against, solutions=solutions, verdicts=verdicts
    )
    broken = _check_variants(grids, solutions, findings, verdicts) if grids.variants else None
    if is_full.any():
        of_full_grids = np.zeros_like(findings)
        broken_by_full_grids = _check_variants(grids, puzzles, of_full_grids, verdicts)
        findings[is_full] |= of_full_grids[is_full]
        broken = broken_by_full_grids if solutions is None else broken
    judged = grids.verdicts(verdicts)
    found = (grids.form.results(findings & finding != 0, bool) if wanted & finding else None for finding in asked)
    checked = Checked(grids.form.results(findings == 0, bool), judged, *found)
    checked.broken_rules = broken
    return checked
