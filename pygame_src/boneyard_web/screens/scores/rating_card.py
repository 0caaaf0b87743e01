"""A player's rating in each game: how it has gone, and where it stands among the opponents."""

from collections.abc import Callable, Mapping

from boneyard.core.levels import LEVELS
from boneyard_web.play import ladder
from boneyard_web.play.contest import GAMES
from boneyard_web.play.seat_names import Name
from boneyard_web.screens.rating_marks import provisional_in_words, rating_mark
from boneyard_web.storage.climb import Climb
from boneyard_web.ui.emblems import portrait
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import icon, select

_TRAIL_WIDTH, _STEP = 0.66, 0.06  # of the graph. The opponents stand in steps beside the trail.
_MARGIN = 0.12  # of the span of the ratings


def rating_card(
    climbs: Mapping[str, Climb], chosen: str, choose: Callable[[str], object], whose: Name
) -> Node | None:
    """It opens on the game that was played last."""
    games = [g for g in reversed([*climbs]) if g in GAMES and (climbs[g].rated or climbs[g].helped)]
    if not games:
        return None
    game = chosen if chosen in games else games[0]
    climb = climbs[game]

    which = el("span", say(GAMES[game].title))
    if games[1:]:
        titles = ((each, say(GAMES[each].title)) for each in games)
        which = select(titles, game, choose, aria_label=_("Game"))
    is_provisional = climb.rated and climb.rating.is_provisional
    title = _("Your rating") if whose.is_you else _("{Name}’s rating", **whose.arguments)
    figure = rating_mark(climb.rating) if climb.rated else "–"
    return el(
        "section.card.ratings",
        el("h2", title),
        el("p.figure", el("b", figure), " ", which),
        el("p.muted", provisional_in_words(), key="provisional") if is_provisional else None,
        el("div.among", _graph(game, climb), _ladder(game, climb, whose)),
        el("p.muted", " ".join(notes)) if (notes := _notes(climb)) else None,
        key="ratings",
    )


def _graph(game: str, climb: Climb) -> Node | None:
    if not climb.rated:
        return None
    trail, strengths = climb.trail, [ladder.strength(game, level) for level in LEVELS]
    low, high, matches = min(*trail, *strengths), max(*trail, *strengths), len(trail) - 1

    def height(rating: int) -> str:
        return f"{(_MARGIN + (high - rating) / (high - low or 1)) / (1 + 2 * _MARGIN):.3f}"

    steps = [(f"{_TRAIL_WIDTH + _STEP * n:.2f}", height(s)) for n, s in enumerate(strengths, 1)]
    spots = (f"{_TRAIL_WIDTH * n / matches:.3f},{height(each)}" for n, each in enumerate(trail))
    plot = el(
        "svg",
        (el("line", x2=x, y1=y, y2=y) for x, y in steps),
        el("polyline", points=" ".join(spots)),
        viewBox="0 0 1 1",
        preserveAspectRatio="none",
    )
    faces = (
        el("span", portrait(level), css={"x": x, "y": y})
        for level, (x, y) in zip(LEVELS, steps, strict=True)
    )
    now = el("span.now", css={"x": _TRAIL_WIDTH, "y": height(trail[-1])})
    caption = ngettext(
        "From {first} to {last}, in {count} match.",
        "From {first} to {last}, in the last {count} matches.",
        matches,
        first=str(trail[0]),
        last=str(trail[-1]),
    )
    figures = _("Match by match: {ratings}.", ratings=", ".join(map(str, trail[1:])))
    return el(
        "figure",
        el("div.graph", plot, faces, now, aria_hidden="true"),
        el("figcaption", caption, el("span.hidden", " ", figures) if trail[2:] else None),
    )


def _ladder(game: str, climb: Climb, whose: Name) -> Node:
    def rung(level: str) -> tuple[int, Node]:
        strength, beaten = ladder.strength(game, level), None
        if level in climb.beaten:
            beaten = el("small", icon("trophy"), _("beaten"))
        name = el("span", say(ladder.OPPONENTS[level].name))
        return strength, el("li", portrait(level), name, " ", beaten, " ", el("b", str(strength)))

    rungs = list(map(rung, reversed(LEVELS)))
    if climb.rated:
        own: Child = el("bdi", whose.label), " ", el("b", rating_mark(climb.rating))
        rungs.append((climb.rating.shown, el("li", own, aria_current="true")))
    rungs.sort(key=lambda each: -each[0])
    return el("ol.rungs", (row for _rating, row in rungs), aria_label=_("Among the opponents"))


def _notes(climb: Climb) -> list[str]:
    """Losses that a hint left unrated are told, so that none is hidden that way."""
    notes = []
    if climb.rated and not climb.rating.is_provisional:
        margin = 10 * round(2 * climb.rating.deviation / 10)
        notes.append(_("Its margin of error is {margin} either way.", margin=margin))
    if climb.helped:
        unrated = ngettext(
            "Not rated, after a hint or an undo: {count} match ({lost} lost).",
            "Not rated, after a hint or an undo: {count} matches ({lost} lost).",
            climb.helped,
            lost=climb.helped_losses,
        )
        notes.append(unrated)
    return notes
