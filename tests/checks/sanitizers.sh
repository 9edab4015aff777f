# shellcheck shell=bash
# The address and undefined-behaviour sanitizers: on the library's tests or, in a long run, on the whole suite.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

# The last flag makes each address check a call, which shortens the build by about a third.
flags="-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fsanitize-address-outline-instrumentation"
if [[ -n $ESIDH_LONG ]]; then
  # A program in C must bring the sanitizers' C++ runtime for the library.
  build_with_clang all "$flags" -DCMAKE_C_FLAGS="$flags -fsanitize-link-c++-runtime -Wno-unused-command-line-argument"
  # Valgrind cannot run beside the sanitizers, nor can they under a cap on address space.
  ESIDH_LONG='' ASAN_OPTIONS=verify_asan_link_order=0 \
    ctest --test-dir "$work" --parallel "$jobs" --output-on-failure --no-tests=error -E 'ConstantTime|Cli.limits'
else
  # These take a quarter of the build, and the address checks see most of what they would.
  build_with_clang esidh_tests "$flags -fno-sanitize=null,object-size,pointer-overflow,vptr"
  chosen=('*Oracle.AgreesInLanes/bob_3_7' '*Oracle.AgreesInLanes/toy_431' '*Oracle.AgreesOnAdx/spare_3'
    '*MatchInLanes*/p443_crt_graph' 'BadKeys.*' 'Batches.Report*' 'CApi*' 'Chain*' 'CompressedKeys.Are*' 'CompressedKeys.OfAny*'
    'Kem*' 'Keys.*' 'Options.*' 'Parameters.*' 'Secrets.*' 'Workbench.IsRefused*')
  "$work/tests/esidh_tests" --gtest_filter="$(IFS=: && echo "${chosen[*]}")-*ThatAreBuiltIn*"
fi
