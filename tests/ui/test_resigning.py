"""Outside the two classics, there is one word for giving up, in each language."""

import re

import pytest
from babel.messages.pofile import read_po

from boneyard_web.play.contest import GAMES
from tests.catalogues import FOLDER, key_of, template
from tests.sources import ROOT
from tests.ui.player import choose, dialog, open_tab, press, result, saved, sit
from tests.ui.positions import CLASSICS, first, seated
from tests.ui.tree import click, find_all, text_of

OTHER_WORDS = re.compile(
    r"\b(quit(s|ting)?|g[ai]v(e|es|en|ing) (\w+ )?up|abandon|conced|surrender|leave game)",
    re.IGNORECASE,
)
OF_THE_CLASSICS = {
    "Quit",
    "to confirm\x04Quit",
    "Quit this game?",
    "Leave Game",
    "Game given up",
    "The game was given up.",
    "Your pips, for quitting",
    (
        "Your Hi-Score gains what you score, and loses what the computer scores. "
        "Quitting costs the pips in your hand."
    ),
}
# The word itself, and those that would do in its place.
TRANSLATED = {
    "es": (r"\br[ei]nd", r"abandon|renunci|desist"),
    "pt-BR": (r"desist", r"abandon|renunci|render-se"),
}


def test_no_other_word_is_in_any_text_but_the_classics():
    assert set(filter(OTHER_WORDS.search, map(key_of, template()))) == OF_THE_CLASSICS


@pytest.mark.parametrize("tag", TRANSLATED)
def test_each_language_has_one_word_for_it(tag):
    word, others = TRANSLATED[tag]
    with (FOLDER / f"{tag}.po").open("rb") as file:
        texts = {key_of(message): str(message.string).lower() for message in read_po(file)}
    about_it = [text for key, text in texts.items() if "resign" in key.lower()]
    assert [text for text in about_it if not re.search(word, text)] == []
    assert {key for key, text in texts.items() if re.search(others, text)} <= OF_THE_CLASSICS


@pytest.mark.parametrize("game", sorted(set(GAMES) - set(CLASSICS)))
def test_no_match_uses_the_classics_words(game):
    app = sit(seated(first(game, lambda p: p.turn == 0 and p.steps), moved=True))
    assert find_all(app, "button", "Resign")
    seen = [text_of(app)]
    press(app, "?")
    seen.append(dialog(app))
    app.dialogs.close()
    choose(app, "Resign")
    seen.append(dialog(app))
    assert seen[-1].startswith("Resign this match?")
    click(app, "Resign")
    assert saved(app, game).abandoned
    seen.append(text_of(app := open_tab(app.host.storage, game, reloaded=True)))
    assert "resigned" in text_of(result(app))
    assert not OTHER_WORDS.search(" ".join(seen))


@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("*.md")), ids=lambda page: page.name)
def test_the_docs_use_another_only_of_a_classic(page):
    for section in re.split(r"(?m)^## ", page.read_text("utf-8")):
        if not section.startswith(("Dominoes\n", "Delta-Ominos\n")):
            lines = filter(OTHER_WORDS.search, section.splitlines())
            assert [line for line in lines if not re.search("Dominoes|classic", line)] == []
