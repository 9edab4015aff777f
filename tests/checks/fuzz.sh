# shellcheck shell=bash
# libFuzzer on each parser, for ten minutes in a long run and else for five seconds. A finding is left in the log's folder.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

build_with_clang fuzzer "-O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all" -DESIDH_FUZZ=ON
cd "$work"
fuzz_one() {
  local longest=10000
  if [[ $3 =~ ^(expression|key|quota|words)$ ]]; then longest=512; fi
  mkdir -p "corpus/$3"
  ESIDH_PARSER=$3 tests/fuzzer -max_total_time="$2" -max_len="$longest" -timeout=25 -artifact_prefix="$3-" -print_final_stats=1 \
    "corpus/$3" "$1/tests/fuzz/seeds/$3" "$1/tests/formats/1" >"$3.log" 2>&1 || { tail -n 40 "$3.log" && return 1; }
  echo "$3: $(grep -o 'Done .*' "$3.log")"
}
export -f fuzz_one
find "$root/tests/fuzz/seeds" -mindepth 1 -maxdepth 1 -printf '%f\n' |
  xargs -P "$jobs" -n 1 bash -c 'fuzz_one "$@"' fuzz_one "$root" "$([[ -n $ESIDH_LONG ]] && echo 600 || echo 5)"
