"""The C library through ctypes, which releases the GIL for every call."""

import ctypes
import operator
import signal
import sys
import threading
import types
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext
from ctypes import c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, NamedTuple

from ._command import bundled

TEXT, VALUES, MASKS = range(3)
FROM_ONE, NUMBERS, PENCILMARKS, VARIANT = 1, 4, 5, 6
AS_PUZZLE, AS_SOLUTION, AS_ANSWER, AS_REGIONS, AS_PUZZLE_OR_VARIANT = range(5)
COMPARE_EXACT, COMPARE_GRIDS = 1, 2
NOT_UNIQUE, WRONG_SOLUTION, NOT_MINIMAL, DUPLICATE, LEAK = 1, 2, 4, 8, 16
RATING_BEYOND = 254
UNRATED = 255
PROBLEM_SIZE = 128


class RefusedError(ValueError):
    """The library refused the arguments of a call, and gave no cause."""


_ERRORS: dict[int, type[Exception]] = {1: RefusedError, 2: MemoryError, 5: TimeoutError}

library = ctypes.CDLL(str(bundled("liblanedoku.so", "liblanedoku.dylib", "liblanedoku.dll")))

# The callback ignores its third argument, and so does not declare it.
_Progress = ctypes.CFUNCTYPE(c_int, ctypes.py_object, c_size_t)
_RECORDS = [c_void_p, c_size_t]
_BATCH = [c_void_p, c_int, c_size_t, *_RECORDS]
_GENERAL_BATCH = [c_void_p, c_void_p, c_size_t, *_RECORDS]
_ANY_BATCH = [c_void_p, c_void_p, c_int, c_size_t, *_RECORDS]  # The second is a geometry or an audit.
_VARIANTS = [c_void_p, c_size_t, c_void_p]
_SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "version": (c_char_p, []),
    "status_message": (c_char_p, [c_int]),
    "technique_name": (c_char_p, [c_int]),
    "grade_name": (c_char_p, [c_int, c_int]),
    "rule_name": (c_char_p, [c_int]),
    "score_name": (c_char_p, [c_int]),
    "symbols_name": (c_char_p, [c_int]),
    "symbols_series": (c_char_p, [c_int]),
    "decode": (c_int, [c_void_p, c_int, c_int, c_char_p, c_size_t, *[c_void_p] * 3]),
    "decode_batch": (c_int, [c_void_p, c_void_p, *[c_int] * 3, c_size_t, c_void_p, c_void_p, *_RECORDS, c_void_p]),
    "solutions": (c_int, [c_void_p, c_void_p, c_int, c_void_p, c_uint64, *[c_void_p] * 3]),
    "audit_new": (c_int, [c_void_p, c_int, c_int, c_void_p, c_void_p]),
    "audit_free": (None, [c_void_p]),
    "audit_exclude": (c_int, [*_ANY_BATCH, c_void_p]),
    "audit_batch": (c_int, [*_ANY_BATCH, *_RECORDS, *[c_void_p] * 3]),
    "part_batch": (c_int, [c_void_p, c_void_p, c_int, c_int, c_size_t, *_RECORDS, c_uint32, c_void_p]),
    "score_batch": (c_int, [*_ANY_BATCH, *_RECORDS, c_void_p]),
    "describe": (c_int, [c_void_p, c_int, c_void_p, c_void_p, c_int, c_uint64, *[c_void_p] * 3]),
    "options_new": (c_void_p, []),
    "options_free": (None, [c_void_p]),
    "options_set_threads": (c_int, [c_void_p, c_int]),
    "options_set_first_only": (c_int, [c_void_p, c_int]),
    "options_set_max_guesses": (c_int, [c_void_p, c_uint64]),
    "options_set_progress": (c_int, [c_void_p, _Progress, ctypes.py_object]),
    "options_set_rating_limit": (c_int, [c_void_p, c_int]),
    "options_set_time_limit": (c_int, [c_void_p, c_double]),
    "recipe_new": (c_void_p, []),
    "recipe_free": (None, [c_void_p]),
    "recipe_problem": (c_char_p, [c_void_p]),
    "recipe_failure": (c_char_p, [c_void_p]),
    "recipe_set_geometry": (c_int, [c_void_p, c_void_p]),
    "recipe_set_text": (c_int, [c_void_p, c_char_p, c_char_p]),
    "recipe_set_minimal": (c_int, [c_void_p, c_int]),
    "recipe_set_pattern": (c_int, [c_void_p, c_void_p]),
    "unavoidable": (c_int, [c_void_p, c_int, c_void_p, c_int, c_void_p, c_void_p]),
    "hunt_new": (c_int, [c_int, c_int, c_uint64, c_void_p]),
    "hunt_problem": (c_char_p, [c_int] * 4),
    "hunt_has_met": (c_int, [c_void_p, c_int]),
    "hunt_free": (None, [c_void_p]),
    "hunt_add": (c_int, [c_void_p, *_BATCH, c_void_p]),
    "hunt_step": (c_int, [c_void_p, c_void_p, c_int, c_void_p, c_void_p]),
    "hunt_tell": (None, [c_void_p] * 4),
    "hunt_save": (c_size_t, [c_void_p, c_void_p, c_size_t]),
    "hunt_load": (c_int, [c_void_p, c_char_p, c_size_t, c_void_p]),
    "geometry_new": (c_int, [c_int, c_int, c_int, c_char_p, c_void_p, c_void_p]),
    "geometry_free": (None, [c_void_p]),
    "geometry_solve_batch": (c_int, [*_GENERAL_BATCH, *_RECORDS, c_void_p]),
    "geometry_count_batch": (c_int, [*_GENERAL_BATCH, c_uint64, c_void_p, c_void_p]),
    "geometry_minimize_batch": (c_int, [*_GENERAL_BATCH, c_uint64, c_uint64, *_RECORDS, c_void_p]),
    "geometry_shuffle_batch": (c_int, [*_GENERAL_BATCH, c_uint64, c_uint64, *_RECORDS, c_void_p]),
    "solve_batch": (c_int, [*_BATCH, *_RECORDS, c_void_p]),
    "count_batch": (c_int, [*_BATCH, c_uint64, c_void_p, c_void_p]),
    "minimize_batch": (c_int, [*_BATCH, c_uint64, c_uint64, *_RECORDS, c_void_p]),
    "near_batch": (c_int, [*_BATCH, c_int, c_int, c_int, c_void_p, c_void_p]),
    "canonical_batch": (c_int, [*_BATCH, *_RECORDS, c_void_p]),
    "shuffle_batch": (c_int, [*_BATCH, c_uint64, c_uint64, *_RECORDS, c_void_p]),
    "rate_batch": (c_int, [*_BATCH, *[c_void_p] * 4]),
    "rate_ep_ed_batch": (c_int, [*_BATCH, *[c_void_p] * 5]),
    "explain": (c_int, [c_void_p, c_int, *[c_void_p] * 4]),
    "hint": (c_int, [c_void_p, c_int, *[c_void_p] * 5]),
    "generate_batch": (c_int, [c_void_p, c_void_p, c_int, c_size_t, c_uint64, c_uint64, *_RECORDS, *_RECORDS]),
    "candidates_batch": (c_int, [*_ANY_BATCH, c_int, *_RECORDS, c_void_p]),
    "variant_new": (c_int, [c_char_p, c_size_t, *[c_void_p] * 3]),
    "variant_new_killer": (c_int, [*[c_char_p] * 3, *[c_void_p] * 3]),
    "variant_new_plain": (c_int, [c_void_p, c_int, *[c_void_p] * 3]),
    "variant_free": (None, [c_void_p]),
    "variant_tell": (c_int, [c_void_p] * 5),
    "variant_write": (c_int, [c_void_p, c_int, *_RECORDS, c_void_p, c_void_p]),
    "variant_breach": (c_int, [c_void_p] * 3),
    "variant_solutions": (c_int, [c_void_p, c_void_p, c_uint64, *[c_void_p] * 3]),
    "variant_solve_batch": (c_int, [*_VARIANTS, *_RECORDS, c_void_p]),
    "variant_count_batch": (c_int, [*_VARIANTS, c_uint64, c_void_p, c_void_p]),
    "variant_verify_batch": (c_int, [*_VARIANTS, *_RECORDS, c_void_p]),
    "variant_score_batch": (c_int, [*_VARIANTS, *_RECORDS, c_void_p]),
    "variant_candidates_batch": (c_int, [*_VARIANTS, c_int, *_RECORDS, c_void_p]),
    "killer_generate_batch": (c_int, [c_void_p, c_void_p, c_size_t, c_uint64, c_uint64, c_void_p, *_RECORDS]),
}
for _name, (_result, _arguments) in _SIGNATURES.items():
    _function = getattr(library, f"lanedoku_{_name}")
    _function.restype, _function.argtypes = _result, _arguments


