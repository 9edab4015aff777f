# A user's project. It takes esidh from a git REPOSITORY if one is given, and else from an installation.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(esidh GIT_REPOSITORY ${REPOSITORY} GIT_TAG HEAD)
  FetchContent_MakeAvailable(esidh)
  enable_testing()
  add_subdirectory(${esidh_SOURCE_DIR}/tests/probe probe)
else()
  find_package(esidh 0.1 REQUIRED)
endif()

foreach(language c cpp)
  add_executable(derive_${language} derive.${language})
  target_link_libraries(derive_${language} PRIVATE esidh::esidh)
endforeach()
