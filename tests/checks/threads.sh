# shellcheck shell=bash
# Many exchanges under random delays and teams of 2 to 8 under ThreadSanitizer.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

timeout 1800 "$build/probes/probe" stress "$([[ -n $ESIDH_LONG ]] && echo 100002 || echo 1400)"

# libgomp would give false races, so this is Clang with its own OpenMP library.
build_with_clang "probe parallel_tests" "-O1 -fsanitize=thread"
export TSAN_OPTIONS="ignore_noninstrumented_modules=1 halt_on_error=1"
# The sanitizer's memory map does not fit every kernel's address randomisation.
steady=(setarch "$(uname -m)" -R)
"${steady[@]}" true 2>/dev/null || steady=()
"${steady[@]}" "$work/probes/probe" stress "$([[ -n $ESIDH_LONG ]] && echo 7000 || echo 140)"
"${steady[@]}" "$work/tests/parallel_tests" --gtest_filter='Executor.*:Jobs.*:Preparation.*'
