# shellcheck shell=bash
# libFuzzer on each parser, for ten minutes of CPU time in a long run, and else for five seconds. A finding is left in
# the check's folder.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

build_with_clang fuzzer "-O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all" -DESIDH_FUZZ=ON
cd "$work"
fuzz_one() {
  local longest=10000 spent=0 runs=0 TIMEFORMAT='%0U + %0S'
  if [[ $3 =~ ^(expression|key|points|product|quota|words)$ ]]; then longest=512; fi
  mkdir -p "corpus/$3"
  # libFuzzer counts the time of the clock, so on a busy machine it must go on from its corpus.
  while ((spent < $2)); do
    { time ESIDH_PARSER=$3 tests/fuzzer -max_total_time=$(($2 - spent + 1)) -max_len="$longest" -timeout=25 \
      -artifact_prefix="$3-" "corpus/$3" "$1/tests/fuzz/seeds/$3" "$1"/tests/formats/* >"$3.log" 2>&1; } 2>"$3.time" ||
      { tail -n 40 "$3.log" && return 1; }
    spent=$((spent + $(<"$3.time"))) runs=$((runs + $(awk '$1 == "Done" { print $2 }' "$3.log")))
  done
  echo "$3: $runs inputs in $spent s of CPU time"
}
export -f fuzz_one
find "$root/tests/fuzz/seeds" -mindepth 1 -maxdepth 1 -printf '%f\n' |
  xargs -P "$jobs" -n 1 bash -c 'fuzz_one "$@"' fuzz_one "$root" "$([[ -n $ESIDH_LONG ]] && echo 600 || echo 5)"
