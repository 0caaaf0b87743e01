"""Which modules are shipped, on small made-up libraries."""

import ast

import pytest

from boneyard_cli.site import worker
from boneyard_cli.site.compiler import Compiled, Scope
from boneyard_cli.site.finder import Finder


def survey(path, source):
    """The worker's reading of a module, which needs no particular Python."""
    scopes = {}
    worker._survey(ast.parse(source), "", path.split("/")[:-1], scopes)
    return Compiled(b"", {name: Scope(*map(sorted, parts)) for name, parts in scopes.items()})


def shipped(ours, library):
    sources = {"boneyard/__init__.py": ours, "extra.py": "", **library}
    return set(Finder(sources, ["sys"], survey).follow(Scope(["boneyard"], [])))


def test_parents_relative_imports_and_submodules_are_followed():
    library = {
        "a/__init__.py": "",
        "a/b/__init__.py": "from . import c\nfrom ..d import name",
        "a/b/c.py": "import a.b, sys",
        "a/d.py": "",
        "a/unused.py": "",
    }
    expected = {"boneyard/__init__.pyc", *(f"{path}c" for path in library)} - {"a/unused.pyc"}
    assert shipped("import a.b", library) == expected


LAZY = "def used():\n    import extra"
BY_NAME = "def __getattr__(name):\n    if name == 'thing':\n        import extra"


@pytest.mark.parametrize(
    ("ours", "library", "needed"),
    [
        (LAZY, "", True),
        ("class A:\n    def f(self):\n        def g():\n            import extra", "", True),
        ("if TYPE_CHECKING:\n    import extra", "", False),
        ("if TYPE_CHECKING:\n    pass\nelse:\n    import extra", "", True),
        ("import lib", "try:\n    import _c\nexcept ImportError:\n    import extra", True),
        ("import lib", "class A:\n    import extra", True),
        ("import lib", "if __name__ == '__main__':\n    import extra", False),
        ("import lib", LAZY, False),
        ("import lib\nlib.used()", LAZY, True),
        ("from lib import used as other", LAZY, True),
        ("import lib", f"{LAZY}\nused()", True),
        ("import lib\nlib.outer()", f"{LAZY}\ndef outer():\n    used()", True),
        ("import lib", f"{LAZY}\ndef outer():\n    used()", False),
        ("import lib\nthing.used()", "class A:\n    def used(self):\n        import extra", True),
        ("import lib\nlib.A()", "class A:\n    def __init__(self):\n        import extra", True),
        ("import lib", "class A:\n    def __init__(self):\n        import extra", False),
        ("importlib.import_module('extra')", "", True),
        ("import lib", "__import__('extra')", True),
        ("import lib\nlib.thing", BY_NAME, True),
        ("import lib\nlib.other", BY_NAME, False),
    ],
)
def test_an_import_counts_when_it_can_run(ours, library, needed):
    assert ("extra.pyc" in shipped(ours, {"lib.py": library})) == needed


def test_a_library_module_can_call_only_what_it_imports():
    library = {"lib.py": LAZY, "caller.py": "import lib\nlib.used()", "stranger.py": "x.used()"}
    assert "extra.pyc" in shipped("import caller", library)
    assert "extra.pyc" not in shipped("import lib, stranger", library)


def test_strptime_brings_the_module_that_its_c_code_imports():
    assert "_strptime.pyc" in shipped("time.strptime(a, b)", {"_strptime.py": ""})


def test_a_codec_that_is_named_is_shipped():
    library = {f"encodings/{name}.py": "" for name in ("__init__", "cp437", "koi8_r", "latin_1")}
    found = shipped("text.encode('KOI8-R')\nopen(path, encoding='iso-8859-1')", library)
    assert found == {"boneyard/__init__.pyc", *(f"{path}c" for path in library)} - {
        "encodings/cp437.pyc"
    }