def whole(name: str, number: int, most: int = 2**64 - 1) -> int:
    """ctypes would silently wrap a number that does not fit."""
    if not 0 <= operator.index(number) <= most:
        raise ValueError(f"{name} must be from 0 to {most}, not {number}")
    return operator.index(number)


@contextmanager
def allocated(kind: str, *arguments: object) -> Iterator[int]:
    pointer = getattr(library, f"lanedoku_{kind}_new")(*arguments)
    if not pointer:
        raise MemoryError
    try:
        yield pointer
    finally:
        getattr(library, f"lanedoku_{kind}_free")(pointer)


def call_with_problem(name: str, *arguments: object) -> None:
    """For a call whose last argument gets the cause of a refusal."""
    problem = ctypes.create_string_buffer(PROBLEM_SIZE)
    if status := getattr(library, f"lanedoku_{name}")(*arguments, problem):
        cause = problem.value or library.lanedoku_status_message(status)
        raise (MemoryError if _ERRORS.get(status) is MemoryError else ValueError)(cause.decode(errors="replace"))


@contextmanager
def audit(geometry: c_void_p, findings: int, comparison: int) -> Iterator[c_void_p]:
    handle = c_void_p()
    call_with_problem("audit_new", geometry, findings, comparison, ctypes.byref(handle))
    try:
        yield handle
    finally:
        library.lanedoku_audit_free(handle)


