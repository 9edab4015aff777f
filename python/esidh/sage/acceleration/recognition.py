"""Decides whether a script's function is one whose behaviour we know, without running it.

A function's digest covers its syntax tree, but no comment, docstring, layout or message of an exception.
A copy is known if its digest is, and so is that of every function of the script that it can reach.
"""

import ast
import functools
import hashlib
import tokenize
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from sage.misc.cachefunc import CachedFunction, CachedMethod

from esidh.sage.acceleration.digests import KNOWN
from esidh.sage.acceleration.imports import is_scripts
from esidh.sage.acceleration.patches import unpatched


def _is_remark(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _spelled(node: Any) -> str:
    """The same text in every version of Python, whose trees differ in their empty fields."""
    kind = type(node)
    if kind is ast.Name:
        return str(node.id)
    if kind is list:
        return "[" + ",".join([_spelled(each) for each in node if not _is_remark(each)]) + "]"
    if kind is ast.Assert:
        return f"Assert({_spelled(node.test)})"
    if kind is ast.Raise and isinstance(node.exc, ast.Call):
        return f"Raise({_spelled(node.exc.func)})"
    if kind is ast.Constant:
        return repr(node.value)
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = [f"{name}={_spelled(value)}" for name in node._fields if (value := getattr(node, name, None))]
    return f"{kind.__name__}({','.join(fields)})"


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _nested(each)


@functools.lru_cache(maxsize=32)
def _digests(path: str, _changed: int) -> dict[CodeType, str]:
    """Those of a file's functions and methods, by their code. Code from any other text has no entry.

    No tree is kept, since so many objects would set off a full collection of Sage's heap.
    """
    with tokenize.open(path) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        text = file.read()
        tree, whole = ast.parse(text), compile(text, path, "exec", dont_inherit=True)
    nodes = {
        (node.name, node.decorator_list[0].lineno if node.decorator_list else node.lineno): node
        for top in tree.body
        for node in (top.body if isinstance(top, ast.ClassDef) else [top])
        if isinstance(node, ast.FunctionDef)
    }
    return {
        code: hashlib.sha256(_spelled(nodes[key]).encode()).hexdigest()[:12]
        for code in _nested(whole)
        if (key := (code.co_name, code.co_firstlineno)) in nodes
    }


@functools.lru_cache(maxsize=1024)
def digest(code: CodeType) -> str | None:
    """Gives nothing without the source."""
    try:
        return _digests(code.co_filename, Path(code.co_filename).stat().st_mtime_ns).get(code)
    except (OSError, SyntaxError, ValueError):
        return None


def _bare(thing: Any) -> Any:
    """The function inside a decorator that keeps its values."""
    if type(thing) in (staticmethod, classmethod):
        return thing.__func__
    if type(thing) is CachedMethod:
        return thing.__get__(None, object).f
    if type(thing) is CachedFunction:
        return thing.f
    return unpatched(thing) if type(thing) is FunctionType else thing


def reached(function: Any, owner: type | None = None) -> Iterator[Any]:
    """The script's functions that a call may run, and its other callable objects.

    These are what a reached function names in its module, and the methods of a reached class that are special
    or have a name that a reached function uses.
    """
    seen: set[int] = set()
    names: set[str] = set()
    methods: list[tuple[str, Any]] = []
    pending = [function, owner]
    while pending:
        thing = _bare(pending.pop())
        if id(thing) not in seen and callable(thing):
            seen.add(id(thing))
            if isinstance(thing, type):
                # A named tuple's methods have no source.
                if is_scripts(thing.__module__) and not issubclass(thing, tuple):
                    pending += thing.__bases__
                    methods += vars(thing).items()
            elif type(thing) is FunctionType:
                if is_scripts(thing.__globals__.get("__name__")):
                    yield thing
                    used = {name for code in _nested(thing.__code__) for name in code.co_names}
                    names |= used
                    pending += (thing.__globals__.get(name) for name in sorted(used))
            elif is_scripts(getattr(thing, "__module__", None) or type(thing).__module__):
                yield thing
        if not pending:
            pending = [each for name, each in methods if name in names or _is_special(name)]
            methods = [(name, each) for name, each in methods if not (name in names or _is_special(name))]


def _is_special(name: str) -> bool:
    return name.startswith("__") and name not in ("__repr__", "__str__")


def objection(function: Any, owner: type | None = None) -> str | None:
    """Why a function, or a method of this class, must be left alone. A known copy has none."""
    for each in reached(function, owner):
        if type(each) is not FunctionType:
            return f"it uses an object of the class {type(each).__name__}"
        name = each.__code__.co_name
        found = digest(each.__code__)
        if found is None:
            return f"the source of {name} is missing, or has changed since its import"
        if found not in KNOWN.get(name, "").split():
            return f"{name} in {each.__globals__.get('__name__')} differs from the copies that we know"
    return None
