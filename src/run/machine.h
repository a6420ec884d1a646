// What this program runs on, and what it was built with.
#pragma once

#include "io/buffer.h"

// The processor's own name for itself, in printable ASCII.
const char *machine_cpu(void);
const char *machine_compiler(void);

// The CPUs' worth of time that this process's cgroups allow, rounded up, or 0 for no limit. `root` stands before /proc
// and /sys, and is empty except in tests.
int machine_cpu_quota(const char *root);

// The optional formats built in; NULL past the last.
const char *machine_feature(size_t index);
