"""Tells of each module that is imported from source, once it has run."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import Any


def is_scripts(module_name: object) -> bool:
    """Whether a module may be a script's own, as those of Python, of Sage and of this package are not."""
    top = str(module_name).partition(".")[0]
    return top not in ("sage", "cypari2", "esidh") and top not in sys.stdlib_module_names


class ImportWatcher:
    """A finder that leaves the finding to the others, and the module its usual loader."""

    def __init__(self, on_import: Callable[[ModuleType], None]) -> None:
        self._on_import = on_import

    def start(self) -> None:
        sys.meta_path.insert(0, self)

    def stop(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)

    def find_spec(self, name: str, path: Any, target: ModuleType | None = None) -> ModuleSpec | None:
        if not is_scripts(name) or self not in sys.meta_path:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                if type(spec.loader) is SourceFileLoader:
                    self._watch(spec.loader)
                return spec
        return None

    def _watch(self, loader: SourceFileLoader) -> None:
        """Each module has a loader of its own, which is as it was once the module runs."""

        def exec_module(module: ModuleType) -> None:
            del vars(loader)["exec_module"]
            loader.exec_module(module)
            if self in sys.meta_path:
                self._on_import(module)

        vars(loader)["exec_module"] = exec_module
