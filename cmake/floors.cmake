# The include root and the warnings, for all of the project's own code.
add_library(esidh_options INTERFACE)
target_include_directories(esidh_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(esidh_options INTERFACE -Wall -Wextra -Wshadow $<$<BOOL:${ESIDH_WERROR}>:-Werror>)

# esidh_floor(NAME SOURCES ... [STANDS_ON ...] [USES ...]) makes the static library esidh_NAME.
# STANDS_ON is passed on to the floors above; USES is not.
function(esidh_floor name)
  cmake_parse_arguments(arg "" "" "SOURCES;STANDS_ON;USES" ${ARGN})
  add_library(esidh_${name} STATIC ${arg_SOURCES})
  target_link_libraries(esidh_${name} PUBLIC esidh_options ${arg_STANDS_ON} PRIVATE ${arg_USES})
endfunction()
