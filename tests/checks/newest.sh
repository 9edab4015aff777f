# shellcheck shell=bash
# Everything builds without warnings, and passes its tests, with the newest compilers, CMake and libraries of
# conda-forge: newest.sh [gcc|clang]... A later run builds only what has changed. To move to newer versions, remove
# the check's folder.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

compilers=("$@")
if (($# == 0)); then compilers=(gcc clang); fi
for compiler in "${compilers[@]}"; do
  [[ $compiler == gcc || $compiler == clang ]] || die "no compiler is called $compiler; choose gcc or clang"
done

tools=$work/tools
from_conda_forge "$tools" gxx clangxx llvm-openmp cmake ninja pkg-config \
  benchmark cli11 fmt gmock gmp gtest libhwloc libxml2-devel nlohmann_json openssl rapidcheck utfcpp xbyak
micromamba list --prefix "$tools" | awk '$1 ~ /^(gxx|clangxx|cmake|fmt|cli11|xbyak|gmp|nlohmann_json)$/ { print $1, $2 }'

# These compilers do not search /usr/include, where Valgrind's headers are.
mkdir -p "$work/include"
ln -sfn /usr/include/valgrind "$work/include/valgrind"
export PATH=$tools/bin:$PATH CMAKE_PREFIX_PATH=$tools PKG_CONFIG_LIBDIR=$tools/lib/pkgconfig:$tools/share/pkgconfig

status=0
for compiler in "${compilers[@]}"; do
  cxx=clang++
  if [[ $compiler == gcc ]]; then cxx=g++; fi
  # These libraries do not include VIXL.
  configure "$work/$compiler" -DCMAKE_BUILD_TYPE=Release -DESIDH_BUILD_TESTS=ON -DESIDH_WERROR=ON -DESIDH_ARM64=OFF \
    -DCMAKE_C_COMPILER="$compiler" -DCMAKE_CXX_COMPILER="$cxx" -DCMAKE_CXX_FLAGS="-isystem $work/include"
  cmake --build "$work/$compiler" --parallel "$jobs" -- -k 0 &&
    ESIDH_LONG='' ctest --test-dir "$work/$compiler" --parallel "$jobs" --output-on-failure --no-tests=error ||
    status=1
done
exit "$status"
