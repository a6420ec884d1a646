# CMake reads this after it has set its own defaults for the system.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
