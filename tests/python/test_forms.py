"""Every form of input gives the results of a list of strings, in that form."""

import subprocess
import sys
import threading

import lanedoku
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from lanedoku import Verdict
from test_package import EMPTY, PUZZLE, SOLUTION, TWO

PUZZLES = lanedoku.generate(30, seed=1, like=[])


def numbers(texts):
    return [[int(cell) for cell in text.replace(".", "0")] for text in texts]


class Tensor:
    """Stands for the arrays of other libraries, which offer DLPack."""

    def __init__(self, array):
        self.array, self.shape = array, array.shape
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__
        self.tolist = array.tolist

    def __array_namespace__(self):
        return Tensor

    asarray = classmethod(lambda cls, array: cls(array.copy()))


TEXT_FORMS = {
    "numpy": np.array,
    "numpy-objects": lambda texts: np.array(texts, object),
    "pandas-objects": lambda texts: pd.Series(texts, dtype=object, index=range(7, 7 + len(texts)), name="p"),
    "pandas-arrow": lambda texts: pd.Series(texts, dtype="string[pyarrow]", index=range(7, 7 + len(texts))),
    "polars": lambda texts: pl.Series("p", texts),
    "polars-reversed": lambda texts: pl.Series("p", texts[::-1]).reverse(),
    "arrow": pa.array,
    "arrow-slice": lambda texts: pa.array(["x", *texts], pa.large_string())[1:],
    "arrow-views": lambda texts: pa.array(texts, pa.string_view()),
    "arrow-chunks": lambda texts: pa.chunked_array([texts[:1], [], texts[1:]], pa.string()),
}
FORMS = {
    **TEXT_FORMS,
    "pandas-categories": lambda texts: pd.Series(texts, dtype="category"),
    "lists": numbers,
    "tensor": lambda texts: Tensor(np.array(numbers(texts)).reshape(-1, 9, 9)),
    "arrow-lists": lambda texts: pa.array(numbers(texts), pa.list_(pa.int8(), 81)),
    "polars-lists": lambda texts: pl.Series("p", numbers(texts)),
    "pandas-arrays": lambda texts: pd.Series(list(np.array(numbers(texts)))),
}


def plain(values):
    convert = next(
        (getattr(values, name) for name in ("to_pylist", "to_list", "tolist") if hasattr(values, name)), None
    )
    return [one.tolist() if isinstance(one, np.ndarray) else one for one in (convert() if convert else values)]


@pytest.mark.parametrize("make", FORMS.values(), ids=FORMS)
def test_results_take_the_form_of_the_puzzles(make):
    given = make(PUZZLES + PUZZLES[:2])
    solutions, verdicts = lanedoku.solve(given)
    assert type(solutions) is type(given)
    assert isinstance(verdicts, pa.Array if isinstance(given, pa.Array) else type(given))
    assert plain(solutions) == plain(make(lanedoku.solve(PUZZLES + PUZZLES[:2]).solutions))
    assert plain(verdicts) == [1] * 32
    assert plain(lanedoku.rate(given).techniques)[:30] == lanedoku.rate(PUZZLES).techniques
    assert plain(lanedoku.shuffle(given, seed=1))[:30] == plain(make(lanedoku.shuffle(PUZZLES, seed=1)))
    assert plain(lanedoku.dedupe(given)) == plain(make(PUZZLES))
    assert plain(lanedoku.check(given, solutions, distinct=True).ok) == [True] * 30 + [False] * 2
    assert plain(lanedoku.near(make(PUZZLES[:2])).puzzles) == plain(make(lanedoku.near(PUZZLES[:2]).puzzles))
    if isinstance(given, pd.Series):
        assert solutions.index.equals(given.index) and solutions.name == given.name


