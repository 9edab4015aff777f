find_package(GTest REQUIRED)
include(GoogleTest)

# esidh_test(NAME [PREFIX TEXT] [FOLDERS ...] [SOURCES ...] USES ...) makes the GoogleTest program NAME_tests of this
# folder, these rooms of it and any further sources, and registers its cases, with the prefix before their names.
function(esidh_test name)
  cmake_parse_arguments(arg "" "PREFIX" "FOLDERS;SOURCES;USES" ${ARGN})
  add_executable(${name}_tests ${arg_SOURCES})
  esidh_sources(${name}_tests . ${arg_FOLDERS})
  target_link_libraries(${name}_tests PRIVATE esidh_options GTest::gtest_main GTest::gmock ${arg_USES})
  target_compile_definitions(${name}_tests PRIVATE ESIDH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The code under test is optimised; the tests themselves only need to compile quickly.
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_tests TEST_PREFIX "${arg_PREFIX}"
    DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(strategies)
add_subdirectory(parallel)
add_subdirectory(engine)
add_subdirectory(esidh)
add_subdirectory(emulator)
add_subdirectory(primes)
add_subdirectory(bench)
add_subdirectory(reproduce)
add_subdirectory(cli)
add_subdirectory(python)
add_subdirectory(install)
add_subdirectory(probe)
add_subdirectory(fuzz)
add_subdirectory(scripts)
