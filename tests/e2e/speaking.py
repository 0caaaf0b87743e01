"""A page in another language, whose controls tests still find by their English names."""

import re
from contextlib import contextmanager
from functools import cache

import pytest
from playwright.sync_api import Locator, Page, expect

from boneyard_cli.site.languages import read_language
from tests.catalogues import FOLDER, pseudo_language

PSEUDO = "ru"  # so that the browser's dates have no Latin letters either
_CHOOSE = """([tag, parts]) => {
  for (const part in parts) language.parts[`${tag} ${part}`] = parts[part];
  const select = document.querySelector(".language select");
  if (parts) select.add(new Option("Ж", tag));
  select.value = tag;
  select.dispatchEvent(new Event("change", { bubbles: true }));
  if (parts) select.lastChild.remove();
}"""


@cache
def words_of(tag):
    if tag == PSEUDO:
        return pseudo_language()["page"] | pseudo_language()["game"]
    language = read_language(FOLDER / f"{tag}.po")
    return language.page | language.game


def translated(tag, english):
    """The text whose English is that, or failing that, a pattern for those that have it in them."""
    words = {key: text for key, text in words_of(tag).items() if key and isinstance(text, str)}
    if isinstance(english, re.Pattern):
        return re.compile("^" + re.escape(translated(tag, english.pattern.removeprefix("^"))))
    number = re.search(r"\d*$", english)[0]
    if found := words.get(english.removesuffix(number) + "{number}" * bool(number)):
        return found.format(number=number) if english != number else english
    within = [text for key, text in words.items() if english in key and english != number]
    patterns = (".*".join(map(re.escape, re.split(r"\{.*?\}", text))) for text in within)
    return re.compile("|".join(patterns)) if within else english


def _choose(page, tag):
    page.evaluate(_CHOOSE, [tag, pseudo_language() if tag == PSEUDO else None])
    expect(page.locator("html")).to_have_attribute("lang", tag)


@contextmanager
def speaking(page, tag):
    def by_role(real):
        def find(self, role, name=None, **more):
            return real(self, role, name=name and translated(tag, name), **more)

        return find

    def by_text(real):
        return lambda self, text, **more: real(self, translated(tag, text), **more)

    _choose(page, tag)
    try:
        with pytest.MonkeyPatch.context() as patch:
            for kind in (Page, Locator):
                patch.setattr(kind, "get_by_role", by_role(kind.get_by_role))
                for method in ("get_by_text", "get_by_label"):
                    patch.setattr(kind, method, by_text(getattr(kind, method)))
            yield
    finally:
        _choose(page, "en")
