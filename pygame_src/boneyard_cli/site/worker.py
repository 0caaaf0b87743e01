"""Compiles modules for the page, and notes what each imports. Runs by itself, under Python 3.14.

It greets with its magic number and version, and then answers each line of JSON with another.
"""

import ast
import base64
import collections
import contextlib
import json
import marshal
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

Scopes = dict[str, tuple[set[str], set[str]]]

# Conditions whose value in the page is known. The branch that is not taken imports nothing.
_KNOWN = {
    "TYPE_CHECKING": False,
    "typing.TYPE_CHECKING": False,
    "__name__ == '__main__'": False,
    "sys.platform == 'win32'": False,
    "sys.platform == 'darwin'": False,
    "os.name == 'nt'": False,
}


def greeting() -> str:
    return f"{MAGIC_NUMBER.hex()} {sys.hexversion:x}"


def answer(line: str) -> str:
    request = json.loads(line)
    if "modules" in request:
        modules = {path: base64.b64decode(code) for path, code in request["modules"].items()}
        return json.dumps({"code": base64.b64encode(_precompile(modules)).decode()})
    return json.dumps(_compile(request["path"], base64.b64decode(request["source"])))


def _precompile(modules: dict[str, bytes]) -> bytes:
    """The source that defining these modules' classes writes, compiled: see browser/precompiled."""
    written: dict[str, str] = {}

    def noting(run: Callable[..., object]) -> Callable[..., object]:
        def note(text: str, *scopes: object) -> object:
            written[text] = run.__name__
            return run(text, *scopes)

        return note

    with tempfile.TemporaryDirectory() as folder:
        for path, bytecode in modules.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(bytecode)
        sys.path.insert(0, folder)
        sys.modules.pop("dataclasses", None)  # what it writes differs between patch releases
        vars(import_module("dataclasses"))["exec"] = noting(exec)
        vars(collections)["eval"] = noting(eval)
        for _ in range(2):  # the first time may define the standard library's classes too
            written.clear()
            _import_afresh(path.removesuffix(".pyc").removesuffix("/__init__") for path in modules)
        sys.path.remove(folder)
    code = {text: compile(text, "<string>", mode) for text, mode in written.items()}
    return marshal.dumps({sha256(text.encode()).digest()[:8]: code[text] for text in code})


def _import_afresh(paths: Iterable[str]) -> None:
    for name in [name for name in sys.modules if name.startswith("boneyard")]:
        del sys.modules[name]
    for path in paths:
        with contextlib.suppress(Exception):  # the page will report it, with a traceback
            import_module(path.replace("/", "."))


def _compile(path: str, source: bytes) -> dict[str, Any]:
    try:
        tree = ast.parse(source, path)
        if path.startswith("boneyard"):
            _drop_signatures(tree)
            _drop_unused_imports(tree)
        _drop_columns(tree)
        # Level 2 drops docstrings, and a dataclass without one spends milliseconds composing one.
        level = 1 if path.startswith("boneyard") and b"@dataclass" in source else 2
        code = compile(tree, path, "exec", dont_inherit=True, optimize=level)
    except SyntaxError as error:
        return {"error": f"{path}, line {error.lineno}: {error.msg}"}
    scopes: Scopes = {}
    _survey(tree, "", path.split("/")[:-1], scopes)
    # The 12 zeros say nothing of a source file, which is not shipped.
    bytecode = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    return {
        "bytecode": base64.b64encode(bytecode).decode(),
        "scopes": {name: [sorted(part) for part in scopes[name]] for name in scopes},
    }


def _drop_signatures(tree: ast.AST) -> None:
    """A function's annotations compile to a second function, which nothing in the page calls."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None


def _drop_unused_imports(tree: ast.Module) -> None:
    """Drop what only the annotations needed. None of our modules is imported for its effect."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if "__all__" in used:
        return
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
    tree.body = [node for node in tree.body if not isinstance(node, ast.ImportFrom) or node.names]


def _drop_columns(tree: ast.AST) -> None:
    """Columns are not shipped, but each change of column would still add to the table of lines."""
    for node in ast.walk(tree):
        if hasattr(node, "end_col_offset"):
            vars(node).update(col_offset=0, end_col_offset=0)


def _survey(start: ast.AST, scope: str, package: list[str], scopes: Scopes) -> None:
    """Note the imports and the words of a function, or of the module's top level, called ""."""
    imports, words = scopes.setdefault(scope, (set(), set()))
    owner = start.name if isinstance(start, ast.ClassDef) else ""
    pending = list(ast.iter_child_nodes(start))
    while pending:
        match node := pending.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef() if not scope:
                # Nobody names __init__ or __eq__: they run when their class is used.
                special = node.name.startswith("__") and node.name.endswith("__")
                _survey(node, owner if special and owner else node.name, package, scopes)
            case ast.ClassDef() if not scope:
                _survey(node, scope, package, scopes)
            case ast.Import() | ast.ImportFrom():
                imports.update(_imported(node, package))
                words.update(alias.name for alias in node.names if alias.asname)
            case ast.If() if (known := _KNOWN.get(ast.unparse(node.test))) is not None:
                pending += node.body if known else node.orelse
            case ast.Name(id=word) | ast.Attribute(attr=word):
                words.add(word)
                pending += ast.iter_child_nodes(node)
            case _:
                pending += ast.iter_child_nodes(node)


def _imported(node: ast.Import | ast.ImportFrom, package: list[str]) -> Iterator[str]:
    """Every dotted name that the statement may load as a module."""
    base = []
    if isinstance(node, ast.ImportFrom):
        base = package[: len(package) + 1 - node.level] if node.level else []
        base += [node.module] if node.module else []
    for alias in node.names:
        yield ".".join([*base, alias.name])


if __name__ == "__main__":
    print(greeting(), flush=True)
    for request in sys.stdin:
        print(answer(request), flush=True)
