# The compiler, and every library that more than one folder uses. A folder finds those that it alone sees.
set(least_GNU 12)
set(least_Clang 14)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
  string(REPLACE GNU GCC compiler_name ${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR
    " ${compiler_name} ${CMAKE_CXX_COMPILER_VERSION} is too old; esidh needs GCC ${least_GNU} or Clang ${least_Clang}, or later.\n"
    " Install one, name it as in CXX=g++-${least_GNU}, and configure a new build directory.")
endif()

find_package(PkgConfig REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenSSL 1.1.1 REQUIRED COMPONENTS Crypto)

# GMP 6.2 is the first with the Baillie-PSW test, and the first that pkg-config knows.
pkg_check_modules(GMP IMPORTED_TARGET gmpxx>=6.2)
if(NOT GMP_FOUND)
  message(FATAL_ERROR
    " GMP is missing or too old; esidh needs GMP 6.2 or later, with its C++ classes.\n"
    " Install it, and add the folder of gmpxx.pc to PKG_CONFIG_PATH if it is not the system's.")
endif()
