# What all of the project's own code is compiled with. Wide vectors pass only between inlined functions, so the
# warning about their calling convention does not apply. A parent project with no build type still gets a fast solver.
add_library(lanedoku_internal INTERFACE)
target_include_directories(lanedoku_internal INTERFACE include src)
target_compile_definitions(lanedoku_internal INTERFACE _GNU_SOURCE _FILE_OFFSET_BITS=64)
# The library promises never to abort, so only builds that ask for assertions have them.
if(LANEDOKU_ASSERTIONS)
    target_compile_options(lanedoku_internal INTERFACE -UNDEBUG)
else()
    target_compile_definitions(lanedoku_internal INTERFACE NDEBUG)
endif()
target_compile_options(lanedoku_internal INTERFACE -Wall -Wextra -Wshadow -Wno-psabi $<$<CONFIG:>:-O2>
                       $<$<BOOL:${LANEDOKU_WERROR}>:-Werror>)
# Link-time optimisation would leave hidden names in the static library, where objcopy cannot make them local.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(lanedoku_internal INTERFACE -fno-lto)
target_link_libraries(lanedoku_internal INTERFACE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
if(OpenMP_C_FOUND)
    target_link_libraries(lanedoku_internal INTERFACE OpenMP::OpenMP_C)
else()
    target_compile_options(lanedoku_internal INTERFACE -Wno-unknown-pragmas -Wno-unused-variable -Wno-unused-but-set-variable
                           -Wno-unused-parameter)
endif()
if(MINGW)
    # There gcc does not align the stack for AVX, and checks formats against Microsoft's printf though it links its own.
    target_compile_options(lanedoku_internal INTERFACE -Wa,-muse-unaligned-vector-move -mno-ms-bitfields -Wno-format)
endif()

# ---- Kernels: one source, compiled for each instruction set. Only these objects get its flags.

set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
set(avx512_256_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512vl -mavx512bw -mprefer-vector-width=256 ${LANEDOKU_AVX512_FLAGS})
set(avx512_512_flags ${avx512_256_flags} -mprefer-vector-width=512 -DPLANE_BYTES=64)
set(portable_flags -DKERNEL_PORTABLE)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" LANEDOKU_X86_64)
check_symbol_exists(__aarch64__ "" LANEDOKU_AARCH64)
# Each architecture's kernels, the fastest first. In WebAssembly size matters, and SIMD is always present.
set(x86_64_kernels avx512_512 avx512_256 avx2 sse2 portable)
set(aarch64_kernels neon portable)
set(wasm_kernels wasm)
if(LANEDOKU_X86_64)
    set(kernels ${x86_64_kernels})
elseif(LANEDOKU_AARCH64)
    set(kernels ${aarch64_kernels})
elseif(WASI)
    set(kernels ${wasm_kernels})
else()
    set(kernels portable)
endif()
if(LANEDOKU_KERNELS) # for tools that only read the source; such a build does not link
    set(kernels ${LANEDOKU_KERNELS})
endif()

# C gets these lists from kernel_list.h. EACH_KERNEL(X) applies X to each kernel of this build.
list(JOIN kernels ") X(" built)
string(REPLACE _ - known "${x86_64_kernels};${aarch64_kernels};${wasm_kernels}")
list(JOIN known "\", \"" known)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/kernel_list.h
     CONTENT "#define EACH_KERNEL(X) X(${built})\n#define KNOWN_KERNEL_NAMES \"${known}\"\n")
target_include_directories(lanedoku_internal INTERFACE ${PROJECT_BINARY_DIR}/generated)

# Compiles `sources` for every kernel, and lists the objects in `objects`.
function(compile_for_kernels name sources objects)
    foreach(kernel ${kernels})
        string(REPLACE _ - kernel_name ${kernel})
        add_library(${name}_${kernel} OBJECT ${sources})
        target_link_libraries(${name}_${kernel} PRIVATE lanedoku_internal)
        target_compile_options(${name}_${kernel} PRIVATE -DKERNEL=${kernel} -DKERNEL_NAME="${kernel_name}" ${${kernel}_flags}
                               $<$<CONFIG:Release>:-O2> ${LANEDOKU_KERNEL_FLAGS})
        list(APPEND compiled $<TARGET_OBJECTS:${name}_${kernel}>)
    endforeach()
    set(${objects} ${compiled} PARENT_SCOPE)
endfunction()
set(kernel_sources ${PROJECT_SOURCE_DIR}/src/engine/instance.c ${PROJECT_SOURCE_DIR}/src/engine/diagrams/search.c)
compile_for_kernels(lanedoku_kernel "${kernel_sources}" kernel_objects)

