"""Parquet, Arrow and .npy files, through the command that the package installs."""

import datetime
import decimal
import json
import sys

import lanedoku
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
from test_forms import PUZZLES, numbers

SOLUTIONS = lanedoku.solve(PUZZLES).solutions
OTHERS = {
    "id": pa.array(range(30), pa.int16()),
    "note": [None, "", 'a "b",\nc'] * 10,
    "when": [datetime.datetime(2020, 1, 2)] * 30,
    "picture": [{"bytes": b"\xff\0", "size": 0.1}] * 30,
}
GRIDS = {
    "text": pa.array,
    "coded": lambda texts: pa.array(texts).dictionary_encode(),
    "lists": lambda texts: pa.array(numbers(texts), pa.list_(pa.int8())),
    "tensors": lambda texts: pa.FixedShapeTensorArray.from_numpy_ndarray(np.reshape(numbers(texts), (-1, 9, 9))),
    "rows": lambda texts: pa.array(np.reshape(numbers(texts), (-1, 9, 9)).tolist()),
}


@pytest.mark.parametrize("grids", GRIDS.values(), ids=GRIDS)
def test_kept_rows_keep_their_types(grids, shell, tmp_path):
    table = pa.table({**OTHERS, "puzzle": grids(PUZZLES), "solution": grids(SOLUTIONS)})
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=7)
    table = pq.read_table(tmp_path / "in.parquet")
    assert shell("lanedoku solve in.parquet").split() == SOLUTIONS
    shell("lanedoku rate --keep in.parquet -o rated.parquet; lanedoku dedupe in.parquet in.parquet -o once.parquet")
    rated = pq.read_table(tmp_path / "rated.parquet")
    assert rated.schema.types[:6] == table.schema.types
    assert rated.select(table.schema.names).to_pylist() == table.to_pylist()
    assert rated["rating"].to_pylist() == lanedoku.rate(PUZZLES).ratings
    assert pq.read_table(tmp_path / "once.parquet").to_pylist() == table.to_pylist()

    shell("lanedoku shuffle --keep --copies 2 --seed 1 in.parquet -o more.parquet; lanedoku check more.parquet")
    more = pq.read_table(tmp_path / "more.parquet")
    assert more.schema.types == table.schema.types and more["id"].to_pylist() == sorted([*range(30)] * 2)
    assert shell("lanedoku convert more.parquet") == shell("lanedoku shuffle --copies 2 --seed 1 in.parquet | cut -f1")


def test_results_and_text_tables_become_parquet(shell, tmp_path):
    shell("lanedoku count --limit 3 corpora/multiple.txt -o counts.arrow")
    counts = pyarrow.feather.read_table(tmp_path / "counts.arrow").to_pydict()
    assert set(zip(counts["count"], counts["at_limit"], strict=True)) == {(2, False), (3, True)}
    for layout in ("csv", "jsonl"):
        shell(f"lanedoku convert --format {layout} counts.arrow | lanedoku count --limit 3 --keep -o out.parquet")
        assert pq.read_table(tmp_path / "out.parquet")["count"].to_pylist() == counts["count"]


def test_failures_leave_the_old_file(shell, tmp_path):
    pq.write_table(pa.table({"puzzle": PUZZLES}), tmp_path / "in.parquet")
    shell("head -c -9 in.parquet >cut.parquet; echo old >out.parquet")
    for command in ("solve cut.parquet", "solve --keep corpora/easy.txt", "check in.parquet"):
        assert shell(f"lanedoku {command} -o out.parquet || echo $?; cat out.parquet") == "2\nold\n"
    assert "pip install" in shell("env -u LANEDOKU_PYTHON build/lanedoku solve in.parquet 2>&1 || [ $? = 2 ]")


def save(path, table, rows=7):
    if path.suffix == ".parquet":
        pq.write_table(table, path, row_group_size=rows)
    else:
        with pa.ipc.new_stream(path, table.schema) as writer:
            writer.write_table(table, rows)


