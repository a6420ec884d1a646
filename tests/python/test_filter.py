"""Cutting a corpus."""

import math

import lanedoku
import pandas as pd
import pytest
from lanedoku import Verdict
from test_package import PUZZLE, SOLUTION, TWO

PUZZLES = [*lanedoku.generate(60, seed=1, like=[]), PUZZLE, TWO, "5" * 81]


def where(is_kept):
    return [puzzle for puzzle, kept in zip(PUZZLES, is_kept, strict=True) if kept]


def test_each_test_keeps_what_its_function_says():
    ratings, clues = lanedoku.rate(PUZZLES).ratings, [81 - puzzle.count(".") for puzzle in PUZZLES]
    assert lanedoku.filter(PUZZLES) == PUZZLES
    assert lanedoku.filter(PUZZLES, verdict="unique") == PUZZLES[:-2]
    assert lanedoku.filter(PUZZLES, verdict=[Verdict.NONE, "multiple"]) == PUZZLES[-2:]
    assert lanedoku.filter(PUZZLES, minimal=True) == PUZZLES[:-3]
    assert lanedoku.filter(PUZZLES, clues=(25, 30)) == where(25 <= count <= 30 for count in clues)
    assert lanedoku.filter(PUZZLES, grade="hard") == where(2.6 <= rating <= 4.4 for rating in ratings)
    assert lanedoku.filter(PUZZLES, grade="expert") == where(4.5 <= rating <= 7.4 for rating in ratings)
    assert lanedoku.filter(PUZZLES, rating=(7, math.inf)) == where(rating >= 7 for rating in ratings)
    assert lanedoku.filter(PUZZLES, rating=2, clues=24) == where(p == (2, 24) for p in zip(ratings, clues, strict=True))
    assert lanedoku.filter(PUZZLES, clues=3, rating=2, minimal=True, part="0/2", verdict="none") == []


def test_it_agrees_with_the_command(shell, tmp_path):
    (tmp_path / "in").write_text("\n".join(PUZZLES))
    for tests in ({"part": "1-2/5"}, {"part": "0/3", "same": "grid"}, {"grade": "extreme"}, {"verdict": "none"}):
        flags = " ".join(f"--{name} {value}" for name, value in tests.items())
        assert lanedoku.filter(PUZZLES, **tests) == shell(f"lanedoku filter {flags} in").split() != []


def test_parts_cover_a_corpus_and_keep_isomorphs_together():
    parts = lanedoku.part(PUZZLES, 5)
    assert set(parts) == set(range(5)) and lanedoku.part(lanedoku.shuffle(PUZZLES[::-1]), 5) == parts[::-1]
    assert lanedoku.filter(PUZZLES, part=(0, 5)) == lanedoku.filter(PUZZLES, part="0/5") == where(p == 0 for p in parts)
    assert lanedoku.filter(PUZZLES, part="1-4/5") == where(part > 0 for part in parts)
    first, second, third = lanedoku.part([PUZZLE, SOLUTION, TWO], 2**32 - 1, same="grid")
    assert first == second > third == -1


def test_rows_are_kept_as_they_were_given():
    series = pd.Series([f" {PUZZLE} # a note", None, TWO], index=[3, 5, 8])
    assert lanedoku.filter(series, verdict="unique", errors="verdict").to_dict() == {3: series[3]}
    assert list(lanedoku.filter(series, verdict="invalid", errors="verdict").index) == [5]
    assert lanedoku.part(series, 1, errors="verdict").to_dict() == {3: 0, 5: -1, 8: 0}
    with pytest.raises(TypeError, match="puzzle 1 "):
        lanedoku.filter(series, clues=30)


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        ({"verdict": "good"}, "verdict must be"),
        ({"rating": 2.65}, "steps of 0.1"),
        ({"rating": 2.6, "grade": "easy"}, "not both"),
        ({"grade": "fiendish"}, "easy, medium"),
        ({"part": (5, 5)}, "count from 0"),
        ({"part": 3}, "part must be"),
        ({"rating": 2, "size": 6}, "only for classic"),
    ],
)
def test_mistakes_are_named(tests, message):
    with pytest.raises(ValueError, match=message):
        lanedoku.filter([], **tests)
