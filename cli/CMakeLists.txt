find_package(CLI11 2.1 REQUIRED)

add_executable(esidh_cli)
esidh_sources(esidh_cli . commands)
set_target_properties(esidh_cli PROPERTIES OUTPUT_NAME esidh)
target_link_libraries(esidh_cli PRIVATE esidh_bench esidh_primes CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# Nothing in this folder is timed, and CLI11 takes far longer to compile with more optimisation.
target_compile_options(esidh_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
