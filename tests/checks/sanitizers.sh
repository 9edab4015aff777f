# shellcheck shell=bash
# The address and undefined-behaviour sanitizers: on the library's tests or, in a long run, on the whole suite.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

flags="-O1 -fsanitize=address,undefined -fno-sanitize-recover=all"
if [[ -n $ESIDH_LONG ]]; then
  build_with_clang all "$flags"
  # Valgrind cannot run beside the sanitizers, nor can they under a cap on address space.
  ESIDH_LONG='' ASAN_OPTIONS=verify_asan_link_order=0 \
    ctest --test-dir "$work" --parallel "$jobs" --output-on-failure --no-tests=error -E 'ConstantTime|Cli.limits'
else
  build_with_clang esidh_tests "$flags"
  "$work/tests/esidh_tests" --gtest_brief=1 --gtest_filter="*Oracle.AgreesInLanes*:*Oracle.AgreesOnAdx*:*KnownAnswers.MatchInLanes*p443*:\
BadKeys.*:Batches.Report*:CApi*:Chain*:CompressedKeys.*:Kem*:Keys.*:Options.*:Parameters.*:Secrets.*-*Thousand*:*Cln16*:*/bits_*:*ThatAreBuiltIn*"
fi
