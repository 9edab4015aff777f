# shellcheck shell=bash
# The wheel that pip builds holds its libraries, and works in a virtual environment that has nothing else. The long
# form runs all the package's tests on it, and also installs the last commit from its Git URL.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

build_wheel
venv=$work/venv
"$venv/bin/pip" install --no-index "$wheel"

# Whatever the package loads from elsewhere is a runtime of C or C++, or zlib.
package=$(echo "$venv"/lib/python3*/site-packages/esidh)
ls "$package"/{py.typed,sage/kummer.py,libs/libgmp-esidh.so*}
ldd "$package/esidh" "$package/libesidh.so" >"$work/loaded"
if grep '=>' "$work/loaded" | grep -vF "=> $package/" | grep -vE '^\s*(\S*/ld-|lib(c|m|mvec|z|gcc_s|stdc\+\+)\.so)'; then
  die "the wheel needs these libraries of the system"
fi

"$venv/bin/esidh" exchange --params p443 --cores 2
tests=(test_exchange test_isogenies)
if [[ -n $ESIDH_LONG ]]; then tests=(discover); fi
cd "$root/tests/python"
MOCK_PEER_PLAIN=$(find "$build/tests" -name 'libmock_peer_plain.so') "$venv/bin/python" -B -E -m unittest "${tests[@]}"

[[ -n $ESIDH_LONG ]] || exit 0
python3 -m venv --clear "$venv"
"$venv/bin/pip" install --no-cache-dir "git+file://$root"
"$venv/bin/python" -B -E -m unittest test_exchange
