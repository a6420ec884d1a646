// The HTML pages that the programs write are templates, built into them.
#pragma once

#include "io/buffer.h"

// Saves an HTML page with JSON in place of the word PAGE_DATA, escaped so that it cannot end its script element.
void page_save(const char *path, const char *page, Span json);
