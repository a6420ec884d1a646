"""The search for rare puzzles."""

import contextlib
import ctypes
import math
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from . import _library
from ._corpus import seed_or_fresh
from ._grids import Grids, Puzzles, Settings, Verdict

_GOALS = ("fewest-clues", "most-clues", "hardest")
_BEST_SO_FAR = -1
_SECONDS_BETWEEN_SAVES = 30
_FindVisitor = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)


class Find(NamedTuple):
    """The score is the number of clues, or the rating."""

    puzzle: str
    score: float


class _TimeIsUpError(Exception):
    """Cancels a step from its progress callback."""


class _Hunt:
    def __init__(self, goal: str, same_pattern: bool, seed: int, threads: int | None) -> None:
        self.handle, self.threads = ctypes.c_void_p(), threads
        if _library.library.lanedoku_hunt_new(_GOALS.index(goal), same_pattern, seed, ctypes.byref(self.handle)):
            raise MemoryError

    def __del__(self) -> None:
        _library.library.lanedoku_hunt_free(self.handle)

    def add(self, puzzles: Puzzles) -> None:
        grids = Grids(puzzles, Settings("hunt", {"threads": self.threads}))
        verdicts = grids.new_results()
        grids.call("hunt_add", verdicts, head=(self.handle, grids.encoding))
        grids.check(verdicts == Verdict.INVALID.value)
        if (is_improper := verdicts != Verdict.UNIQUE.value).any():
            raise ValueError(f"starting puzzle {is_improper.argmax()} is not unique")

    def load(self, path: Path) -> None:
        saved, problem = path.read_bytes(), ctypes.c_char_p()
        if saved and _library.library.lanedoku_hunt_load(self.handle, saved, len(saved), ctypes.byref(problem)):
            raise ValueError(f"cannot resume from {path}: {problem.value.decode()}") if problem.value else MemoryError

    def save(self, path: Path) -> None:
        saved = ctypes.create_string_buffer(_library.library.lanedoku_hunt_save(self.handle, None, 0))
        _library.library.lanedoku_hunt_save(self.handle, saved, len(saved))
        unfinished = path.with_name(f".{path.name}.{os.getpid()}")
        with unfinished.open("wb") as file:
            file.write(saved)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)

    def tell(self) -> tuple[int, int, int]:
        """The best score or -1, the classes met, and those that wait for a step."""
        best, found, waiting = ctypes.c_int(), ctypes.c_uint64(), ctypes.c_uint64()
        _library.library.lanedoku_hunt_tell(self.handle, *map(ctypes.byref, (best, found, waiting)))
        return best.value, found.value, waiting.value

    def step(self, threshold: int, deadline: float) -> list[tuple[str, int]]:
        finds: list[tuple[str, int]] = []

        def visit(_: int, puzzle: int, score: int) -> None:
            finds.append((ctypes.string_at(puzzle, 81).decode(), score))

        def watch(_: int) -> None:
            if time.monotonic() > deadline:
                raise _TimeIsUpError

        visitor = _library.Visitor(_FindVisitor, visit)
        with contextlib.suppress(_TimeIsUpError):
            _library.call("hunt_step", self.handle, threshold, visitor, None, threads=self.threads, report=watch)
        return finds


def hunt(
    puzzles: Puzzles = (),
    *,
    goal: Literal["fewest-clues", "most-clues", "hardest"],
    same_pattern: bool = False,
    threshold: float | None = None,
    target: float | None = None,
    time_limit: float | None = None,
    state: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Iterator[Find]:
    """Searches from unique `puzzles`, as `lanedoku hunt` does, for as long as the caller takes its finds.

    Those are minimal, one of each class, and at least as good as `threshold`, or else as the best so far. It ends at
    `target` or after `time_limit` seconds. `state` names a file in which it is saved, and from which it resumes.
    """
    if goal not in _GOALS:
        raise ValueError(f"goal must be one of {', '.join(_GOALS)}, not {goal!r}")
    scale = 10 if goal == "hardest" else 1
    least, last = (
        _BEST_SO_FAR if score is None else _library.whole(name, round(scale * score), 2**31 - 1)
        for name, score in (("threshold", threshold), ("target", target))
    )
    if problem := _library.library.lanedoku_hunt_problem(_GOALS.index(goal), bool(same_pattern), least, last):
        raise ValueError(problem.decode())
    path = None if state is None else Path(state).resolve()
    search = _Hunt(goal, bool(same_pattern), seed_or_fresh(seed), threads)
    if path and path.exists():
        search.load(path)
    search.add(puzzles)
    if not search.tell()[1]:
        raise ValueError("a hunt needs a unique puzzle to start from")

    def finds() -> Iterator[Find]:
        deadline, saved_at = time.monotonic() + (math.inf if time_limit is None else time_limit), -math.inf
        try:
            while True:
                for puzzle, score in search.step(least, deadline):
                    yield Find(puzzle, score / scale if scale > 1 else score)
                has_met_target = _library.library.lanedoku_hunt_has_met(search.handle, last)
                if has_met_target or not search.tell()[2] or time.monotonic() > deadline:
                    return
                if path and time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    search.save(path)
                    saved_at = time.monotonic()
        finally:
            if path:
                search.save(path)

    return finds()
