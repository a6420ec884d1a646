import json
import math
import multiprocessing
import re
import signal
import threading
import tracemalloc

import lanedoku
import numpy as np
import pytest
from lanedoku import Verdict

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
TWO = ".61...58..83...46.............58....9..36...7.28...31.4..83...2...49.....36...95."
EMPTY = "." * 81


def test_strings_and_lists_come_back_as_they_went_in():
    assert lanedoku.solve(PUZZLE) == (SOLUTION, Verdict.UNIQUE)
    assert lanedoku.solve([PUZZLE.replace(".", "0"), "5" * 81]) == ([SOLUTION, EMPTY], [Verdict.UNIQUE, Verdict.NONE])
    assert lanedoku.solve([]) == ([], [])
    assert lanedoku.solve(TWO).verdicts is Verdict.MULTIPLE
    assert lanedoku.solve(TWO, first=True).verdicts is Verdict.UNIQUE
    assert lanedoku.solve(EMPTY, max_guesses=2).verdicts is Verdict.UNKNOWN
    assert lanedoku.count([TWO, EMPTY], limit=7) == [2, 7]
    assert lanedoku.rate(PUZZLE) == (1.2, "hidden-single-box", Verdict.UNIQUE)
    assert math.isnan(lanedoku.rate(TWO).ratings)
    assert lanedoku.canonical(lanedoku.shuffle(PUZZLE)) == lanedoku.canonical(PUZZLE) != PUZZLE
    assert lanedoku.solve(lanedoku.shuffle(PUZZLE, seed=4)).solutions == lanedoku.shuffle(SOLUTION, seed=4)


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "u4", "i8"])
@pytest.mark.parametrize(
    "view",
    [
        lambda a: a,
        lambda a: a[::3],
        lambda a: a[::-1],
        lambda a: a[:0],
        lambda a: a[:, ::-1],
        lambda a: a.reshape(-1, 9, 9).transpose(0, 2, 1),
        lambda a: np.broadcast_to(a[0], (4, 81)),
        np.asfortranarray,
    ],
)
def test_arrays_of_any_type_and_stride(dtype, view):
    puzzles = view(lanedoku.generate(20, seed=1).astype(dtype))
    before = puzzles.copy()
    solutions, verdicts = lanedoku.solve(puzzles)
    assert (solutions.shape, solutions.dtype) == (puzzles.shape, puzzles.dtype)
    assert (verdicts == Verdict.UNIQUE).all() and len(verdicts) == len(puzzles)
    assert ((puzzles == 0) | (puzzles == solutions)).all() and (puzzles == before).all()
    assert (np.sort(solutions.reshape(-1, 9)) == np.arange(1, 10)).all()
    assert (lanedoku.count(solutions) == 1).all()
    assert (lanedoku.canonical(lanedoku.shuffle(puzzles)) == lanedoku.canonical(puzzles)).all()


def test_generate_and_rate_agree_with_the_command(shell):
    lines = shell("lanedoku generate -n 30 --seed 5 --symmetry mirror --clues 26-30 | lanedoku rate").splitlines()
    puzzles = lanedoku.generate(30, seed=5, symmetry="mirror", clues=(26, 30), like=[])
    ratings, techniques, _ = lanedoku.rate(puzzles)
    shown = [f"{rating:.1f}" for rating in ratings]
    assert ["\t".join(fields) for fields in zip(puzzles, shown, techniques, strict=True)] == lines
    grids = lanedoku.generate(2, rating=(6.3, math.inf), like=np.zeros((0, 9, 9), np.int32))
    assert (grids.shape, grids.dtype) == ((2, 9, 9), np.int32) and np.isinf(
        lanedoku.rate(grids, up_to=6.2).ratings
    ).all()
    with pytest.raises(ValueError, match="fewer than 17"):
        lanedoku.generate(clues=16)
    for name, value in [("clues", "30"), ("clues", (25, 26, 27)), ("rating", (3, 2)), ("like", 5)]:
        with pytest.raises((ValueError, TypeError), match=f"{name} must be"):
            lanedoku.generate(**{name: value})


