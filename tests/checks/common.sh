# shellcheck shell=bash
# What the checks share. scripts/check has built everything in $build, and sets ESIDH_LONG for the long runs.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

ESIDH_LONG=${ESIDH_LONG-}
work=$build/checks/$(basename "$0" .sh)
mkdir -p "$work"
# Clang's idle OpenMP workers would spin for 200 ms, on a core that another check needs.
export KMP_BLOCKTIME=1

# The long forms optimise everything.
quick=-DCMAKE_PROJECT_esidh_INCLUDE=$root/tests/checks/quick.cmake
if [[ -n $ESIDH_LONG ]]; then quick=-UCMAKE_PROJECT_esidh_INCLUDE; fi

# build_with_clang TARGETS FLAGS [CMAKE_OPTION...]: builds them in $work, with assertions on.
build_with_clang() {
  configure "$work" -DCMAKE_BUILD_TYPE=Check -DESIDH_BUILD_TESTS=ON -DESIDH_WERROR=ON -DCMAKE_C_COMPILER=clang \
    -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_FLAGS="$2" -DCMAKE_CXX_FLAGS="$2" "$quick" "${@:3}"
  # shellcheck disable=SC2086
  cmake --build "$work" --parallel "$jobs" --target $1
}

# from_conda_forge PREFIX PACKAGE...: installs them there, unless an earlier run has.
from_conda_forge() {
  [[ ! -e $1/complete ]] || return 0
  command -v micromamba >/dev/null ||
    die "this check takes its tools from conda-forge; install micromamba, and put it on the PATH"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
  touch "$1/complete"
}

# build_wheel: makes a new virtual environment in $work/venv, builds the wheel with its pip, and sets $wheel.
# The checks take turns in one folder. It lies as deep as $build, so that ccache knows the two builds' files as the same.
build_wheel() {
  rm -rf "$work/dist"
  python3 -m venv --clear "$work/venv"
  SKBUILD_BUILD_DIR=$root/build-wheel SKBUILD_CMAKE_DEFINE=ESIDH_WERROR=ON \
    flock "$build/checks/wheel.lock" "$work/venv/bin/pip" wheel --no-deps --wheel-dir "$work/dist" "$root"
  # shellcheck disable=SC2034
  wheel=$(echo "$work"/dist/esidh-*.whl)
}
