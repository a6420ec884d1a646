# Compiles for macOS with the C compiler of zig, which has that system's headers. CC must name a script that runs
# `zig cc -target ARCH-macos`, and AR one that runs `zig ar`.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
set(CMAKE_AR $ENV{AR} CACHE FILEPATH "")
set(CMAKE_RANLIB true CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "")

# zig describes only the C library to the linker, so this describes the system's iconv.
file(WRITE ${CMAKE_BINARY_DIR}/stubs/libiconv.tbd [[--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos, arm64-macos ]
install-name: '/usr/lib/libiconv.2.dylib'
exports:
  - targets: [ x86_64-macos, arm64-macos ]
    symbols: [ _iconv, _iconv_close, _iconv_open ]
...
]])
set(CMAKE_EXE_LINKER_FLAGS_INIT -L${CMAKE_BINARY_DIR}/stubs)
