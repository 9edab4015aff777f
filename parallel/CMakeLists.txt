find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.1)

esidh_floor(parallel
  FOLDERS .
  STANDS_ON esidh_strategies
  USES OpenMP::OpenMP_CXX Threads::Threads PkgConfig::HWLOC)
