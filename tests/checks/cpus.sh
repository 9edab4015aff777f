# shellcheck shell=bash
# Known answers on emulated CPUs: this build on older ones of its own kind and, from x86-64, a cross build on AArch64.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

sets=(p434 p443 ${ESIDH_LONG:+p751 p765})

case $(uname -m) in
  x86_64) ;;
  aarch64) exec qemu-aarch64 -cpu cortex-a53 "$build/probes/probe" answers portable "${sets[@]}" ;;
  *) exec "$build/probes/probe" answers portable "${sets[@]}" ;;
esac

# Haswell has BMI2 without ADX, and so lanes over portable code.
for cpu in Nehalem:portable Haswell:avx2; do
  emulated=(qemu-x86_64 -cpu "${cpu%:*},check=off")
  "${emulated[@]}" "$build/probes/probe" answers "${cpu#*:}" "${sets[@]}"
  "${emulated[@]}" "$build/bin/esidh" primes check '2^216*3^137-1'
  "${emulated[@]}" "$build/bin/esidh" exchange --params p434 --compress --json | grep "\"backend\": \"${cpu#*:}\""
  status=0
  "${emulated[@]}" "$build/bin/esidh" exchange --params p434 --backend adx || status=$?
  ((status == 2))
done

# The AArch64 libraries are unpacked here, with package lists of their own, so the system stays as it is.
sysroot=$work/sysroot
if [[ ! -e $sysroot/complete ]]; then
  mkdir -p "$work/apt/lists/partial" "$work/apt/debs" "$sysroot"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$work/apt/lists"
    -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update || say "warning: apt-get update failed; trying the package lists at hand"
  # The names of run-time libraries change between releases, so apt says which are needed. The cross compiler
  # brings its own C and C++ libraries.
  needed=$("${apt[@]}" install --simulate --no-install-recommends libfmt-dev libgmp-dev libhwloc-dev libssl-dev |
    awk '$1 == "Inst" && $2 ~ /^z?lib/ && $2 !~ /^lib(c6|c-|gcc|stdc|perl)/ { print $2 }')
  (cd "$work/apt/debs" && xargs "${apt[@]}" download <<<"$needed")
  for deb in "$work"/apt/debs/*.deb; do dpkg-deb --extract "$deb" "$sysroot"; done
  touch "$sysroot/complete"
fi
libraries=$sysroot/usr/lib/aarch64-linux-gnu
export PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot
cmake -S "$root/tests/checks/cross" -B "$work/cross" -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CXX_FLAGS="-Og -isystem $sysroot/usr/include/aarch64-linux-gnu" \
  -DCMAKE_PREFIX_PATH="$sysroot/usr" -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries" -DESIDH_WERROR=ON
cmake --build "$work/cross" --parallel "$jobs" --target probe ${ESIDH_LONG:+esidh_cli}
emulated=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries")
"${emulated[@]}" "$work/cross/probes/probe" answers portable "${sets[@]}"
if [[ -n $ESIDH_LONG ]]; then "${emulated[@]}" "$work/cross/esidh/bin/esidh" exchange --params p765 --compress; fi