class Visitor(NamedTuple):
    """An argument of `call` that becomes a C callback of this ctypes type."""

    kind: Any
    visit: Callable[..., object]


def _guarded(function: Callable[..., object], caught: list[BaseException]) -> Callable[..., int]:
    """ctypes would print a callback's exception and go on. This one cancels the call instead."""

    def run(*arguments: object) -> int:
        try:
            function(*arguments)
        except BaseException as error:
            caught.append(error)
        return len(caught)

    return run


@contextmanager
def _guarding_interrupts(caught: list[BaseException]) -> Iterator[None]:
    """Ctrl-C may be handled just before a visitor's `try`, so its handler needs a guard of its own."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, _guarded(handler, caught))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _watch(caught: list[BaseException], report: Callable[[int], object]) -> Generator[int, int, None]:
    """Python runs its signal handlers when this resumes, and what they raise cancels the call.

    A plain function would not do: a handler could run before its `try`, and ctypes would swallow the exception.
    """
    try:
        while True:
            report((yield len(caught)))
    except GeneratorExit:
        return
    except BaseException as error:
        caught.append(error)
    while True:
        yield 1


_resume = _Progress(types.GeneratorType.send)


def show_progress(done: int, total: int) -> None:
    print(f"\r{done:,} of {total:,} puzzles", end="\n" if done == total else "", file=sys.stderr, flush=True)


def call(
    name: str, *arguments: object, threads: int | None, report: Callable[[int], object] = int, **settings: float
) -> None:
    """Each of `settings` goes to the setter of that name. `report` hears how many records are done."""
    caught: list[BaseException] = []
    has_visitor = any(isinstance(one, Visitor) for one in arguments)
    passed = [one.kind(_guarded(one.visit, caught)) if isinstance(one, Visitor) else one for one in arguments]
    watcher = _watch(caught, report)
    next(watcher)
    with allocated("options") as options, _guarding_interrupts(caught) if has_visitor else nullcontext():
        library.lanedoku_options_set_threads(options, whole("threads", threads or 0, 4096))
        for setting, value in settings.items():
            if getattr(library, f"lanedoku_options_set_{setting}")(options, value):
                raise ValueError(f"{setting} cannot be {value}")
        library.lanedoku_options_set_progress(options, _resume, watcher)
        status = getattr(library, f"lanedoku_{name}")(options, *passed)
    if caught:
        raise caught[0]
    if status:
        raise _ERRORS.get(status, ValueError)(library.lanedoku_status_message(status).decode())
