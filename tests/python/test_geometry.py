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


def test_forms_and_own_regions():
    assert lanedoku.count("." * 16, size=4) == 288
    assert lanedoku.count(np.zeros((4, 4), int), size=4, rules="latin") == 576
    frame = pd.DataFrame({"puzzle": ["." * 16] * 2, "map": ["1122112233443344", "1111222233334444"]}, index=[7, 9])
    assert lanedoku.count(frame.puzzle, size=4, regions=frame["map"]).to_dict() == {7: 288, 9: 576}
    grid = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]
    assert lanedoku.solve(grid, size=4) == ([*grid[:3], [4, 3, 2, 1]], Verdict.UNIQUE)
    assert lanedoku.solve(["5" * 16], size=4, errors="verdict").verdicts == [Verdict.INVALID]


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ({"size": 25}, "size must be"),
        ({"rules": "killer"}, "'killer' is not supported"),
        ({"size": 4, "regions": "aaaaabbbccccdddd"}, "region 'a' has 5 cells"),
        ({"size": 6}, "not a grid of 36 cells"),
        ({"size": 16}, "give symbols="),
    ],
)
def test_mistakes_are_named(shape, message):
    with pytest.raises(ValueError, match=message):
        lanedoku.solve("12" + "." * 254, **shape)
    with pytest.raises(TypeError, match="size"):
        lanedoku.rate("." * 81, size=9)