# ---- The library

file(GLOB library_sources CONFIGURE_DEPENDS src/platform/*.c src/grid/*.c src/rules/*.c src/text/*.c src/text/variants/*.c
     src/engine/kernel.c src/engine/bands/*.c src/engine/diagrams/*.c
     src/engine/learning/*.c src/batch/*.c src/corpus/*.c src/compose/*.c src/compose/*/*.c
     src/logic/*.c src/logic/chains/*.c)
list(REMOVE_ITEM library_sources ${kernel_sources})
add_library(lanedoku_objects OBJECT ${library_sources})
target_link_libraries(lanedoku_objects PRIVATE lanedoku_internal)
find_path(XXHASH_INCLUDE_DIR xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT XXHASH_INCLUDE_DIR)
    message(FATAL_ERROR "lanedoku needs the header xxhash.h; Debian's package is libxxhash-dev")
endif()
# A copy of the one header keeps the rest of its folder, which is this system's, out of a build for another.
configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h ${PROJECT_BINARY_DIR}/xxhash/xxhash.h COPYONLY)
target_include_directories(lanedoku_objects SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/xxhash)
# Its first comment is its licence, which must go with every binary.
file(READ ${XXHASH_INCLUDE_DIR}/xxhash.h xxhash_text LIMIT 8192)
string(FIND "${xxhash_text}" "*/" licence_length)
string(SUBSTRING "${xxhash_text}" 0 ${licence_length} xxhash_licence)
file(WRITE ${PROJECT_BINARY_DIR}/licences/xxhash.txt "${xxhash_licence}*/\n")

if(LANEDOKU_X86_64 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # gcc clears small structures with `rep stos`, whose start-up alone is a tenth of solving one easy puzzle. The
    # command clears one for each record that it writes.
    set(clears_in_vectors -mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign)
    target_compile_options(lanedoku_objects PRIVATE ${clears_in_vectors})
    set_source_files_properties(src/run/chunk.c src/io/layouts/shortcuts.c PROPERTIES COMPILE_OPTIONS ${clears_in_vectors})
    # It also gathers single bytes into vectors, which slows canonical forms and shuffles by 3%. Other files gain by it.
    set_source_files_properties(src/corpus/canonical.c src/corpus/canonical_solved.c src/grid/isomorph.c
                                PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

set(library_objects $<TARGET_OBJECTS:lanedoku_objects> ${kernel_objects})
if(WASI)
    return()
endif()
add_library(lanedoku SHARED ${library_objects})
if(WIN32)
    target_compile_definitions(lanedoku_objects PRIVATE LANEDOKU_BUILDS_DLL)
    set_target_properties(lanedoku PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
elseif(NOT SKBUILD) # a wheel cannot hold links
    set_target_properties(lanedoku PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()

# An archive's hidden names could still clash with a program's. Joined into one object, they can be made local.
if(CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    add_custom_command(OUTPUT lanedoku.o DEPENDS lanedoku ${library_objects} COMMAND_EXPAND_LISTS
                       COMMAND ${CMAKE_LINKER} -r -o lanedoku.o ${library_objects}
                       COMMAND ${CMAKE_OBJCOPY} --localize-hidden lanedoku.o)
    add_library(lanedoku_static STATIC lanedoku.o)
else()
    add_library(lanedoku_static STATIC ${library_objects})
endif()
set_target_properties(lanedoku_static PROPERTIES OUTPUT_NAME lanedoku EXPORT_NAME static LINKER_LANGUAGE C)

# What a user of the installed static library must link for OpenMP. Any compiler finds gcc's runtime by its name, and its
# path holds the version of this one. LLVM's lies in a folder that others do not search.
set(installed_runtime "")
foreach(path ${OpenMP_C_LIBRARIES})
    get_filename_component(name ${path} NAME_WE)
    string(REGEX REPLACE "^lib" "" name ${name})
    if(name MATCHES "^i?omp")
        get_filename_component(folder ${path} DIRECTORY)
        list(APPEND installed_runtime -L${folder})
    endif()
    list(APPEND installed_runtime -l${name})
endforeach()

foreach(library lanedoku lanedoku_static)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${OpenMP_C_LIBRARIES}>"
                          "$<INSTALL_INTERFACE:${installed_runtime}>" ${CMAKE_THREAD_LIBS_INIT})
endforeach()
add_library(lanedoku::lanedoku ALIAS lanedoku)
add_library(lanedoku::static ALIAS lanedoku_static)
