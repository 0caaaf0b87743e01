"""Finds the modules that the page needs, by following imports through the code.

The standard library imports much inside functions that we never call, so such an import counts
only once code that can run has mentioned the function's name. In our own code every import counts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from boneyard_cli.site.compiler import Compiled, Scope

# Code that is called from JavaScript and C, where no mention of its functions can be seen.
_WHOLE = ("boneyard", "boneyard_web", "_pyodide")
# Functions written in C that import a module written in Python.
_HIDDEN_IMPORTS = {"strptime": "_strptime"}


class Finder:
    def __init__(
        self, sources: Mapping[str, bytes], compiler: Callable[[str, bytes], Compiled]
    ) -> None:
        self._sources = sources  # by path, such as json/decoder.py
        self._compile = compiler
        self._found: set[str] = set()
        self._mentioned: set[str] = set()
        self._unmentioned: defaultdict[str, list[Scope]] = defaultdict(list)
        for word, module in _HIDDEN_IMPORTS.items():
            self._unmentioned[word].append(Scope([module], []))

    def follow(self, start: Scope) -> dict[str, bytes]:
        """The bytecode, by path, of the modules that `start` needs and no earlier call found."""
        bytecode = {}
        running = [start]
        while running:
            scope = running.pop()
            self._mentioned.update(scope.words)
            for word in scope.words:
                running += self._unmentioned.pop(word, ())
            for path in self._paths(scope.imports) - self._found:
                self._found.add(path)
                module = self._compile(path, self._sources[path])
                bytecode[path + "c"] = module.bytecode
                running += self._admit(module, whole=path.split("/")[0] in _WHOLE)
        return bytecode

    def _admit(self, module: Compiled, *, whole: bool) -> Iterable[Scope]:
        """Yield the module's scopes that can run already, and keep the rest for later."""
        for name, scope in module.scopes.items():
            if whole or not name or name in self._mentioned:
                yield scope
            else:
                self._unmentioned[name].append(scope)

    def _paths(self, imports: Iterable[str]) -> set[str]:
        """Importing a.b.c loads a and a.b too. Built-in modules have no file."""
        names = [name.split(".") for name in imports]
        stems = {"/".join(parts[: n + 1]) for parts in names for n in range(len(parts))}
        paths = {stem + ending for stem in stems for ending in (".py", "/__init__.py")}
        return {path for path in paths if path in self._sources}
