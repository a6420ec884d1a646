"""The C library through ctypes, which releases the GIL for every call."""

import ctypes
import functools
import operator
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

VALUES = 1
MASKS = 2
RATING_BEYOND = 254
UNRATED = 255
_ERRORS: dict[int, type[Exception]] = {2: MemoryError, 5: TimeoutError}

library = ctypes.CDLL(str(next(Path(__file__).parent.glob("liblanedoku.*"))))

# The callback ignores its three arguments, and so declares none.
_Progress = ctypes.CFUNCTYPE(c_int)
_RECORDS = [c_void_p, c_size_t]
_BATCH = [c_void_p, c_int, c_size_t, *_RECORDS]
_SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "version": (c_char_p, []),
    "status_message": (c_char_p, [c_int]),
    "technique_name": (c_char_p, [c_int]),
    "options_new": (c_void_p, []),
    "options_free": (None, [c_void_p]),
    "options_set_threads": (c_int, [c_void_p, c_int]),
    "options_set_first_only": (c_int, [c_void_p, c_int]),
    "options_set_max_guesses": (c_int, [c_void_p, c_uint64]),
    "options_set_progress": (c_int, [c_void_p, _Progress, c_void_p]),
    "options_set_rating_limit": (c_int, [c_void_p, c_int]),
    "options_set_chain_names": (c_int, [c_void_p, c_int]),
    "options_set_time_limit": (c_int, [c_void_p, c_double]),
    "recipe_new": (c_void_p, []),
    "recipe_free": (None, [c_void_p]),
    "recipe_problem": (c_char_p, [c_void_p]),
    "recipe_set_symmetry": (c_int, [c_void_p, c_int]),
    "recipe_set_clues": (c_int, [c_void_p, c_int, c_int]),
    "recipe_set_minimal": (c_int, [c_void_p, c_int]),
    "recipe_set_rating": (c_int, [c_void_p, c_int, c_int]),
    "recipe_set_technique": (c_int, [c_void_p, c_int]),
    "recipe_set_grade": (c_int, [c_void_p, c_char_p]),
    "solve_batch": (c_int, [*_BATCH, *_RECORDS, c_void_p]),
    "count_batch": (c_int, [*_BATCH, c_uint64, c_void_p, c_void_p]),
    "canonical_batch": (c_int, [*_BATCH, *_RECORDS, c_void_p]),
    "shuffle_batch": (c_int, [*_BATCH, c_uint64, c_uint64, *_RECORDS, c_void_p]),
    "rate_batch": (c_int, [*_BATCH, *[c_void_p] * 4]),
    "rate_ep_ed_batch": (c_int, [*_BATCH, *[c_void_p] * 5]),
    "explain": (c_int, [c_void_p, c_int, *[c_void_p] * 4]),
    "hint": (c_int, [c_void_p, c_int, *[c_void_p] * 5]),
    "generate_batch": (c_int, [c_void_p, c_void_p, c_int, c_size_t, c_uint64, c_uint64, *_RECORDS, *_RECORDS]),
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
def allocated(kind: str) -> Iterator[int]:
    pointer = getattr(library, f"lanedoku_{kind}_new")()
    if not pointer:
        raise MemoryError
    try:
        yield pointer
    finally:
        getattr(library, f"lanedoku_{kind}_free")(pointer)


@contextmanager
def visitor(kind: Any, visit: Callable[..., None]) -> Iterator[Any]:
    """A C callback that cancels its call if `visit` raises. ctypes itself would print the exception and go on."""
    caught: list[BaseException] = []

    def guarded(*arguments: object) -> int:
        try:
            visit(*arguments)
        except BaseException as error:
            caught.append(error)
        return len(caught)

    try:
        yield kind(guarded)
    finally:
        if caught:
            raise caught[0] from None


def _watch(caught: list[BaseException]) -> Generator[int, None, None]:
    """Python runs its signal handlers when this resumes, and what they raise cancels the call.

    A plain function would not do: a handler could run before its `try`, and ctypes would swallow the exception.
    """
    try:
        yield 0
        while True:
            yield 0
    except GeneratorExit:
        return
    except BaseException as error:
        caught.append(error)
    while True:
        yield 1


def call(name: str, *arguments: object, threads: int | None, **settings: float) -> None:
    """Each of `settings` goes to the setter of that name."""
    caught: list[BaseException] = []
    watcher = _watch(caught)
    next(watcher)
    progress = _Progress(functools.partial(next, watcher))
    with allocated("options") as options:
        library.lanedoku_options_set_threads(options, whole("threads", threads or 0, 4096))
        for setting, value in settings.items():
            if getattr(library, f"lanedoku_options_set_{setting}")(options, value):
                raise ValueError(f"{setting} cannot be {value}")
        library.lanedoku_options_set_progress(options, progress, None)
        status = getattr(library, f"lanedoku_{name}")(options, *arguments)
    if caught:
        raise caught[0]
    if status:
        raise _ERRORS.get(status, ValueError)(library.lanedoku_status_message(status).decode())
