# The tests play a caller that has OpenMP regions of its own.
find_package(OpenMP REQUIRED COMPONENTS CXX)

esidh_test(parallel
  SOURCES executor_test.cpp placement_test.cpp process_test.cpp quota_test.cpp team_test.cpp
  USES esidh_parallel OpenMP::OpenMP_CXX)
