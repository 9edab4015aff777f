# The tests play a caller that has OpenMP regions of its own.
find_package(OpenMP REQUIRED COMPONENTS CXX)

esidh_test(parallel
  USES esidh_parallel OpenMP::OpenMP_CXX PkgConfig::HWLOC)
