"""The WebAssembly module in Node, and the page in Chromium. LANEDOKU_WEB names the folder that `make web` filled."""

import functools
import gzip
import http.server
import json
import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

WEB = Path(os.environ.get("LANEDOKU_WEB", "build/web")).resolve()
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
expect.set_options(timeout=60_000)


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
    assert sum(len(gzip.compress((WEB / name).read_bytes())) for name in ("lanedoku.wasm", "lanedoku.js")) < 300_000


@pytest.fixture(scope="module")
def site():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=WEB)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser, f"http://127.0.0.1:{server.server_port}/"
        browser.close()
        server.shutdown()


@pytest.fixture
def page(site):
    browser, address = site
    page, requests, errors = browser.new_page(base_url=address, viewport={"width": 360, "height": 740}), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto("/")
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not errors and all(url.removeprefix("blob:").startswith(address) for url in requests)
    page.close()


def test_a_grid_is_explained_by_keyboard_and_has_a_link(page, shell):
    page.keyboard.press("Tab")
    page.keyboard.insert_text(shell(f"lanedoku convert --format grid {PUZZLE}"))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#verdict")).to_contain_text("one solution. Rating 1.2, easy")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#title")).to_contain_text("Step 2 of 51")
    page.keyboard.press("End")
    assert len(page.locator("#grid").text_content()) == 81
    assert page.url.endswith(PUZZLE)
    page.goto(f"/#55{PUZZLE[2:]}")
    expect(page.locator("#reason")).to_have_text("These contradict one another: r1c1 = 5, r1c2 = 5.")
    expect(page.locator("#grid .involved")).to_have_count(2)


def test_pasted_text_stays_text(page):
    page.fill("#text", "<img src=x onerror=alert(1)>")
    page.click("#solve")
    expect(page.locator("#verdict")).to_contain_text("<img src=x")
    expect(page.locator("img")).to_have_count(0)


def test_a_puzzle_is_made_by_grade(page):
    page.select_option("#grade", "expert")
    page.click("#generate")
    expect(page.locator("#verdict")).to_contain_text(", expert;")


@pytest.mark.parametrize("layout", ["line", "grid", "csv", "jsonl", "csv | iconv -t UTF-16"])
def test_a_file_is_audited_as_the_command_does(page, shell, tmp_path, layout):
    shell(f"lanedoku convert corpora/{{minimal,minimal,minimal,multiple,unsolvable}}.txt --format {layout} >in")
    page.set_input_files("#file", tmp_path / "in")
    expect(page.locator("#totals")).to_have_text(
        "in has 17,000 puzzles: 15,000 unique, 1,000 multiple, 1,000 none, 0 invalid."
    )
    with page.expect_download() as download:
        page.click("#download")
    rows = [row.split(",")[1:4] for row in download.value.path().read_text().splitlines()]
    assert rows == [row.split(",")[1:] for row in shell("lanedoku solve -q --format csv in || true").splitlines()]


def test_faults_in_a_file_are_named(page, tmp_path):
    (tmp_path / "in").write_text(f"puzzle,solution\n{PUZZLE[1:]},\n{PUZZLE},{'1' * 81}\n")
    page.set_input_files("#file", tmp_path / "in")
    expect(page.locator("#faults li")).to_have_text(
        ["Line 2: 80 cells, not 81.", "Line 3: the stated solution is wrong. Show"]
    )
