find_package(OpenMP REQUIRED COMPONENTS CXX)

# Linked to the shared library, so these tests can reach only what it exports.
esidh_test(esidh
  SOURCES allocation_test.cpp c_api_test.cpp chain_test.cpp ../core/reference.cpp
          keys_test.cpp known_answers_test.cpp options_test.cpp
          oracle_test.cpp parameters_test.cpp support.cpp threads_test.cpp
  USES esidh_shared nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX PkgConfig::GMP)
target_precompile_headers(esidh_tests PRIVATE <gmock/gmock.h> <gmpxx.h> <nlohmann/json.hpp>)
