"""`boneyard build`: what the site holds, and what becomes of the folder."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from boneyard_cli.errors import CommandError
from boneyard_cli.main import main
from boneyard_cli.site import cache, compiler, folder, libraries, relays, runtime
from boneyard_cli.site.languages import PARTS, read_languages
from tests.catalogues import FOLDER
from tests.sources import MAIN, ROOT, append, archived, build, copy_project, named


def on_disk(out):
    paths = (path for path in out.rglob("*") if path.is_file() and path.name != folder.MANIFEST)
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}


def policy(files):
    text = re.search(r'Security-Policy" content="(.*?)"', files["index.html"].decode())[1]
    return {name: values for name, *values in map(str.split, text.split(";"))}


def test_bare_build_py_needs_only_the_standard_library(tmp_path):
    subprocess.run([sys.executable, "-I", "-S", ROOT / "build.py"], cwd=tmp_path, check=True)
    assert on_disk(tmp_path / "dist") == build(relays=relays.DEFAULTS)


def test_another_folder_and_an_empty_cache_give_the_same_bytes(
    tmp_path, site_files, pyodide, modules
):
    copy_project(tmp_path)
    given = shutil.copytree(pyodide.folder, tmp_path / "given")
    for library, code in modules.items():
        (given / f"{library.name}.js").write_bytes(code)
    elsewhere = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONHASHSEED": "7", "TZ": "UTC-9"}
    command = [sys.executable, "build.py", "--pyodide", given, "--relays", "off"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | elsewhere, check=True)
    assert on_disk(tmp_path / "dist") == site_files


def test_an_unchanged_rebuild_compiles_and_writes_nothing(tmp_path, site_files, monkeypatch):
    folder.write(tmp_path, site_files)
    written = {name: (tmp_path / name).stat().st_ino for name in site_files}
    monkeypatch.delattr(compiler.Compiler, "_ask")
    assert main(["--relays", "off", "--out", str(tmp_path)]) == 0
    assert written == {name: (tmp_path / name).stat().st_ino for name in site_files}


def test_changing_our_code_leaves_the_runtime_and_the_library_alone(tmp_path, site_files):
    sources = copy_project(tmp_path)
    append(tmp_path / MAIN, "\ndef later():\n    import colorsys, importlib.resources\n")
    files = build(sources=sources)
    changed = {name for name in files if files[name] != site_files.get(name)}
    expected = {named(files, "/app-"), named(files, "/loader-"), "index.html", "service-worker.js"}
    assert changed == expected
    assert {"colorsys.pyc", "importlib/resources/__init__.pyc"} <= archived(files, "app").keys()


def test_the_page_gets_bytecode_and_no_command_line(site_files):
    shipped = archived(site_files, "library") | archived(site_files, "app")
    assert all(name.endswith(".pyc") for name in shipped)
    assert not [name for name in shipped if name.startswith(("boneyard_cli", "email", "unittest"))]


def test_the_home_screen_is_small_in_every_language():
    files = build(relays=relays.DEFAULTS)
    sent = {name: len(gzip.compress(content, 6)) for name, content in files.items()}
    first = ["index.html", *(named(sent, part) for part in ("/first-", "/loader-", "/updates-"))]
    for language in read_languages(FOLDER):
        words = named(sent, f"/{language.tag}-{PARTS[0]}-")
        assert sum(sent[name] for name in [*first, words]) <= 60_000


def test_each_symbol_comes_once_and_with_the_page_only_if_the_page_uses_it(site_files):
    def symbols(text):
        return re.findall(r'<symbol id="([^"]+)"', text)

    page = site_files["index.html"].decode()
    later = site_files[named(site_files, "/symbols-")].decode()
    assert {*symbols(page)} == {*re.findall(r'<use href="#([^"]+)"', page)}
    assert sorted(symbols(page + later)) == sorted(symbols((ROOT / "web/icons.html").read_text()))


def test_the_notices_name_the_runtime_that_is_shipped(site_files):
    notices = site_files["notices.txt"].decode()
    assert f"Pyodide {runtime.VERSION}" in notices
    for library in (libraries.QR, libraries.SECP256K1):
        assert f"{library.npm_name} {library.version}: Copyright" in notices
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices


def test_no_file_is_gzip_which_a_host_might_send_as_an_encoding(site_files):
    assert not [name for name, content in site_files.items() if content.startswith(b"\x1f\x8b")]


@pytest.mark.parametrize(
    "syntax", [":has(", "&", ":popover-open", "@scope", "@starting-style", "light-dark(", "subgrid"]
)
def test_the_styles_use_nothing_that_a_browser_we_name_would_drop(site_files, syntax):
    styles = site_files[named(site_files, "/styles-")].decode()
    styles += re.search(r"(?s)<style>.*</style>", site_files["index.html"].decode())[0]
    assert syntax not in re.sub(r"(?s)/\*.*?\*/", "", styles)


def test_a_syntax_error_names_its_place(tmp_path):
    with pytest.raises(CommandError, match=r"^boneyard_web/browser/main.py, line 2: "):
        build(sources=copy_project(tmp_path, main="\ndef start(:\n"))


@pytest.mark.parametrize(
    ("main", "cause"),
    [
        ("import tkinter", "main.py imports tkinter, which the page's Python lacks"),
        ("import_module('numpy.linalg')", "main.py imports numpy, which the page's Python lacks"),
        ("\nimport_module(name)", "main.py, line 2: the build cannot tell what this imports"),
    ],
)
def test_an_import_that_would_fail_in_the_page_fails_the_build(tmp_path, main, cause):
    with pytest.raises(CommandError, match=cause):
        build(sources=copy_project(tmp_path, main=main))


def test_a_missing_fragment_is_named(tmp_path):
    sources = copy_project(tmp_path)
    append(sources.web / "index.html", "<!-- include: absent.html -->")
    with pytest.raises(CommandError, match=r"absent.html: No such file"):
        build(sources=sources)


def test_damaged_bytecode_in_the_cache_is_compiled_again(tmp_path, pyodide, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    worker = compiler.Compiler(pyodide.folder)
    first = worker.compile("a.py", b"x = 1")
    (entry,) = (cache.folder() / "bytecode").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert worker.compile("a.py", b"x = 1") == first
    worker.close()


class TestWithNoCompiler:
    @pytest.fixture(autouse=True)
    def _no_compiler(self, fake_program, monkeypatch):
        monkeypatch.setattr(sys, "executable", "absent")
        fake_program("python3.14", "exit 127")  # a version manager's shim, with nothing behind it

    def test_the_site_is_built_from_source_with_a_warning(self, capsys):
        assert "boneyard_web/browser/main.py" in archived(build(), "app")
        assert re.fullmatch(r"warning: .*Python 3.14, or Node.*\n", capsys.readouterr().err)

    def test_the_fallback_can_be_refused(self, refusal, tmp_path):
        assert "Python 3.14" in refusal("--require-bytecode", "--out", tmp_path / "out")
        assert not (tmp_path / "out").exists()


class TestMessages:
    def test_with_no_relays_no_other_origin_is_allowed(self, site_files):
        assert '"boneyard-messages" content="local"' in site_files["index.html"].decode()
        rules = policy(site_files)
        assert rules["default-src"] == ["'none'"]
        allowed = {value for values in rules.values() for value in values if "sha256" not in value}
        assert allowed == {"'none'", "'self'", "'wasm-unsafe-eval'", "data:"}

    def test_off_is_in_the_page_before_any_script_runs(self):
        page = build(messages="off")["index.html"].decode()
        assert re.search(r'<html [^>]*data-messages="off"', page)
        assert '"boneyard-messages" content="off"' in page

    @pytest.mark.parametrize(
        ("given", "origin"),
        [
            ("HTTPS://Ntfy.Example.org/My_topic-1/", "https://ntfy.example.org"),
            ("http://127.0.0.1:8080/My_topic-1", "http://127.0.0.1:8080"),
        ],
    )
    def test_a_shared_board_allows_just_its_origin(self, tmp_path, site_files, given, origin):
        assert main(["--messages", given, "--relays", "off", "--out", str(tmp_path)]) == 0
        files = on_disk(tmp_path)
        assert policy(files) == policy(site_files) | {"connect-src": ["'self'", origin]}
        assert f'content="{origin}/My_topic-1"' in files["index.html"].decode()
        assert files["service-worker.js"] != site_files["service-worker.js"]  # a new release

    @pytest.mark.parametrize(
        "given",
        [
            *("", "on", "example.org/topic", "https://example.org", "https://example.org/a/b"),
            *("https://*.example.org/t", "https://example.org; img-src */t", 'https://a.example/"'),
            *(
                "https://me:word@example.org/t",
                "https://example.org/t?x",
                "https://example.org/t\n",
            ),
            *("https://example.org:70000/t", "https://example.org/" + "t" * 65),
            *("http://example.org/topic", "http://localhost.example.org/topic"),
        ],
    )
    def test_anything_else_is_refused(self, capsys, tmp_path, given):
        with pytest.raises(SystemExit, match="2"):
            main(["--messages", given, "--out", str(tmp_path)])
        assert re.search(r"--messages: .*https", capsys.readouterr().err)


class TestRelays:
    def built(self, out, *words):
        assert main(["--out", str(out), *words]) == 0
        files = on_disk(out)
        listed = re.search(r'"boneyard-relays" content="(.*?)"', files["index.html"].decode())[1]
        return files, listed.split()

    def test_by_default_there_are_six_and_the_policy_allows_just_those(self, tmp_path):
        files, listed = self.built(tmp_path)
        nostr = ["nos.lol", "relay.primal.net", "nostr.mom", "nostr.oxtr.dev", "nostr.data.haus"]
        assert listed == [*(f"wss://{host}" for host in nostr), "https://ntfy.sh"]
        assert policy(files)["connect-src"] == ["'self'", *listed]

    @pytest.mark.parametrize(
        ("words", "offered"),
        [((), "on"), (("--strangers", "Off"), "off"), (("--relays", "off"), "off")],
    )
    def test_strangers_are_offered_unless_they_or_relays_are_off(self, tmp_path, words, offered):
        files, _listed = self.built(tmp_path, *words)
        assert f'data-strangers="{offered}"' in files["index.html"].decode()

    def test_the_policy_has_each_origin_once(self, tmp_path):
        given = ["wss://a.example/x,", "wss://a.example/y", "https://b.example:8443/ntfy"]
        board = "https://b.example:8443/board"
        files, listed = self.built(tmp_path, "--relays", *given, "--messages", board)
        assert listed == [relay.removesuffix(",") for relay in given]
        origins = ["'self'", "https://b.example:8443", "wss://a.example"]
        assert policy(files) == policy(build(relays=relays.DEFAULTS)) | {"connect-src": origins}

    def test_another_list_is_a_new_release_and_each_has_the_curve(self, tmp_path, site_files):
        lists = ["ws://localhost:1", "ws://localhost:2", "http://localhost:1", "off"]
        sites = [self.built(tmp_path, "--relays", each)[0] for each in lists]
        assert len({files["service-worker.js"] for files in sites}) == 4
        assert [sum("/secp256k1-" in name for name in files) for files in sites] == [1, 1, 1, 1]
        assert sites[-1] == site_files

    def test_the_libraries_are_kept_offline_and_are_no_part_of_the_start(self, modules):
        files = build(relays=("ws://localhost:1",))
        for library, code in modules.items():
            name = named(files, f"/{library.name}-")
            assert files[name] == code
            assert name.encode() in files["service-worker.js"]
            assert name.encode() not in files["index.html"]


class TestThePreview:
    def tags(self, files):
        return dict(re.findall(r'"(og:[\w:]+)" content="(.*?)"', files["index.html"].decode()))

    def test_it_is_small_and_of_the_size_that_the_page_claims(self, site_files):
        tags = self.tags(site_files)
        picture = site_files[tags["og:image"]]  # relative, while the address is not known
        frame = picture.index(b"\xff\xc0")
        height, width = (int.from_bytes(picture[frame + at : frame + at + 2]) for at in (5, 7))
        assert (width, height) == (1200, 630)
        assert (tags["og:image:width"], tags["og:image:height"]) == ("1200", "630")
        assert len(picture) < 60_000
        assert "Boneyard" in tags["og:title"]
        assert "og:url" not in tags

    @pytest.mark.parametrize("ending", ["", "/", "/index.html"])
    def test_with_the_sites_address_its_own_is_absolute(self, tmp_path, ending):
        address = "https://ann.github.io/My.games-2"
        assert main(["--address", address + ending, "--out", str(tmp_path)]) == 0
        assert self.tags(on_disk(tmp_path))["og:image"] == f"{address}/preview.jpg"

    @pytest.mark.parametrize(
        "given",
        [
            *("", "example.org", "/boneyard/", "ftp://example.org", 'https://example.org/"><b>'),
            *("https://example.org/?a", "https://example.org/#deltas", "https://me:pw@example.org"),
        ],
    )
    def test_any_other_address_is_refused(self, capsys, tmp_path, given):
        with pytest.raises(SystemExit, match="2"):
            main(["--address", given, "--out", str(tmp_path)])
        assert re.search(r"--address: .*such as https", capsys.readouterr().err)


class TestTheFolder:
    def test_only_a_builds_own_files_are_removed(self, tmp_path):
        folder.write(tmp_path, {"index.html": b"1", "assets/old.js": b"1"})
        (tmp_path / "CNAME").write_bytes(b"theirs")
        (tmp_path / "assets/theirs.png").write_bytes(b"theirs")
        files = {"index.html": b"2", "assets/new.js": b"2"}
        folder.write(tmp_path, files)
        assert on_disk(tmp_path) == files | {"CNAME": b"theirs", "assets/theirs.png": b"theirs"}

    def test_somebody_elses_folder_is_refused(self, tmp_path, refusal):
        (tmp_path / "index.html").write_bytes(b"theirs")
        assert "holds files that no build made" in refusal("build", "--out", tmp_path)
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"theirs"]

    def test_a_fresh_clone_counts_as_empty(self, tmp_path):
        (tmp_path / ".git").mkdir()
        folder.write(tmp_path, {"index.html": b"1"})
        assert (tmp_path / ".git").exists()

    def test_a_file_is_refused(self, tmp_path, refusal):
        (tmp_path / "file").touch()
        assert "it is not a folder" in refusal("build", "--out", tmp_path / "file")

    @pytest.mark.parametrize("manifest", ["{", "[]", '{"files": [1]}', '{"files": ["../beside"]}'])
    def test_a_damaged_manifest_removes_nothing(self, tmp_path, refusal, manifest):
        (tmp_path / "beside").touch()
        folder.write(tmp_path / "out", {})
        (tmp_path / "out" / folder.MANIFEST).write_text(manifest)
        assert "is damaged" in refusal("build", "--out", tmp_path / "out")
        assert (tmp_path / "beside").exists()


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(site_files):
    icons = json.loads(site_files["manifest.webmanifest"])["icons"]
    pictures = {icon["src"]: icon["sizes"] for icon in icons if icon["type"] == "image/png"}
    assert {"192x192", "512x512"} <= set(pictures.values())
    for name, sizes in pictures.items():
        width, height = (int.from_bytes(site_files[name][at : at + 4]) for at in (16, 20))
        assert sizes == f"{width}x{height}"
