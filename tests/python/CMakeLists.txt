# Python cannot load a library that needs a sanitizer's runtime, or another CPU.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR CMAKE_CROSSCOMPILING)
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python MOCK_PEER_PLAIN=$<TARGET_FILE:mock_peer_plain>)
file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM topics REPLACE "^test_(.*)[.]py$" "\\1")
foreach(topic IN LISTS topics)
  add_test(NAME Python.${topic} COMMAND Python3::Interpreter -B -m unittest -v test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Python.${topic} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()
