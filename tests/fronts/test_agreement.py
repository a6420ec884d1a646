"""Runs cases.toml through every front. Each gives a line for each result, or one that starts with "refused: "."""

import functools
import importlib.util
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import tomllib

HERE = Path(__file__).parent
BUILD = Path(os.environ.get("LANEDOKU_BUILD", "build")).resolve()
WEB = Path(os.environ.get("LANEDOKU_WEB", "build/web")).resolve()
CASES = tomllib.loads((HERE / "cases.toml").read_text())
CALLS = ("solve", "count", "rate", "generate")


def output_of(*arguments):
    return subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.splitlines()


def typed(name, value):
    """The option as a user of the command types it."""
    if isinstance(value, list):
        value = ("x" if name == "size" else "-").join(map(str, value))
    return f"{name}={value}"


def in_the_command(call, puzzles, options, regions, folder):
    if "pattern" in options:
        (folder / "pattern").write_text(options["pattern"])
        options = {**options, "pattern": folder / "pattern"}
    flags = [f"--{name}" if value is True else f"--{typed(name, value)}" for name, value in options.items()]
    flags += {"count": ["--limit=1000"], "generate": ["-n3"]}.get(call, []) + ["--regions-column=2"] * bool(regions)
    text = "\n".join(map(" ".join, zip(puzzles, regions, strict=True)) if regions else puzzles)
    done = subprocess.run([BUILD / "lanedoku", call, "-t1", *flags], input=text, capture_output=True, text=True)
    if done.returncode == 2:
        return [f"refused: {done.stderr}"]
    causes = iter(re.findall("invalid: .*", done.stderr))
    lines = [
        " ".join(line.split("\t")[call == "rate" and line != "invalid" :]).rstrip("+")
        for line in done.stdout.splitlines()
    ]
    return [next(causes) if line == "invalid" else line for line in lines]


def in_c(call, puzzles, options, regions, folder):
    if not (folder / "front").exists():
        library = [f"-I{HERE.parents[1] / 'include'}", f"-L{BUILD}", "-llanedoku", f"-Wl,-rpath,{BUILD}"]
        output_of("cc", "-Wall", "-Wextra", "-Werror", HERE / "front.c", "-o", folder / "front", *library)
    settings = [typed(*option) for option in options.items()] + ["own-regions=1"] * bool(regions)
    return output_of(folder / "front", call, *settings, "--", *puzzles, *(regions or []))


@functools.cache
def node():
    """One process answers all cases, so that each also shows that those before it left nothing behind."""
    arguments = ["node", HERE / "front.mjs", (WEB / "lanedoku.js").as_uri()]
    return subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)


def in_javascript(call, puzzles, options, regions, folder):
    print(json.dumps({"call": call, "puzzles": puzzles, "options": options, "regions": regions}), file=node().stdin)
    return json.loads(node().stdout.readline())


@functools.cache
def package():
    """The package's source with the library of this build, as an editable install has them."""
    source = HERE.parents[1] / "src" / "python" / "lanedoku"
    folders = [str(source), str(BUILD)]
    spec = importlib.util.spec_from_file_location("built", source / "__init__.py", submodule_search_locations=folders)
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return sys.modules[spec.name]


def line_in_python(call, verdict, text, puzzle, options):
    if verdict.name == "INVALID":
        with pytest.raises(ValueError) as raised:
            getattr(package(), call)(puzzle, **options)
        return f"invalid: {raised.value}"
    return text if verdict.name == "UNIQUE" else verdict.name.lower()


def in_python(call, puzzles, options, regions, folder):
    lanedoku, batch = package(), {"regions": regions, **options, "errors": "verdict"}
    try:
        if call == "generate":
            return lanedoku.generate(3, like=[], **{"from_" if key == "from" else key: options[key] for key in options})
        if call == "count":
            return list(map(str, lanedoku.count(puzzles, limit=1000, **batch)))
        if call == "solve":
            texts, verdicts = lanedoku.solve(puzzles, **batch)
        else:
            ratings, techniques, verdicts = lanedoku.rate(puzzles, errors="verdict")
            texts = map("{:.1f} {}".format, ratings, techniques)
    except ValueError as error:
        return [f"refused: {error}"]
    each = [{**options, "regions": [one]} for one in regions] if regions else [options] * len(puzzles)
    return list(map(functools.partial(line_in_python, call), verdicts, texts, puzzles, each))


FRONTS = (in_the_command, in_c, in_javascript, in_python)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fronts")


def as_expected(line, expected):
    """Each front puts a cause in a sentence of its own, so a failure need only hold the expected part."""
    kind, _, cause = expected.partition(": ")
    return expected if cause and line.startswith(f"{kind}: ") and cause in line else line


def test_every_case_has_a_call_and_no_unknown_key():
    assert CASES
    for name, case in CASES.items():
        assert case.keys() & CALLS and case.keys() <= {*CALLS, "puzzles", "options", "regions", "cause"}, name


@pytest.mark.parametrize("name, call", [(name, call) for name, case in CASES.items() for call in CALLS if call in case])
def test_the_fronts_agree(name, call, folder):
    case = CASES[name]
    request = (call, case.get("puzzles", []), case.get("generate", case.get("options", {})), case.get("regions"))
    answers = {front.__name__: front(*request, folder) for front in FRONTS}
    if call != "generate":
        expected = list(map(str, case[call]))
    elif "cause" in case:
        expected = [f"refused: {case['cause']}"]
    else:
        expected = answers["in_the_command"]
        assert len(set(expected)) == 3, expected
    for front, lines in answers.items():
        assert len(lines) == len(expected), (front, lines)
        assert list(map(as_expected, lines, expected)) == expected, front
