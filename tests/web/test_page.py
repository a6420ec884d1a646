"""The page in Chromium. LANEDOKU_WEB names the folder that `make web` filled."""

import functools
import http.server
import itertools
import json
import os
import re
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

WEB = Path(os.environ.get("LANEDOKU_WEB", "build/web")).resolve()
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
NEEDS_CHAINS = "6..3...1..17..........4....8......23......95..4..2.1......75.6..526...3.4.6..32.."
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
VISITS = itertools.count()
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def site():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=WEB)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        address = f"http://127.0.0.1:{server.server_port}/"
        yield browser.new_page(base_url=address, has_touch=True), address
        browser.close()
        server.shutdown()


at_both_sizes = pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)


@pytest.fixture
def page(site, request):
    """All tests share one tab, since a new one takes longer than most of them."""
    page, address = site
    screen, requests, errors = getattr(request, "param", PHONE), [], []
    listeners = {
        "request": lambda request: requests.append(request.url),
        "pageerror": lambda error: errors.append(error),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_viewport_size(screen)
    page.emulate_media(color_scheme="light")
    page.goto(f"/?{next(VISITS)}")  # A new address has no saved game.
    says(page, "Enter a puzzle")
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
    assert not errors and all(url.removeprefix("blob:").startswith(address) for url in requests)


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def cell(page, row, column):
    return page.get_by_role("gridcell", name=f"Row {row}, column {column}:")


def grid_of(page):
    """The cells as a screen reader hears them."""
    labels = page.get_by_role("gridcell").evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    return "".join((re.search(r": (?:clue )?(\w)\b", label) or " .")[1] for label in labels)


def paste(page, text):
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def is_on_screen(page, *selectors):
    assert page.evaluate("scrollY") == 0
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


@at_both_sizes
def test_clues_are_typed_judged_and_undone(page):
    is_on_screen(page, "#board", "#status", "#keypad", "#tools", "#help", "#mode")
    for key in ("5", "ArrowRight", "5"):
        page.keyboard.press(key)
    says(page, "No solution")
    expect(page.get_by_role("gridcell", name="clashes")).to_have_count(2)
    page.keyboard.press("Control+z")
    says(page, "Several solutions")
    page.click("#candidates")
    expect(cell(page, 1, 2)).to_have_text("12346789")
    page.keyboard.press("Control+y")
    assert grid_of(page) == "55" + "." * 79
    page.click("#explain")
    expect(page.locator("#reason")).to_have_text("These contradict one another: r1c1 = 5, r1c2 = 5.")
    expect(page.locator("#grid .involved")).to_have_count(2)


def test_a_game_is_played_by_touch_and_survives_a_reload(page):
    page.goto(f"/#..{SOLUTION[2:]}")
    says(page, "One solution")
    for column, keys in ((1, ["5"]), (3, ["9"]), (2, ["Notes", "7", "3", "Notes"])):
        cell(page, 1, column).tap()
        for key in keys:
            page.get_by_role("button", name=key, exact=True).tap()
    page.wait_for_function("() => history.state.game.notes[1] === 68")
    page.reload()
    expect(cell(page, 1, 2)).to_have_text("37")
    assert grid_of(page) == f"5.{SOLUTION[2:]}"
    cell(page, 1, 2).tap()
    page.get_by_role("button", name="3", exact=True).tap()
    says(page, "Solved")


@at_both_sizes
def test_a_hint_points_at_a_wrong_entry_and_then_shows_a_step(page, shell):
    paste(page, shell(f"lanedoku convert --format grid {PUZZLE}"))
    says(page, "Rating 1.2, easy")
    assert page.url.endswith(f"#{PUZZLE}")
    for key in ("ArrowRight", "ArrowRight", "1"):
        page.keyboard.press(key)
    says(page, "One solution")
    page.press("#hint", "Enter")
    says(page, "The 1 in r1c3 is wrong")
    page.keyboard.press("Delete")
    page.press("#hint", "Enter")
    step = json.loads(shell(f"lanedoku explain --hint --format jsonl {PUZZLE}").splitlines()[1])
    (placed,) = step["placements"]
    expect(page.locator("#heading")).to_have_text(f"Only one place for {placed['digit']} in {step['houses'][0]}")
    expect(page.locator("#grid .involved")).to_have_count(9)
    expect(page.locator("#grid .cause-digit")).to_have_text([str(cause["digit"]) for cause in step["causes"]])
    is_on_screen(page, "#grid", "#title", "#outcome", "#accept")
    page.keyboard.press("Enter")
    expect(cell(page, *placed["cell"][1::2])).to_have_accessible_name(re.compile(f": {placed['digit']}$"))
    expect(cell(page, *placed["cell"][1::2])).to_be_focused()


@at_both_sizes
def test_every_step_fits_the_screen_and_its_arrows_fit_the_grid(page, shell):
    page.goto(f"/#{NEEDS_CHAINS}")
    says(page, "Rating 8.3")
    page.click("#explain")
    expect(page.locator("#title")).to_contain_text("Step 1 of")
    arrows, faults = page.evaluate("""() => {
        const box = id => document.getElementById(id).getBoundingClientRect(), faults = [];
        let arrows = 0;
        for (const next = document.getElementById("next"); !next.disabled; next.click()) {
            const title = document.getElementById("title").textContent;
            if (/undefined/.test(title) || Math.max(box("grid").bottom, box("account").bottom) > innerHeight ||
                box("reason").bottom > box("account").bottom) faults.push(title);
            for (const arrow of document.querySelectorAll(".link, .head")) {
                const { x, y, width, height } = arrow.getBBox();
                arrows++;
                if (Math.min(x, y) < 0 || Math.max(x + width, y + height) > 540) faults.push(`an arrow in ${title}`);
            }
        }
        return [arrows, faults];
    }""")
    assert arrows > 100 and faults == []
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#title")).to_contain_text("Step 2 of")
    page.keyboard.press("Escape")
    assert grid_of(page) == NEEDS_CHAINS


def test_a_made_puzzle_gives_nothing_away(page):
    page.click("#make")
    page.get_by_role("button", name="Expert").click()
    says(page, ", expert.")
    assert page.locator("#cells").text_content() == "" and page.locator("#steps").is_hidden()
    assert page.url.endswith(grid_of(page))


def test_a_search_that_never_ends_blocks_nothing(page):
    page.route("**/worker.js", lambda route: route.fulfill(body="for (;;);", content_type="text/javascript"))
    page.reload()
    says(page, "Enter a puzzle")
    page.keyboard.press("5")
    says(page, "Searching")
    page.unroute("**/worker.js")
    page.keyboard.press("6")
    says(page, "Several solutions")
    assert grid_of(page) == "6" + "." * 80


@pytest.mark.parametrize(
    "page, options, typed",
    [
        (DESKTOP, "--size 6", "{grid}"),
        (PHONE, "--size 16 --clues 120", "{line}"),
        (DESKTOP, "--size 4 --regions aaabaccbdccbdddb", "{line} aaabaccbdccbdddb"),
        (PHONE, "--rules x,anti-king", "https://example.org/#{line}&rules=x,anti-king"),
    ],
    indirect=["page"],
)
def test_other_sizes_and_rules_are_pasted_linked_and_solved(page, shell, options, typed):
    line, solution = shell(f"lanedoku generate --seed 1 --solutions {options}").split()
    page.click("#open")
    page.fill("#text", typed.format(line=line, grid=shell(f"lanedoku generate --seed 1 --format grid {options}")))
    page.keyboard.press("Control+Enter")
    says(page, "One solution")
    page.goto(f"/#{page.url.partition('#')[2]}")
    says(page, "One solution")
    assert grid_of(page) == line
    is_on_screen(page, "#board", "#keypad", "#help")
    page.click("#hint")
    says(page, "This cell is")
    page.click("#solve")
    says(page, "The solution")
    assert grid_of(page) == solution


@at_both_sizes
def test_a_variant_is_drawn_played_and_solved(page, shell):
    variant = (
        ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.~R1C1_1.~R2C1_3.WhiteDot~R3C3~R3C4"
    )
    paste(page, shell(f"lanedoku convert --format f-puzzles {variant}"))
    says(page, "One solution")
    page.goto(f"/#{page.url.partition('#')[2]}")
    says(page, "One solution")
    expect(page.locator("#picture .rule-text")).to_have_text("3")
    expect(page.locator("#picture .rule-dot")).to_have_count(1)
    expect(page.locator("#rules")).to_contain_text("thermometer")
    is_on_screen(page, "#board", "#keypad", "#help")
    for key in ("ArrowRight", "4"):
        page.keyboard.press(key)
    expect(cell(page, 1, 2)).to_have_accessible_name("Row 1, column 2: 4, clashes")
    page.click("#hint")
    says(page, "This entry is wrong")
    page.click("#solve")
    says(page, "The solution")
    assert grid_of(page) == shell(f"lanedoku solve {variant}").strip()
    paste(page, f"{variant}.Zipper~R2C2")
    says(page, "'Zipper' is a rule that is not read")


def test_candidates_can_be_those_of_some_solution(page):
    page.goto(f"/#{PUZZLE}")
    says(page, "One solution")
    page.click("#candidates")
    expect(cell(page, 1, 3)).to_have_text("124")
    page.check("#sift")
    expect(cell(page, 1, 3)).to_have_text("4")


def test_pencilmarks_are_shown_and_kept_to(page):
    paste(page, "12......." + "".join("123456789" if clue == "." else marks_of(clue) for clue in PUZZLE[1:]))
    says(page, "No solution")
    expect(cell(page, 1, 1)).to_have_text("12")


def marks_of(digit):
    return "".join(one if one == digit else "." for one in "123456789")


@pytest.mark.parametrize("where", ["pasted", "link", "option"])
def test_text_stays_text(page, where):
    markup = "<img src=x>"
    if where == "pasted":
        paste(page, markup)
    else:
        page.goto(f"/#{markup}-and-more-text" if where == "link" else f"/#{PUZZLE}&rules={markup}")
    says(page, markup)
    expect(page.locator("img")).to_have_count(0)


def test_controls_have_names_and_colours_follow_the_scheme(page):
    page.keyboard.press("5")
    page.click("#open")
    page.click("summary")
    controls = page.locator(":is(button, input, textarea):visible").all()
    assert len(controls) > 20
    for control in controls:
        expect(control).to_have_accessible_name(re.compile(r"\w"))
    colours = """() => [getComputedStyle(document.querySelector(".square")).backgroundColor,
        getComputedStyle(document.querySelector("#picture .clue")).fill].map(colour => +colour.match(/\\d+/)[0])"""
    paper, ink = page.evaluate(colours)
    page.emulate_media(color_scheme="dark")
    dark_paper, light_ink = page.evaluate(colours)
    assert min(paper, light_ink) > 200 and max(ink, dark_paper) < 60


def test_the_device_is_timed_on_the_benchmarks_sets(page):
    page.click("#test")
    expect(page.locator("#score")).to_have_text(re.compile(r"^[1-9][\d,]* puzzles a second"))
    expect(page.locator("#rates th")).to_have_text(["easy", "minimal", "multiple", "hard", "hardest"])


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
