name: tests
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: make test

  # The full suite needs Linux, so the other systems run the checks of the engines and an audit of the corpora.
  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install xxhash libomp
      - run: cmake -S . -B build -DLANEDOKU_SELFCHECK=ON && cmake --build build -j 3
      - run: build/lanedoku-selfcheck && build/lanedoku-soak 30 && build/lanedoku check corpora/minimal.txt

  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: mingw64
          pacboy: gcc:p cmake:p ninja:p xxhash:p
      - run: cmake -S . -B build -G Ninja -DLANEDOKU_SELFCHECK=ON -DLANEDOKU_OPTIONAL_PACKAGES=OFF && cmake --build build
      - run: build/lanedoku-selfcheck && build/lanedoku-soak 30 && build/lanedoku check corpora/minimal.txt