def test_recipes_take_a_technique_or_a_grade():
    puzzles = lanedoku.generate(3, technique="nishio", like=[])
    assert lanedoku.rate(puzzles).techniques == ["nishio"] * 3
    assert lanedoku.rate(lanedoku.generate(20, grade="extreme")).ratings.min() >= 7.5
    for name in ("grade", "technique"):
        with pytest.raises(ValueError, match=f"{name} 'fiendish' is unknown"):
            lanedoku.generate(**{name: "fiendish"})


def test_explanations_and_hints_agree_with_the_command(shell):
    puzzle = shell("head -n 1 corpora/hard.txt").strip()
    told = [json.loads(line) for line in shell(f"lanedoku explain --format jsonl {puzzle}").splitlines()[1:]]
    steps, verdict, is_complete = lanedoku.explain(puzzle)
    assert verdict == Verdict.UNIQUE and is_complete
    assert [(step.reason, step.notation, [link.premises for link in step.links]) for step in steps] == [
        (step["reason"], step.get("notation"), [link["premises"] for link in step.get("links", [])]) for step in told
    ]
    rated = lanedoku.rate_ep_ed(puzzle)
    assert "/".join(map(str, rated[:3])) == shell(f"lanedoku rate --ep-ed {puzzle}").split()[1]
    assert not lanedoku.explain(puzzle, time_limit=1e-9).is_complete

    chain = next(step for step in steps if step.links)
    *eliminations, last = lanedoku.hint(puzzle, chain.grid).steps
    assert last.placement and eliminations and not any(step.placement for step in eliminations)
    marks = "".join(
        d if d in digits + value else "."
        for digits, value in zip(chain.candidates, chain.grid, strict=True)
        for d in "123456789"
    )
    assert lanedoku.rate_ep_ed(marks).diamonds == chain.rating
    assert [step.technique for step in lanedoku.hint(puzzle, np.ones((9, 9), int)).steps] == ["wrong-entry"]


def test_depths_and_states_agree_with_the_command(shell):
    puzzles = [PUZZLE, shell("head -n 1 corpora/hard.txt").strip(), TWO]
    told = map(json.loads, shell(f"lanedoku rate --depth --format jsonl {' '.join(puzzles[:2])}").splitlines())
    rated = lanedoku.rate(puzzles, depth=True, up_to=3)
    assert rated.depths == [*(record["depth"] for record in told), -1] and rated.depths[1] > rated.depths[0]
    told = [json.loads(line) for line in shell(f"lanedoku explain --format jsonl --states {PUZZLE}").splitlines()[1:]]
    steps = lanedoku.explain(PUZZLE, states=True).steps
    assert [step.state for step in steps] == [(step["grid"], step["candidates"]) for step in told]
    assert [step._replace(state=None) for step in steps] == lanedoku.explain(PUZZLE).steps
    assert lanedoku.explain(TWO, states=True) == ([], Verdict.MULTIPLE, True)


def test_an_unknown_keyword_names_the_function():
    functions = [lanedoku.filter, *(getattr(lanedoku, name) for name in lanedoku.__all__ if name.islower())]
    for function in functions:
        arguments = [PUZZLE, 2] if function in (lanedoku.score, lanedoku.part) else [PUZZLE]
        with pytest.raises(TypeError, match=rf"^{function.__name__}\(\) got an unexpected keyword argument 'thread'"):
            function(*arguments, thread=1)


def test_only_read_starts_a_process(monkeypatch):
    monkeypatch.setattr("subprocess.Popen", None)
    assert len(list(lanedoku.solutions(TWO))) == 2
    assert lanedoku.score("." * 16, "It is 1234341221434321.", size=4).scores == "correct"
    with pytest.raises(TypeError):
        lanedoku.read(__file__)


def test_contiguous_bytes_are_not_copied():
    puzzles = np.tile(lanedoku.generate(seed=1), (20000, 1)).reshape(-1, 9, 9)
    tracemalloc.start()
    lanedoku.count(puzzles)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < puzzles.nbytes / 2


