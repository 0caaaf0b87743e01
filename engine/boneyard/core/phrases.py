"""What the engine has to say, as values that a front end can put into any language.

>>> left = counted("{count} bone is left", "{count} bones are left").given(count=2)
>>> left.code, str(left)
('{count} bone is left', '2 bones are left')
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, NamedTuple


class Phrase(NamedTuple):
    """A sentence or a clause. Its `str` is English."""

    code: str  # the English, with a {name} for each argument: its key in a gettext catalogue
    arguments: tuple[tuple[str, Any], ...] = ()
    plural: str = ""  # for a phrase with a `count`, the English for any count but one

    def given(self, **arguments: object) -> "Phrase":
        return self._replace(arguments=(*self.arguments, *arguments.items()))

    def worded(
        self, gettext: Callable[[str], str], ngettext: Callable[[str, str, int], str]
    ) -> str:
        values = {
            name: value.worded(gettext, ngettext) if isinstance(value, Phrase) else value
            for name, value in self.arguments
        }
        if self.plural:
            return ngettext(self.code, self.plural, dict(self.arguments)["count"]).format(**values)
        return gettext(self.code).format(**values)

    def __str__(self) -> str:
        return self.worded(str, lambda one, many, count: one if count == 1 else many)


def phrase(english: str, /, **arguments: object) -> Phrase:
    return Phrase(english).given(**arguments)


def counted(one: str, many: str, /, **arguments: object) -> Phrase:
    """A phrase whose form depends on its argument `count`."""
    return Phrase(one, plural=many).given(**arguments)


def either(choices: Iterable[object]) -> object:
    """As in "1, 2 or 3", for an argument."""
    return _joined(choices, phrase("{others} or {last}"))


def listed(items: Iterable[object]) -> object:
    """As in "1, 2 and 3", for an argument."""
    return _joined(items, phrase("{others} and {last}"))


def series(items: Iterable[object]) -> object:
    """As in "1, 2, 3", for an argument."""
    return reduce(lambda others, last: phrase("{others}, {last}", others=others, last=last), items)


def _joined(items: Iterable[object], conjunction: Phrase) -> object:
    *others, last = items
    return conjunction.given(others=series(others), last=last) if others else last


def excerpt(text: object) -> str:
    """Enough of some bad input to find it by."""
    text = str(text)
    return repr(text if len(text) <= 24 else text[:24] + "…")
