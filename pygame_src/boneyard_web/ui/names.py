"""People's names: how one is shown, and when two are the same."""

import unicodedata
from functools import lru_cache

from boneyard_web.ui.text import _

MAX_NAME = 24
# These three are stored as they stand here, and `shown` in the player's language.
GUEST = "Guest"
REMOVED = "(Removed player)"  # stands for one in what others keep: shared games, and messages
STRANGER = "(Stranger)"

# These set the direction of all the text after them, and not only of the name that holds them.
_DIRECTIONS = dict.fromkeys([0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# A line break would end the isolation that markup gives to a right-to-left name.
_BREAKS = dict.fromkeys([*range(0x9, 0xE), *range(0x1C, 0x1F), 0x85, 0x2028, 0x2029], " ")
_TIDYING = {**_DIRECTIONS, **_BREAKS}


def tidy(name: str) -> str:
    """As it was typed, less anything that would disturb a sentence around it."""
    return name.translate(_TIDYING).strip()


def shown(name: str) -> str:
    if name == STRANGER:
        return _("Stranger")
    return _("Guest") if name == GUEST else _("(Removed player)") if name == REMOVED else tidy(name)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or what cannot be seen."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    # Small dotless ı and dotted İ are Turkish, where they are the other cases of I and i.
    small = unicodedata.normalize("NFKC", seen).casefold().replace("ı", "i").replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", small).split()) or GUEST.casefold()


@lru_cache(maxsize=256)
def short_name(name: str, among: tuple[str, ...] = ()) -> str:
    """For where the whole does not fit. It cannot be taken for another of the names `among`."""
    table = dict.fromkeys([*among, name])
    forms = {each: _short_forms(each, place) for place, each in enumerate(table, 1)}
    *own, numbered = forms.pop(name)
    taken = {fold(form) for other in forms for form in (other, *forms[other])}
    return next((form for form in own if fold(form) not in taken), numbered)


def _short_forms(name: str, place: int) -> list[str]:
    """The best first: "Chr", "C’r" and "C2" for Christopher, and "MA" before those for Mary Ann."""
    words = [_letters(word) for word in name.split()] or [[""]]
    first, last = words[0], words[-1]
    # A number tells like names apart.
    marked = [first, last] if last[0].isdecimal() else words[:2]
    initials = ["".join(word[0] for word in marked).upper()] if words[1:] else []
    is_wide = first[0] and unicodedata.east_asian_width(first[0][0]) in "WF"
    start = "".join(first[: 1 if is_wide else 3])
    return [*initials, start, f"{first[0]}’{last[-1]}", f"{first[0]}{place}"]


def _letters(word: str) -> list[str]:
    """Each with its accents. Punctuation is left out, unless there is nothing else."""
    letters: list[str] = []
    for sign in word:
        if sign.isalnum():
            letters.append(sign)
        elif letters and unicodedata.category(sign).startswith("M"):
            letters[-1] += sign
    return letters or [word[0]]


def same(name: str, other: str) -> bool:
    """No name at all is the guest's."""
    return fold(name) == fold(other)


def fault_in(name: str) -> str:
    """Why a player cannot be given this tidy name, or nothing."""
    if not any(letter.isprintable() and not letter.isspace() for letter in name):
        return _("Type a name first.")
    if len(name) > MAX_NAME:
        return _(
            "A name is at most {most} characters, and this has {length}.",
            most=MAX_NAME,
            length=len(name),
        )
    if same(name, REMOVED):
        return _("That name is kept for players who have been removed.")
    return ""
