import re

import pytest


def test_a_book_has_its_puzzles_grades_and_solutions(shell):
    shell("lanedoku generate -n 7 --grade hard --seed 1 | tee in | lanedoku print --title 'Caf\u00e9 <b>' -o book.pdf")
    pages = shell("pdftotext -raw book.pdf -").split("\f")[:-1]
    info = shell("pdfinfo book.pdf")
    assert len(pages) == 4 and "595.276 x 841.89" in info and re.search("Title: +Caf\u00e9 <b>", info)
    assert "every digit from 1 to 9" in " ".join(pages[0].split()) and "".join(pages).count("Fill the grid") == 1
    assert pages[1].count("hard") == 6 and "Caf\u00e9 <b>" in pages[2] and "Solutions" in pages[3]
    clues = shell("sed -n 7p in | tr -d '.\\n'")
    assert re.sub(r"\D", "", pages[2]) == f"37{clues}"  # after the page's number and the puzzle's
    assert sorted(re.sub(r"\D", "", pages[3])) == sorted("123456789" * 63 + "1234567" + "4")


def test_a_printer_would_take_the_book(shell):
    shell("for grade in easy hard; do lanedoku generate -n 5 --grade $grade --seed 1; done >in")
    shell("lanedoku print --paper 6x9 --gutter in -o a.pdf; sleep 1; lanedoku print --paper 6x9 --gutter in -o b.pdf")
    shell("cmp a.pdf b.pdf")
    assert "432 x 648" in shell("pdfinfo a.pdf")
    fonts = shell("pdffonts a.pdf").splitlines()[2:]
    assert fonts and all("Inter" in font and " yes yes " in font for font in fonts)
    pages = shell("pdftotext -raw a.pdf -").split("\f")[:-1]
    assert [page.split()[1] for page in pages[1:]] == ["Easy"] * 3 + ["Hard"] * 3 + ["Solutions"]
    lefts = [
        min(map(float, re.findall(r'xMin="(\S+)"', shell(f"pdftotext -bbox -f {n} -l {n} a.pdf -")))) for n in (2, 3)
    ]
    assert lefts[1] - lefts[0] >= 18

    shell("lanedoku print --paper 6x9 --gutter in -o page.svg")
    svg = shell("cat page-7.svg")
    assert 'width="432pt"' in svg and all(
        len(set(rgb.split(","))) == 1 for rgb in re.findall(r"rgb\((.*?)\)", svg.replace(" ", ""))
    )
    lines = re.findall(r'stroke-width[:=]"?([\d.]+).*?matrix\(([\d.]+)', svg)
    assert lines and min(float(width) * float(scale) for width, scale in lines) > 0.749


def test_further_rules_stand_on_every_page(shell):
    shell("lanedoku generate -n 7 --size 6 --rules x --seed 1 | lanedoku print --size 6 --rules x -o a.pdf")
    assert shell("pdftotext a.pdf -").count("diagonal") == 3


def test_variants_are_drawn_with_their_rules(shell):
    shell("lanedoku generate --rules killer -n 3 --seed 1 | tee killers | lanedoku print --no-solutions -o a.pdf")
    pages = shell("pdftotext -raw a.pdf -").split("\f")[:-1]
    assert len(pages) == 3 and all("dashed cage" in " ".join(page.split()) for page in pages)
    sums = re.findall(r"Cage~(\d+)", shell("sed -n 3p killers"))
    assert sorted(re.sub(r"\D", "", pages[2])) == sorted("".join(sums) + "33")  # with the page's number and its own

    rules = "Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.~R1C1_1_3.~R2C1_3.Sandwich~5~R1"
    shell(f"echo .{rules} | lanedoku print killers - -o b.pdf")
    pages = [" ".join(page.split()) for page in shell("pdftotext -raw b.pdf -").split("\f")[:-1]]
    assert ["thermometer" in page for page in pages] == [False] * 4 + [True, False]
    assert "from 1 to 4" in pages[4] and "odd digit" in pages[4] and "from 1 to 9" in pages[3]
    assert "page of its own" in shell(f"echo .{rules} | lanedoku print --per-page 2 killers - -o b.pdf 2>&1 || true")


@pytest.mark.parametrize(("ending", "kind"), [("png", "PNG image"), ("svg", "SVG")])
def test_pictures_get_a_file_for_each_page(shell, ending, kind):
    shell("lanedoku generate -n 3 --size 6 --rules x --seed 1 -o in")
    shell(f"lanedoku print --size 6 --rules x --per-page 2 --paper letter in -o page.{ending}")
    shell(f"lanedoku print --size 6 --rules x --no-solutions in -o one.{ending}")
    assert shell(f"file page-[123].{ending} one.{ending}").count(kind) == 4
    assert ending == "svg" or shell("head -c 60 one.png | od -An -tx1 | tr -d ' \\n'").count("00002e23") == 2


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
