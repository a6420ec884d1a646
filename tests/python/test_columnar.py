"""Parquet, Arrow and .npy files, through the command that the package installs."""

import datetime

import lanedoku
import numpy as np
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
