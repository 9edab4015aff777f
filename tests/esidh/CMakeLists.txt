find_package(OpenMP REQUIRED COMPONENTS CXX)

# Linked to the shared library, so these tests can reach only what it exports.
esidh_test(esidh
  SOURCES ../core/reference.cpp
  USES esidh_shared nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX PkgConfig::GMP)

add_subdirectory(compression)
add_subdirectory(keys)

set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/time_limits.cmake)
