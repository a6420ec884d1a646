// The diagrams engine solves variants. It knows only houses and diagrams, and searches on masks, so it is
// the same for every kernel. docs/variants.md tells how it works.
#pragma once

#include "engine/search.h"

extern const Engine engine_diagrams;
