# Functions that build static libraries from Debian's source packages, in the current folder. The sources go to
# `sources`, and the results to `libraries`. The caller puts the options of its CMake toolchain in the array `toolchain`.

# apt gets lists of its own, so that this needs no root and changes nothing in the system.
fetch_sources() (
    mkdir -p sources/{lists/partial,parts}
    cd sources
    site=$(apt-get indextargets --format '$(REPO_URI) $(RELEASE)' | grep -v -e -security -e -updates | sed -n 1p)
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $site main" >parts/main.list
    apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts"
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source "$@" >/dev/null
)

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >last.log 2>&1 || { cat last.log >&2; false; }
}

build_library() {
    local name=$1 folder=$2
    shift 2
    quietly cmake -S "$folder" -B "objects/$name" "${toolchain[@]}" -DCMAKE_INSTALL_PREFIX="$PWD/libraries" \
        -DBUILD_SHARED_LIBS=OFF -DCMAKE_C_FLAGS_RELEASE=-O2 "$@"
    quietly cmake --build "objects/$name" -j "$(nproc)" --target install
}

# This libzip needs only zlib, and so reads no encrypted files.
build_libzip() {
    build_library zip sources/libzip-*/ -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
}
