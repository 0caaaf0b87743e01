"""The round as a whole: the chance as it went, and skill told apart from luck."""

from collections.abc import Callable

from boneyard.coach.trials import Worth
from boneyard.core.levels import LEVELS
from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard_web.games.figures import in_short, points_of
from boneyard_web.play.seat_names import LEVEL_NAMES, AboutSeat, Name
from boneyard_web.screens.analysis import Analysis
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, capitalised, ngettext, say
from boneyard_web.ui.widgets import button, percent

_GRAPH = AboutSeat(phrase("Your chance of winning"), phrase("{Name}’s chance of winning"))


def headline(analysis: Analysis, explain: Click) -> Node:
    if analysis.luck is None:
        done, steps = len(analysis.verdicts), len(analysis.turns) + 1
        bar = el("progress", value=done, max=steps, aria_label=_("Moves judged"))
        return el("p.overview", _("The coach is looking…"), bar)
    rules, found = analysis.played.rules, len(analysis.mistakes)
    parts = (
        ngettext("{count} mistake", "{count} mistakes", found) if found else _("No mistakes"),
        _("Gave away {amount}", amount=in_short(rules, analysis.given_away)),
        _("Luck {amount}", amount=in_short(rules, analysis.luck.in_all, with_sign=True)),
    )
    label = [[el("span", part), " "] for part in parts]
    return button(label, explain, style="overview", aria_haspopup="dialog")


def skill_and_luck(analysis: Analysis, name: Name) -> Child:
    rules, luck, choices = analysis.played.rules, analysis.luck, len(analysis.choices)
    has_draws = Action.DRAW in analysis.played.moves

    def row(label: str, worth: Worth, *, with_sign: bool = False) -> Node:
        chance = percent(worth.chance, with_sign=with_sign)
        points = el("td.number", points_of(rules, worth.points, with_sign=with_sign))
        cells = el("td.number", chance), points if rules.is_for_points else None
        return el("tr", el("th", label, scope="row"), cells)

    def table(heading: str, *rows: Child) -> Node:
        points = el("th.number", _("Points")) if rules.is_for_points else None
        heads = el("tr", el("th", heading), el("th.number", _("Chance")), points)
        return el("table", el("thead", heads), el("tbody", rows))

    levels = zip(LEVELS, analysis.levels, strict=True)
    content = [
        table(
            _("Given away"),
            row(name.label, analysis.given_away),
            (row(capitalised(say(LEVEL_NAMES[level])), worth) for level, worth in levels),
        ),
        el(
            "p.muted",
            ngettext(
                "That is over {count} real choice, with each level put in the same place.",
                "That is over {count} real choices, with each level put in the same places.",
                choices,
            ),
            " ",
            _("Small slips count too."),
            " ",
            _("One round says little: Scores shows the trend over many."),
        ),
        luck
        and table(
            _("Luck"),
            row(_("The deal"), luck.deal, with_sign=True),
            row(_("Everyone’s draws"), luck.draws, with_sign=True) if has_draws else None,
        ),
        el(
            "p.muted",
            _("A rough measure of how the tiles fell, against how they fall on average."),
            " ",
            _("The rest of the result is the others’ play, and guesses that went right or wrong."),
        ),
    ]
    return el("div.scroll.skill-and-luck", content, tabindex=0)


def graph(analysis: Analysis, name: Name, at: int, go: Callable[[int], None]) -> Node:
    """The chance of winning after each of the player's moves, under a slider."""
    played = analysis.played
    moves, outcome = len(played.steps), played.outcome
    chances = {n: verdict.played.worth.chance for n, verdict in analysis.verdicts.items()}
    if outcome and analysis.is_done:
        won = outcome.winner == played.rules.side(analysis.seat)
        chances[moves] = 0.5 if outcome.winner is None else float(won)
    places = {n: ((n - 1) / (moves - 1), 1 - chance) for n, chance in chances.items()}
    line = " ".join(f"{x:.3f},{y:.3f}" for x, y in places.values())
    xs = [x for x, _y in places.values()] or [0]
    plot = el(
        "svg",
        el("polygon", points=f"{xs[0]},1 {line} {xs[-1]},1"),
        el("line", x2=1, y1=0.5, y2=0.5),
        el("polyline", points=line),
        viewBox="0 0 1 1",
        preserveAspectRatio="none",
        aria_hidden="true",
    )
    marks = (
        el("span.mistake", css={"x": places[n][0], "y": places[n][1]}) for n in analysis.mistakes
    )
    slider = el(
        "input",
        type="range",
        min=1,
        max=moves,
        value=at,
        aria_label=_("Move"),
        change=lambda value: go(int(value)),
    )
    return el("div.graph", plot, el("small", _GRAPH.of(name)), marks, slider)
