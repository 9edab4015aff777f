find_package(Threads REQUIRED)

esidh_floor(parallel
  FOLDERS . machine timing
  STANDS_ON esidh_strategies
  USES OpenMP::OpenMP_CXX Threads::Threads PkgConfig::HWLOC ${CMAKE_DL_LIBS})

# A part of this file runs while the loader still relocates the program, as it explains. The gold linker
# can call an indirect function only through the procedure linkage table.
set_source_files_properties(loading.cpp PROPERTIES COMPILE_OPTIONS "-fplt;-fno-sanitize=all;-fno-stack-protector")
