# The Python package is its own files, with the library, its C header, the program and the version beside them.
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/_version.py CONTENT "__version__ = \"${PROJECT_VERSION}\"\n")

if(SKBUILD)
  # pip brings the package's own files. A wheel holds no links, so the library has only its plain name.
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_version.py ${PROJECT_SOURCE_DIR}/esidh/esidh.h DESTINATION esidh COMPONENT wheel)
  install(PROGRAMS $<TARGET_FILE:esidh_cli> DESTINATION esidh COMPONENT wheel)
  install(PROGRAMS $<TARGET_FILE:esidh_shared> DESTINATION esidh RENAME libesidh.so COMPONENT wheel)
  install(CODE "set(CMAKE_OBJDUMP \"${CMAKE_OBJDUMP}\")\nset(patchelf \"${ESIDH_PATCHELF}\")" COMPONENT wheel)
  install(SCRIPT bundle.cmake COMPONENT wheel)
  return()
endif()

# In any other build it is a folder of links, so PYTHONPATH=build/python imports the files as they are edited.
set(package ${CMAKE_CURRENT_BINARY_DIR}/esidh)
file(REMOVE_RECURSE ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS esidh/*.py esidh/py.typed esidh/sage)
foreach(file IN LISTS files ITEMS ${CMAKE_CURRENT_BINARY_DIR}/_version.py ${PROJECT_SOURCE_DIR}/esidh/esidh.h
                                  ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/esidh ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libesidh.so)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
