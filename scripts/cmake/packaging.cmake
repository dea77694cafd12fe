# Creates the cardjudge command, and lists what `cmake --install` and CPack install besides the
# compiled programs. The installed share/cardjudge has the same layout as the checkout. All paths
# are relative, so an installation can be moved.
set(share ${CMAKE_INSTALL_DATADIR}/cardjudge)
set(full_share "${CMAKE_INSTALL_FULL_DATADIR}/cardjudge")

function(cardjudge_command path path_to_root path_to_build)
  configure_file("${PROJECT_SOURCE_DIR}/scripts/cmake/cardjudge.in" "${path}" @ONLY)
endfunction()

file(RELATIVE_PATH relative_path "${PROJECT_BINARY_DIR}/bin" "${PROJECT_SOURCE_DIR}")
cardjudge_command("${PROJECT_BINARY_DIR}/bin/cardjudge" "${relative_path}" "..")
file(RELATIVE_PATH relative_path "${CMAKE_INSTALL_FULL_BINDIR}" "${full_share}")
cardjudge_command("${PROJECT_BINARY_DIR}/for-install/cardjudge" "${relative_path}" "")
file(RELATIVE_PATH relative_path "${full_share}" "${CMAKE_INSTALL_FULL_BINDIR}")
file(RELATIVE_PATH path_to_solutions "${full_share}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/cardjudge/solution")
file(WRITE "${PROJECT_BINARY_DIR}/for-install/programs.txt" "${relative_path}\n${path_to_solutions}\n")

install(PROGRAMS "${PROJECT_BINARY_DIR}/for-install/cardjudge" TYPE BIN)
install(FILES "${PROJECT_BINARY_DIR}/for-install/programs.txt" README.md DESTINATION ${share})
install(FILES judge/options.inc judge/README.md judge/INTERNALS.md DESTINATION ${share}/judge)
install(DIRECTORY problems testdata DESTINATION ${share}
        REGEX "/(__pycache__|CMakeLists\\.txt|[^/]*_test\\.(cpp|py))$" EXCLUDE)
install(DIRECTORY scripts/cardjudge scripts/docs scripts/template DESTINATION ${share}/scripts
        PATTERN __pycache__ EXCLUDE)
install(FILES scripts/README.md DESTINATION ${share}/scripts)
install(FILES judge/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME judge.md)
# Precompile the Python package. Users cannot write to the installation, so Python would otherwise
# compile the package again at every start.
install(CODE "execute_process(COMMAND python3 -B \"${PROJECT_SOURCE_DIR}/scripts/cardjudge/newer_python.py\"
  -m compileall -q --invalidation-mode checked-hash
  -s \"\$ENV{DESTDIR}\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${share}/scripts/cardjudge\")")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cardjudge maintainers")
set(CPACK_PACKAGE_VENDOR cardjudge)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, python3 (>= 3.11) | python3.11, g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, pandoc, python3-yaml")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, golang-go, nodejs, pypy3, rustc")
# The source package would sweep up the build folder; git archive does that job.
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
