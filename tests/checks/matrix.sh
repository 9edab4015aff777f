# shellcheck shell=bash
# The tests that have a longer form: every team size, schedule and model on every set, and constant time on the built-in primes.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error \
  -R 'TeamsOf|Oracle|Models|WhenTiny|ConstantTime'
