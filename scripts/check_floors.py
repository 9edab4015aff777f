"""Checks that each floor and room includes only what it stands on, and that no folder is crowded.

Run from the root: check_floors.py FILE...
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

# The floors, from the lowest. A floor includes only from those on earlier lines.
FLOORS = [
    {"support"},
    {"core"},
    {"strategies"},
    {"parallel"},
    {"engine"},
    {"protocol"},
    {"esidh"},
    {"primes", "bench"},
    {"render"},
    {"reproduce"},
    {"cli"},
    {"examples"},
]
# The same for the rooms of a folder. "." is the folder itself, without its rooms.
ROOMS = {
    "core": [
        {"numbers"},
        {"fp_asm"},
        {"field", "formulas"},
        {"compiler"},
        {"curves"},
        {"points"},
        {"surfaces", "torsion"},
    ],
    "strategies": [{"tasks"}, {"trees"}, {"plans"}, {"search", "own"}, {"."}],
    "parallel": [{"machine"}, {"timing"}, {"."}],
    "engine": [{"operations"}, {"."}],
    "esidh": [{"params", "keys"}, {"compression"}, {"exchange"}, {"chains"}, {"."}, {"c"}],
    "bench": [{"results"}, {"predict", "peers"}, {"measure"}, {"suites"}],
    "render": [{"tables"}, {"plots", "runs"}, {"report"}],
    "reproduce": [{"published"}, {"."}],
}
# These floors have no field code, and see nothing of core but what is listed.
OF_CORE = {"strategies": ("core/numbers/",), "parallel": ()}
# These installed headers only give names to choices, errors and sets, and so every floor may include them.
VOCABULARY = {
    "esidh/error.hpp",
    "esidh/export.hpp",
    "esidh/options.hpp",
    "esidh/parameters.hpp",
    "esidh/workbench.hpp",
}
# Each folder in it is a back end. It stands on the files beside it, and nothing else includes from it.
BACKENDS = "core/fp_asm"
MAX_FILES = 30

INCLUDE = r'\s*#\s*include\s*[<"]'
# A library, the one folder that may see it, and the lines that show its use.
CONFINED = [
    ("Xbyak", "core/fp_asm", INCLUDE + r"xbyak/"),
    ("VIXL", "core/fp_asm", INCLUDE + r"vixl/"),
    ("cpuid", "core/fp_asm", INCLUDE + r"cpuid\.h|.*\b__builtin_cpu_(supports|is)\b"),
    ("OpenMP", "parallel", INCLUDE + r"omp\.h|\s*#\s*pragma\s+omp\b"),
    ("pthreads", "parallel", INCLUDE + r"(pthread\.h|thread>)"),
    ("hwloc", "parallel", INCLUDE + r"hwloc[./]"),
    ("CLI11", "cli", INCLUDE + r"CLI/"),
]


def level_in(levels: list[set[str]], name: str) -> int | None:
    return next((level for level, names in enumerate(levels) if name in names), None)


def floor_of(path: str) -> str | None:
    floor = path.split("/")[0]
    return floor if "/" in path and level_in(FLOORS, floor) is not None else None


def room_of(path: str) -> str:
    parts = path.split("/")
    return parts[1] if len(parts) > 2 else "."


def stands_on(levels: list[set[str]], upper: str, lower: str) -> bool:
    high, low = level_in(levels, upper), level_in(levels, lower)
    return upper == lower or (high is not None and low is not None and low < high)


def is_installed(path: str) -> bool:
    return re.fullmatch(r"esidh/(\w+\.hpp|esidh\.h)", path) is not None


def is_standard(header: str) -> bool:
    return re.fullmatch(r"[a-z_]+|(std[a-z]+|string)\.h", header) is not None


def privacy_fault(path: str, header: str) -> str | None:
    """A private header serves its owner, and the tests that mirror its folder."""
    folder = Path(header).parent
    if floor_of(header) == "esidh" and not is_installed(header):
        owner = Path("esidh")
    elif folder.parent == Path(BACKENDS) and folder.name != "lanes":  # Two back ends share that one.
        owner = folder
    else:
        return None
    tests = Path("tests", folder if owner != folder else BACKENDS)
    if Path(path).is_relative_to(owner) or Path(path).is_relative_to(tests):
        return None
    return f"{header} is private to {owner}; move what is needed to a floor below"


def include_fault(path: str, header: str) -> str | None:
    """Why the file at `path` may not include `header`, if it may not."""
    floor, target = floor_of(path), floor_of(header)
    if fault := privacy_fault(path, header):
        return fault
    if floor is None:  # It is a test.
        return None
    if ".." in Path(header).parts or (target is None and (Path(path).parent / header).is_file()):
        return f"write the path of {header} from the root"
    if (is_installed(path) or floor == "examples") and not (is_installed(header) or is_standard(header)):
        return f"{header} is not installed; include only public and standard headers here"
    if header.startswith("tests/"):
        return f"{floor} does not stand on the tests"
    if target is None or header in VOCABULARY or (floor == "esidh" and is_installed(header)):
        return None
    hidden = target == "core" and not header.startswith(OF_CORE.get(floor, "core/"))
    if hidden or not stands_on(FLOORS, floor, target):
        return f"{floor} does not stand on the folder of {header}; move the code to a floor that does"
    own, other = room_of(path), room_of(header)
    if target == floor and floor in ROOMS and not stands_on(ROOMS[floor], own, other):
        return f"{floor}/{own} does not stand on {floor}/{other}; move the code to a room that does"
    return None


def faults(path: str) -> Iterator[str]:
    floor = floor_of(path)
    if floor is None and not path.startswith("tests/"):
        yield f"{path}: is on no floor; add its folder to scripts/check_floors.py"
        return
    if floor in ROOMS and level_in(ROOMS[floor], room_of(path)) is None:
        yield f"{path}: is in no room; move it, or add its folder to scripts/check_floors.py"
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), start=1):
        for library, owner, pattern in CONFINED:
            if floor is not None and not path.startswith(owner + "/") and re.match(pattern, line):
                yield f"{path}:{number}: only {owner} may see {library}; call it through that folder"
        included = re.match(INCLUDE + r'([^>"]+)', line)
        if included and (fault := include_fault(path, included[1])):
            yield f"{path}:{number}: {fault}"


def crowds(paths: list[str]) -> Iterator[str]:
    for folder, count in Counter(Path(path).parent for path in paths).items():
        if count > MAX_FILES:
            yield f"{folder}: has {count} source files, more than {MAX_FILES}; give it rooms"


def main() -> int:
    found = [fault for path in sys.argv[1:] for fault in faults(path)] + list(crowds(sys.argv[1:]))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
