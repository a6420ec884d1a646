// What happens outside the library when memory runs out.
#pragma once

// Returns the allocation. If that is NULL, a program fails, and the WebAssembly module traps.
void *must_have(void *allocation) __attribute__((returns_nonnull));
