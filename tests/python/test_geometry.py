import lanedoku
import numpy as np
import pandas as pd
import pytest
from lanedoku import Verdict

JIGSAW = "aaabaccbdccbdddb"


@pytest.mark.parametrize(
    ("shape", "flags"),
    [
        ({"size": 4}, "--size 4"),
        ({"size": (3, 2), "rules": "x"}, "--size 3x2 --rules x"),
        ({"rules": ["anti-king", "windoku"]}, "--rules anti-king,windoku"),
        ({"size": 4, "regions": JIGSAW}, f"--size 4 --regions {JIGSAW}"),
        ({"size": 10, "symbols": "numbers"}, "--size 10 --symbols numbers"),
        ({"size": 12, "symbols": "0-9A-F"}, "--size 12 --symbols 0-9A-F"),
    ],
)
def test_each_function_agrees_with_the_command(shape, flags, shell, tmp_path):
    texts = lanedoku.generate(3, seed=1, like=[], **shape)
    assert texts == shell(f"lanedoku generate -n 3 --seed 1 {flags} | tee in").splitlines()
    solutions = lanedoku.solve(texts, **shape).solutions
    assert solutions == shell(f"lanedoku solve {flags} in").splitlines()
    array = lanedoku.generate(3, seed=1, **shape)
    assert (lanedoku.read(tmp_path / "in", **shape) == array).all()
    assert (lanedoku.count(array, **shape) == 1).all()
    assert lanedoku.check(texts, solutions, minimal=True, **shape).ok == [True] * 3
    assert lanedoku.check(solutions, minimal=True, **shape).not_minimal == [True] * 3
    assert lanedoku.minimize(solutions, seed=2, **shape).puzzles == (
        shell(f"lanedoku solve {flags} in | lanedoku minimize --seed 2 {flags}").splitlines()
    )
    scored = lanedoku.score(texts, [f"Answer: {solutions[0]}.", texts[1], None], **shape)
    assert scored == (["correct", "wrong", "unreadable"], [array.shape[1], np.count_nonzero(array[1]), 0])


def test_each_puzzle_has_its_own_symbols(shell, tmp_path):
    series = ["1-9A-G", "0-9A-F", "A-P", "numbers"]
    texts = [lanedoku.generate(seed=1, size=12, clues=100, symbols=symbols, like="") for symbols in series]
    (tmp_path / "in").write_text("\n".join(texts))
    expected = shell("lanedoku solve --size 12 in").splitlines()
    assert lanedoku.solve(texts, size=12) == (expected, [Verdict.UNIQUE] * 4)
    assert lanedoku.solve(pd.Series(texts[:3]), size=12).solutions.tolist() == expected[:3]
    assert lanedoku.solve(pd.Series(texts), size=12).solutions.tolist() == expected
    assert lanedoku.score(texts, expected, size=12).scores == ["correct"] * 4
    assert lanedoku.classify(texts, size=12, exact=True) == [0] * 4


def test_solutions_at_any_size():
    assert len(set(lanedoku.solutions("." * 16, size=4))) == 288
    assert len(list(lanedoku.solutions("." * 36, size=6, rules="x", limit=5000))) == 5000
    grids = np.array(list(lanedoku.solutions(np.zeros((4, 4), int), size=4, regions=["1111222233334444"])))
    assert grids.shape == (576, 4, 4) and lanedoku.check(grids, size=4, rules="latin").ok.all()


@pytest.mark.parametrize("size", [4, 6, 12])
def test_shuffle_at_other_sizes(size, shell, tmp_path):
    texts = lanedoku.generate(3, seed=1, size=size, clues=size * size * 3 // 4, like=[])
    (tmp_path / "in").write_text("\n".join(texts))
    puzzles, solutions = lanedoku.shuffle(texts, lanedoku.solve(texts, size=size).solutions, seed=2, size=size)
    assert puzzles == shell(f"lanedoku shuffle --seed 2 --size {size} in").split() != texts
    assert solutions == lanedoku.solve(puzzles, size=size).solutions
    with pytest.raises(ValueError, match="plain boxes"):
        lanedoku.shuffle(texts, size=size, rules="x")


def test_exact_comparisons_at_any_geometry():
    shape = {"size": 6, "rules": "x"}
    a, b = lanedoku.generate(2, seed=1, like=[], **shape)
    full = lanedoku.solve(a, **shape).solutions
    checked = lanedoku.check([a, b, a, full], distinct=True, against=[b], exact=True, **shape)
    assert (checked.duplicates, checked.leaks) == ([False, False, True, False], [False, True, False, False])
    assert lanedoku.dedupe([a, b, full], same="grid", exact=True, **shape) == [a, b]
    assert len(set(lanedoku.part([a, full], 1000, same="grid", exact=True, **shape))) == 1
    for refused in (lanedoku.dedupe, lanedoku.classify, lambda *given, **shape: lanedoku.part(*given, 2, **shape)):
        with pytest.raises(ValueError, match="exact=True"):
            refused([a], **shape)


def test_forms_and_own_regions():
    assert lanedoku.count("." * 16, size=4) == 288
    assert lanedoku.count(np.zeros((4, 4), int), size=4, rules="latin") == 576
    frame = pd.DataFrame({"puzzle": ["." * 16] * 2, "map": ["1122112233443344", "1111222233334444"]}, index=[7, 9])
    assert lanedoku.count(frame.puzzle, size=4, regions=frame["map"]).to_dict() == {7: 288, 9: 576}
    maps = [JIGSAW, "a" * 16]
    assert lanedoku.solve(["." * 16] * 2, size=4, regions=maps, errors="verdict").verdicts[1] == Verdict.INVALID
    with pytest.raises(ValueError, match="puzzle 1 .*region 'a' has 16"):
        lanedoku.solve(["." * 16] * 2, size=4, regions=maps)
    grid = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]
    assert lanedoku.solve(grid, size=4) == ([*grid[:3], [4, 3, 2, 1]], Verdict.UNIQUE)
    assert lanedoku.solve(["5" * 16], size=4, errors="verdict").verdicts == [Verdict.INVALID]


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ({"size": 25}, "size must be"),
        ({"rules": "killer"}, "cages come with each puzzle"),
        ({"size": 4, "regions": "aaaaabbbccccdddd"}, "region 'a' has 5 cells"),
        ({"size": 6}, "256 cells"),
        ({"size": 16}, "give symbols="),
    ],
)
def test_mistakes_are_named(shape, message):
    with pytest.raises(ValueError, match=message):
        lanedoku.solve("12" + "." * 254, **shape)
    with pytest.raises(TypeError, match="size"):
        lanedoku.rate("." * 81, size=9)
