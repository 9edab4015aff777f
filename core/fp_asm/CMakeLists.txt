# Each folder here but lanes is a back end. Where it has a generator_none.cpp, that stands in for the files that need Xbyak.
# Without VIXL, only the record of arm64 is built.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp */*.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  include_directories(SYSTEM ${XBYAK_INCLUDE_DIR})
  list(FILTER sources EXCLUDE REGEX "^(adx|avx2|ifma)/generator_none")
else()
  list(FILTER sources EXCLUDE REGEX "^lanes/|^(adx|avx2|ifma)/(generator|formulas|karatsuba|mixer|subroutines|.*_rows)[.]cpp")
endif()
if(ESIDH_ARM64 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  pkg_check_modules(VIXL IMPORTED_TARGET vixl>=5.1)
  if(NOT VIXL_FOUND)
    message(FATAL_ERROR
      " VIXL is missing or too old; the arm64 back end needs VIXL 5.1 or later.\n"
      " Install it, or configure with -DESIDH_ARM64=OFF to get only the slower portable back end.")
  endif()
  set(assembler PkgConfig::VIXL)
  target_compile_definitions(esidh_options INTERFACE ESIDH_WITH_ARM64)
else()
  set(assembler "")
  list(FILTER sources EXCLUDE REGEX "^arm64/")
  list(APPEND sources arm64/backend.cpp)
endif()
esidh_floor(fp_asm
  SOURCES ${sources}
  STANDS_ON esidh_numbers
  USES ${assembler})
# Two tests replace these when they link: the check of constant time, and the test of the seam.
set_source_files_properties(cpu.cpp backends.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
