"""Puzzles as constraint text, and as links."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _variants
from ._grids import Grids, Puzzles, Settings, VariantOptions, reporter

if TYPE_CHECKING:
    from typing_extensions import Unpack

Format = Literal["constraints", "f-puzzles"]


def convert(
    puzzles: Puzzles | None = None, *, format: Format = "constraints", **options: Unpack[VariantOptions]
) -> Any:
    """A string for each puzzle that holds all its rules: constraint text, or a link to f-puzzles.

    A puzzle with a rule that the format lacks is invalid. With errors="verdict" that gives the string "invalid".
    """
    number = _variants.format_number(format)
    grids = Grids(puzzles, Settings("convert", options, VariantOptions), True)
    texts, records = np.full(grids.count, "invalid", object), grids.records()
    made = grids.variants.made if grids.variants else {}
    for row in np.flatnonzero(~grids.find_invalid()).tolist():
        try:
            if row in made:
                texts[row] = _variants.write(made[row], number)
            else:
                texts[row] = _variants.write_plain(grids.geometry, grids.encoding, records[row], number)
        except ValueError as error:
            if grids.settings.raises:
                raise ValueError(f"puzzle {row} is invalid: {error}") from None
    reporter(grids.settings.progress, grids.count)(grids.count)
    return grids.form.results(texts, str)
