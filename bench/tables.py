"""Measures the tables of docs/performance.md in one run, and writes them into that page. Run nothing else meanwhile."""

import argparse
import functools
import itertools
import json
import os
import re
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"
Table = Iterator[list[str]]

# Each set has its file, the number of isomorphs to time, and its collector.
SETS = {
    "Kaggle": ("kaggle.csv", 1_000_000, "Kyubyong Park"),
    "17 clues": ("17-clue.txt", 300_000, "Gordon Royle and others"),
    "Typical": ("typical.txt", 300_000, "Denis Berthier's controlled-bias sample"),
    "Near misses": ("near-misses.txt", 200_000, "This project: minimal puzzles with a clue moved"),
    "Multiple": ("multiple.txt", 200_000, "Serg, of the enjoysudoku forum"),
    "top1465": ("top1465.txt", 60_000, "magictour.free.fr"),
    "Hardest 11+": ("hardest-11plus.txt", 20_000, "The enjoysudoku forum"),
    "Hardest 1106": ("hardest-1106.txt", 10_000, "The enjoysudoku forum"),
    "Depth 3": ("depth3.txt", 20_000, "Hendrik Monhard"),
}

# Each row has a command, the name of its input, and the number of puzzles that it reads or makes.
COMMANDS = [
    ("check --minimal", "Typical", 100_000),
    ("canon", "Typical", 300_000),
    ("canon", "Full grids", 30_000),
    ("shuffle --seed 1", "Typical", 1_000_000),
    ("filter --part 0/5", "Typical", 300_000),
    ("candidates", "Multiple", 20_000),
    ("rate", "Kaggle", 1_000_000),
    ("rate", "Typical", 10_000),
    ("rate --up-to 6.2", "Typical", 30_000),
    ("rate", "Hardest 11+", 10),
    ("explain --format jsonl --states", "Kaggle", 2_000),
    ("near --remove 1 --add 1", "Typical", 2_000),
    ("near --remove 2 --add 1", "17 clues", 100),
    ("near --remove 2 --add 2", "17 clues", 2),
    ("unavoidable", "Full grids", 10),
    ("generate", "", 30_000),
    ("generate --grids", "", 300_000),
    ("generate --rules x", "", 2_000),
    ("generate --rules killer", "", 300),
]

# Each row has the options that make the puzzles, those that read them, and their number.
GEOMETRIES = {
    "Minimal 6x6": ("--size 6", "--size 6", 50_000),
    "Minimal X": ("--rules x", "--rules x", 5_000),
    "16x16 with 110 clues": ("--size 16 --clues 110", "--size 16", 300),
}

# Each row has a file, its options and its collector.
VARIANTS = {
    "Newspaper killers": ("killers.csv", "", "Jim Bumgardner"),
    "Hard killers": ("killers-hard.txt", "", "tarek"),
    "Hardest killers": ("killers-hardest.txt", "", "Mathimagics"),
    "Lines, dots and other rules": ("variants.tsv", "", "Interactive Sudoku Solver's examples"),
    "Empty jigsaw grids": ("jigsaw-maps.tsv", "--regions-column 2", "The enjoysudoku forum"),
}

SCALES = {
    "check": (10**6, 10**7, 10**8),
    "filter --verdict unique": (10**6, 10**7, 10**8),
    "check --against Typical": (10**6, 10**7),
    "dedupe --exact": (10**6, 10**7, 10**8),
}


@dataclass
class Cost:
    seconds: float  # user and system time
    megabytes: float


def rounded(number: float) -> str:
    """Two significant digits are all that a shared machine repeats."""
    number = float(f"{number:.2g}")
    return f"{number:,.0f}" if number >= 10 else f"{number:g}"


def duration(seconds: float) -> str:
    units = {"s": 1.0, "ms": 1e-3, "µs": 1e-6}
    unit = next((unit for unit, size in units.items() if seconds >= size), "µs")
    return f"{rounded(seconds / units[unit])} {unit}"


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout


def cost_of(arguments: str, source: int | None = None) -> Cost:
    """GNU time starts the program, since a child of Python would report Python's memory as its own."""
    command = ["time", "-q", "-f", "%M", "-o", "memory", "lanedoku", *shlex.split(arguments), "-q", "-t", "1"]
    child = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        raise SystemExit(f"lanedoku {arguments} failed")
    return Cost(usage.ru_utime + usage.ru_stime, int(Path("memory").read_text()) / 1024)


def median_seconds(arguments: str, rounds: int = 5) -> float:
    return statistics.median(cost_of(arguments).seconds for _ in range(rounds))


@functools.cache
def isomorphs(name: str, count: int) -> str:
    path = f"{name.replace(' ', '-')}-{count}"
    if name == "Full grids":
        shell(f"lanedoku generate -q --grids --seed 1 -n {count} -o {path}")
        return path
    puzzles = shell(f"lanedoku convert -q --format line data/{SETS[name][0]}").splitlines(keepends=True)
    Path("repeated").write_text("".join(itertools.islice(itertools.cycle(puzzles), count)))
    shell(f"lanedoku shuffle -q --seed 1 repeated -o {path}")
    return path


