"""Finds the modules that the page needs, by following imports through the code.

In our own code every import counts. The standard library imports much inside functions that we
never call, so an import there counts only once code that can run has mentioned the function:
our code, the function's own package, or a module that imports that package.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from boneyard_cli.site.compiler import Compiled, Scope

_OURS = ("boneyard", "boneyard_web")
_CALLED_FROM_C = "_pyodide"
_ANY_PACKAGE = "*"
# What a library module does when it is run as a script.
_SCRIPTS = ("main", "_main", "test", "_test")
# A function in C that imports a module in Python.
_STRPTIME = Scope(["_strptime"], [])

Mention = tuple[str, str]  # a package, and the name of a function that may be in it
Running = tuple[Scope, frozenset[str]]  # code that can run, and the packages that it can call


class Finder:
    def __init__(
        self, sources: Mapping[str, bytes], compiler: Callable[[str, bytes], Compiled]
    ) -> None:
        self._sources = sources  # by path, such as json/decoder.py
        self._compile = compiler
        self._found: set[str] = set()
        self._mentioned: set[Mention] = set()
        self._unmentioned: defaultdict[Mention, list[Running]] = defaultdict(list)
        self._unmentioned[_ANY_PACKAGE, "strptime"].append((_STRPTIME, frozenset()))

    def follow(self, start: Scope) -> dict[str, bytes]:
        """The bytecode, by path, of the modules that `start` needs and no earlier call found."""
        bytecode = {}
        running: list[Running] = [(start, frozenset([_ANY_PACKAGE]))]
        while running:
            scope, callable_packages = running.pop()
            mentions = {(package, word) for package in callable_packages for word in scope.words}
            for mention in mentions - self._mentioned:
                running += self._unmentioned.pop(mention, ())
            self._mentioned |= mentions
            for path in sorted(self._paths(scope.imports) - self._found):
                self._found.add(path)
                module = self._compile(path, self._sources[path])
                bytecode[path + "c"] = module.bytecode
                running += self._admit(path.removesuffix(".py").split("/")[0], module)
        return bytecode

    def _admit(self, package: str, module: Compiled) -> Iterator[Running]:
        """Yield the module's scopes that can run already, and keep the rest for later."""
        if package in _OURS:
            yield from ((scope, frozenset([_ANY_PACKAGE])) for scope in module.scopes.values())
            return
        for name, scope in module.scopes.items():
            imported = (*module.scopes[""].imports, *scope.imports)
            running = scope, frozenset([package, *(dotted.split(".")[0] for dotted in imported)])
            mentions = {(package, name), (_ANY_PACKAGE, name)}
            if name in _SCRIPTS:
                continue
            if not name or package == _CALLED_FROM_C or mentions & self._mentioned:
                yield running
            else:
                for mention in mentions:
                    self._unmentioned[mention].append(running)

    def _paths(self, imports: Iterable[str]) -> set[str]:
        """Importing a.b.c loads a and a.b too. Built-in modules have no file."""
        names = [name.split(".") for name in imports]
        stems = {"/".join(parts[: n + 1]) for parts in names for n in range(len(parts))}
        paths = {stem + ending for stem in stems for ending in (".py", "/__init__.py")}
        return {path for path in paths if path in self._sources}
