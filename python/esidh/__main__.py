"""The `esidh` command, which hands its process over to the program inside the package."""

import os
import sys

from esidh.program import PROGRAM, environment


def main() -> None:
    os.execve(PROGRAM, ["esidh", *sys.argv[1:]], environment())


if __name__ == "__main__":
    main()
