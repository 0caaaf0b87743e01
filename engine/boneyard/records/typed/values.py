"""The short values of a record, such as the game's name, in the words that people use for them."""

import re

from boneyard.games.variants import VARIANTS
from boneyard.records.reader import Entry

_SYNONYMS = {
    **dict.fromkeys(["domino", "dominos"], "dominoes"),
    **dict.fromkeys(["delta", "deltaominos", "deltaominoes", "triangles"], "deltas"),
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
    **dict.fromkeys(["nine", "doublenine", "doublenines", "double9"], "9"),
    **dict.fromkeys(["twelve", "doubletwelve", "doubletwelves", "double12"], "12"),
    **dict.fromkeys(["true", "on"], "yes"),
    **dict.fromkeys(["false", "off"], "no"),
}


def tidy_values(fields: dict[str, Entry]) -> dict[str, Entry]:
    values = {key: field._replace(text=_word(field.text)) for key, field in fields.items()}
    if "game" in values and (field := fields.get("rules")):
        theirs = (rules for rules in VARIANTS if rules.game == values["game"].text)
        by_title = {_letters(str(rules.title)): rules.name for rules in theirs}
        values["rules"] = Entry(field.line, by_title.get(_letters(field.text), _word(field.text)))
    return values


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _word(text: str) -> str:
    word = text.strip(" \t\n.,;")
    return _SYNONYMS.get(_letters(word), word)
