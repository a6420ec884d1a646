// An explanation as JSON Lines with pictures, for src/web/steps.js. Each step gains an `svg`, and a last line has the
// picture of how it ends.
#pragma once

#include "grid/grid.h"
#include "io/buffer.h"
#include "lanedoku.h"

// As lanedoku_describe, for masks.
lanedoku_status write_illustrated(Buffer *out, const lanedoku_options *options, const uint16_t *puzzle,
                                  const uint16_t *entries, unsigned flags, uint64_t record);
