"""Fills in the templates of web/: the page, its styles, the manifest and the service worker."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from boneyard_cli.site.appearance import split_styles, split_symbols
from boneyard_cli.site.languages import PARTS, read_languages
from boneyard_cli.site.options import SiteOptions

_INCLUDE = re.compile(r"<!-- include: (\S+) -->")
_BLANK = re.compile(r"\{\{([\w./-]+)\}\}")
_INDENT = re.compile(r"(?m)^ +")


class Site:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, name: str, content: bytes) -> str:
        """Add a file under a name that changes with its content, so no cache can confuse two."""
        path = PurePosixPath(name)
        hashed = f"assets/{path.stem}-{hashlib.sha256(content).hexdigest()[:12]}{path.suffix}"
        self.files[hashed] = content
        return hashed


def add_page(site: Site, options: SiteOptions, downloads: Mapping[str, Any]) -> None:
    web = options.sources.web
    index = _with_includes(web / "index.html")
    styles, symbols = split_styles(web / "styles"), split_symbols(_text(web / "icons.html"), index)
    index = _INDENT.sub("", index.replace("{{symbols}}", symbols.first))
    later = {
        "styles": _add_download(site, "styles.css", styles.later.encode()),
        "symbols": _add_download(site, "symbols.svg", symbols.later.encode()),
    }
    loader = _fill(_text(web / "loader.js"), {"downloads": json.dumps({**downloads, **later})})
    blanks = {
        f"icons/{path.name}": site.add(path.name, path.read_bytes())
        for path in sorted(web.glob("icons/[!.]*"))
    }
    linked = {
        "first.css": styles.first,
        "updates.js": _text(web / "updates.js"),
        "loader.js": loader,
    }
    for name, text in linked.items():
        blanks[name] = site.add(name, text.encode())
        blanks[f"{name}-hash"] = _integrity(text.encode())
    site.files["notices.txt"] = _text(web / "notices.txt").encode()
    site.files["manifest.webmanifest"] = _fill(_text(web / "manifest.webmanifest"), blanks).encode()

    preflight = _preflight(_text(web / "preflight.js"), site, downloads)
    languages = _add_languages(site, web / "languages")
    chooser = _fill(_text(web / "language.js"), {"languages": _as_script(languages)})
    blanks["preflight.js"] = preflight + chooser
    blanks["language-options"] = "".join(
        f'<option value="{tag}" lang="{tag}" translate="no">{html.escape(each["name"])}</option>'
        for tag, each in languages.items()
    )
    blanks["failure.css"] = _text(web / "failure.css")
    blanks["policy"] = _policy(blanks["preflight.js"], blanks["failure.css"], options.other_origins)
    blanks["messages"] = html.escape(options.messages)
    blanks["messages-kind"] = "shared" if options.messages_origin else options.messages
    blanks["relays"] = html.escape(" ".join(options.relays))
    blanks["strangers"] = "on" if options.strangers and options.relays else "off"
    blanks["address"] = html.escape(options.address)
    worker = _text(web / "service-worker.js")
    integrity = {name: _integrity(content) for name, content in site.files.items()}
    everything = json.dumps([integrity, blanks, index, worker])
    blanks["release"] = hashlib.sha256(everything.encode()).hexdigest()[:12]

    offline = {"release": blanks["release"], "files": integrity, "live": options.live}
    offline["languages"] = {
        tag: [each[part] for part in PARTS] for tag, each in languages.items() if tag != "en"
    }
    # Only for other sites' previews of a link, so it is no part of the offline copy.
    site.files["preview.jpg"] = (web / "preview.jpg").read_bytes()
    site.files["index.html"] = _fill(index, blanks).encode()
    site.files["service-worker.js"] = _fill(worker, {"site": json.dumps(offline)}).encode()


def _add_download(site: Site, name: str, content: bytes) -> dict[str, object]:
    return {"url": site.add(name, content), "size": len(content), "integrity": _integrity(content)}


def _add_languages(site: Site, folder: Path) -> dict[str, dict[str, str]]:
    """Each one's name and scripts, by its tag."""
    offered = {"en": {"name": "English"}}
    for each in read_languages(folder):
        scripts = {part: site.add(f"{each.tag}-{part}.js", each.script(part)) for part in PARTS}
        offered[each.tag] = {"name": each.name, **scripts}
    return offered


def _as_script(value: object) -> str:
    return json.dumps(value).replace("<", r"\u003c")  # so that no text can end the element


def _preflight(template: str, site: Site, downloads: Mapping[str, Any]) -> str:
    code = (name for name in site.files if name.endswith((".css", ".svg", ".js", ".wasm", ".bin")))
    needed = (name for name in code if name not in downloads["onDemand"].values())
    values = {
        "sizes": {name: len(site.files[name]) for name in needed},
        "scripts": [downloads[part]["url"] for part in ("api", "glue")],
        "binaries": [downloads[part]["url"] for part in ("wasm", "library")],
    }
    return _fill(template, {name: json.dumps(value) for name, value in values.items()})


def _policy(inline_script: str, inline_style: str, other_origins: Iterable[str]) -> str:
    return "; ".join(
        [
            "default-src 'none'",
            f"script-src 'self' 'wasm-unsafe-eval' '{_integrity(inline_script.encode())}'",
            f"style-src 'self' '{_integrity(inline_style.encode())}'",
            "img-src 'self' data:",
            " ".join(["connect-src 'self'", *other_origins]),
            "worker-src 'self'",
            "manifest-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _with_includes(path: Path) -> str:
    return _INCLUDE.sub(lambda found: _with_includes(path.parent / found[1]).strip(), _text(path))


def _fill(template: str, blanks: Mapping[str, str]) -> str:
    return _BLANK.sub(lambda found: blanks[found[1]], template)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