def benchmark_rates(pattern: str, path: str) -> dict[str, float]:
    """The puzzles in a second of CPU time, by the name of each benchmark that matches."""
    options = f"--peer=./peer.so --benchmark_format=json --benchmark_min_time=0.2 --benchmark_filter='{pattern}'"
    runs = json.loads(shell(f"lanedoku-benchmarks {options} {path}"))["benchmarks"]
    names = (run["name"].removeprefix(f"{path}/").removesuffix("/real_time") for run in runs)
    return {name: run["puzzles"] * run["real_time"] / run["cpu_time"] for name, run in zip(names, runs, strict=True)}


def peer_rate(path: str) -> float:
    return benchmark_rates("[0-9]/peer", path)["peer"]


def solving() -> Table:
    yield ["Set", "Puzzles/s", "Over tdoku", "N", "Collected by"]
    for name, (_, count, collector) in SETS.items():
        path = isomorphs(name, count)
        pairs = [(count / cost_of(f"solve {path}").seconds, peer_rate(path)) for _ in range(5)]
        rate, lead = statistics.median(ours for ours, _ in pairs), statistics.median(a / b for a, b in pairs)
        yield [name, rounded(rate), f"{lead:.1f}", f"{count:,}", collector]


def commands() -> Table:
    yield ["Command", "Input", "Puzzles/s"]
    for command, name, count in COMMANDS:
        work = isomorphs(name, count) if name else f"--seed 1 -n {count}"
        yield [f"`{command}`", name, rounded(count / median_seconds(f"{command} {work}", 3))]


def other_rules() -> Table:
    yield ["Puzzles", "Mean time", "N", "From"]
    for name, (making, reading, count) in GEOMETRIES.items():
        shell(f"lanedoku generate -q --seed 1 -n {count} {making} -o made")
        yield [name, duration(median_seconds(f"solve {reading} made") / count), f"{count:,}", "`generate --seed 1`"]
    for name, (file, options, collector) in VARIANTS.items():
        count = int(shell(f"lanedoku convert -q {options} data/{file} | wc -l"))
        yield [name, duration(cost_of(f"solve {options} data/{file}").seconds / count), f"{count:,}", collector]


def streamed(command: str, count: int) -> Cost:
    """Another process shuffles the puzzles, so that they all differ."""
    million = isomorphs("Typical", 10**6)
    script = f"lanedoku shuffle -q -t 1 --seed 2 {f'{million} ' * (count // 10**6)}"
    with subprocess.Popen(script, shell=True, stdout=subprocess.PIPE) as feeder:
        assert feeder.stdout
        return cost_of(command.replace("Typical", "data/typical.txt"), feeder.stdout.fileno())


def scale() -> Table:
    yield ["Command", "1 million", "10 million", "100 million"]
    for command, counts in SCALES.items():
        costs = [streamed(command, count) for count in counts]
        cells = [f"{duration(cost.seconds)}, {rounded(cost.megabytes)} MB" for cost in costs]
        yield [f"`{command}`", *cells, *[""] * (3 - len(cells))]


def calls() -> Table:
    yield ["Puzzles in a call", "Puzzles/s", "Over tdoku"]
    path, sizes = isomorphs("Typical", 30_000), {"single_calls": 1} | {f"batch:{n}": n for n in (32, 300, 1000, 10000)}
    rounds = [benchmark_rates(f"[0-9]/({'|'.join(sizes)}|peer)/", path) for _ in range(3)]
    for name, size in sizes.items():
        lead = statistics.median(rates[name] / rates["peer"] for rates in rounds)
        yield [f"{size:,}", rounded(statistics.median(rates[name] for rates in rounds)), f"{lead:.1f}"]


def kernels() -> Table:
    yield ["Kernel", "Lanes swept in a µs", "Typical puzzles/s"]
    rounds = [benchmark_rates("part/sweep/", isomorphs("Typical", 30_000)) for _ in range(3)]
    for name in rounds[0]:
        kernel, count = name.rpartition("/")[2], SETS["Typical"][1]
        seconds = median_seconds(f"solve --kernel {kernel} {isomorphs('Typical', count)}")
        yield [
            f"`{kernel}`",
            rounded(statistics.median(rates[name] for rates in rounds) / 1e6),
            rounded(count / seconds),
        ]


TABLES: dict[str, Callable[[], Table]] = {
    "Solving": solving,
    "Kernels": kernels,
    "Library calls": calls,
    "Other commands": commands,
    "Other sizes and rules": other_rules,
    "Large corpora": scale,
}


def write_table(heading: str, table: Table) -> None:
    header, *rows = table
    lines = [f"| {' | '.join(row)} |\n" for row in (header, *rows)]
    text = "".join([lines[0], "|" + "---|" * len(header) + "\n", *lines[1:]])
    page = PAGE.read_text()
    old = re.search(rf"(?m)^## {heading}\n(?:(?!\||#).*\n)*((?:\|.*\n)+)", page)
    assert old, f"the page has no table under '{heading}'"
    PAGE.write_text(page[: old.start(1)] + text + page[old.end(1) :])
    print(f"{heading}\n{text}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of lanedoku and lanedoku-benchmarks")
    parser.add_argument("data", type=Path, help="the folder of the public corpora that this script names")
    parser.add_argument("peer", type=Path, help="tdoku, as a shared library")
    parser.add_argument("--only", choices=TABLES, action="append", help="measure just the table under this heading")
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{arguments.build.resolve()}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data").symlink_to(arguments.data.resolve())
        Path(folder, "peer.so").symlink_to(arguments.peer.resolve())
        os.chdir(folder)
        for heading in arguments.only or TABLES:
            write_table(heading, TABLES[heading]())


if __name__ == "__main__":
    main()
