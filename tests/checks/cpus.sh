# shellcheck shell=bash
# Emulated CPUs: known answers from this build on older ones of its own kind and, from x86-64, the AArch64 routines at
# the limits of their bounds. The long form builds everything for AArch64, for known answers, constant time and counts.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

sets=(p443 ${ESIDH_LONG:+p434 p751 p765})

# digests_that_vary: reads a label and two digests from each line, and names those that are not the same under a label.
digests_that_vary() {
  awk '$1 in path { if ($2 "" != path[$1]) print $1, "path"; if ($3 "" != addresses[$1]) print $1, "addresses" }
    NF != 3 { print "no digests:", $0 } { path[$1] = $2; addresses[$1] = $3 } END { if (NR == 0) print "no spans" }'
}

# check_aarch64 PROBE QEMU_OPTION...: runs the probe on a CPU that has only ARMv8.0.
check_aarch64() {
  local probe=$1 emulated=(qemu-aarch64 -cpu cortex-a53 "${@:2}") unusual=(sets/{no_zero_limb,spare_0,toy_431})
  if [[ -n $ESIDH_LONG ]]; then unusual+=(sets/{spare_0_one_limb,top_limb_1_bit,limbs_13,bits_1530,bits_1536}); fi
  "${emulated[@]}" "$probe" answers arm64 "${sets[@]}" "${unusual[@]}"

  if [[ $(qemu-aarch64 -h) != *-plugin* ]]; then
    say "warning: this QEMU takes no plugins, so nothing on AArch64 is traced or counted"
    return
  fi
  local major
  major=$(qemu-aarch64 --version | sed -n 's/.* version \([0-9]*\).*/\1/p')
  cc -O2 -shared -fPIC -DINTERFACE_VERSION=$((major < 9 ? 1 : 2)) "$root/tests/probe/qemu_trace.c" -o "$work/trace.so"
  local traced=("${emulated[@]}" -plugin "$work/trace.so" "$probe")
  "${traced[@]}" leaks | digests_that_vary | diff - <(printf '%s\n' 'branch path' 'address addresses')
  "${traced[@]}" secrets arm64 sets/bob_3_7 sets/spare_3 ${ESIDH_LONG:+"${sets[@]}" sets/no_zero_limb sets/bits_1536} |
    digests_that_vary | diff - /dev/null
  echo "no path and no address depends on a secret"

  [[ -n $ESIDH_LONG ]] || return 0
  local name backend count
  for name in p434 p751; do
    for backend in arm64 portable; do
      # The difference leaves out the start and the opening.
      for count in 1 3; do "${traced[@]}" exchanges "$backend" "$name" "$count" 2>&1; done |
        awk -v what="$name on $backend" 'NR == 2 { printf "counted: an exchange of %s is %d instructions, %d multiplications\n",
          what, ($1 - all) / 2, ($3 - products) / 2 } { all = $1; products = $3 }'
    done
  done
}

case $(uname -m) in
  x86_64) ;;
  aarch64)
    check_aarch64 "$build/probes/probe"
    exit
    ;;
  *) exec "$build/probes/probe" answers portable "${sets[@]}" ;;
esac

# Haswell has BMI2 without ADX, and so lanes over portable code. A race under QEMU would time the emulator.
export ESIDH_AUTO=model
for cpu in Nehalem:portable Haswell:avx2; do
  emulated=(qemu-x86_64 -cpu "${cpu%:*},check=off")
  "${emulated[@]}" "$build/probes/probe" answers "${cpu#*:}" "${sets[@]}"
  "${emulated[@]}" "$build/bin/esidh" primes check '2^216*3^137-1'
  "${emulated[@]}" "$build/bin/esidh" exchange --params p434 --compress --json | grep "\"backend\": \"${cpu#*:}\""
  for lacking in adx ifma ifma256 arm64; do
    status=0
    "${emulated[@]}" "$build/bin/esidh" exchange --params p434 --backend "$lacking" || status=$?
    ((status == 2))
  done
done
ESIDH_AUTO='' "${emulated[@]}" "$build/bin/esidh" info --json | grep '"backend_chosen_by": "race"'
# A back end that is named gives the same plan with and without ADX.
plan=("$build/bin/esidh" plan --params "$root/tests/params/sets/bob_3_7.json" --cores '1,2' --backend avx2 --csv)
on_haswell=$("${emulated[@]}" "${plan[@]}")
if grep -qw avx2 /proc/cpuinfo; then "${plan[@]}" | diff - <(printf '%s\n' "$on_haswell"); fi

# The AArch64 libraries are unpacked here, with package lists of their own, so the system stays as it is.
sysroot=$work/sysroot
packages=(libfmt-dev libgmp-dev libgtest-dev libhwloc-dev libssl-dev libvixl-dev)
if [[ ! -e $sysroot/complete || $(<"$sysroot/complete") != "${packages[*]}" ]]; then
  mkdir -p "$work/apt/lists/partial" "$work/apt/debs" "$sysroot"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$work/apt/lists"
    -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update || say "warning: apt-get update failed; trying the package lists at hand"
  # The names of run-time libraries change between releases, so apt says which are needed. The cross compiler
  # brings its own C and C++ libraries.
  needed=$("${apt[@]}" install --simulate --no-install-recommends "${packages[@]}" |
    awk '$1 == "Inst" && $2 ~ /^z?lib/ && $2 !~ /^lib(c6|c-|gcc|stdc|perl)/ { print $2 }')
  (cd "$work/apt/debs" && xargs "${apt[@]}" download <<<"$needed")
  for deb in "$work"/apt/debs/*.deb; do dpkg-deb --extract "$deb" "$sysroot"; done
  echo "${packages[*]}" >"$sysroot/complete"
fi
libraries=$sysroot/usr/lib/aarch64-linux-gnu
export PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot
# The short form compiles quickly. The long one traces and counts the code that users get.
cross=$work/cross build_type='' optimise=-Og
if [[ -n $ESIDH_LONG ]]; then cross=$work/release build_type=Release optimise=''; fi
cmake -S "$root/tests/checks/cross" -B "$cross" -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_BUILD_TYPE="$build_type" \
  -DCMAKE_CXX_FLAGS="$optimise -isystem $sysroot/usr/include/aarch64-linux-gnu" \
  -DCMAKE_PREFIX_PATH="$sysroot/usr" -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries" -DESIDH_WERROR=ON
cmake --build "$cross" --parallel "$jobs" --target routines_tests ${ESIDH_LONG:+probe esidh_cli}
paths=(-L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries")
emulated=(qemu-aarch64 -cpu cortex-a53 "${paths[@]}")
if [[ -n $ESIDH_LONG ]]; then
  "${emulated[@]}" "$cross/routines_tests" --gtest_brief=1
  "${emulated[@]}" "$cross/esidh/bin/esidh" exchange --params p765 --compress
  check_aarch64 "$cross/probes/probe" "${paths[@]}"
else
  # The other tests of this program search for primes, which is slow here.
  "${emulated[@]}" "$cross/routines_tests" --gtest_brief=1 --gtest_filter='Routines.*Shape*:Backend.*'
fi
