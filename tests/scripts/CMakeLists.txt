find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

foreach(topic floors packages skips versions)
  add_test(NAME Scripts.${topic} COMMAND Python3::Interpreter -B -m unittest -v test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Scripts.${topic} PROPERTIES ENVIRONMENT CMAKE=${CMAKE_COMMAND})
endforeach()
