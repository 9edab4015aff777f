# Run with cmake -P at every build. OUTPUT is touched only when a fact has changed.
# Takes SOURCE_DIR, OUTPUT, VERSION, COMPILER and FLAGS.
cmake_minimum_required(VERSION 3.22)

set(commit unknown)
find_program(git git)
# Without the test for .git, a copy inside another project would report that project's commit.
if(git AND EXISTS "${SOURCE_DIR}/.git")
  execute_process(COMMAND ${git} rev-parse HEAD WORKING_DIRECTORY "${SOURCE_DIR}"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT failed)
    set(commit ${head})
    execute_process(COMMAND ${git} --no-optional-locks status --porcelain --untracked-files=no
                    WORKING_DIRECTORY "${SOURCE_DIR}" OUTPUT_VARIABLE changes ERROR_QUIET)
    if(NOT changes STREQUAL "")
      string(APPEND commit -dirty)
    endif()
  endif()
endif()

# Result files get published, so flags that hold a path stay out.
separate_arguments(flags UNIX_COMMAND "${FLAGS}")
list(FILTER flags EXCLUDE REGEX "/")
list(JOIN flags " " flags)

file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include "bench/results/build_stamp.hpp"

const char* const esidh::bench::build_stamp::version = "@VERSION@";
const char* const esidh::bench::build_stamp::commit = "@commit@";
const char* const esidh::bench::build_stamp::compiler = "@COMPILER@";
const char* const esidh::bench::build_stamp::flags = R"flags(@flags@)flags";
]])
