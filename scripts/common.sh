# shellcheck shell=bash
# What the scripts share: where things are, installing packages, and building.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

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

# install_packages JOB...: installs what these jobs lack on Debian, and lists their needs elsewhere.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This system has no apt, so nothing is installed. These are needed (Debian's names first):"
    packages_for "$@" | sed 's/^/  /' >&2
    return
  fi

  local package missing=() as_root=()
  while read -r package _; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done < <(packages_for "$@")
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "packages are missing; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing with apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  # One unreachable source fails the update, yet the others may hold all that is needed.
  "${apt[@]}" update >&2 || say "warning: apt-get update failed; trying the package lists at hand"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
    die "apt-get failed; install these, then try again: ${missing[*]}"
}

# configure DIRECTORY [CMAKE_OPTION...]: a directory that is configured already keeps its generator.
configure() {
  local directory=$1 generator=()
  shift
  command -v cmake >/dev/null || die "cmake is missing; install CMake 3.22 or later"
  if [[ ! -e $directory/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake --no-warn-unused-cli -S "$root" -B "$directory" "${generator[@]}" "$@" >/dev/null ||
    die "CMake could not configure $directory; see its message above, and docs/building.md"
}

# compile TARGET: progress goes to standard error, which leaves standard output to results.
compile() { cmake --build "$build" --parallel "$jobs" --target "$1" >&2; }
