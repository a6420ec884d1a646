"""Arrays as training code stores them, read and written by the command."""

import json

import numpy as np
import pytest


@pytest.fixture
def arrays(shell, tmp_path):
    shell("lanedoku generate -n 50 --seed 1 -o puzzles.npy; lanedoku solve puzzles.npy -o labels.npy")
    return np.load(tmp_path / "puzzles.npy"), np.load(tmp_path / "labels.npy")


def test_an_array_holds_what_the_lines_would(shell, tmp_path, arrays):
    lines = shell("lanedoku generate -n 50 --seed 1").replace(".", "0").split()
    assert arrays[0].dtype == np.uint8 and arrays[0].tolist() == [list(map(int, line)) for line in lines]
    shell("lanedoku generate --size 16 --clues 130 --symbols 0-9A-F --seed 1 | lanedoku solve --size 16 -o large.npy")
    assert sorted(np.load(tmp_path / "large.npy")[0, :16]) == list(range(1, 17))
    shell("head -n 1 corpora/multiple.txt | lanedoku solve -o none.npy || true")
    assert not np.load(tmp_path / "none.npy").any()


def test_an_offset_is_asked_for_once_and_padding_is_one_wrong_cell(shell, tmp_path, arrays):
    puzzles, labels = (array.astype(np.int64) + 1 for array in arrays)
    np.save(tmp_path / "inputs.npy", puzzles)
    np.save(tmp_path / "targets.npy", labels)
    told = shell("lanedoku check inputs.npy 2>&1 >/dev/null || true")
    assert told.count("\n") == 1 and "--offset" in told
    assert "0 of 50 solutions wrong" in shell("lanedoku check --offset 1 --solution-file targets.npy inputs.npy")
    for row, padding in enumerate([0, -100, 11]):
        labels[row, np.flatnonzero(puzzles[row] == 1)[0]] = padding
    np.save(tmp_path / "predictions.npy", labels)
    totals = json.loads(shell("lanedoku score --json --offset 1 --prediction-file predictions.npy inputs.npy"))
    assert (totals["correct"], totals["wrong"], totals["blanks"] - totals["blanks_right"]) == (47, 3, 3)
