// A grid whose rows are told apart by their names, and not by line ends:
//
//     Row 1: 534678912, Row 2: 672195348      {"row1": [5, 3, 4], "row2": [6, 7, 2]}
#pragma once

#include "text/found.h"

// Returns whether the text has a sound one, and then `found` gets the last.
bool find_named_rows(const Notation *notation, Span text, Found *found);