@pytest.mark.parametrize("make", TEXT_FORMS.values(), ids=TEXT_FORMS)
@pytest.mark.parametrize("bad", [None, "", PUZZLE[1:], "z" + PUZZLE[1:], "é" + PUZZLE[2:]])
def test_a_bad_row_raises_or_is_invalid(make, bad):
    given = make([PUZZLE, bad, TWO])
    with pytest.raises((ValueError, TypeError), match="puzzle 1 "):
        lanedoku.solve(given)
    assert plain(lanedoku.solve(given, errors="verdict").verdicts) == [1, 3, 2]
    assert plain(lanedoku.classify(given, errors="verdict")) == [0, -1, 1]


ROWS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
SPELLINGS = [
    PUZZLE.replace(".", "_"),
    f" {PUZZLE}\r\n",
    f"{PUZZLE},{SOLUTION}",
    f"https://example.org/?p={PUZZLE}",
    "\n".join(ROWS),
    "\n".join("| " + " | ".join(row.replace(".", "·")) + " |" for row in ROWS),
    str(np.reshape(numbers([PUZZLE]), (9, 9)).tolist()),
    "".join(digit if cell in (".", digit) else "." for cell in PUZZLE for digit in "123456789"),
]


@pytest.mark.parametrize("make", [list, *TEXT_FORMS.values()], ids=["list", *TEXT_FORMS])
@pytest.mark.parametrize("others", [[], SPELLINGS[:1], SPELLINGS[:-1], SPELLINGS], ids=len)
def test_every_spelling_is_read_also_after_many_plain_lines(make, others):
    given = make([PUZZLE] * 1200 + others)
    assert plain(lanedoku.solve(given).solutions) == [SOLUTION] * len(given)
    assert all(plain(lanedoku.check(given, make([SOLUTION] * len(given))).ok))
    assert set(plain(lanedoku.score(given, [SOLUTION] * len(given)).blanks)) == {51}


def test_a_null_that_has_bytes_is_still_null():
    _, *buffers = pa.array([PUZZLE, PUZZLE]).buffers()
    column = pa.Array.from_buffers(pa.string(), 2, [pa.py_buffer(b"\1"), *buffers])
    assert lanedoku.solve(column, errors="verdict").verdicts.to_pylist() == [1, 3]


def test_pandas_own_arrays():
    for dtype in ("str", "string[python]", "category"):
        series = pd.Series(PUZZLES * 2, dtype=dtype)
        for given in (series.unique(), series.array[:30], pd.Index(series[:30])):
            solutions, verdicts = lanedoku.solve(given)
            assert list(solutions) == lanedoku.solve(PUZZLES).solutions and (verdicts == Verdict.UNIQUE).all()
            assert type(lanedoku.dedupe(given)) is type(given)


def test_solutions_are_shuffled_with_their_puzzles():
    solved = lanedoku.solve(PUZZLES).solutions
    puzzles, solutions = lanedoku.shuffle(PUZZLES, solutions=np.array(numbers(solved)))
    assert puzzles != PUZZLES and solutions.tolist() == numbers(lanedoku.solve(puzzles).solutions)
    with pytest.raises(ValueError, match="solution 0 is invalid: 80 cells"):
        lanedoku.shuffle(PUZZLE, solutions=SOLUTION[1:])


def test_long_columns_are_solved_in_parts():
    texts = PUZZLES * 1500
    column = pa.chunked_array([texts[:21000], texts[21000:21001], texts[21001:]])
    reports = []
    shuffled = lanedoku.shuffle(column, seed=1, progress=lambda *report: reports.append(report))
    assert shuffled.to_pylist() == lanedoku.shuffle(texts, seed=1)
    assert reports == sorted(reports) and reports[-1] == (45000, 45000)


def test_one_grid_gives_one_answer():
    for shape in [(81,), (9, 9)]:
        puzzle, solution = (np.array(grid).reshape(shape) for grid in numbers([PUZZLE, SOLUTION]))
        assert lanedoku.solve(puzzle).solutions.tolist() == solution.tolist()
        assert lanedoku.solve(puzzle.tolist()) == (solution.tolist(), Verdict.UNIQUE)


