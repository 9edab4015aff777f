find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME Scripts.floors COMMAND Python3::Interpreter -B -m unittest test_floors
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
