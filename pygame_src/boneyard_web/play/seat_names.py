"""What the seats and the sides at a table are called."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Seat, chairs_in, people_in
from boneyard_web.play.ladder import OPPONENTS
from boneyard_web.ui.emblems import EMBLEMS, Emblem
from boneyard_web.ui.names import fold, shown
from boneyard_web.ui.text import _, capitalised, say

LEVEL_NAMES = {
    "easy": phrase("easy"),
    "casual": phrase("casual"),
    "medium": phrase("medium"),
    "strong": phrase("strong"),
    "expert": phrase("expert"),
}
YARDSTICK_NAMES = LEVEL_NAMES | {"random": phrase("random")}


class Name(NamedTuple):
    label: str  # standing alone: "Computer"
    phrase: str  # within a sentence: "the computer"
    is_computer: bool = False
    is_you: bool = False
    is_friend: bool = False
    emblem: Emblem = EMBLEMS[0]
    plays_for: "Name | None" = None  # the person whose seat this computer has

    @property
    def subject(self) -> str:
        """At the start of a sentence. A person's own name stays as it was typed."""
        return self.phrase if self.label == self.phrase else capitalised(self.phrase)

    @property
    def arguments(self) -> dict[str, str]:
        """Both, since a translation may move it from the start of its sentence."""
        return {"Name": self.subject, "name": self.phrase}


class AboutSeat(NamedTuple):
    """A sentence about someone, for when it is the player and for when it is not."""

    to_you: Phrase
    of_another: Phrase  # with {Name} at the start of the sentence, or {name} within it

    def of(self, name: Name, **arguments: object) -> str:
        words = self.to_you if name.is_you else self.of_another
        return say(words.given(**name.arguments, **arguments))


WINS = AboutSeat(phrase("You win"), phrase("{Name} wins"))
RESIGNED = AboutSeat(phrase("You resigned."), phrase("{Name} resigned."))
TIMED_OUT = AboutSeat(phrase("You ran out of time."), phrase("{Name} ran out of time."))
_FOR = AboutSeat(phrase("for you"), phrase("for {name}"))
_PLAYS_FOR = AboutSeat(phrase("A computer plays for you."), phrase("A computer plays for {name}."))
_PLAYS_BY_NAME_FOR = AboutSeat(
    phrase("{computer}, a computer, plays for you."),
    phrase("{computer}, a computer, plays for {name}."),
)


def level_in_words(level: str) -> str:
    return _("{name} ({level})", name=OPPONENTS[level].name, level=LEVEL_NAMES[level])


def ladder_name(name: Name) -> str:
    """Which of the five opponents this is, if any, though a classic calls them all "Computer"."""
    return say(OPPONENTS[name.emblem.level].name) if name.emblem.level else ""


def you() -> Name:
    return Name(_("You"), _("you"), is_you=True)


def friend(name: str) -> Name:
    own = shown(name)
    return Name(own or _("Friend"), own or _("your friend"), is_friend=True)


def emblems_at(players: int, first_person: int) -> list[Emblem]:
    """By seat. The first person has the first emblem, wherever they sit."""
    emblems = list(EMBLEMS[:players])
    emblems[0], emblems[first_person] = emblems[first_person], emblems[0]
    return emblems


