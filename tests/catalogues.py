"""Finds every text that a player sees, and brings the catalogues of web/languages up to date.

.venv/bin/python -m tests.catalogues       adds new texts to each, and drops those that are gone
.venv/bin/python -m tests.catalogues fr    begins a new one, too
"""

import re
import sys
from functools import cache
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from string import ascii_lowercase

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "web" / "languages"
SOURCES = "engine/boneyard", "pygame_src/boneyard_web"
PAGES = "index.html", "home.html", "rules.html"
KEYWORDS = {"_": None, "phrase": None, "ngettext": (1, 2), "counted": (1, 2)}
KEYWORDS["in_context"] = (1, "c"), 2
UNUSED_HEADERS = rb'(?m)^"(Project|Report|POT?-|Last-|Language-Team|MIME|Content-Tr|Generated).*\n'
_CYRILLIC = dict(zip(ascii_lowercase, "аьсдеғԍһіјкӏмпорԛгѕтцѵшхуз", strict=True))  # about as wide
VOID = {"meta", "link", "input", "br", "hr", "img"}


class PageTexts(HTMLParser):
    """It finds what `collect` in web/language.js does."""

    def __init__(self, page):
        super().__init__()
        self._open = [("", {}, children := [])]
        self.feed(re.sub(r"\{\{.*?\}\}", "", page))
        found = (" ".join(text.split()) for text in self._texts(("", {}, children)))
        self.found = [text for text in found if re.search("[A-Za-z]", text)]

    def handle_starttag(self, tag, attributes):
        self._open[-1][2].append(element := (tag, dict(attributes), []))
        if tag not in VOID:
            self._open.append(element)

    def handle_endtag(self, _tag):
        self._open.pop()

    def handle_data(self, data):
        self._open[-1][2].append(data)

    def _texts(self, element):
        if isinstance(element, str):
            return [element]
        tag, attributes, children = element
        if tag in ("head", "noscript") or attributes.get("translate") == "no":
            return []
        within = [text for child in children for text in self._texts(child)]
        if any(
            child[0] == "i" and "lang" in child[1] for child in children if type(child) is tuple
        ):
            within = ["".join(within)]
        return [attributes.get("aria-label", ""), *within]


@cache
def template():
    catalogue = Catalog(project="Boneyard", fuzzy=False)
    catalogue.add("English", context="the name of this language", auto_comments=["game"])
    for name in PAGES:
        for text in PageTexts((ROOT / "web" / name).read_text("utf-8")).found:
            catalogue.add(text, locations=[(name, None)], auto_comments=["page"])
    for script in sorted((ROOT / "web").glob("*.js")):
        for text in re.findall(r'\bwords\("(.*?)"\)', script.read_text("utf-8")):
            catalogue.add(text, locations=[(script.name, None)], auto_comments=["page"])
    for source in SOURCES:
        for file, _, text, _, context in extract_from_dir(ROOT / source, keywords=KEYWORDS):
            where = [(Path(file).as_posix(), None)]
            catalogue.add(text, locations=where, auto_comments=["game"], context=context)
    return catalogue


def key_of(message):
    english = message.id[0] if message.pluralizable else message.id
    return "\x04".join(filter(None, [message.context, english]))


@cache
def pseudo_language():
    """The words of each part, as the build would give them."""
    stretch, parts = longer_and_cyrillic, {"page": {}, "game": {"": "n != 1"}}
    for message in filter(key_of, template()):
        words = list(map(stretch, message.id)) if message.pluralizable else stretch(message.id)
        for part in message.auto_comments:
            parts[part][key_of(message)] = words
    return parts


def longer_and_cyrillic(english):
    """It is 40% longer, and has no Latin letter but in the names of its placeholders."""
    letters = 0

    def swap(found):
        nonlocal letters
        letters += not found[1]
        return found[1] or _CYRILLIC.get(found[0].lower(), "э") * (1 + (letters % 5 in (2, 4)))

    return re.sub(r"(\{.*?\})|[A-Za-zÀ-ÿ]", swap, english)


def update(path, texts):
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(path.stem.replace("-", "_"), header_comment="", fuzzy=False)
    catalogue.update(texts, update_creation_date=False)
    write_po(written := BytesIO(), catalogue, width=0, ignore_obsolete=True)
    # Babel fills the header with blanks for people and dates.
    path.write_bytes(re.sub(UNUSED_HEADERS, b"", written.getvalue()))


if __name__ == "__main__":
    texts = template()
    for path in {*FOLDER.glob("*.po"), *(FOLDER / f"{tag}.po" for tag in sys.argv[1:])}:
        update(path, texts)
