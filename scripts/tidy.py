"""Runs clang-tidy on the given files, a folder at a time.

Nearly all of clang-tidy's time goes into library headers, so files that share a folder and their flags are
joined into one translation unit. Files whose private names collide there are set apart and checked again.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLAIN_FLAGS = (f"-I{ROOT}", "-Wall", "-Wextra", "-Wshadow")

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Unit:
    files: list[Path]
    flags: Flags


def is_c(file: Path) -> bool:
    return file.suffix in (".c", ".h")


def compile_flags(build: Path) -> dict[Path, Flags]:
    """Each source file's command without the compiler, the input and the output."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def flags_for(file: Path, known: dict[Path, Flags]) -> Flags:
    """A header borrows the flags of the nearest source file, by name and then by folder."""
    if file in known:
        return known[file]
    if is_c(file):
        return (*PLAIN_FLAGS, "-std=c99", "-Wpedantic")
    near = [source for source in known if not is_c(source) and source.is_relative_to(file.parent)]
    near.sort(key=lambda source: (source.stem != file.stem, len(source.parts)))
    return known[near[0]] if near else (*PLAIN_FLAGS, "-std=c++20")


def group_name(file: Path) -> str:
    """Stand-ins and programs collide with their neighbours for certain, so they are set apart at once."""
    if file.stem.endswith("_none"):
        return "stand-ins"
    if file.is_relative_to(ROOT / "tests") and "\nint main(" in file.read_text(encoding="utf-8"):
        return str(file)
    return file.relative_to(ROOT).parts[0]


def units_of(files: list[Path], known: dict[Path, Flags]) -> list[Unit]:
    """A folder's files with the same flags go together, and so do those of all GoogleTest programs."""
    groups: dict[tuple[str, Flags], list[Path]] = defaultdict(list)
    for file in sorted(files):
        flags = flags_for(file, known)
        in_googletest = any(flag.startswith("-DESIDH_SOURCE_DIR") for flag in flags)
        groups[group_name(file), () if in_googletest else flags].append(file)
    units = []
    for members in groups.values():
        distinct = dict.fromkeys(flags_for(file, known) for file in members)
        units.append(Unit(members, tuple(flag for flags in distinct for flag in flags)))
    return sorted(units, key=lambda unit: -len(unit.files))


def run_tidy(unit: Unit, shown: str) -> str:
    """The findings in files that match `shown`; empty if there are none."""
    with tempfile.NamedTemporaryFile("w", suffix=".c" if is_c(unit.files[0]) else ".cpp") as source:
        source.writelines(f'#include "{file}"  // NOLINT\n' for file in unit.files)
        source.flush()
        options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter={shown}"]
        command = ["clang-tidy", *options, source.name, "--", *unit.flags]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return ""
    return result.stdout or result.stderr or f"clang-tidy ended with status {result.returncode}\n"


def findings(unit: Unit, shown: str) -> str:
    output = run_tidy(unit, shown)
    rejected = set(re.findall(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-", output, re.MULTILINE))
    # Nothing before the first source file can have collided with it.
    sources = [file for file in unit.files if file.suffix in (".c", ".cpp")]
    apart = [file for file in sources[1:] if str(file) in rejected]
    if not apart:
        return output
    rest = [file for file in unit.files if file not in apart]
    return findings(Unit(rest, unit.flags), shown) + findings(Unit(apart, unit.flags), shown)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a directory configured for Clang")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    files = [file.resolve() for file in arguments.files]
    shown = "^(" + "|".join(re.escape(str(file)) for file in files) + ")$"
    units = units_of(files, compile_flags(arguments.build))
    failed = False
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for output in pool.map(lambda unit: findings(unit, shown), units):
            print(output, end="", flush=True)
            failed = failed or bool(output)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
