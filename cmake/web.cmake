# The WebAssembly module, with the readers of files and the pictures, and the static page around it.
file(GLOB web_sources CONFIGURE_DEPENDS src/web/*.c src/workload/*.c src/io/read/*.c src/io/layouts/*.c)
add_executable(lanedoku_wasm ${web_sources} ${library_objects}
               src/io/allocation.c src/io/buffer.c src/io/symbols.c src/io/writer.c src/io/json_writer.c
               src/draw/illustrated.c src/draw/picture.c src/draw/rules.c src/draw/steps.c src/draw/svg.c)
target_link_libraries(lanedoku_wasm PRIVATE lanedoku_internal)
# The default stack of 64 KB is enough for the library, but not for pictures. Placed first, it traps if it overflows.
target_link_options(lanedoku_wasm PRIVATE -mexec-model=reactor LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
set(LANEDOKU_WEB_FOLDER ${PROJECT_BINARY_DIR}/web CACHE PATH "Where the module and the page go")
set_target_properties(lanedoku_wasm PROPERTIES OUTPUT_NAME lanedoku SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${LANEDOKU_WEB_FOLDER})

file(MAKE_DIRECTORY ${LANEDOKU_WEB_FOLDER})
file(GLOB web_files CONFIGURE_DEPENDS src/web/*.js src/web/*.ts src/web/*.html src/web/*.css)
foreach(file ${web_files})
    configure_file(${file} ${LANEDOKU_WEB_FOLDER} COPYONLY)
endforeach()
configure_file(LICENSE ${LANEDOKU_WEB_FOLDER}/LICENSE COPYONLY)
file(COPY ${PROJECT_BINARY_DIR}/licences DESTINATION ${LANEDOKU_WEB_FOLDER})
configure_file(src/web/package.json ${LANEDOKU_WEB_FOLDER}/package.json @ONLY)

# The module is downloaded, so only the kernel and the search for chains are compiled for speed.
set(compact_sources ${library_sources})
list(FILTER compact_sources EXCLUDE REGEX "/src/logic/chains/")
set_source_files_properties(${library_sources} PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(${compact_sources} PROPERTIES COMPILE_OPTIONS -Oz)
target_compile_options(lanedoku_wasm PRIVATE -Oz)