def load(path):
    return pq.read_table(path) if path.suffix == ".parquet" else pyarrow.feather.read_table(path)


def refusal(shell, command):
    return shell(f"lanedoku {command} 2>&1 >/dev/null && exit 1 || [ $? = 2 ]")


def test_a_null_or_damaged_puzzle_is_an_invalid_record_in_its_place(shell, tmp_path):
    values = [None, PUZZLES[0], "", None, "# 1", 'a"\\\n\x01', PUZZLES[1], None]
    save(tmp_path / "in.parquet", pa.table({"puzzle": values}))
    shell("lanedoku solve --keep in.parquet -o out.parquet 2>told || [ $? = 1 ]")
    solved = load(tmp_path / "out.parquet").to_pydict()
    assert solved["puzzle"] == values
    assert solved["solution"] == [None, SOLUTIONS[0], None, None, None, None, SOLUTIONS[1], None]
    assert shell("lanedoku solve in.parquet || true").split() == [s or "invalid" for s in solved["solution"]]
    assert "in.parquet:1: " in (tmp_path / "told").read_text()


@pytest.mark.parametrize("ending", ["parquet", "arrow"])
def test_other_columns_are_not_handed_over(ending, shell, tmp_path):
    pictures = [b"\xff" * (40 << 20), PUZZLES[9].encode(), None]
    save(tmp_path / f"in.{ending}", pa.table({"image": [{"bytes": p} for p in pictures], "puzzle": PUZZLES[:3]}))
    assert shell(f"lanedoku solve in.{ending}").split() == SOLUTIONS[:3]


def test_polars_types_and_changing_dictionaries_are_kept(shell, tmp_path):
    words = [f"a word that is too long to be inline {i}" for i in range(30)]
    frame = pl.DataFrame({"puzzle": PUZZLES, "tags": [[w] for w in words], "meta": [{"w": w} for w in words]})
    frame = frame.with_columns(level=pl.Series(words, dtype=pl.Categorical))
    frame.write_ipc(tmp_path / "views.arrow")
    shell("lanedoku shuffle --keep --copies 2 --seed 1 views.arrow -o more.arrow")
    shell("lanedoku dedupe more.arrow -o once.parquet")
    assert load(tmp_path / "more.arrow").schema == load(tmp_path / "views.arrow").schema
    assert pl.read_ipc(tmp_path / "more.arrow").drop("puzzle")[::2].equals(frame.drop("puzzle"))
    assert pl.read_parquet(tmp_path / "once.parquet").drop("puzzle").rows() == frame.drop("puzzle").rows()

    coded = pa.chunked_array([pa.array(words[at : at + 10]).dictionary_encode() for at in (0, 10, 20)])
    save(tmp_path / "coded.arrow", pa.table({"word": coded, "puzzle": PUZZLES}), rows=10)
    shell("lanedoku solve --keep coded.arrow -o out.arrow")
    assert load(tmp_path / "out.arrow")["word"].type == coded.type
    assert pl.read_ipc(tmp_path / "out.arrow")["word"].to_list() == words


@pytest.mark.parametrize("ending", ["parquet", "arrow"])
def test_a_file_without_rows_keeps_its_columns(ending, shell, tmp_path):
    table = pa.table({**OTHERS, "x": GRIDS["tensors"](PUZZLES), "y": GRIDS["coded"](PUZZLES)})[:0]
    save(tmp_path / f"in.{ending}", table)
    shell(f"lanedoku count --keep in.{ending} -o out.{ending}")
    counted = load(tmp_path / f"out.{ending}")
    assert len(counted) == 0 and counted.schema.types[:6] == table.schema.types
    assert counted.schema.types[-2:] == [pa.uint64(), pa.bool_()]


