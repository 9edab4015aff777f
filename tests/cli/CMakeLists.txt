find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

foreach(naming plain suffixed)
  add_library(mock_peer_${naming} MODULE mock_peer.cpp)
  target_link_libraries(mock_peer_${naming} PRIVATE esidh_esidh)
  set_target_properties(mock_peer_${naming} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
target_compile_definitions(mock_peer_suffixed PRIVATE MOCK_SUFFIXED)
foreach(build latency throughput)
  add_library(mock_avxsike_${build} MODULE mock_avxsike.c)
  target_link_libraries(mock_avxsike_${build} PRIVATE esidh_esidh)
  set_target_properties(mock_avxsike_${build} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
target_compile_definitions(mock_avxsike_latency PRIVATE FOR_LATENCY)
add_library(mock_chain_api MODULE mock_chain_api.c)
target_link_libraries(mock_chain_api PRIVATE esidh_options)
add_library(mock_sqisign MODULE mock_sqisign.c)
target_link_libraries(mock_sqisign PRIVATE esidh_esidh)
# It must not export the C API that it computes with, or bench would call that instead.
target_link_options(mock_sqisign PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(mock_chain_api mock_sqisign PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_library(kill_at_step MODULE kill_at_step.c)
set_target_properties(kill_at_step PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

set(environment ESIDH=$<TARGET_FILE:esidh_cli> KILL_AT_STEP_LIBRARY=$<TARGET_FILE:kill_at_step>
                MOCK_PEER_PLAIN=$<TARGET_FILE:mock_peer_plain>
                MOCK_PEER_SUFFIXED=$<TARGET_FILE:mock_peer_suffixed>
                MOCK_AVXSIKE_LATENCY=$<TARGET_FILE:mock_avxsike_latency>
                MOCK_AVXSIKE_THROUGHPUT=$<TARGET_FILE:mock_avxsike_throughput>
                MOCK_CHAIN_API=$<TARGET_FILE:mock_chain_api> MOCK_SQISIGN=$<TARGET_FILE:mock_sqisign>
                ESIDH_LIBRARY=$<TARGET_FILE:esidh_shared>)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  list(APPEND environment SANITIZED=1)
  # Some tests preload a library, which then comes before the sanitizer's.
  set(modifications ASAN_OPTIONS=path_list_append:verify_asan_link_order=0)
endif()
file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM topics REPLACE "^test_(.*)[.]py$" "\\1")
foreach(topic IN LISTS topics)
  add_test(NAME Cli.${topic} COMMAND Python3::Interpreter -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Cli.${topic} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900
                                               ENVIRONMENT_MODIFICATION "${modifications}")
endforeach()
