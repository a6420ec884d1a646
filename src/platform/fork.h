// libgomp's threads do not survive a fork, and a child that waits for them hangs.
#pragma once

#include <stdbool.h>

// Whether this process is a forked child, whose parent may have started OpenMP's threads.
bool is_forked_child(void);
