"""Puzzles with cages, lines and dots, and the candidates of any puzzle."""

import json
import subprocess

import lanedoku
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from lanedoku import Verdict

PLAIN = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SMALL = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.~R1C1_1.~R2C1_3"
SMALL_SOLVED = "1234341221434321"
OPEN = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3"
BROKEN = f".Cage~9~R1C1~R1C2 {PLAIN}"
KILLERS = lanedoku.generate(3, seed=1, rules="killer")
KILLERS_SOLVED = lanedoku.solve(KILLERS).solutions


def cages_of(killer):
    """As (sum, cells), in the order of their first cells."""
    items = [item.split("~")[1:] for item in killer.split(".")[1:]]
    cages = [(int(total), sorted(9 * int(c[1]) + int(c[3]) - 10 for c in cells)) for total, *cells in items]
    return sorted(cages, key=lambda cage: cage[1])


def labels_of(killer):
    labels = {cell: label for label, (_, cells) in enumerate(cages_of(killer)) for cell in cells}
    return [labels[cell] for cell in range(81)]


LABELS = list(map(labels_of, KILLERS))
MAPS = [" ".join(map(str, labels)) for labels in LABELS]
SUMS = [[total for total, _ in cages_of(killer)] for killer in KILLERS]


def short_killer(killer):
    """Each cell points to a neighbour that is nearer to the cage's first cell."""
    text = {}
    for total, cells in cages_of(killer):
        text[cells[0]] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[total]
        reached = [cells[0]]
        for cell in reached:
            for step, arrow in ((1, "<"), (-1, ">"), (9, "^"), (-9, "v")):
                is_beside = abs(step) == 9 or (cell + step) // 9 == cell // 9
                if is_beside and cell + step in cells and cell + step not in text:
                    text[cell + step] = arrow
                    reached.append(cell + step)
    return "".join(text[cell] for cell in range(81))


def test_killers_are_those_of_the_command_and_their_solutions_add_up(shell):
    assert shell("lanedoku generate --rules killer -n 3 --seed 1").split() == KILLERS
    for killer, solution in zip(KILLERS, KILLERS_SOLVED, strict=True):
        assert all(sum(int(solution[cell]) for cell in cells) == total for total, cells in cages_of(killer))
    assert lanedoku.generate(seed=1, rules=["killer"], like="") == KILLERS[0]
    for name, wish in {"clues": 30, "minimal": True, "symmetry": "mirror", "blank": 0, "size": 12}.items():
        with pytest.raises(ValueError, match=name):
            lanedoku.generate(rules="killer", **{name: wish})


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pl.Series, pa.array])
def test_each_row_has_its_own_rules_and_size(form):
    puzzles = form([PLAIN, SMALL, KILLERS[0], BROKEN, ".Fog~R1C1", "junk"])
    solutions, verdicts = lanedoku.solve(puzzles, errors="verdict")
    assert type(solutions) is type(puzzles)
    assert np.asarray(solutions).tolist() == [SOLVED, SMALL_SOLVED, KILLERS_SOLVED[0], *["." * 81] * 3]
    assert np.asarray(verdicts).tolist() == [1, 1, 1, 0, 3, 3]
    assert np.asarray(lanedoku.count(puzzles, errors="verdict")).tolist() == [1, 1, 1, 0, 0, 0]
    assert np.asarray(lanedoku.check(puzzles, errors="verdict").ok).tolist() == [True] * 3 + [False] * 3
    with pytest.raises(ValueError, match="puzzle 4 is invalid: .*Fog"):
        lanedoku.solve(puzzles)


