// What this program runs on, and what it was built with.
#pragma once

#include "io/buffer.h"

// The processor's own name for itself, in printable ASCII.
const char *machine_cpu(void);
const char *machine_compiler(void);

// The optional formats built in; NULL past the last.
const char *machine_feature(size_t index);
