"""Every sentence that a player sees passes through here, whole, with its arguments named.

Call `_` and `ngettext` as the text is shown. For a table that is made on import, keep a `Phrase`,
as the engine does, and `say` it later.
"""

import json
from collections.abc import Callable
from gettext import c2py
from typing import Any

from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.ports import Language
from boneyard_web.ui.markup import Child

_AFTER_CONTEXT = "\x04"  # as gettext has it
_GROUPED_FROM = 1000  # smaller counts are written alike in all our languages


class _Catalogue:
    """What it lacks stays in English."""

    language: Language

    def __init__(self) -> None:
        self._words: dict[str, Any] = {}
        self._form_for: Callable[[int], int] = int

    def load(self, language: Language) -> None:
        self.language, self._words = language, json.loads(language.catalogue)
        if rule := self._words.pop("", None):
            self._form_for = c2py(rule)

    def gettext(self, english: str) -> str:
        return self._words.get(english) or english.rpartition(_AFTER_CONTEXT)[2]

    def ngettext(self, one: str, many: str, count: int) -> str:
        forms: list[str] | None = self._words.get(one)
        form = forms[self._form_for(count)] if forms else one if count == 1 else many
        return form.replace("{count}", figures(count)) if count >= _GROUPED_FROM else form


catalogue = _Catalogue()


def say(words: Phrase) -> str:
    return words.worded(catalogue.gettext, catalogue.ngettext)


def in_context(context: str, english: str) -> Phrase:
    """For English that has another meaning elsewhere."""
    return Phrase(context + _AFTER_CONTEXT + english)


def figures(value: float, **style: object) -> str:
    """A number, in a style that `Intl.NumberFormat` names."""
    return catalogue.language.number(value, **style).replace("-", "−")


def gettext(english: str, /, **arguments: object) -> str:
    return say(phrase(english, **arguments)) if arguments else catalogue.gettext(english)


_ = gettext


def ngettext(one: str, many: str, count: int, /, **arguments: object) -> str:
    return say(counted(one, many, count=count, **arguments))


def with_markup(sentence: str, /, **parts: Child) -> list[Child]:
    """A sentence from `_` whose arguments are still to be given, since some are elements."""
    pieces = sentence.replace("}", "{").split("{")  # text and names, by turns
    return [parts[piece] if n % 2 else piece or None for n, piece in enumerate(pieces)]


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(clause: Phrase) -> str:
    """The engine's reasons are clauses, so that one can stand within another."""
    return _("{clause}.", clause=capitalised(say(clause)))


def reason_for(fault: ValueError) -> Phrase:
    """What is wrong with damaged data is a detail for its repair, and is only ever in English."""
    return (
        fault.reason if isinstance(fault, RefusalError) else phrase("{detail}", detail=str(fault))
    )
