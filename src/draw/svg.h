// A picture as an SVG element for a web page.
#pragma once

#include "draw/picture.h"
#include "io/buffer.h"

// Each shape has its style's name as its class, by which src/web/steps.css colours it for a light or a dark page. The
// text has no double quotes and no line ends, so it fits in a JSON string.
void write_svg(Buffer *out, const Picture *picture);
