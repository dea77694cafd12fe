# What `cmake --install` and CPack deliver besides the programs.
install(DIRECTORY testdata DESTINATION ${CMAKE_INSTALL_DATADIR}/cardjudge)
install(FILES judge/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME judge.md)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cardjudge maintainers")
set(CPACK_PACKAGE_VENDOR cardjudge)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The source package would sweep up the build folder; git archive does that job.
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
