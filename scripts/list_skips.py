"""Lists what a run of the tests skipped, and why: list_skips.py CTEST_JUNIT.xml"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree

GOOGLE_TEST = re.compile(r": Skipped\n(.+)")
UNITTEST = re.compile(r"^(\w+) \(.*\.\.\. skipped ['\"](.*)['\"]$", re.MULTILINE)


def skips(path: str) -> Iterator[tuple[str, str]]:
    """Yields the name and the reason of each. One of CTest's tests may hold many of Python's."""
    for case in ElementTree.parse(path).iter("testcase"):
        name, output = case.get("name", ""), case.findtext("system-out", "")
        if case.find("skipped") is not None:
            last_line = output.strip().rpartition("\n")[2]
            yield (
                name,
                found[1] if (found := GOOGLE_TEST.search(output)) else last_line or "it gave no reason",
            )
        for test, reason in UNITTEST.findall(output):
            yield f"{name}.{test}", reason


def main() -> None:
    by_reason = defaultdict(list)
    for name, reason in skips(sys.argv[1]):
        by_reason[reason].append(name)
    print("Skipped tests:" if by_reason else "No test was skipped.")
    for reason, names in by_reason.items():
        print(f"  {len(names)}, since {reason}:", *names, sep="\n    ")


if __name__ == "__main__":
    main()
