// A picture as an SVG element for a web page.
#pragma once

#include "draw/picture.h"
#include "io/buffer.h"

// Its labels must be single characters. The text has no double quotes and no line ends, so it fits in a JSON string.
void write_svg(Buffer *out, const Picture *picture);
