"""The ladder of opponents, to choose from."""

from collections.abc import Callable, Collection

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import slug
from boneyard_web.play.ladder import LADDER, OPPONENTS, Opponent, steps_in, strength
from boneyard_web.play.seat_names import LEVEL_NAMES
from boneyard_web.screens.setup.choices import choices
from boneyard_web.ui.emblems import portrait
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, say
from boneyard_web.ui.widgets import icon


def ladder_choice(
    name: str,
    question: str,
    rules: AnyRules,
    chosen: str | None,
    choose: Callable[[str], object],
    onward: Click,
    beaten: Collection[str] = (),
) -> Node:
    def rung(opponent: Opponent) -> Child:
        won = el("span.beaten", icon("trophy"), el("span.hidden", ", ", _("beaten")))
        return [name_card(opponent.level), won if opponent.level in beaten else None]

    options = {opponent.level: rung(opponent) for opponent in LADDER}
    # All are laid out, one over another, so that a choice moves nothing.
    about = (el("p", _about(rules, each), data_chosen=each.level == chosen) for each in LADDER)
    return el(
        "div.ladder",
        choices(name, question, options, chosen, choose, onward),
        el("div.manners", about, aria_live="polite"),
        key=name,
    )


def name_card(level: str) -> Child:
    return [portrait(level), say(OPPONENTS[level].name), " ", el("small", say(LEVEL_NAMES[level]))]


def _about(rules: AnyRules, opponent: Opponent) -> str:
    rating, place = strength(slug(rules), opponent.level), LADDER.index(opponent)
    standing = _("Rated {rating}.", rating=str(rating))
    if place:
        below, share = LADDER[place - 1], steps_in(slug(rules))[opponent.level]
        step = _("Beats {name} in about {share} of 100 matches.", name=below.name, share=share)
        if rules.target is None:
            step = _("Beats {name} in about {share} of 100 games.", name=below.name, share=share)
        standing = f"{standing} {step}"
    return f"{say(opponent.manner)} {standing}"
