"""The command splits tables as Python's csv module does."""

import csv
import io
import random
import subprocess

import pytest
from conftest import BUILD

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
TWO_SOLUTIONS = ".61...58..83...46.............58....9..36...7.28...31.4..83...2...49.....36...95."
COUNTS = {PUZZLE: ["unique", "1"], TWO_SOLUTIONS: ["multiple", "2"]}


def count_and_keep(text):
    command = [BUILD / "lanedoku", "count", "--keep"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout.decode()


def rows_of(text, separator):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))


def draw_field(numbers, separator):
    """A quoted field may hold anything, even a whole row. Any other may hold a quote, but not at its start."""
    parts = ["a", " ", '"', "é", "#", "[", "5"]
    if numbers.random() < 0.4:
        return "x" + "".join(numbers.choices(parts, k=numbers.randrange(4)))
    parts += [separator, "\n", "\r\n", f"\n7{separator}{PUZZLE}{separator}b\n"]
    text = "".join(numbers.choices(parts, k=numbers.randrange(8)))
    return '"' + text.replace('"', '""') + '"'


@pytest.mark.parametrize("seed", range(24))
def test_random_tables(seed):
    numbers = random.Random(seed)
    separator, ending = ",;\t|"[seed % 4], numbers.choice(["\n", "\r\n"])
    width = numbers.randrange(2, 6)
    column = numbers.randrange(width)
    lines = []
    for puzzle in ["puzzle", *numbers.choices(list(COUNTS), k=numbers.choice([1, 30, 9000]))]:
        fields = [draw_field(numbers, separator) if lines else f'"name\n{i}"' for i in range(width)]
        fields[column] = numbers.choice([puzzle, f'"{puzzle}"'])
        lines.append(separator.join(fields) + ending)
    text = "".join(lines)
    header, *rows = rows_of(text, separator)
    expected = [[*header, "verdict", "count"], *([*row, *COUNTS[row[column]]] for row in rows)]
    assert rows_of(count_and_keep(text), separator) == expected


def test_long_fields_are_kept_whole():
    field = '"' + "a line, with text\n" * 300_000 + '"'
    text = f"note,puzzle\n{field},{PUZZLE}\n"
    assert count_and_keep(text) == f"note,puzzle,verdict,count\n{field},{PUZZLE},unique,1\n"