def test_every_format_and_no_process(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    short = list(map(short_killer, KILLERS))
    long = ["3x3::k:" + "".join(f"{256 * s[n] + n}:" for n in labels) for labels, s in zip(LABELS, SUMS, strict=True)]
    links = lanedoku.convert(KILLERS, format="f-puzzles")
    assert links[0].startswith("https://www.f-puzzles.com/?load=")
    for texts in (short, pa.array(short), long, links, lanedoku.convert(links)):
        assert np.asarray(lanedoku.solve(texts).solutions).tolist() == KILLERS_SOLVED
    marks = lanedoku.candidates(PLAIN, legal=True).candidates
    assert lanedoku.solve([marks, KILLERS[0]]).solutions == [SOLVED, KILLERS_SOLVED[0]]


def test_no_rule_and_no_clue_is_left_out():
    cells = [[{} for _ in range(9)] for _ in range(9)]
    thermometer = [{"lines": [["R1C1", "R1C2"]]}]
    text = json.dumps({"size": 9, "grid": cells, "thermometer": thermometer, "solution": list(map(int, SOLVED))})
    assert lanedoku.solve(text).verdicts == Verdict.MULTIPLE
    link = lanedoku.convert(text, format="f-puzzles")
    for both in (f"{PLAIN} {link}", f"{link}\n{PLAIN}", f"{PLAIN} .Thermo~R1C1~R1C2", f"{PLAIN}\n.Thermo~R1C1~R1C2"):
        assert lanedoku.solve(both).verdicts == Verdict.NONE, both
    for damaged in (f"{link}\n{link}", f"{PLAIN} {text}", link[:-30], f"{SMALL}\n.Fog~R1C1"):
        assert lanedoku.solve(damaged, errors="verdict").verdicts == Verdict.INVALID, damaged
    assert lanedoku.count(OPEN, size=4, rules="x") == 1 < lanedoku.count(OPEN)
    assert lanedoku.count([OPEN], size=4, regions=["aaaabbbbccccdddd"]) == lanedoku.count([OPEN], size=4, rules="latin")


@pytest.mark.parametrize(
    "call",
    [
        *(getattr(lanedoku, name) for name in ("rate", "rate_ep_ed", "explain", "hint", "canonical", "shuffle")),
        *(getattr(lanedoku, name) for name in ("classify", "dedupe", "minimize", "near", "unavoidable")),
        lambda text: lanedoku.part(text, 2),
        lambda text: lanedoku.check(text, minimal=True),
        lambda text: lanedoku.check(PLAIN, against=text),
        lambda text: lanedoku.filter(text, rating=(1, 2)),
    ],
)
def test_other_functions_name_the_rule_and_take_a_plain_link(call):
    with pytest.raises(ValueError, match="the rule Cage"):
        call(BROKEN)
    call(lanedoku.convert(PLAIN, format="f-puzzles"))


def test_cages_and_sums():
    table = pd.DataFrame({"cages": MAPS, "sums": [",".join(map(str, sums)) for sums in SUMS]}, index=[7, 8, 9])
    assert lanedoku.solve(**table).solutions.to_dict() == dict(zip([7, 8, 9], KILLERS_SOLVED, strict=True))
    assert lanedoku.solve(cages=MAPS[0], sums=SUMS[0]) == (KILLERS_SOLVED[0], Verdict.UNIQUE)
    assert list(lanedoku.solutions(cages=MAPS[0], sums=SUMS[0])) == KILLERS_SOLVED[:1]
    grids = lanedoku.solve(cages=np.reshape(LABELS, (3, 9, 9)), sums=SUMS).solutions
    assert grids.shape == (3, 9, 9) and "".join(map(str, grids.ravel())) == "".join(KILLERS_SOLVED)
    assert lanedoku.count(["." * 81, PLAIN, "junk"], **table, errors="verdict") == [1, 0, 0]
    assert lanedoku.check(KILLERS_SOLVED[::-1], **table).wrong_solution == [True, False, True]
    assert lanedoku.check([SOLVED, "." * 81, KILLERS_SOLVED[2]], **table).ok == [False, True, True]
    assert lanedoku.check(KILLERS_SOLVED[::-1], KILLERS_SOLVED, **table).ok == [False, True, False]
    assert lanedoku.check(KILLERS_SOLVED, KILLERS_SOLVED[::-1], **table).ok == [False, True, False]
    assert lanedoku.score(None, KILLERS_SOLVED, **table).scores.tolist() == ["correct"] * 3
    assert lanedoku.solve(lanedoku.convert(**table)).solutions.tolist() == KILLERS_SOLVED
    with pytest.raises(ValueError, match=r"puzzle 1 is invalid: there are \d+ cages, but 0 sums"):
        lanedoku.solve(cages=MAPS[:2], sums=[SUMS[0], None])
    with pytest.raises(ValueError, match="2 lists of sums"):
        lanedoku.solve(cages=MAPS, sums=SUMS[:2])
    with pytest.raises(ValueError, match="the rule Cage"):
        lanedoku.check(**table, distinct=True)
    with pytest.raises(TypeError, match="go together"):
        lanedoku.solve(cages=MAPS)


def test_a_wrong_solution_names_its_rule():
    wrong = "1243342121344312"
    checked = lanedoku.check([PLAIN, SMALL, SMALL, SMALL, OPEN], [SOLVED, SMALL_SOLVED, wrong, None, None])
    assert checked.wrong_solution == [False, False, True, True, False]
    assert checked.broken_rules == ["", "", "Thermo at r1c3", "", ""]
    scored = lanedoku.score(SMALL, [f"<answer>{SMALL_SOLVED}</answer>", wrong, "I give up"])
    assert scored.scores == ["correct", "wrong", "unreadable"] and scored.cells_right == [16, 8, 0]
    assert scored.broken_rules == ["", "Thermo at r1c3", ""] and scored.blanks == [14] * 3
    assert lanedoku.score([PLAIN, SMALL], [SOLVED, wrong]).scores == ["correct", "wrong"]


def test_filter_and_progress():
    puzzles, heard = [PLAIN, SMALL, OPEN, BROKEN, ".Fog~R1C1"], []
    assert lanedoku.filter(puzzles, verdict="unique", errors="verdict") == [PLAIN, SMALL]
    assert lanedoku.filter(puzzles, verdict="invalid", errors="verdict") == puzzles[4:]
    assert lanedoku.filter(puzzles[:4], clues=(2, 30), verdict="none,multiple") == [BROKEN]
    lanedoku.solve(puzzles[:4], progress=lambda *counts: heard.append(counts))
    assert heard == sorted(heard) and heard[-1] == (4, 4)


@pytest.mark.parametrize(
    "puzzle, shape", [(OPEN, {}), ("1..." + "." * 11 + "2", {"size": 4}), ("." * 9 + PLAIN[9:], {})]
)
def test_candidates_are_the_digits_of_all_solutions(puzzle, shape):
    found = list(lanedoku.solutions(puzzle, **shape))
    assert len(set(found)) == lanedoku.count(puzzle, **shape) > 1
    digits = "123456789"[: 9 if len(found[0]) == 81 else 4]
    expected = "".join(d if d in seen else "." for seen in zip(*found, strict=True) for d in digits)
    assert lanedoku.candidates(puzzle, **shape) == (expected, Verdict.MULTIPLE)


def test_legal_moves(shell):
    grid = np.array([int(cell) for cell in PLAIN.replace(".", "0")]).reshape(9, 9)
    flags, verdicts = lanedoku.candidates(np.stack([grid, grid.T]), legal=True)
    assert flags.shape == (2, 9, 9, 9) and flags.dtype == bool and (verdicts == Verdict.UNKNOWN).all()
    assert (np.flatnonzero(flags[0, 0, 2]) + 1).tolist() == [1, 2, 4] and (flags[1] == flags[0].swapaxes(0, 1)).all()
    assert lanedoku.candidates(grid.tolist(), legal=True).candidates == flags[0].tolist()
    column = lanedoku.candidates(pa.array([grid.ravel()] * 2), legal=True).candidates
    assert column.to_pylist() == [flags[0].reshape(81, 9).tolist()] * 2
    printed = shell(f"printf '%s\\n' {PLAIN} {OPEN} | lanedoku candidates --legal").split()
    assert lanedoku.candidates([PLAIN, OPEN], legal=True).candidates == printed
    assert lanedoku.candidates(BROKEN) == ("." * 729, Verdict.NONE)
    assert lanedoku.candidates([]) == ([], [])


def test_convert_writes_what_the_command_does(shell):
    for format in ("constraints", "f-puzzles"):
        printed = shell(f"printf '%s\\n' {PLAIN} {SMALL} | lanedoku convert --format {format}").split()
        assert lanedoku.convert([PLAIN, SMALL], format=format) == printed
    jigsaw = {"size": 4, "regions": ["aaabaccbdccbdddb"]}
    assert lanedoku.count(lanedoku.convert(["1" + "." * 15], **jigsaw)) == lanedoku.count(["1" + "." * 15], **jigsaw)
    with pytest.raises(ValueError, match="f-puzzles cannot hold Sum"):
        lanedoku.convert(".Sum~10~R1C1~R2C5", format="f-puzzles")


@pytest.mark.parametrize("cages, sums", [(MAPS, [" ".join(map(str, s)) for s in SUMS]), (LABELS, SUMS)])
def test_killers_in_parquet(cages, sums, shell, tmp_path):
    pq.write_table(pa.table({"cages": cages, "sums": sums}), tmp_path / "bare.parquet")
    pq.write_table(pa.table({"map": cages, "totals": sums, "solution": KILLERS_SOLVED}), tmp_path / "named.parquet")
    clues = ["." * 81, PLAIN, KILLERS_SOLVED[2]]
    pq.write_table(pa.table({"puzzle": clues, "cages": cages, "sums": sums}), tmp_path / "clues.parquet")
    assert shell("lanedoku solve bare.parquet").split() == KILLERS_SOLVED
    assert shell("lanedoku count clues.parquet || true").split() == ["1", "0", "1"]
    assert "the rule Cage" in shell("lanedoku rate bare.parquet 2>&1 || true")
    shell("lanedoku check named.parquet --cages-column map --sums-column totals")
    shell("lanedoku solve --keep bare.parquet -o solved.parquet; lanedoku filter --clues 0 bare.parquet -o all.parquet")
    assert pq.read_table(tmp_path / "solved.parquet").column(-1).to_pylist() == KILLERS_SOLVED
    assert pq.read_table(tmp_path / "all.parquet") == pq.read_table(tmp_path / "bare.parquet")
    read = lanedoku.read(tmp_path / "named.parquet", cages_column="map", sums_column="totals", like=[])
    assert lanedoku.solve(read).solutions == KILLERS_SOLVED
    with pytest.raises(ValueError, match="holds variants"):
        lanedoku.read(tmp_path / "bare.parquet")
