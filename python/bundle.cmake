# Runs when a wheel is installed into its folder, and copies in the libraries that the build was linked to.
#
# Each copy gets a name of its own. A process has one library of a name, and under its usual name our copy of GMP or
# OpenSSL would take the place of the newer one that Sage or Python loads later. The C and C++ runtimes stay outside.
cmake_policy(VERSION 3.22)
set(package $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/esidh)
file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${package}/esidh
  LIBRARIES ${package}/libesidh.so
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|mvec|dl|rt|pthread|z|gcc_s|stdc[+][+])[.]so"
  RESOLVED_DEPENDENCIES_VAR libraries)

function(patch)
  execute_process(COMMAND ${patchelf} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(copies "")
set(renamings "")
file(MAKE_DIRECTORY ${package}/libs)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REPLACE ".so" "-esidh.so" own_name ${name})
  set(copy ${package}/libs/${own_name})
  file(COPY_FILE ${library} ${copy})
  file(CHMOD ${copy} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  patch(--set-soname ${own_name} ${copy})
  list(APPEND copies ${copy})
  list(APPEND renamings --replace-needed ${name} ${own_name})
endforeach()

# Unlike a RUNPATH, an RPATH lets the loader go on to Python's own folders, where Sage has its newer C++ runtime.
foreach(file IN LISTS copies ITEMS ${package}/esidh ${package}/libesidh.so)
  cmake_path(GET file PARENT_PATH folder)
  file(RELATIVE_PATH to_libs ${folder} ${package}/libs)
  patch(${renamings} ${file})
  patch(--force-rpath --set-rpath "$ORIGIN/${to_libs}" ${file})
endforeach()
