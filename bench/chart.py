"""Draws the first table of docs/performance.md: python3 bench/chart.py >docs/performance.svg"""

import pathlib
import re

PAGE = pathlib.Path(__file__).parent.parent / "docs" / "performance.md"
COLOURS = {"lanedoku": "#2b6cb0", "tdoku": "#4a5568"}
LEFT, TOP, LONGEST_BAR, BAR, GAP = 120, 62, 500, 12, 10


def read_table() -> list[dict[str, str]]:
    table = re.findall(r"(?:^\|.*\n)+", PAGE.read_text(), re.M)[0]
    header, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def speeds(row: dict[str, str]) -> list[float]:
    """Each solver's, with tdoku as 1."""
    leads = [1.0] + [float(row[f"Over {peer}"]) for peer in list(COLOURS)[1:]]
    return [leads[1] / lead for lead in leads]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def bar(x: float, y: float, length: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{length:.0f}" height="{BAR - 1}" fill="{colour}"/>'


def main() -> None:
    rows = read_table()
    pitch, scale = BAR * len(COLOURS) + GAP, LONGEST_BAR / max(max(speeds(row)) for row in rows)
    size = f'width="{LEFT + LONGEST_BAR + 180}" height="{TOP + pitch * len(rows)}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">')
    print('<rect width="100%" height="100%" fill="white"/>')
    print(text(LEFT, 22, "Speed on one core, uniqueness proved, with tdoku as 1", 'font-weight="bold"'))
    for index, (solver, colour) in enumerate(COLOURS.items()):
        print(bar(LEFT + 110 * index, 37, 14, colour), text(LEFT + 110 * index + 20, 46, solver))
    for number, row in enumerate(rows):
        top, speed = TOP + pitch * number, speeds(row)
        print(text(LEFT - 8, top + BAR + 4, row["Set"], 'text-anchor="end"'))
        for index, colour in enumerate(COLOURS.values()):
            print(bar(LEFT, top + BAR * index, scale * speed[index], colour))
        print(text(LEFT + scale * speed[0] + 6, top + BAR, f"{speed[0]:.1f}&#215;, {row['Puzzles/s']}/s"))
    print("</svg>")


if __name__ == "__main__":
    main()
