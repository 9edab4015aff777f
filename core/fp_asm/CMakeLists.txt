if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
  esidh_floor(fp_asm SOURCES avx2_generator.cpp cpu.cpp generator.cpp memory_rows.cpp register_rows.cpp)
  target_include_directories(esidh_fp_asm SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
else()
  esidh_floor(fp_asm SOURCES cpu.cpp generator_none.cpp)
endif()
# The constant-time check replaces cpu.cpp when it links.
set_source_files_properties(cpu.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
