// The share of the processors that a container may use.
#pragma once

// The CPUs' worth of time that this process's cgroups allow, rounded up, or 0 for no limit. `root` stands before /proc
// and /sys, and is empty except in tests. It reads several files.
int cpu_quota(const char *root);
