# The README's commands: a thin layer over CMake.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
DIST ?= dist
SECONDS ?= 60

PACKAGES = gcc libc6-dev cmake libxxhash-dev zlib1g-dev libisal-dev libzstd-dev liblzma-dev libzip-dev \
           libjansson-dev libexpat1-dev libglpk-dev libcairo2-dev fonts-inter
TEST_PACKAGES = pkg-config libcriterion-dev libsimde-dev zstd xz-utils zip acl glpk-utils minisat
BENCH_PACKAGES = g++ libbenchmark-dev
WINDOWS_PACKAGES = cmake libxxhash-dev g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev python3
DIST_PACKAGES = nasm dpkg-dev file python3-venv
WEB_PACKAGES = cmake libxxhash-dev clang lld wasi-libc libclang-rt-dev-wasm32

.PHONY: all demo test soak stalls bench windows web dist clean

all:
	@scripts/install-packages $(PACKAGES)
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)

# The corpus goes through 200 times, since once takes too little time to measure.
demo: all
	$(BUILD)/lanedoku info
	head -n 1 corpora/minimal.txt | $(BUILD)/lanedoku solve --format grid
	for i in $$(seq 200); do cat corpora/minimal.txt; done >$(BUILD)/demo.txt
	$(BUILD)/lanedoku solve --stats $(BUILD)/demo.txt -o /dev/null
	@rm $(BUILD)/demo.txt

test:
	@scripts/install-packages $(PACKAGES) $(TEST_PACKAGES)
	cmake -S . -B $(BUILD) -DLANEDOKU_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)
	@[ -n "$$($(BUILD)/lanedoku-tests --list)" ] || { echo 'Criterion finds no tests; it needs /proc to be mounted' >&2; exit 1; }
	$(BUILD)/lanedoku-tests

soak:
	@scripts/install-packages $(PACKAGES)
	cmake -S . -B $(BUILD) -DLANEDOKU_SELFCHECK=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target lanedoku-soak
	$(BUILD)/lanedoku-soak $(SECONDS) $(SEED)

stalls:
	@scripts/install-packages $(PACKAGES)
	cmake -S . -B $(BUILD) -DLANEDOKU_SELFCHECK=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target lanedoku-stalls
	$(BUILD)/lanedoku-stalls $(SECONDS) $(SEED)

bench:
	@scripts/install-packages $(PACKAGES) $(BENCH_PACKAGES)
	cmake -S . -B $(BUILD) -DLANEDOKU_BENCHMARKS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target lanedoku-benchmarks
	$(BUILD)/lanedoku-benchmarks $(ARGS)

windows:
	@scripts/install-packages $(WINDOWS_PACKAGES)
	scripts/build-windows $(BUILD)/windows $(CMAKE_FLAGS)

web:
	@scripts/install-packages $(WEB_PACKAGES)
	cmake -S . -B $(BUILD)/wasm -DCMAKE_TOOLCHAIN_FILE=cmake/toolchains/wasm.cmake -DLANEDOKU_OPENMP=OFF \
	    -DLANEDOKU_WEB_FOLDER=$(abspath $(BUILD))/web $(CMAKE_FLAGS)
	cmake --build $(BUILD)/wasm -j $(JOBS)

dist: all windows web
	@scripts/install-packages $(DIST_PACKAGES)
	scripts/build-linux $(BUILD)/linux $(CMAKE_FLAGS)
	cd $(BUILD)/wasm && python3 $(CURDIR)/scripts/package.py web
	cd $(BUILD) && cpack && cpack --config CPackSourceConfig.cmake
	mkdir -p $(DIST)
	rm -f $(DIST)/lanedoku[-_]*
	mv $(foreach folder,. linux windows wasm,$(BUILD)/$(folder)/lanedoku[-_][0-9]*) $(DIST)
	cd $(DIST) && sha256sum lanedoku[-_]* | tee SHA256SUMS

clean:
	rm -rf $(BUILD)
