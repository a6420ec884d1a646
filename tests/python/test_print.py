import re

import pytest


def test_a_book_has_its_puzzles_grades_and_solutions(shell):
    shell("lanedoku generate -n 7 --grade hard --seed 1 | tee in | lanedoku print --title 'Caf\u00e9 <b>' -o book.pdf")
    pages = shell("pdftotext -raw book.pdf -").split("\f")[:-1]
    assert len(pages) == 3 and "595.276 x 841.89" in shell("pdfinfo book.pdf")
    assert pages[0].count("hard") == 6 and "Caf\u00e9 <b>" in pages[1] and "Solutions" in pages[2]
    clues = shell("sed -n 7p in | tr -d '.\\n'")
    assert re.sub(r"\D", "", pages[1]) == f"7{clues}2"  # between the puzzle's number and the page's
    assert sorted(re.sub(r"\D", "", pages[2])) == sorted("123456789" * 63 + "1234567" + "3")


@pytest.mark.parametrize(("ending", "kind"), [("png", "PNG image"), ("svg", "SVG")])
def test_pictures_get_a_file_for_each_page(shell, ending, kind):
    shell("lanedoku generate -n 3 --size 6 --rules x --seed 1 -o in")
    shell(f"lanedoku print --size 6 --rules x --per-page 2 --paper letter in -o page.{ending}")
    shell(f"lanedoku print --size 6 --rules x --no-solutions in -o one.{ending}")
    assert shell(f"file page-[123].{ending} one.{ending}").count(kind) == 4


def test_improper_puzzles_are_left_out_by_name(shell):
    told = shell("head -qn 1 corpora/{easy,multiple}.txt | lanedoku print -o book.pdf 2>&1 || echo status $?")
    assert "<stdin>:2: left out, as it has several solutions" in told and "status 1" in told
    assert "ends in .pdf" in shell("lanedoku print corpora/easy.txt -o book.doc 2>&1 || true")


@pytest.mark.parametrize(("per_page", "columns"), [(2, 1), (4, 2), (6, 2)])
def test_puzzles_stand_in_rows_and_columns(shell, per_page, columns):
    shell(
        f"lanedoku generate -n {per_page} --grade hard | lanedoku print --per-page {per_page} --no-solutions -o a.pdf"
    )
    grades = re.findall(r'xMin="(\S+)" yMin="(\S+)".*>hard<', shell("pdftotext -bbox a.pdf -"))
    assert [len(set(places)) for places in zip(*grades, strict=True)] == [columns, per_page // columns]
