# The compiler and the libraries. Each is linked only by the folders that may see it.
set(least_GNU 12)
set(least_Clang 14)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
  string(REPLACE GNU GCC compiler_name ${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR
    " ${compiler_name} ${CMAKE_CXX_COMPILER_VERSION} is too old; esidh needs GCC ${least_GNU} or Clang ${least_Clang}, or later.\n"
    " Install one, name it as in CXX=g++-${least_GNU}, and configure a new build directory.")
endif()

# needs(VARIABLE WHAT DEBIAN_PACKAGE CONDA_PACKAGE) notes what is missing, so that one message can name it all.
set(missing "")
macro(needs variable what debian conda)
  if(NOT ${variable})
    string(APPEND missing " ${what} is missing or too old.\n")
    string(APPEND missing_debian " ${debian}")
    string(APPEND missing_conda " ${conda}")
  endif()
endmacro()

find_package(PkgConfig QUIET)
needs(PKG_CONFIG_FOUND pkg-config pkgconf pkg-config)
if(PKG_CONFIG_FOUND)
  # GMP 6.2 is the first with the Baillie-PSW test, and the first that pkg-config knows.
  pkg_check_modules(GMP QUIET IMPORTED_TARGET gmpxx>=6.2)
  pkg_check_modules(HWLOC QUIET IMPORTED_TARGET hwloc>=2.4)
endif()
needs(GMP_FOUND "GMP 6.2 or later, with its C++ classes," libgmp-dev gmp)
needs(HWLOC_FOUND "hwloc 2.4 or later" libhwloc-dev "libhwloc libxml2-devel")

find_package(fmt 8 QUIET)
needs(fmt_FOUND "fmt 8 or later" libfmt-dev fmt)
find_package(nlohmann_json 3.9 QUIET)
needs(nlohmann_json_FOUND "nlohmann-json 3.9 or later" nlohmann-json3-dev nlohmann_json)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp)
needs(UTFCPP_INCLUDE_DIR UTF8-CPP libutfcpp-dev utfcpp)
find_package(CLI11 2.1 QUIET)
needs(CLI11_FOUND "CLI11 2.1 or later" libcli11-dev cli11)
find_package(OpenSSL 1.1.1 QUIET COMPONENTS Crypto)
needs(OPENSSL_FOUND "OpenSSL 1.1.1 or later" libssl-dev openssl)
find_package(OpenMP QUIET COMPONENTS CXX)
needs(OpenMP_CXX_FOUND "The compiler's OpenMP library" libomp-dev llvm-openmp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h)
  needs(XBYAK_INCLUDE_DIR Xbyak libxbyak-dev xbyak)
endif()
if(SKBUILD)
  # pip brings it as a requirement of the build, unless it is told not to isolate that.
  find_program(ESIDH_PATCHELF patchelf NO_CACHE)
  needs(ESIDH_PATCHELF "patchelf, which puts the libraries into the wheel," patchelf patchelf)
endif()

if(missing)
  message(FATAL_ERROR
    "${missing}"
    " On Debian or Ubuntu: apt-get install${missing_debian}\n"
    " With conda-forge: conda install${missing_conda}\n"
    " For a library elsewhere, add its folder to CMAKE_PREFIX_PATH or PKG_CONFIG_PATH.")
endif()
