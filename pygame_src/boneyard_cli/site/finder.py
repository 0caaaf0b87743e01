"""Finds the modules that the page needs, by following imports through the code.

In our own code every import counts. The standard library imports much inside functions that we
never call, so an import there counts only once code that can run has mentioned the function:
our code, the function's own package, or a module that imports that package.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from boneyard_cli.errors import CommandError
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
        self,
        sources: Mapping[str, bytes],
        built_in: Collection[str],
        compiler: Callable[[str, bytes], Compiled],
    ) -> None:
        self._sources = sources  # by path, such as json/decoder.py
        self._built_in = built_in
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
                running += self._admit(path, module)
        return bytecode

    def _admit(self, path: str, module: Compiled) -> Iterator[Running]:
        """Yield the module's scopes that can run already, and keep the rest for later."""
        package = path.removesuffix(".py").split("/")[0]
        if package in _OURS:
            self._check(path, module)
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

    def _check(self, path: str, module: Compiled) -> None:
        imports = (name for scope in module.scopes.values() for name in scope.imports)
        for package in sorted({name.split(".")[0] for name in imports}):
            if package not in self._built_in and not self._paths([package]):
                raise CommandError(f"{path} imports {package}, which the page's Python lacks")

    def _paths(self, imports: Iterable[str]) -> set[str]:
        """Importing a.b.c loads a and a.b too. Built-in modules have no file."""
        names = [name.split(".") for name in imports]
        stems = {"/".join(parts[: n + 1]) for parts in names for n in range(len(parts))}
        paths = {stem + ending for stem in stems for ending in (".py", "/__init__.py")}
        return {path for path in paths if path in self._sources}
