find_package(Threads REQUIRED)

esidh_floor(parallel
  FOLDERS . machine
  STANDS_ON esidh_strategies
  USES OpenMP::OpenMP_CXX Threads::Threads PkgConfig::HWLOC)
