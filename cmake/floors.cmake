# The include root and the warnings, for all of the project's own code.
add_library(esidh_options INTERFACE)
target_include_directories(esidh_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(esidh_options INTERFACE -Wall -Wextra -Wshadow $<$<BOOL:${ESIDH_WERROR}>:-Werror>)

# esidh_sources(TARGET FOLDER...) adds every .cpp file of these folders.
function(esidh_sources target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns REPLACE "^\\./" "")
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  target_sources(${target} PRIVATE ${files})
endfunction()

# esidh_floor(NAME [FOLDERS ...] [SOURCES ...] [STANDS_ON ...] [USES ...]) makes the static library esidh_NAME.
# STANDS_ON is passed on to the floors above; USES is not.
function(esidh_floor name)
  cmake_parse_arguments(arg "" "" "FOLDERS;SOURCES;STANDS_ON;USES" ${ARGN})
  add_library(esidh_${name} STATIC ${arg_SOURCES})
  if(arg_FOLDERS)
    esidh_sources(esidh_${name} ${arg_FOLDERS})
  endif()
  target_link_libraries(esidh_${name} PUBLIC esidh_options ${arg_STANDS_ON} PRIVATE ${arg_USES})
endfunction()
