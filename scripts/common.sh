# shellcheck shell=bash
# What the scripts share: where things are, installing packages, and building.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build
# nproc counts the CPUs of the affinity mask, but would also obey these two variables.
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)}

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 2
}

# packages_for JOB...: the lines "package purpose" of packages.txt for these jobs.
packages_for() {
  local job
  for job in "$@"; do sed -n "s/^$job  *//p" "$root/scripts/packages.txt"; done
}

# is_installed PACKAGE[|PACKAGE...]: whether any of them is.
is_installed() {
  local package
  for package in ${1//|/ }; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] && return
  done
  return 1
}

# install_packages JOB...: installs what these jobs lack on Debian, and lists their needs elsewhere.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This system has no apt, so nothing is installed. These are needed (Debian's names first):"
    packages_for "$@" | sed 's/^/  /' >&2
    return
  fi

  local package purpose architecture missing=() as_root=()
  architecture=$(dpkg --print-architecture)
  while read -r package purpose; do
    [[ $purpose != \[* || $purpose == "[$architecture]"* ]] || continue
    is_installed "$package" || missing+=("${package%%|*}")
  done < <(packages_for "$@")
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "packages are missing; as root, run: apt-get install --no-remove ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing with apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  # One unreachable source fails the update, yet the others may hold all that is needed.
  "${apt[@]}" update >&2 || say "warning: apt-get update failed; trying the package lists at hand"
  "${apt[@]}" install -y --no-remove --no-install-recommends "${missing[@]}" >&2 ||
    die "apt-get failed, or would have had to remove a package; install these yourself, then try again: ${missing[*]}"
}

# configure DIRECTORY [CMAKE_OPTION...]: a directory that is configured already keeps its generator.
configure() {
  local directory=$1 generator=() is_new=
  shift
  command -v cmake >/dev/null || die "cmake is missing; install CMake 3.22 or later"
  [[ -e $directory/CMakeCache.txt ]] || is_new=1
  if [[ -n $is_new ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$directory" "${generator[@]}" "$@" >/dev/null && return
  # The cache of a first attempt would hold the next one to the same compiler, whatever CXX says.
  if [[ -n $is_new ]]; then rm -f "$directory/CMakeCache.txt"; fi
  die "CMake could not configure $directory; see its message above, and docs/building.md"
}

# compile TARGET...: progress goes to standard error, which leaves standard output to results.
compile() { cmake --build "$build" --parallel "$jobs" --target "$@" >&2; }
