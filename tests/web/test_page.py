"""The page in Chromium. LANEDOKU_WEB names the folder that `make web` filled."""

import functools
import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

WEB = Path(os.environ.get("LANEDOKU_WEB", "build/web")).resolve()
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
expect.set_options(timeout=60_000)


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
