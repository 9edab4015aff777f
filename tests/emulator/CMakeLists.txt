# Sanitizers bring their own signal handlers and signal stacks, and see nothing of generated code anyway.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  message(STATUS "The emulated tests of ifma are left out: they need x86-64 and no sanitizer")
  return()
endif()
find_package(zydis 4 CONFIG QUIET)
if(NOT zydis_FOUND)
  message(STATUS "The emulated tests of ifma are left out: they need Zydis 4")
  return()
endif()

# These are objects, not an archive, so that a program gets the handler without calling anything.
add_library(esidh_emulator OBJECT)
esidh_sources(esidh_emulator .)
target_link_libraries(esidh_emulator PRIVATE esidh_options Zydis::Zydis)
target_compile_options(esidh_emulator PRIVATE -O3)

add_subdirectory(cases)
