find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# The tests load each of these at run time. Arguments after the source are the libraries that it links.
function(add_test_module name source)
  add_library(${name} MODULE ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

add_test_module(mock_peer_plain mock_peer.cpp esidh_esidh)
add_test_module(mock_peer_suffixed mock_peer.cpp esidh_esidh)
target_compile_definitions(mock_peer_suffixed PRIVATE MOCK_SUFFIXED)
add_test_module(mock_avxsike_throughput mock_avxsike.c esidh_esidh)
add_test_module(mock_avxsike_latency mock_avxsike.c esidh_esidh)
target_compile_definitions(mock_avxsike_latency PRIVATE FOR_LATENCY)
add_test_module(mock_chain_api mock_chain_api.c esidh_options)
add_test_module(mock_sqisign mock_sqisign.c esidh_esidh)
# It must not export the C API that it computes with, or bench would call that instead.
target_link_options(mock_sqisign PRIVATE LINKER:--exclude-libs,ALL)
add_test_module(mock_authors mock_authors.cpp esidh_esidh ${CMAKE_DL_LIBS})
add_test_module(kill_at_step kill_at_step.c)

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
  add_test(NAME Cli.${topic} COMMAND Python3::Interpreter -B -m unittest -v test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Cli.${topic} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900
                                               ENVIRONMENT_MODIFICATION "${modifications}")
endforeach()

add_subdirectory(answers)
