#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether the JSON scanner and jansson agree on the text: both refuse it, or both see the same values. Text is passed
// over where it may use what the scanner allows beyond JSON, or what jansson forbids beyond it. `*is_valid` says
// whether both took it.
bool scanner_agrees_with_jansson(const char *text, size_t size, bool *is_valid);
