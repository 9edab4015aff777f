# Every library that more than one folder uses. A folder finds those that it alone sees.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
