# shellcheck shell=bash
# Outside the checkout: the Debian package, and in the long form a project that fetches this one. The latter is built with
# Clang, and so also serves the constant-time check for that compiler.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

outside=$(mktemp -d)
trap 'chmod -R u+w "$outside"; rm -rf "$outside"' EXIT
chmod 755 "$outside"
cp -r "$root/tests/checks/consumer" "$root/examples" "$root/tests/vectors/p443.json" "$outside"
cd "$outside"
read -r alice bob shared < <(python3 -c 'import json; case = json.load(open("p443.json"))["cases"][-1]
little_endian = lambda key: int(case[key], 16).to_bytes(28, "little").hex()
print(little_endian("alice_secret"), case["bob_public"], case["shared"])')

# exercise PROGRAM LIBRARY CONSUMERS: as a user who can write nothing but one folder.
exercise() {
  local user=(env HOME="$outside/home")
  if ((EUID == 0)) && setpriv --reuid=65534 --regid=65534 --clear-groups true; then
    user=(setpriv --reuid=65534 --regid=65534 --clear-groups "${user[@]}")
  fi
  rm -rf out && mkdir -p home && mkdir -m 777 out && chmod a-w home
  "${user[@]}" "$1" bench --params p434 --rounds 2 --out out/run.json
  "${user[@]}" "$1" reproduce esidh-2 --out out/paper
  "${user[@]}" "$1" report out/run.json --out out/report
  [[ -s out/paper/esidh-2.tex && -s out/report/scaling.png ]]
  for consumer in "$3/derive_c" "$3/derive_cpp" "/usr/bin/python3 examples/derive.py $2"; do
    # shellcheck disable=SC2086
    [[ $("${user[@]}" $consumer p443 "$alice" "$bob") == "$shared" ]]
  done
}

cpack --config "$build/CPackConfig.cmake" -B "$outside/package"
dpkg-deb --field package/esidh_*.deb Depends | grep libhwloc
dpkg-deb --extract package/esidh_*.deb unpacked
ls unpacked/usr/share/{man/man1/esidh.1,bash-completion/completions/esidh,zsh/vendor-completions/_esidh} \
  unpacked/usr/share/doc/esidh/{docs/commands.md,examples/exchange.c}
if readelf --dynamic unpacked/usr/bin/esidh | grep -E 'R(UN)?PATH'; then die "the packaged program has a RUNPATH"; fi
chmod -R a-w unpacked
cmake -S consumer -B from-package -G Ninja -DCMAKE_PREFIX_PATH="$outside/unpacked/usr"
cmake --build from-package
exercise unpacked/usr/bin/esidh "$(find "$outside/unpacked" -name libesidh.so)" from-package

[[ -n $ESIDH_LONG ]] || exit 0

# A repository of the files as they are now, committed or not.
mkdir repository
(cd "$root" && tar -c --exclude='./build*' --exclude=./.git .) | tar -x -C repository
git -C repository init --quiet
git -C repository add --all
git -C repository -c user.name=check -c user.email=check@invalid commit --quiet -m 'The working tree'
cmake -S consumer -B fetched -G Ninja -DREPOSITORY="file://$outside/repository" -DCMAKE_BUILD_TYPE=Release -DESIDH_WERROR=ON \
  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
cmake --build fetched --parallel "$jobs" --target derive_c derive_cpp secret_flow esidh_cli
exercise fetched/_deps/esidh-build/bin/esidh "$outside/fetched/_deps/esidh-build/lib/libesidh.so" fetched
ctest --test-dir fetched --parallel "$jobs" --output-on-failure --no-tests=error
