"""Working the set-up form, before a match or in its dialog at the table."""

from boneyard.core.levels import LEVELS
from tests.ui.tree import draw, fill, find, find_all, name_of, text_of

WHICH_IS_YOU = "Which is you? Your games and scores as Guest go to that name."


def answers(app, question):
    """Each radio button, by its words."""
    labels = find_all(find(app, role="group", aria_label=question), "label")
    return {text_of(label): radio for label in labels for radio in find_all(label, type="radio")}


def answer(app, question, value):
    [radio] = (r for r in answers(app, question).values() if r.attributes["value"] == str(value))
    if "checked" not in radio.attributes:
        radio.handlers["click"]()


def answered(app, question):
    return [words for words, r in answers(app, question).items() if "checked" in r.attributes]


def chairs(app):
    return find_all(draw(app), "button.chair")


def seating(app):
    return [name_of(chair) for chair in chairs(app)]


def open_seat(app, number):
    """Seats count from 1, as they are shown."""
    chair = chairs(app)[number - 1]
    if chair.attributes["aria-expanded"] == "false":
        chair.handlers["click"]()


def seat_person(app, number, name):
    open_seat(app, number)
    answer(app, f"Seat {number}", "person")
    fill(app, f"Name for seat {number}", name)


def seat_computer(app, number, level):
    open_seat(app, number)
    answer(app, f"Seat {number}", "computer")
    answer(app, "Level" if find_all(app, aria_label="Level") else "How hard", level)


def set_up(app, players=None, target=None, **seats):
    """`seat_1="Ann"` seats a person, and `seat_2="easy"` a computer."""
    if players:
        answer(app, "Players", players)
    if target is not None:
        fill(app, "Play to", target)
    for seat, occupant in seats.items():
        sit = seat_computer if occupant in LEVELS else seat_person
        sit(app, int(seat.removeprefix("seat_")), occupant)