def names_at(rules: AnyRules, seats: Sequence[Seat]) -> tuple[Name, ...]:
    """No two are alike. One who plays alone is "You", and no other seat has their name either."""
    people = people_in(seats)
    # Where there is no room to say so, a stand-in's sign shows that it is no person.
    emblems = [
        emblem._replace(sign="robot") if seat.is_friend and seat.level else emblem
        for seat, emblem in zip(seats, _emblems_of(seats), strict=True)
    ]
    for level, seat in _ladder_seats(rules, seats).items():
        emblems[seat] = emblems[seat]._replace(level=level)

    def name_of(seat: int) -> Name:
        if seats[seat].is_friend and not seats[seat].level:
            return friend(seats[seat].name)
        if seat in people:
            own = shown(seats[seat].name) or _("Player {number}", number=seat + 1)
            return Name(own, own)
        if rules.is_classic:
            return Name(_("Computer"), _("the computer"), is_computer=True)
        emblem = emblems[seat]
        own = say(OPPONENTS[emblem.level].name if emblem.level else emblem.name)
        return Name(own, own, is_computer=True)

    names = _told_apart([name_of(seat) for seat in range(len(seats))])
    return tuple(
        (you() if (seat,) == people else name)._replace(
            emblem=emblems[seat], plays_for=_absent_from(seats[seat])
        )
        for seat, name in enumerate(names)
    )


def for_whom(name: Name) -> str:
    """Beside the name of a computer that has a person's seat."""
    return _FOR.of(name.plays_for) if name.plays_for else ""


def stand_ins_in_words(rules: AnyRules, names: Sequence[Name]) -> str:
    told = _PLAYS_FOR if rules.is_classic else _PLAYS_BY_NAME_FOR
    return " ".join(told.of(n.plays_for, computer=n.label) for n in names if n.plays_for)


def labels(names: Sequence[Name]) -> list[str]:
    return [name.label for name in names]


def side_name(rules: AnyRules, names: Sequence[Name], side: int) -> Name:
    """Teams are Us and Them, unless there are people here on both."""
    first, *others = names[side :: rules.sides]
    if not others:
        return first
    here = (seat for seat, name in enumerate(names) if not (name.is_computer or name.is_friend))
    ours = set(map(rules.side, here))
    if ours == {side}:
        return Name(_("Us"), _("your team"), emblem=first.emblem)
    if len(ours) == 1:
        return Name(_("Them"), _("their team"), emblem=first.emblem)
    label = _("Team {letter}", letter=chr(ord("A") + side))
    return Name(label, _("{name}’s team", name=first.phrase), emblem=first.emblem)


def _emblems_of(seats: Sequence[Seat]) -> list[Emblem]:
    """They go with the chairs, and all people count, so that they are alike on every device."""
    chairs = chairs_in(seats)
    peoples = (chair for chair, seat in zip(chairs, seats, strict=True) if seat.is_a_persons)
    emblems = emblems_at(len(seats), min(peoples, default=0))
    return [emblems[chair] for chair in chairs]


def _ladder_seats(rules: AnyRules, seats: Sequence[Seat]) -> dict[str, int]:
    """Each level's own opponent takes one of its seats: against the first person, if it can."""
    by_chair = sorted(range(len(seats)), key=chairs_in(seats).__getitem__)
    first = next((seat for seat in by_chair if seats[seat].is_a_persons), 0)
    taken: dict[str, int] = {}
    for seat in sorted(by_chair, key=lambda seat: rules.side(seat) == rules.side(first)):
        if not seats[seat].is_a_persons:
            taken.setdefault(seats[seat].level or "", seat)
    return taken


def _absent_from(seat: Seat) -> Name | None:
    if seat.is_vacated:
        return you()
    return friend(seat.name) if seat.is_friend and seat.level else None


def _told_apart(names: list[Name]) -> list[Name]:
    """Those that are alike get their seat's number."""
    numbered: set[int] = set()
    while True:  # a number may make a name like one that was typed with it
        listed = [_numbered(name, n) if n in numbered else name for n, name in enumerate(names)]
        forms = [{fold(name.label), fold(name.phrase)} for name in (*listed, you())]
        uses = Counter(form for each in forms for form in each)
        alike = {seat for seat in range(len(names)) if any(uses[form] > 1 for form in forms[seat])}
        if alike <= numbered:
            return listed
        numbered |= alike


def _numbered(name: Name, seat: int) -> Name:
    label = _("{name} (seat {number})", name=name.label, number=seat + 1)
    return name._replace(label=label, phrase=label)
