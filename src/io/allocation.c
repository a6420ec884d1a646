#include "io/allocation.h"

#include "io/fail.h"

void *must_have(void *allocation) {
    if (allocation) return allocation;
#ifdef __wasi__
    __builtin_trap(); // There is no process to end, and JavaScript sees this as an exception.
#else
    fail_for_memory();
#endif
}
