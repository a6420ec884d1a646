"""Times the Python package on one thread: solve against the bare C call in alternating runs, and score on replies."""

import functools
import statistics
import time
from collections.abc import Callable

import lanedoku
import numpy as np
import polars as pl
from lanedoku import _library

ROWS = 5_000_000
REPLIES = 1024


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(name: str, work: Callable[[], object], baseline: Callable[[], object]) -> None:
    print(f"{name}: {statistics.median(seconds(baseline) / seconds(work) for _ in range(5)):.2f}")


def time_replies() -> None:
    puzzles = lanedoku.generate(REPLIES, seed=1)
    grids = ["\n".join(" ".join(map(str, row)) for row in grid.reshape(9, 9)) for grid in lanedoku.solve(puzzles)[0]]
    for alphabet, arrow in (("ASCII", "->"), ("other", "→")):
        prose = (f"Row 3 has 1, 9 and 8, so it lacks 2, 5 and 7 {arrow} r3c4 must be 5.\nLet me check.\n\n" * 200)[
            :10_000
        ]
        for form in ("<think>{prose}</think><answer>{grid}</answer>", "{prose}\n{grid}", "{grid}\n{prose}", "{prose}"):
            replies = [form.format(prose=prose, grid=grid) for grid in grids]
            work = functools.partial(lanedoku.score, puzzles, replies, threads=1)
            milliseconds = 1e3 * statistics.median(seconds(work) for _ in range(9))
            print(f"{REPLIES} replies, {alphabet}, {form!r}: {milliseconds:.1f} ms")


def main() -> None:
    time_replies()
    puzzles = lanedoku.shuffle(np.tile(lanedoku.generate(ROWS // 50, seed=1), (50, 1)), seed=2)
    solutions, verdicts = np.ones((ROWS, 81), np.uint8), np.ones(ROWS, np.uint8)
    arguments = (_library.VALUES, ROWS, puzzles.ctypes.data, 81, solutions.ctypes.data, 81, verdicts.ctypes.data)
    series = pl.Series((puzzles + ord("0")).view("S81").ravel()).cast(pl.String)
    column = series.to_arrow()

    def solve_array() -> object:
        return lanedoku.solve(puzzles, threads=1)

    compare("array, as a share of C's speed", solve_array, lambda: _library.call("solve_batch", *arguments, threads=1))
    compare("Arrow strings, of the array's", lambda: lanedoku.solve(column, threads=1), solve_array)
    compare("Polars strings, of the array's", lambda: lanedoku.solve(series, threads=1), solve_array)


if __name__ == "__main__":
    main()
