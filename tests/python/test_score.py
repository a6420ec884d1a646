"""Scoring as a trainer calls it."""

import pickle
from types import SimpleNamespace

import lanedoku
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from test_forms import numbers
from test_package import PUZZLE, SOLUTION


def test_copying_earns_cells_but_no_blanks():
    scored = lanedoku.score([PUZZLE] * 3, [SOLUTION, PUZZLE, f"<think>{SOLUTION}</think> No solution exists."])
    scores, cells_right = scored
    assert (scores, cells_right) == (["correct", "wrong", "unreadable"], [81, 30, 0])
    assert (scored.blanks, scored.blanks_right) == ([51] * 3, [51, 0, 0])
    assert pickle.loads(pickle.dumps(scored)).blanks_right == [51, 0, 0] and "blanks_right=[51" in repr(scored)


def test_one_puzzle_has_many_answers():
    answers = pd.Series([SOLUTION, None, PUZZLE], index=[5, 7, 9])
    for puzzle in (PUZZLE, [PUZZLE], np.array(numbers([PUZZLE])[0])):
        assert lanedoku.score(puzzle, answers).cells_right.to_dict() == {5: 81, 7: 0, 9: 30}
    assert lanedoku.score(PUZZLE, [SOLUTION]).scores == ["correct"]
    assert lanedoku.score(PUZZLE, SOLUTION) == ("correct", 81)
    assert lanedoku.score(PUZZLE, None) == ("unreadable", 0)
    assert lanedoku.score(PUZZLE, []) == ([], [])
    with pytest.raises(ValueError, match="2 puzzles, but 3 answers"):
        lanedoku.score([PUZZLE] * 2, answers)
    with pytest.raises(ValueError, match="puzzle 0 is invalid"):
        lanedoku.score(PUZZLE[1:], answers)


def test_grids_and_replies_may_be_mixed():
    answers = [numbers([SOLUTION])[0], SOLUTION, None]
    assert lanedoku.score(PUZZLE, answers).scores == ["correct", "correct", "unreadable"]
    assert lanedoku.score(PUZZLE, answers[::-1]).scores == ["unreadable", "correct", "correct"]


def test_the_last_message_of_a_chat_counts():
    def said(content):
        return {"role": "assistant", "content": content}

    parts = [{"type": "text", "text": f"So → {SOLUTION}"}, {"type": "reasoning", "text": PUZZLE}, {"type": "image"}]
    chats = [[], [said(PUZZLE), said(SOLUTION)], [said(SOLUTION), said(None)], [said(parts)], SOLUTION]
    expected = ["unreadable", "correct", "unreadable", "correct", "correct"]
    assert lanedoku.score([PUZZLE] * 5, chats).scores == lanedoku.score(PUZZLE, chats).scores == expected
    assert lanedoku.score(PUZZLE, chats[1]).scores == "correct"
    assert lanedoku.score(PUZZLE, SimpleNamespace(content=SOLUTION)).scores == "correct"
    assert lanedoku.score([PUZZLE] * 2, chats[1]).scores == ["wrong", "correct"]
    for column in (pa.array(chats[:3]), pa.array(chats[:3]).to_pandas()):
        assert lanedoku.score([PUZZLE] * 3, column).scores == expected[:3]


@pytest.mark.parametrize(("dtype", "padding"), [("i8", -100), ("i1", -1), ("u1", 255), ("u1", 10), ("i4", 256 + 4)])
def test_padding_is_one_wrong_cell(dtype, padding):
    answers = np.array(numbers([SOLUTION] * 3), dtype)
    answers[1, 2] = answers[2] = padding
    for given in (answers, answers.reshape(-1, 9, 9), answers.tolist(), list(answers)):
        scored = lanedoku.score([PUZZLE] * 3, given)
        assert (scored.scores, scored.blanks_right) == (["correct", "wrong", "wrong"], [51, 50, 0])
    assert lanedoku.score(PUZZLE, [answers[1].tolist(), [1, 2, 3]]) == (["wrong", "unreadable"], [80, 0])
