"""Every sentence that a player sees passes through here, whole, with its arguments named.

Call `_` and `ngettext` as the text is shown. For a table that is made on import, keep a `Phrase`,
as the engine does, and `say` it later.
"""

from gettext import NullTranslations

from boneyard.core.phrases import Phrase, counted, phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.ui.markup import Child

catalogue = NullTranslations()


def say(words: Phrase) -> str:
    return words.worded(catalogue.gettext, catalogue.ngettext)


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