@pytest.mark.parametrize(
    "function", [lanedoku.solve, lanedoku.count, lanedoku.canonical, lanedoku.shuffle, lanedoku.rate]
)
def test_errors_name_the_fault(function):
    for dtype, value in [("u1", 10), ("u1", 49), ("i1", -1), ("i8", 256)]:
        puzzles = np.zeros((3, 81), dtype) + 1
        puzzles[2, 10] = value
        with pytest.raises(ValueError, match=f"puzzle 2 has {value} at r2c2"):
            function(puzzles)
    for puzzles, message in [
        (np.zeros((2, 80), int), r"not \(2, 80\)"),
        (np.zeros((2, 81)), "not float64"),
        ([PUZZLE, PUZZLE[1:]], "puzzle 1 is invalid: 80 cells"),
        ("z" + PUZZLE[1:], "'z' at r1c1"),
        ([[0] * 80], "puzzle 0 has 80 cells"),
        ([PUZZLE, None], "puzzle 1 is NoneType"),
        ([PUZZLE, [0] * 80], "puzzle 1 is invalid: 80 cells"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            function(puzzles)


@pytest.mark.parametrize(
    "endless", [lambda: lanedoku.count("1234" + EMPTY[4:], limit=0), lambda: lanedoku.generate(clues=17)]
)
def test_ctrl_c_interrupts_and_other_threads_run_meanwhile(endless):
    timer = threading.Timer(0.3, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    signal.signal(signal.SIGINT, earlier)


def count_unique(puzzles):
    return int((lanedoku.solve(puzzles, threads=2).verdicts == Verdict.UNIQUE).sum())


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_does_not_hang():
    puzzles = np.tile(lanedoku.generate(50, seed=1), (100, 1))
    assert count_unique(puzzles) == 5000
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count_unique, [puzzles] * 2).get(60) == [5000, 5000]


def test_the_collectors_tools_equal_the_commands(tmp_path, shell):
    def command(*arguments):
        return shell(" ".join(["lanedoku", *map(str, arguments)]))

    starts = lanedoku.generate(30, seed=1, like=[])
    shaped = lanedoku.generate(3, seed=1, pattern=re.sub("[1-9]", "x", starts[0]), like=[])
    assert shaped == command("generate", "-n", "3", "--seed", "1", "--pattern", starts[0]).split()
    with pytest.raises(TimeoutError, match="0 of 1"):
        lanedoku.generate(clues=17, time_limit=0.1)

    assert lanedoku.near(starts[:1] * 2, classes=True).puzzles == (
        command("near", "--remove", "1", "--add", "1", "--classes", starts[0]).split()
    )
    names = [" ".join(f"r{c // 9 + 1}c{c % 9 + 1}" for c in cells) for cells in lanedoku.unavoidable(starts[0])]
    assert names == [line.split("\t")[2] for line in command("unavoidable", starts[0]).splitlines()]

    state, file = tmp_path / "state", tmp_path / "starts"
    file.write_text("\n".join(starts))
    finds = list(lanedoku.hunt(starts, goal="fewest-clues", target=20, seed=1, state=state))
    printed = command("hunt", "--for", "fewest-clues", "--target", "20", "--seed", "1", file)
    assert [f"{find.puzzle}\t{find.score}" for find in finds] == printed.splitlines()
    assert finds[-1].puzzle in command("hunt", "--for", "fewest-clues", "--target", "20", "--state", state)
    assert next(lanedoku.hunt(goal="fewest-clues", state=state)).score <= 20
    with pytest.raises(ValueError, match="another goal"):
        lanedoku.hunt(goal="hardest", state=state)


def test_answers_may_be_prose_and_only_a_unique_puzzle_needs_a_solution():
    rows = "\n".join(" ".join(SOLUTION[i : i + 9]) for i in range(0, 81, 9))
    answers = [f"It is {SOLUTION}.", rows, f"{SOLUTION[:80]}1\n", "I give up", None]
    expected = (["correct", "correct", "wrong", "unreadable", "unreadable"], [81, 81, 80, 0, 0])
    assert lanedoku.score([PUZZLE] * 5, answers) == expected
    assert lanedoku.check([PUZZLE, TWO, TWO], [None, None, SOLUTION]).wrong_solution == [True, False, True]