def test_memory_does_not_grow_with_large_rows(shell, tmp_path):
    """The pictures are alike, so the file's metadata hides that they come to 400 MB."""
    part = pa.table({"puzzle": PUZZLES[:20] * 5, "picture": [bytes(200_000)] * 100})
    save(tmp_path / "in.parquet", pa.concat_tables([part] * 20), rows=2000)
    measure = "import os, sys; print(os.wait4(os.spawnvp(os.P_NOWAIT, 'lanedoku', sys.argv), 0)[2].ru_maxrss)"
    kilobytes = shell(f'{sys.executable} -c "{measure}" solve --keep in.parquet -o out.parquet')
    assert int(kilobytes) < 300_000
    assert pq.read_table(tmp_path / "out.parquet", columns=["solution"])[0].to_pylist() == SOLUTIONS[:20] * 100


def test_columns_are_chosen_by_name_number_or_content(shell, tmp_path):
    replies = [f'I think:\n"{solution}"' for solution in SOLUTIONS[:29]] + [None]
    meta = [{"level": i % 2, "x": puzzle} for i, puzzle in enumerate(PUZZLES)]
    table = pa.table({"question": ["Solve it."] * 30, "reply": replies, "y": SOLUTIONS[::-1], "meta": meta})
    save(tmp_path / "in.parquet", table)
    assert "in.parquet:1: " in shell("lanedoku check in.parquet || [ $? = 1 ]")
    by = json.loads(shell("lanedoku score --json --prediction-column 2 --by meta.level in.parquet"))["by"]
    assert [(group["value"], group["correct"]) for group in by] == [("0", 15), ("1", 14)]
    shell("lanedoku score --keep --prediction-column reply in.parquet -o out.parquet")
    assert load(tmp_path / "out.parquet")["cells_right"].to_pylist() == [81] * 29 + [None]
    shell("lanedoku shuffle --keep --seed 1 in.parquet -o out.parquet")
    shuffled = shell("lanedoku shuffle --seed 1 in.parquet | cut -f1").split()
    assert load(tmp_path / "out.parquet")["meta"].to_pylist() == [
        {**m, "x": x} for m, x in zip(meta, shuffled, strict=True)
    ]
    assert "no column named 'z'" in refusal(shell, "solve --column z in.parquet")


def test_filters_and_files_of_answers(shell, tmp_path):
    save(tmp_path / "in.parquet", pa.table({"id": range(30), "puzzle": PUZZLES}))
    shell("lanedoku filter --part 0/2 in.parquet -o part.arrow")
    part = shell("lanedoku convert in.parquet | lanedoku filter --part 0/2").split()
    assert load(tmp_path / "part.arrow").to_pylist() == [{"id": PUZZLES.index(p), "puzzle": p} for p in part]
    save(tmp_path / "labels.parquet", pa.table({"solution": SOLUTIONS}))
    shell("lanedoku check --solution-file labels.parquet in.parquet")
    save(tmp_path / "said.parquet", pa.table({"said": [None] + [f"It is {s}, I think." for s in SOLUTIONS[1:]]}))
    shell("lanedoku score --keep --prediction-file said.parquet in.parquet -o out.parquet")
    scored = load(tmp_path / "out.parquet").to_pydict()
    assert scored["score"] == ["unreadable"] + ["correct"] * 29
    assert scored["blanks_right"] == [0] + [puzzle.count(".") for puzzle in PUZZLES[1:]]


def test_unread_puzzles_and_rules_fail_a_check(shell, tmp_path):
    save(tmp_path / "two.parquet", pa.table({"a": PUZZLES, "b": PUZZLES[::-1]}))
    assert "--column" in shell("lanedoku check two.parquet 2>&1 && exit 1 || [ $? = 1 ]")
    save(tmp_path / "rule.parquet", pa.table({"puzzle": PUZZLES[:3], "renban": [[], [[1, 2]], None]}))
    assert shell("lanedoku solve rule.parquet || true").split() == [SOLUTIONS[0], "invalid", SOLUTIONS[2]]


