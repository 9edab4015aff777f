esidh_test(bench
  SOURCES measure_test.cpp results_test.cpp statistics_test.cpp verdict_test.cpp
  USES esidh_bench nlohmann_json::nlohmann_json)
