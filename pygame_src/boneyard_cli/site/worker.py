"""Compiles modules for the page, and notes what each imports. Runs by itself, under Python 3.14.

It greets with its magic number and version, and then answers each line of JSON with another.
"""

import ast
import base64
import encodings.aliases
import json
import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, find_spec
from typing import Any

Scopes = dict[str, tuple[set[str], set[str]]]

_IMPORTERS = ("import_module", "__import__")
_LONGEST_CODEC = 24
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
    return json.dumps(_compile(request["path"], base64.b64decode(request["source"])))


def _compile(path: str, source: bytes) -> dict[str, Any]:
    is_ours = path.startswith("boneyard")
    scopes: Scopes = {}
    try:
        tree = ast.parse(source, path)
        # The library does without its docstrings and asserts.
        code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if is_ours else 2)
        _survey(tree, "", path.split("/")[:-1], scopes)
    except SyntaxError as error:
        return {"error": f"{path}, line {error.lineno}: {error.msg}"}
    return {
        "bytecode": base64.b64encode(marshal.dumps(code)).decode(),
        "scopes": {name: [sorted(part) for part in scopes[name]] for name in scopes},
    }


def _survey(start: ast.AST, scope: str, package: list[str], scopes: Scopes) -> None:
    """Note the imports and the words of a function, or of the module's top level, called ""."""
    imports, words = scopes.setdefault(scope, (set(), set()))
    owner = start.name if isinstance(start, ast.ClassDef) else ""
    pending = list(ast.iter_child_nodes(start))
    while pending:
        match node := pending.pop():
            case ast.FunctionDef(name="__getattr__") if not scope and not owner:
                # A module's own runs for the names that it spells out.
                for name in {"__getattr__", *_texts(node)}:
                    _survey(node, name, package, scopes)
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
            case ast.Constant(value=str(text)):
                imports.update(_codec(text))
            case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called)) if (
                called in _IMPORTERS
            ):
                imports.update(_imported_by_call(node, package))
                pending += ast.iter_child_nodes(node)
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


def _imported_by_call(call: ast.Call, package: list[str]) -> list[str]:
    """All of our own modules are shipped, so only a module of the library must be spelt out."""
    match call.args:
        case [ast.Constant(value=str(name)), *_]:
            return [] if name.startswith(".") else [name]
        case [ast.JoinedStr(values=[ast.Constant(value=str(start)), *_]), *_] if start.startswith(
            (".", "boneyard")
        ):
            return []
    if package and package[0].startswith("boneyard"):
        error = SyntaxError("the build cannot tell what this imports: spell out the name")
        error.lineno = call.lineno
        raise error
    return []


def _codec(text: str) -> list[str]:
    """The module of the codec that has this name, if one has. Python imports it by itself."""
    if len(text) > _LONGEST_CODEC:
        return []
    name = encodings.normalize_encoding(text.lower()).replace(".", "_")
    module = f"encodings.{encodings.aliases.aliases.get(name, name)}"
    return [module] if name and find_spec(module) else []


def _texts(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.Constant) and isinstance(each.value, str):
            yield each.value


if __name__ == "__main__":
    print(greeting(), flush=True)
    for request in sys.stdin:
        print(answer(request), flush=True)
