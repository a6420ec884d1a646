"""The WebAssembly module in Node. LANEDOKU_WEB names the folder that `make web` filled. See also tests/fronts."""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pytest

WEB = Path(os.environ.get("LANEDOKU_WEB", "build/web")).resolve()
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


@pytest.fixture
def evaluate(shell, tmp_path):
    """Returns the value of each expression, or the error that it throws. The package is imported by its name."""
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/lanedoku").symlink_to(WEB)

    def run(*expressions):
        (tmp_path / "run.mjs").write_text(f"""
            import {{ load }} from "lanedoku";
            const lanedoku = await load(), P = "{PUZZLE}", S = "{SOLUTION}";
            const attempt = work => {{ try {{ return work(); }} catch (error) {{ return `${{error}}`; }} }};
            console.log(JSON.stringify([{", ".join(f"attempt(() => {one})" for one in expressions)}]));""")
        return json.loads(shell("node run.mjs"))

    return run


def test_the_module_gives_the_commands_answers(shell, tmp_path):
    (tmp_path / "run.mjs").write_text(f"""
        import {{ readFileSync }} from "node:fs";
        import {{ load, VERDICTS }} from "{WEB.as_uri()}/lanedoku.js";
        const engine = await load(), all = readFileSync("in", "utf8").trim().split("\\n"), few = all.slice(0, 300);
        const packed = engine.solveBytes(Buffer.from(all.join(""))), text = Buffer.from(packed.solutions).toString();
        console.log(JSON.stringify({{
            solve: engine.solve(all).map(one => one.verdict === "unique" ? one.solution : one.verdict),
            bytes: [...packed.verdicts].map((code, i) => code === 1 ? text.substr(81 * i, 81) : VERDICTS[code]),
            count: engine.count(all, {{ limit: 50 }}).map(one => one.count + (one.atLimit ? "+" : "")),
            canon: engine.canonical(few),
            rate: engine.rate(few).map(one => [one.rating.toFixed(1), one.technique].join("\\t")),
            generate: engine.generate(5, {{ seed: 7, grade: "hard", symmetry: "flip" }}),
            first: engine.count(".".repeat(81), {{ limit: 1 }}),
            steps: engine.explain(all[0]).steps,
            bad: engine.solve(["x", "\\u00e9".repeat(81), all[0]]).map(one => one.verdict),
        }}));""")
    shell("cat corpora/{minimal,hard,multiple,unsolvable}.txt{,,} >in; sed 300q in >few")
    found = json.loads(shell("node run.mjs"))
    assert found["solve"] == found["bytes"] == shell("lanedoku solve -q in || true").split()
    assert found["count"] == shell("lanedoku count --limit 50 in").split()
    assert found["first"] == {"verdict": None, "count": 1, "atLimit": True}
    assert found["canon"] == shell("lanedoku canon few").split()
    assert found["rate"] == shell("lanedoku rate few | cut -f 2-").splitlines()
    assert found["generate"] == shell("lanedoku generate -n 5 --seed 7 --grade hard --symmetry flip").split()
    assert (
        found["steps"] == list(map(json.loads, shell("sed 1q in | lanedoku explain --format jsonl").splitlines()))[1:]
    )
    assert found["bad"] == ["invalid", "invalid", "unique"]


def test_the_module_is_small():
    assert (
        sum(len(gzip.compress((WEB / name).read_bytes())) for name in ("lanedoku.wasm", "lanedoku.js", "module.js"))
        < 300_000
    )


