find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.1)

esidh_floor(parallel
  SOURCES affinity.cpp executor.cpp latency.cpp layout.cpp fork_join.cpp openmp.cpp reservation.cpp placement.cpp progress.cpp quota.cpp
          team.cpp topology.cpp
  STANDS_ON esidh_strategies
  USES OpenMP::OpenMP_CXX Threads::Threads PkgConfig::HWLOC)
