# shellcheck shell=bash
# The address and undefined-behaviour sanitizers: on tests of the library and the program or, in a long run, on the whole suite.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

flags="-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
# The OpenMP runtime leaks as it grows. With a block's direct caller alone on record, that hides no leak of ours.
echo 'leak:libomp.so' >"$work/leaks"
export ASAN_OPTIONS=malloc_context_size=2 LSAN_OPTIONS="suppressions='$work/leaks':print_suppressions=0"
if [[ -n $ESIDH_LONG ]]; then
  # The runtime is a shared library, so that programs in C and in Python can bring it for ours.
  runtime=$(clang -print-file-name="libclang_rt.asan-$(uname -m).so")
  build_with_clang all "$flags -shared-libsan -Wl,-rpath,${runtime%/*} -Wno-unused-command-line-argument"
  export ESIDH_LONG=''
  ctest --test-dir "$work" --parallel "$jobs" --output-on-failure --no-tests=error
  # Python itself leaves memory to the end of the process.
  cd "$root/tests/python"
  LD_PRELOAD=$runtime ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 PYTHONMALLOC=malloc PYTHONPATH=$work/python \
    SANITIZED=1 MOCK_PEER_PLAIN=$work/tests/libmock_peer_plain.so python3 -B -m unittest
else
  # Making each address check a call shortens the build by about a third.
  flags+=" -fsanitize-address-outline-instrumentation"
  # These take a quarter of the build, and the address checks see most of what they would.
  build_with_clang "esidh_tests esidh_cli esidh_shared mock_chain_api" "$flags -fno-sanitize=null,object-size,pointer-overflow,vptr"
  chosen=('*Oracle.AgreesInLanes/bob_3_7' '*Oracle.AgreesInLanes/toy_431' '*Oracle.AgreesOnAdx/spare_3'
    '*MatchInLanes*/p443_crt_graph' 'BadKeys.*' 'Batches.Report*' 'CApi*' 'Chain*' 'CompressedKeys.Are*' 'CompressedKeys.OfAny*'
    'Kem*' 'Keys.*' 'Options.*' 'Parameters.*' 'Secrets.*' 'Workbench.IsRefused*')
  "$work/tests/esidh_tests" --gtest_filter="$(IFS=: && echo "${chosen[*]}")-*ThatAreBuiltIn*"
  # These take the program through every kind of file that it reads.
  topics='compare|dimension_two|exchange|formats|json_errors|keys|own_strategies|params|report|sets|usage'
  ctest --test-dir "$work" --output-on-failure --no-tests=error -R "^Cli[.]($topics)\$"
fi