def test_counts_and_solutions():
    assert lanedoku.count([PUZZLE, EMPTY], limit=9, details=True)[:2] == ([1, 9], [False, True])
    both = list(lanedoku.solutions(TWO))
    assert len(set(both)) == 2 and lanedoku.score([TWO, TWO], both).scores == ["correct"] * 2
    assert list(lanedoku.solutions("5" * 81)) == []
    assert len(next(lanedoku.solutions(EMPTY))) == 81


def test_closing_the_solutions_ends_their_search():
    threads = threading.active_count()
    solutions = lanedoku.solutions(EMPTY)
    assert len({next(solutions) for _ in range(3000)}) == 3000 and threading.active_count() == threads + 1
    solutions.close()
    assert threading.active_count() == threads
    left_open = "import lanedoku; solutions = lanedoku.solutions('.' * 81); next(solutions)"
    assert subprocess.run([sys.executable, "-c", left_open], check=True, capture_output=True, timeout=60).stderr == b""


def test_an_error_in_the_progress_function_stops_the_call():
    with pytest.raises(ZeroDivisionError):
        lanedoku.count(EMPTY, limit=0, progress=lambda done, total: 1 / 0)


def test_scores_agree_with_the_command(shell, tmp_path):
    other = lanedoku.solve(TWO).solutions
    rows = [(PUZZLE, SOLUTION), (PUZZLE, "1" + SOLUTION[1:]), (PUZZLE, "no"), (TWO, SOLUTION), (TWO, "." + other[1:])]
    pd.DataFrame(rows, columns=["puzzle", "answer"]).to_csv(tmp_path / "in.csv", index=False)
    shell("lanedoku score --prediction-column answer --keep in.csv -o out.csv")
    table = pd.read_csv(tmp_path / "out.csv", dtype={"puzzle": str, "answer": str})
    scores, cells_right = lanedoku.score(table.puzzle, table.answer)
    assert list(scores) == list(table.score) == ["correct", "wrong", "unreadable", "wrong", "wrong"]
    assert list(cells_right) == list(table.cells_right.fillna(0))


def test_leaks_by_class_and_by_grid():
    smaller = lanedoku.minimize(PUZZLE, seed=1).puzzles
    tests = [lanedoku.shuffle(PUZZLE), smaller, TWO]
    assert lanedoku.check(tests, against=[PUZZLE]).leaks == [True, False, False]
    assert lanedoku.check(tests, against=[PUZZLE], same="grid").leaks == [True, True, False]
    assert lanedoku.check(tests, minimal=True).not_minimal == [True, False, False]
    assert lanedoku.dedupe(tests, against=[PUZZLE], exact=True) == tests


def test_read_takes_what_the_command_does(tmp_path):
    np.save(tmp_path / "a.npy", np.array(numbers(PUZZLES)).reshape(-1, 9, 9))
    pd.DataFrame({"id": range(30), "quiz": PUZZLES}).to_parquet(tmp_path / "a.parquet")
    for name in ("a.npy", "a.parquet"):
        assert lanedoku.read(tmp_path / name).tolist() == numbers(PUZZLES)
    (tmp_path / "bad").write_text(f"{PUZZLE}\n{PUZZLE[1:]}\n")
    with pytest.raises(ValueError, match="bad:2"):
        lanedoku.read(tmp_path / "bad")
    with pytest.warns(UserWarning):
        assert list(lanedoku.solve(lanedoku.read(tmp_path / "bad", errors="verdict"), errors="verdict")[1]) == [1, 3]


def test_a_child_may_import_after_its_parent_used_openmp():
    script = """
import ctypes, os, signal
gomp = ctypes.CDLL("libgomp.so.1")
gomp.GOMP_parallel(ctypes.CDLL(None).getpid, None, 2, 0)
if not os.fork():
    signal.alarm(60)
    import lanedoku
    os._exit(len(lanedoku.generate(2000, threads=2)) != 2000)
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True)