def test_the_package_exports_its_module_and_lists_its_files(shell, tmp_path):
    package = tmp_path / "node_modules/lanedoku"
    package.mkdir(parents=True)
    for name in ["package.json", *json.loads((WEB / "package.json").read_text())["files"]]:
        (shutil.copytree if (WEB / name).is_dir() else shutil.copy)(WEB / name, package / name)
    manual = (Path(__file__).parents[2] / "docs/platforms.md").read_text()
    example = re.search("```js\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "example.mjs").write_text(example)
    assert shell("node example.mjs").splitlines() == re.findall("// (.*)", example)
    shell("""cmp "$(node -p 'require.resolve("lanedoku/lanedoku.wasm")')" node_modules/lanedoku/lanedoku.wasm""")


def test_every_call_refuses_an_unknown_option(evaluate):
    (names,) = evaluate("Object.keys(lanedoku)")
    calls = [f"lanedoku.{name}({'' if name == 'reader' else 'P, '}{{ sise: 6 }})" for name in names]
    assert [error.split(";")[0] for error in evaluate(*calls)] == [
        f"TypeError: {name} has no option 'sise'" for name in names
    ]


def test_a_bad_value_is_refused_and_spoils_nothing(evaluate):
    *errors, after = evaluate(
        "lanedoku.solve(P, { size: 6.5 })",
        "lanedoku.solve(P, { size: 17, regions: 'ab' })",
        "lanedoku.solve(P, { rules: ['y'] })",
        "lanedoku.solve(P, { symbols: 'abc' })",
        "lanedoku.solve([P, P], { regions: [S] })",
        "lanedoku.hint(P, { entries: '12' })",
        "lanedoku.generate(1, { grids: true, clues: 30 })",
        "lanedoku.generate(1, { pattern: 'x' })",
        "lanedoku.generate(1, { size: 6, grade: 'easy' })",
        "[P, 7, `${P}\\0`, undefined].map(one => [one]).map(lanedoku.solve).map(([one]) => one.verdict)",
    )
    assert all(error.startswith("RangeError: ") for error in errors), errors
    assert after[0] == "unique" and after[1] == after[3] == "invalid"


def test_hints_are_the_commands(evaluate, shell):
    right, wrong = "..4" + "." * 78, "..1" + "." * 78
    hints = evaluate(*(f"lanedoku.hint(P, {{ entries: {json.dumps(one)} }}).steps" for one in (None, right, wrong)))
    for steps, option in zip(hints, ("--hint", f"--entries {right}", f"--entries {wrong}"), strict=True):
        assert (
            steps == list(map(json.loads, shell(f"lanedoku explain --format jsonl {option} {PUZZLE}").splitlines()))[1:]
        )
    assert hints[2][0]["technique"] == "wrong-entry"


def test_puzzles_are_checked_converted_and_read(evaluate):
    checked, minimal, converted, read, between = evaluate(
        "lanedoku.check([P, P, '.'.repeat(81), 'x'], { solutions: [S, S.replace('5', '4'), S, S] })",
        "lanedoku.check(P, { minimal: true }).notMinimal",
        "lanedoku.convert([P.replaceAll('.', '0').match(/.{9}/g).join('\\n'), P.slice(1)])",
        "lanedoku.read('4......1....12..,4123234134121234\\n', { size: 4 }).records",
        "(read => [read('4......1', false), lanedoku.solve(P), read('....12..', true)])(lanedoku.reader({ size: 4 }))",
    )
    assert [(one["ok"], one["wrongSolution"]) for one in checked[:3]] == [(True, False), (False, True), (False, False)]
    assert checked[3]["verdict"] == "invalid" and minimal
    assert converted == [{"puzzle": PUZZLE}, {"puzzle": None, "problem": "80 cells, not 81"}]
    assert read == [{"line": 1, "puzzle": "4......1....12..", "solution": "4123234134121234", "problem": None}]
    assert between[2]["records"][0]["puzzle"] == read[0]["puzzle"]


def test_generate_gives_solutions_and_grids_and_keeps_its_time(evaluate, shell):
    pairs, grids, late = evaluate(
        "lanedoku.generate(2, { seed: 1, size: 6, solutions: true })",
        "lanedoku.generate(2, { seed: 1, grids: true })",
        "lanedoku.generate(1, { seed: 1, clues: 17, timeLimit: 0.05 })",
    )
    made = shell("lanedoku generate -n 2 --seed 1 --size 6 --solutions").split()
    assert [text for pair in pairs for text in (pair["puzzle"], pair["solution"])] == made
    assert grids == shell("lanedoku generate -n 2 --seed 1 --grids").split()
    assert late == []


def test_variants_are_answered_as_the_command_does(evaluate, shell, tmp_path):
    killers = shell("lanedoku generate --rules killer,x --size 6 -n 2 --seed 1").split()
    loose = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3"
    link = shell(f"lanedoku convert --format f-puzzles {killers[0]}").strip()
    texts = [*killers, PUZZLE, loose, link, ".Cage~2~R1C1~R1C2", ".Cage~3~R1C1~R1C2.Zipper~R2C1"]
    (tmp_path / "in").write_text("\n".join(texts))
    given = json.dumps(texts)
    made, solved, counted, converted, read, possible, legal = evaluate(
        "lanedoku.generate(2, { rules: 'killer,x', size: 6, seed: 1 })",
        f"lanedoku.solve({given})",
        f"lanedoku.count({given}).map(one => one.problem ? one.verdict : `${{one.count}}`)",
        f"lanedoku.convert({given}).map(one => one.puzzle ?? 'invalid')",
        f"lanedoku.read({given}.join('\\n')).records.map(one => one.puzzle ?? 'invalid')",
        f"lanedoku.candidates({given})",
        f"lanedoku.candidates({given}, {{ legal: true }})",
    )
    assert made == killers and "'Zipper'" in solved[-1]["problem"]
    answers = [one["solution"] if one["verdict"] == "unique" else one["verdict"] for one in solved]
    assert answers == shell("lanedoku solve in || true").split()
    assert counted == shell("lanedoku count in || true").split()
    assert converted == read == shell("lanedoku convert in || true").split()
    assert list(map(as_pencilmarks, possible)) == shell("lanedoku candidates in || true").split()
    assert list(map(as_pencilmarks, legal)) == shell("lanedoku candidates --legal in || true").split()


def as_pencilmarks(result):
    digits = range(int(len(result["masks"] or []) ** 0.5))
    marks = (str(digit + 1) if mask >> digit & 1 else "." for mask in result["masks"] or [] for digit in digits)
    return "".join(marks) or result["verdict"]


def test_a_wrong_solution_of_a_variant_names_its_rule(evaluate):
    cages = [PUZZLE, ".Cage~8~R1C1~R1C2", ".Cage~9~R1C1~R1C2", ".Shape~4x4.Cage~3~R1C1~R1C2"]
    checked, rated = evaluate(
        f"lanedoku.check({json.dumps(cages)}, {{ solutions: [S, S, S, S] }})", f"lanedoku.rate('{cages[1]}')"
    )
    assert [one["wrongSolution"] for one in checked] == [False, False, True, True]
    assert [one["brokenRule"] for one in checked] == [None, None, "Cage 9 at r1c1", None]
    assert rated["verdict"] == "invalid" and "variant" in rated["problem"]
