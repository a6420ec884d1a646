# CPack runs this on the staged files, to add what Debian's policy asks of a package.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(docs ${share}/doc/lanedoku)

file(RENAME ${docs}/LICENSE ${docs}/copyright)
file(APPEND ${docs}/copyright "\nlanedoku-lab links GLPK, so version 3 of the GNU General Public License covers that\n"
                              "program. Its text is in /usr/share/common-licenses/GPL-3.\n")
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${docs}/changelog "lanedoku (${CPACK_PACKAGE_VERSION}) unstable; urgency=low\n\n"
                             "  * The git history lists the changes.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${docs}/changelog COMMAND_ERROR_IS_FATAL ANY)

# Unless the build was configured for /usr, the libraries must move to the folder of their architecture.
set(lib ${CPACK_TEMPORARY_DIRECTORY}/usr/lib)
if(EXISTS ${lib}/liblanedoku.a AND CPACK_LIBRARY_ARCHITECTURE)
    execute_process(WORKING_DIRECTORY ${lib} COMMAND_ERROR_IS_FATAL ANY COMMAND sh -ec [[
        install -d "$0"
        sed -i 's|^includedir=${libdir}|&/..|' pkgconfig/lanedoku.pc
        sed -i "s|/lib/liblanedoku|/lib/$0/liblanedoku|g" cmake/lanedoku/*.cmake
        mv liblanedoku.* pkgconfig "$0"]] ${CPACK_LIBRARY_ARCHITECTURE})
endif()

file(WRITE ${share}/lintian/overrides/lanedoku
     "# CPack writes these scripts for any package with a shared library.\n"
     "lanedoku: maintscript-calls-ldconfig *\n"
     "# One package holds the programs, the library and its development files.\n"
     "lanedoku: package-name-doesnt-match-sonames *\n"
     "lanedoku: link-to-shared-library-in-wrong-package *\n")
