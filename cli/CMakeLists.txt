find_package(CLI11 2.1 REQUIRED)

add_executable(esidh_cli
  main.cpp bench_table.cpp command.cpp console.cpp hex.cpp interruption.cpp key_files.cpp plan_table.cpp prime_list.cpp
  record.cpp run_options.cpp values.cpp
  commands/bench.cpp commands/derive.cpp commands/exchange.cpp commands/info.cpp commands/keygen.cpp
  commands/params.cpp commands/plan.cpp
  commands/primes.cpp commands/primes_search.cpp commands/reproduce.cpp commands/validate.cpp
  commands/compare.cpp commands/report.cpp)
set_target_properties(esidh_cli PROPERTIES OUTPUT_NAME esidh)
target_link_libraries(esidh_cli PRIVATE esidh_bench esidh_primes CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# Nothing in this folder is timed, and CLI11 takes far longer to compile with more optimisation.
target_compile_options(esidh_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
