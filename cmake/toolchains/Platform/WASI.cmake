# CMake before 3.31 does not know this system, and needs to know nothing about it.
set(WASI 1)
