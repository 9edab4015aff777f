#!/usr/bin/env bash
# One check of an installed copy: installed_copy.sh CHECK. CMakeLists.txt sets the environment.
set -euo pipefail
: "${SOURCE:?} ${BUILD:?} ${WORK:?} ${BINDIR:?} ${LIBDIR:?} ${INCLUDEDIR:?} ${DATADIR:?} ${MANDIR:?}"
: "${CC:?} ${CXX:?} ${CMAKE:?}"
prefix=$WORK/moved

expect_agreement() { "$@" p434 cores=1 | grep 'Alice and Bob agree on 110 bytes (threads: 1)'; }

# The first value of a key in the JSON on standard input.
value_of() { tr -d ' \n' | sed "s/\"$1\":\"/\n/" | sed -n '2s/".*//p'; }

# build_by_pkg_config FOLDER/NAME: makes $WORK/NAME_c of NAME.c and $WORK/NAME_cpp of NAME.cpp, and lets them find
# the library.
build_by_pkg_config() {
  local flags strict=(-Wall -Wextra -Wpedantic -Werror)
  # xargs undoes pkg-config's escaping of spaces.
  flags=$(PKG_CONFIG_LIBDIR=$prefix/$LIBDIR/pkgconfig pkg-config --cflags --libs esidh)
  xargs "$CC" -std=c99 "${strict[@]}" "$1.c" -o "$WORK/${1##*/}_c" <<<"${CFLAGS-} $flags"
  xargs "$CXX" -std=c++20 "${strict[@]}" "$1.cpp" -o "$WORK/${1##*/}_cpp" <<<"${CXXFLAGS-} $flags"
  export LD_LIBRARY_PATH=$prefix/$LIBDIR
}

case $1 in
  InstallsAndMoves)
    rm -rf "$WORK"
    # Naming the component spares install_manifest.txt, the record of a real installation.
    DESTDIR='' "$CMAKE" --install "$BUILD" --prefix "$WORK/first" --component Unspecified
    mv "$WORK/first" "$prefix"
    ;;
  HasOnlyThePublicHeaders)
    diff <(cd "$SOURCE" && printf '%s\n' esidh/*.hpp esidh/esidh.h | sort) \
      <(find "$prefix/$INCLUDEDIR" -type f -printf '%P\n' | sort)
    ;;
  ExportsTheApiAndNoInternals)
    symbols=$(nm --dynamic --demangle --defined-only "$prefix/$LIBDIR/libesidh.so")
    diff <(grep -o 'esidh_[a-z_]*(' "$SOURCE/esidh/esidh.h" | tr -d '(' | sort -u) \
      <(sed -n 's/.* T \(esidh_[a-z_]*\).*/\1/p' <<<"$symbols" | sort)
    if grep -E 'esidh::(support|core|fp_asm|strategies|parallel|engine|protocol|detail)::[^(]*\(|Xbyak|vixl' <<<"$symbols"; then exit 1; fi
    ;;
  ProgramGivesAKnownAnswer)
    answers=$SOURCE/tests/vectors/p443.json
    expected=$(value_of shared <"$answers")
    actual=$("$prefix/$BINDIR/esidh" exchange --params p443 --json \
      --alice-secret "$(value_of alice_secret <"$answers")" \
      --bob-secret "$(value_of bob_secret <"$answers")" | value_of alice_shared)
    [[ -n $expected && $actual == "$expected" ]]
    ;;
  LoadsNoLibraryFromTheCurrentFolder)
    mkdir -p "$WORK/decoys" && cd "$WORK/decoys"
    touch libgmp.so.10 libm.so.6
    for file in "$BUILD"/{bin/esidh,lib/libesidh.so} "$prefix"/{"$BINDIR/esidh","$LIBDIR/libesidh.so"}; do
      env -u LD_LIBRARY_PATH ldd "$file" | grep 'libgmp.so.10 => /'
      # No entry may be empty or relative.
      if readelf --dynamic "$file" | grep -E 'R(UN)?PATH.*\[(.*:)?[^/]'; then exit 1; fi
    done
    ;;
  HasTheManualAndTheCompletions)
    program=$prefix/$BINDIR/esidh
    "$program" help --man | cmp - "$prefix/$MANDIR/man1/esidh.1"
    "$program" completion bash | cmp - "$prefix/$DATADIR/bash-completion/completions/esidh"
    "$program" completion zsh | cmp - "$prefix/$DATADIR/zsh/site-functions/_esidh"
    for part in README.md docs examples; do diff -r "$SOURCE/$part" "$prefix/$DATADIR/doc/esidh/$part"; done
    ;;
  ExamplesBuildByFindPackage)
    "$CMAKE" -S "$SOURCE/examples" -B "$WORK/find-package" -DCMAKE_PREFIX_PATH="$prefix"
    grep -F "esidh_DIR:PATH=$prefix/" "$WORK/find-package/CMakeCache.txt"
    "$CMAKE" --build "$WORK/find-package"
    expect_agreement "$WORK/find-package/exchange_c"
    expect_agreement "$WORK/find-package/exchange_cpp"
    ;;
  ExamplesBuildByPkgConfig)
    build_by_pkg_config "$SOURCE/examples/exchange"
    expect_agreement "$WORK/exchange_c"
    expect_agreement "$WORK/exchange_cpp"
    ;;
  ExportsTheCApiOfTheRelease)
    nm --dynamic --defined-only "$prefix/$LIBDIR/libesidh.so" | awk '{ print $3 }' >"$WORK/symbols"
    if grep -vxFf "$WORK/symbols" "$SOURCE/tests/release/symbols.txt"; then exit 1; fi
    ;;
  ServesCallersOfTheRelease)
    build_by_pkg_config "$SOURCE/tests/release/caller"
    cd "$SOURCE/tests/formats/1"
    "$WORK/caller_c"
    "$WORK/caller_cpp"
    ;;
  *)
    echo "no check is called $1" >&2
    exit 2
    ;;
esac
