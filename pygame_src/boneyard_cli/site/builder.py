"""Makes the site's files, in memory. The same sources always give the same bytes."""

import sys
from functools import cached_property
from typing import Any, Self

from boneyard_cli.errors import CommandError
from boneyard_cli.site import archives, libraries, page, runtime
from boneyard_cli.site.compiler import Compiler, NoCompilerError
from boneyard_cli.site.options import SiteOptions
from boneyard_cli.site.page import Site


class Builder:
    """Keeps the runtime and the compiler between builds, so that `serve` rebuilds at once."""

    def __init__(self, options: SiteOptions) -> None:
        self._options = options
        self._compiler: Compiler | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._compiler:
            self._compiler.close()

    def build(self) -> dict[str, bytes]:
        """Every file by its name, each after those that it refers to."""
        site = Site()
        try:
            downloads = self._add_python(site) | {"onDemand": self._add_libraries(site)}
            page.add_page(site, self._options, downloads)
        except OSError as error:
            raise CommandError(f"cannot read {error.filename}: {error.strerror}") from error
        return site.files

    def _add_python(self, site: Site) -> dict[str, Any]:
        """Add the runtime and the archives. Returns what the loader must know of them."""
        files = self._runtime.files
        library, app = self._archives()
        names = {  # not every server knows that .mjs is JavaScript
            "api": site.add("pyodide.js", files["pyodide.mjs"]),
            "glue": site.add("pyodide.asm.js", files["pyodide.asm.mjs"]),
            "wasm": site.add("pyodide.asm.wasm", files["pyodide.asm.wasm"]),
            "library": site.add("library.bin", library),
            "app": site.add("app.bin", app),
        }
        parts = {part: {"url": url, "size": len(site.files[url])} for part, url in names.items()}
        return {**parts, "lockFile": runtime.LOCK_FILE, "entry": archives.ENTRY}

    def _add_libraries(self, site: Site) -> dict[str, str]:
        return {each.name: site.add(each.file_name, code) for each, code in self._libraries.items()}

    def _archives(self) -> archives.Archives:
        packages = self._options.sources.packages
        self._compiler = self._compiler or Compiler(self._runtime.folder)
        try:
            return archives.as_bytecode(self._runtime, packages, self._compiler)
        except NoCompilerError as error:
            if self._options.require_bytecode:
                raise
            print(f"warning: this site will start slowly, from source: {error}", file=sys.stderr)
            return archives.as_source(self._runtime, packages)

    @cached_property
    def _runtime(self) -> runtime.Runtime:
        return runtime.obtain(self._options.pyodide)

    @cached_property
    def _libraries(self) -> dict[libraries.Library, bytes]:
        return libraries.obtain([libraries.QR, libraries.SECP256K1], self._options.pyodide)
