"""A batch Sudoku solver.

Puzzles may be a string in any spelling that the command reads, such as 81 cells with '.' or '0' for blanks; a list of
them; an integer array or CPU tensor of shape (81,), (9, 9), (N, 81) or (N, 9, 9) with 0 for blanks; or a pandas, Polars
or Arrow column. Results come in the same form. Functions on many puzzles take three options:

threads     How many to use. The default is every core that the process may use.
errors      "raise", the default, raises ValueError or TypeError for a row that is no puzzle. "verdict" makes that row
            INVALID, with a blank grid or a count of 0, and goes on.
progress    True shows progress on standard error. A function is called with the number done and the total.

solve, count, solutions, check, score, filter, candidates, convert, part, classify, dedupe, shuffle, generate, minimize
and read also take puzzles of other sizes and rules:

size        From 4 to 16, or the shape of a box, such as (2, 3).
rules       Any of "x", "windoku", "disjoint", "anti-knight", "anti-king" and "latin", as a list or with commas.
regions     A map of jigsaw regions, with a label for each cell, or a list or column with a map for each puzzle.
symbols     How strings write values past 9: "1-9A-G", "0-9A-F", "A-P" or "numbers". Needed only where that is unclear.

solve, count, solutions, check, score, filter, candidates and convert take variants: puzzles with cages, lines or dots,
as constraint text, killer strings, f-puzzles' JSON or links, or Solo's ids. Any other function finds a variant invalid,
and names its rule. Killers may also come in two columns, and then the puzzles are their clues, or None:

cages       For each killer, a map with a label for each cell.
sums        For each killer, its sums in the order in which the labels first appear.
"""

from . import _library
from ._candidates import Candidates, candidates
from ._compose import Minimized, Neighbours, generate, minimize, near, unavoidable
from ._convert import convert
from ._corpus import Checked, Shuffled, canonical, check, classify, dedupe, read, shuffle
from ._filter import filter as filter  # It is not in __all__, where `import *` would hide Python's own.
from ._filter import part
from ._grids import Verdict
from ._hunt import Find, hunt
from ._logic import (
    Candidate,
    Explained,
    Link,
    Rated,
    RatedEpEd,
    RatedWithDepth,
    State,
    Step,
    explain,
    hint,
    rate,
    rate_ep_ed,
)
from ._score import Scored, score
from ._solve import Counted, Solved, count, solutions, solve

__all__ = [
    "Candidate",
    "Candidates",
    "Checked",
    "Counted",
    "Explained",
    "Find",
    "Link",
    "Minimized",
    "Neighbours",
    "Rated",
    "RatedEpEd",
    "RatedWithDepth",
    "Scored",
    "Shuffled",
    "Solved",
    "State",
    "Step",
    "Verdict",
    "candidates",
    "canonical",
    "check",
    "classify",
    "convert",
    "count",
    "dedupe",
    "explain",
    "generate",
    "hint",
    "hunt",
    "minimize",
    "near",
    "part",
    "rate",
    "rate_ep_ed",
    "read",
    "score",
    "shuffle",
    "solutions",
    "solve",
    "unavoidable",
]
__version__: str = _library.library.lanedoku_version().decode()
