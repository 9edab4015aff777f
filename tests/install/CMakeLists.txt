set(environment
    SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} WORK=${CMAKE_CURRENT_BINARY_DIR}/work
    BINDIR=${CMAKE_INSTALL_BINDIR} LIBDIR=${CMAKE_INSTALL_LIBDIR} INCLUDEDIR=${CMAKE_INSTALL_INCLUDEDIR}
    DATADIR=${CMAKE_INSTALL_DATADIR} MANDIR=${CMAKE_INSTALL_MANDIR}
    CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR}
    CC=${CMAKE_C_COMPILER} CFLAGS=${CMAKE_C_FLAGS} CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_CXX_FLAGS})

function(install_check name fixture_role)
  add_test(NAME InstalledCopy.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_copy.sh ${name})
  set_tests_properties(InstalledCopy.${name} PROPERTIES
                       ${fixture_role} installed_copy ENVIRONMENT "${environment}" TIMEOUT 300)
endfunction()

install_check(InstallsAndMoves FIXTURES_SETUP)
install_check(HasOnlyThePublicHeaders FIXTURES_REQUIRED)
install_check(ExportsTheApiAndNoInternals FIXTURES_REQUIRED)
install_check(ProgramGivesAKnownAnswer FIXTURES_REQUIRED)
install_check(LoadsNoLibraryFromTheCurrentFolder FIXTURES_REQUIRED)
install_check(HasTheManualAndTheCompletions FIXTURES_REQUIRED)
install_check(ExamplesBuildByFindPackage FIXTURES_REQUIRED)
install_check(ExamplesBuildByPkgConfig FIXTURES_REQUIRED)
install_check(ExportsTheCApiOfTheRelease FIXTURES_REQUIRED)
install_check(ServesCallersOfTheRelease FIXTURES_REQUIRED)