@pytest.mark.parametrize("size", [4, 16])
def test_other_sizes(size, shell, tmp_path):
    puzzles = shell(f"lanedoku generate --size {size} --blank {size} -n 3 --seed 1 | tee in.txt").split()
    lists = [[".123456789ABCDEFG".index(cell) for cell in puzzle] for puzzle in puzzles]
    save(tmp_path / "in.parquet", pa.table({"id": [1, 2, 3], "x": lists}))
    shell(f"lanedoku count --size {size} --keep in.parquet -o out.parquet")
    counts = shell(f"lanedoku count --size {size} in.txt").split()
    counted = load(tmp_path / "out.parquet").to_pydict()
    assert counted["x"] == lists and counted["count"] == [int(count.rstrip("+")) for count in counts]


def test_what_cannot_be_kept_is_refused(shell, tmp_path):
    table = pa.table({"puzzle": PUZZLES[:1], "Verdict": [1], "until": [datetime.datetime(9999, 12, 31)]})
    pq.write_table(table, tmp_path / "in.parquet", use_deprecated_int96_timestamps=True)
    assert "-o out.parquet" in refusal(shell, "dedupe in.parquet")
    assert "INT96" in refusal(shell, "dedupe in.parquet -o out.parquet")
    save(tmp_path / "in.parquet", table)
    assert "--prefix" in refusal(shell, "solve --keep in.parquet -o out.parquet")
    assert "no table" in refusal(shell, "dedupe --duplicates in.parquet -o out.parquet")
    assert "header" in refusal(shell, "convert --format grid in.parquet | lanedoku dedupe -o out.parquet")
    assert not (tmp_path / "out.parquet").exists()


def test_json_values_arrive_exactly(shell, tmp_path):
    """Long notes put the last record in a later block than the first."""
    first = {"id": 1, "big": -1, "when": "2020-01-02T03:04:05+02:00", "x": 1, "note": "a" * (5 << 20)}
    last = {"id": 2**64 - 1, "big": 2**70 + 1, "when": "2020-01-02", "x": 0.1, "note": None, "more": {"a": [1]}}
    lines = (json.dumps({"puzzle": PUZZLES[0], **record}) + "\n" for record in (first, last))
    (tmp_path / "in.jsonl").write_text("".join(lines))
    shell("lanedoku solve --keep in.jsonl -o out.parquet")
    kept = load(tmp_path / "out.parquet").select(last).to_pylist()
    assert kept == [{**first, "more": None}, last] and isinstance(kept[1]["big"], decimal.Decimal)


@pytest.mark.parametrize("value", ['"1"', "0.12345678901234567890123", "1e999", "[0.5, 9007199254740993]", '1, "v": 2'])
def test_json_values_that_no_column_holds_are_refused(value, shell, tmp_path):
    values = ("[]" if value[0] == "[" else "1", value)
    (tmp_path / "in.jsonl").write_text("".join(f'{{"puzzle": "{PUZZLES[0]}", "v": {v}}}\n' for v in values))
    assert "Traceback" not in refusal(shell, "solve --keep in.jsonl -o out.parquet")
    assert not (tmp_path / "out.parquet").exists()


@pytest.mark.parametrize("dtype", ["u1", "i1", "<i2", ">u4", "i8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
@pytest.mark.parametrize("order", "CF")
def test_npy_files(dtype, shape, order, shell, tmp_path):
    array = np.array(np.reshape(numbers(PUZZLES), shape), dtype, order=order)
    np.save(tmp_path / "a.npy", array)
    assert shell("lanedoku convert a.npy").split() == PUZZLES
    array[3].flat[5] = 10
    np.save(tmp_path / "a.npy", array)
    assert shell("lanedoku convert a.npy || true").split()[2:5] == [PUZZLES[2], "invalid", PUZZLES[4]]
    assert shell("head -c -1 a.npy | lanedoku convert >/dev/null || echo $?") == "2\n"
