# shellcheck shell=bash
# Teams of 2 to 8 under ThreadSanitizer, then many exchanges under random delays.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

# libgomp would give false races, so this is Clang with its own OpenMP library.
build_with_clang "probe ${ESIDH_LONG:+parallel_tests}" "-O1 -fsanitize=thread"
export TSAN_OPTIONS="ignore_noninstrumented_modules=1 halt_on_error=1"
# The sanitizer's memory map does not fit every kernel's address randomisation.
steady=(setarch "$(uname -m)" -R)
"${steady[@]}" true 2>/dev/null || steady=()
"${steady[@]}" "$work/probes/probe" stress "$([[ -n $ESIDH_LONG ]] && echo 7000 || echo 140)"
if [[ -n $ESIDH_LONG ]]; then "${steady[@]}" "$work/tests/parallel_tests" --gtest_filter='Executor.*:Jobs.*:Preparation.*'; fi
timeout 1800 "$build/probes/probe" stress "$([[ -n $ESIDH_LONG ]] && echo 100002 || echo 1400)"
