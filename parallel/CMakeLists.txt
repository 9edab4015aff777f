find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.4)

esidh_floor(parallel
  FOLDERS . machine
  STANDS_ON esidh_strategies
  USES OpenMP::OpenMP_CXX Threads::Threads PkgConfig::HWLOC)
