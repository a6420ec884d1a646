# The libraries with their pkg-config and CMake packages, the manual, and CPack. The programs install themselves.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lanedoku)

install(TARGETS lanedoku lanedoku_static EXPORT lanedoku INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/lanedoku.h TYPE INCLUDE)
install(EXPORT lanedoku NAMESPACE lanedoku:: FILE lanedoku-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(lanedoku-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/lanedoku-config-version.cmake DESTINATION ${package_folder})
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs corpora TYPE DOC USE_SOURCE_PERMISSIONS)

# Its paths are relative to itself, since the prefix may be chosen as late as `cmake --install`.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM OpenMP_C_LIB_NAMES PREPEND -l OUTPUT_VARIABLE private_libraries)
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/lanedoku.pc.in lanedoku.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanedoku.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                                                WORLD_EXECUTE)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lanedoku project <lanedoku@lanedoku.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "batch Sudoku solver")
set(CPACK_PACKAGE_DESCRIPTION "A library and commands that solve, verify, compose and rate Sudoku\npuzzles by the million.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has the package run ldconfig
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME lanedoku-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*?()^$]" "." source_pattern ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build[^/]*|dist|[.]git|[.][a-z]+_cache)/" /__pycache__/)
include(CPack)
