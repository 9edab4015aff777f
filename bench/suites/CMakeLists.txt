find_package(benchmark REQUIRED)

add_executable(esidh_suites main.cpp)
target_link_libraries(esidh_suites PRIVATE esidh_bench benchmark::benchmark)
add_test(NAME Suites.RunEveryBenchmarkOfAToySet
         COMMAND esidh_suites --benchmark_min_time=0.001 ${PROJECT_SOURCE_DIR}/tests/params/sets/toy_431.json)
