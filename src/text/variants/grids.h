// Where variants and grids meet: a grid that stands beside rules, and a variant that is no more than a grid.
#pragma once

#include "rules/draft.h"
#include "text/found.h"

// A full grid becomes the stated solution if the kind of `solution` is FOUND_MAP. Any other gives clues.
bool take_grid_beside(Draft *draft, const Found *grid, Found *solution);

// The same for each grid of a text.
bool take_text_beside(const Notation *notation, Span text, Draft *draft, Found *solution);

// Whether the variant says no more than a puzzle of that geometry can. If so, `puzzle` gets that.
bool is_plain_puzzle(const lanedoku_geometry *geometry, const Variant *variant, Found *puzzle);

// f-puzzles writes {"size": 9, "grid": [[{}, {"value": 5}, ...
bool has_objects_for_cells(Span grid);

// Whether a field of a table or a JSON string starts with a variant. Its quotes may still be escaped.
bool is_variant_field(Span text);

// As decode_puzzle, but f-puzzles' JSON is FOUND_RULE too.
FoundKind decode_puzzle_or_variant(const Notation *notation, Span text, Found *found, bool *has_other);

// Reads a text that is one variant, with any grids beside it. The caller finishes the draft.
bool read_variant_with_grids(const lanedoku_geometry *geometry, Span text, Draft *draft);
