# Also a project of its own, to build against an installed copy:
#   cmake -S examples -B /tmp/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/examples
cmake_minimum_required(VERSION 3.22)
project(esidh_examples LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(esidh 0.1 REQUIRED)
endif()

add_executable(exchange_c exchange.c)
target_link_libraries(exchange_c PRIVATE esidh::esidh)

add_executable(exchange_cpp exchange.cpp)
target_link_libraries(exchange_cpp PRIVATE esidh::esidh)
