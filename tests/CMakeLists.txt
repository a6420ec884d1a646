add_library(test_support STATIC support/reference.c support/samples.c support/styles.c support/transcript.c support/json_oracle.c
            support/link_checker.c support/judge.c support/plain_variants.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC lanedoku_core)

add_executable(lanedoku-selfcheck selfcheck.c)
target_link_libraries(lanedoku-selfcheck PRIVATE test_support)

add_executable(lanedoku-soak soak/soak.c soak/puzzles.c)
target_link_libraries(lanedoku-soak PRIVATE test_support)

add_executable(lanedoku-stalls soak/stalls.c soak/puzzles.c)
target_link_libraries(lanedoku-stalls PRIVATE test_support)

if(LANEDOKU_FUZZERS)
    foreach(name reader kernels variants)
        add_executable(fuzz-${name} fuzz/${name}.c)
        target_link_libraries(fuzz-${name} PRIVATE test_support -fsanitize=fuzzer)
    endforeach()
endif()

if(LANEDOKU_TESTS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

    add_executable(lanedoku-faulty support/faults.c ../src/run/mains/main.c ../src/cli/program.c)
    target_link_libraries(lanedoku-faulty PRIVATE lanedoku_commands)
    foreach(call malloc calloc realloc aligned_alloc read pread64 write pwrite64 fsync lanedoku_solve_batch)
        target_link_options(lanedoku-faulty PRIVATE LINKER:--wrap=${call})
    endforeach()

    # The AVX-512 kernels on emulated intrinsics, so that any machine can test them.
    foreach(bytes 32 64)
        add_library(emulated_${bytes} OBJECT ../src/engine/instance.c)
        target_link_libraries(emulated_${bytes} PRIVATE lanedoku_internal)
        target_include_directories(emulated_${bytes} PRIVATE .)
        # The diagrams engine has no code of its own for AVX-512.
        target_compile_definitions(emulated_${bytes} PRIVATE diagrams_emulated_${bytes}=diagrams_portable)
        target_compile_options(emulated_${bytes} PRIVATE -O1 -DKERNEL=emulated_${bytes} -DKERNEL_NAME="emulated-${bytes}"
                               -DPLANE_BYTES=${bytes} -DEMULATED_INTRINSICS="engine/emulated.h" ${LANEDOKU_KERNEL_FLAGS})
    endforeach()

    compile_for_kernels(lane_deducer engine/deduce_in_lanes.c lane_deducers)

    file(GLOB test_sources CONFIGURE_DEPENDS */test_*.c)
    add_executable(lanedoku-tests ${test_sources} support/shell.c $<TARGET_OBJECTS:emulated_32>
                   $<TARGET_OBJECTS:emulated_64> ${lane_deducers})
    target_link_libraries(lanedoku-tests PRIVATE test_support lanedoku_lab_core PkgConfig::criterion)
    target_compile_definitions(lanedoku-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
    add_dependencies(lanedoku-tests lanedoku_program lanedoku-lab lanedoku-faulty lanedoku-soak lanedoku-stalls)
    add_test(NAME lanedoku-tests COMMAND lanedoku-tests)
    set_tests_properties(lanedoku-tests PROPERTIES FAIL_REGULAR_EXPRESSION "Tested: 0 ")
endif()
