"""Drives the HTML pages in headless Chromium, by a script added at their end."""

import html
import json
import re

import pytest

HELPERS = """
const log = [], text = id => document.getElementById(id).textContent, click = id => document.getElementById(id).click();
const all = selector => [...document.querySelectorAll(selector)];
const digits = () => all("#grid text").flatMap(label => [...label.textContent].map((digit, i) =>
    [1000 * label.y.baseVal[i].value + label.x.baseVal[i].value, digit]))
    .sort((a, b) => a[0] - b[0]).map(pair => pair[1]).join("");
const press = key => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
"""


@pytest.fixture
def drive(shell, tmp_path):
    def run(script):
        with open(tmp_path / "page.html", "a") as page:
            page.write(
                f"<script>(async () => {{ {HELPERS} {script}; document.title = JSON.stringify(log) }})()</script>"
            )
        dom = shell(
            "chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile --virtual-time-budget=60000"
            " --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' --dump-dom file://$PWD/page.html"
        )
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))

    return run


def test_the_steps_lead_to_the_solution(shell, drive):
    shell("head -qn 1 corpora/{hard,multiple,unsolvable}.txt >in; lanedoku explain in --html page.html")
    first, second, back, placed, grid, *others = drive("""
        log.push(text("title")); press("ArrowRight"); log.push(text("title")); click("back"); log.push(text("title"));
        log.push(all("#grid .placed, #grid .removed").length);
        press("End"); log.push(digits());
        for (const index of [1, 2]) {
            Object.assign(all("select")[0], { selectedIndex: index }).dispatchEvent(new Event("change"));
            log.push([text("title"), all(".involved").length > 1]);
        }""")
    assert first == back and first.startswith("Step 1 of") and second.startswith("Step 2 of") and placed
    assert grid == shell("head -n 1 in | lanedoku solve").strip()
    assert others == [["Several solutions", True], ["No solution", True]]


def test_a_chain_has_an_arrow_for_each_link(shell, drive):
    shell("lanedoku generate --rating 6.6 --seed 1 | lanedoku explain --html page.html")
    assert drive("""
        while (!text("notation")) press("ArrowRight");
        log.push(all("#grid .link").map(path => path.classList[1]));
        log.push(all("#links li").length > 4, all("#grid .true").length);
        press("End"); log.push(all("#grid .link").length)
    """) == [["strong", "weak", "strong"], True, 2, 0]


def test_a_conflict_among_pencilmarks_is_told_by_cell(shell, drive, tmp_path):
    (tmp_path / "in").write_text("12......." * 3 + "123456789" * 78 + "\n" + "123456789" * 80 + "." * 9 + "\n")
    shell("lanedoku explain in --html page.html")
    assert drive("""
        log.push(text("reason"));
        Object.assign(all("select")[0], { selectedIndex: 1 }).dispatchEvent(new Event("change"));
        log.push(text("reason"))
    """) == ["These contradict one another: r1c1 = 1 or 2, r1c2 = 1 or 2, r1c3 = 1 or 2.", "r9c9 has no candidate."]


def test_queens_are_placed_undone_and_searched(shell, drive):
    shell("lanedoku-lab queens 6 --html page.html")
    assert drive("""
        const squares = all("#board button"), note = () => log.push([all(".queen").length, all(".attacked").length]);
        squares[0].click(); note(); squares[7].click(); log.push(text("status").trim());
        click("undo"); note(); squares[0].click(); note(); click("step"); note(); click("run");
        while (text("run") === "Pause") await new Promise(resume => setTimeout(resume, 100));
        log.push(all(".queen").map(queen => squares.indexOf(queen) % 6 + 1))
    """) == [[1, 15], "Some queens attack each other.", [1, 15], [0, 0], [1, 15], [2, 4, 6, 1, 3, 5]]
