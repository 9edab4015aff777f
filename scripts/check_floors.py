"""Checks that each folder includes only what it stands on. Run from the root: check_floors.py FILE..."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BELOW_ESIDH = {"core/fp_asm", "core", "strategies", "parallel"}
STANDS_ON: dict[str, set[str]] = {
    "core/fp_asm": set(),
    "core": {"core/fp_asm"},
    "strategies": set(),
    "parallel": {"strategies"},
    "esidh": BELOW_ESIDH,
    "primes": BELOW_ESIDH | {"esidh"},
    "bench": BELOW_ESIDH | {"esidh"},
    "cli": BELOW_ESIDH | {"esidh", "primes", "bench"},
    "examples": {"esidh"},
}
# The rooms of a floor, from the lowest. A room includes only from those on earlier lines.
ROOMS: dict[str, list[set[str]]] = {
    "bench": [
        {"published", "tables"},
        {"results"},
        {"predict", "peers"},
        {"measure"},
        {"report"},
        {"reproduce", "suites"},
    ],
}

INCLUDE = r'\s*#\s*include\s*[<"]'
# A library, the one folder that may see it, and the lines that show its use.
CONFINED = [
    ("Xbyak", "core/fp_asm", INCLUDE + r"xbyak/"),
    ("cpuid", "core/fp_asm", INCLUDE + r"cpuid\.h|.*\b__builtin_cpu_(supports|is)\b"),
    ("OpenMP", "parallel", INCLUDE + r"omp\.h|\s*#\s*pragma\s+omp\b"),
    ("pthreads", "parallel", INCLUDE + r"(pthread\.h|thread>)"),
    ("hwloc", "parallel", INCLUDE + r"hwloc[./]"),
    ("CLI11", "cli", INCLUDE + r"CLI/"),
]


def floor_of(path: str) -> str | None:
    return max((floor for floor in STANDS_ON if path.startswith(floor + "/")), key=len, default=None)


def room_fault(floor: str, path: str, header: str) -> str | None:
    """For a file and a header of one floor."""
    levels = {room: level for level, rooms in enumerate(ROOMS.get(floor, [])) for room in rooms}
    own, other = (name.removeprefix(floor + "/").split("/")[0] for name in (path, header))
    if not levels or own == other:
        return None
    if own not in levels:
        return "is in no room; add its folder to scripts/check_floors.py"
    if other in levels and levels[other] < levels[own]:
        return None
    return f"{floor}/{own} does not stand on {floor}/{other}; move the code to a room that does"


def is_installed(path: str) -> bool:
    return re.fullmatch(r"esidh/(\w+\.hpp|esidh\.h)", path) is not None


def is_standard(header: str) -> bool:
    return re.fullmatch(r"[a-z_]+|(std[a-z]+|string)\.h", header) is not None


def include_fault(path: str, floor: str, header: str) -> str | None:
    """Why the file at `path` may not include `header`, if it may not."""
    target = floor_of(header)
    if ".." in Path(header).parts or (target is None and (Path(path).parent / header).is_file()):
        return f"write the path of {header} from the root"
    if (is_installed(path) or floor == "examples") and not (is_installed(header) or is_standard(header)):
        return f"{header} is not installed; include only public and standard headers here"
    if header.startswith("tests/") or target not in STANDS_ON[floor] | {floor, None}:
        return f"{floor} does not stand on the folder of {header}; move the code to a floor that does"
    return room_fault(floor, path, header) if target == floor else None


def faults(path: str) -> Iterator[str]:
    if path.startswith("tests/"):
        return
    floor = floor_of(path)
    if floor is None:
        yield f"{path}: is on no floor; add its folder to scripts/check_floors.py"
        return
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), start=1):
        for library, owner, pattern in CONFINED:
            if floor != owner and re.match(pattern, line):
                yield f"{path}:{number}: only {owner} may see {library}; call it through that folder"
        included = re.match(INCLUDE + r'([^>"]+)', line)
        if included and (fault := include_fault(path, floor, included[1])):
            yield f"{path}:{number}: {fault}"


def main() -> int:
    found = [fault for path in sys.argv[1:] for fault in faults(path)]
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
