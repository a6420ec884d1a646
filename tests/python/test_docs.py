"""Runs the examples of the manual as they are written."""

import re
import sys

import pytest
from conftest import SOURCE

PAGES = [SOURCE / "README.md", SOURCE / "CONTRIBUTING.md", *sorted((SOURCE / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, shell, tmp_path):
    text = page.read_text()
    examples = r"^    ((?:build/)?lanedoku(?:-lab)? [a-z][^\n]*)(?:\n\n```output\n(.*?)```)?"
    assert text.count("```output") == sum(bool(shown) for _, shown in re.findall(examples, text, re.M | re.S))
    for command, shown in re.findall(examples, text, re.M | re.S):
        if command.split("#")[0].split()[1:] != ["bench"]:
            printed = shell(f"exec 2>&1; {command}").splitlines()
            assert [line for line in shown.splitlines() if line != "..." and line not in printed] == [], command
    for program in re.findall(r"```python\n(.*?)```", text, re.S):
        (tmp_path / "example.py").write_text(program)
        shell(f"{sys.executable} example.py")
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else []
        assert target.exists()
        assert not anchor or anchor in [re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in headings]


def test_the_chart_shows_the_table(shell):
    assert shell(f"{sys.executable} {SOURCE}/bench/chart.py") == (SOURCE / "docs" / "performance.svg").read_text()


def test_the_labs_help_examples_run(shell):
    commands = re.findall(r"^  (?!lanedoku)(\w+(?: \w+)?)  ", shell("lanedoku-lab --help"), re.M)
    assert len(commands) == 7
    for command in ["", *commands]:
        examples = re.findall(r"^  (.*lanedoku-lab .*)", shell(f"lanedoku-lab {command} --help"), re.M)
        assert examples, command
        for example in examples:
            shell(example)
