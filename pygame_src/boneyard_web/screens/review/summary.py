"""The round as a whole: how it stood as it went, and skill told apart from luck."""

from collections.abc import Callable, Iterable

from boneyard.coach.trials import worth_at_the_end
from boneyard.core.levels import YARDSTICKS
from boneyard.core.moves import Action
from boneyard.core.phrases import phrase
from boneyard_web.games.figures import amount
from boneyard_web.play.seat_names import YARDSTICK_NAMES, AboutSeat, Name
from boneyard_web.screens.analysis import Analysis
from boneyard_web.screens.review.verdict import cost_of
from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.text import _, capitalised, ngettext, say
from boneyard_web.ui.widgets import button

_CHANCE = AboutSeat(phrase("Your chance of winning"), phrase("{Name}’s chance of winning"))
_LEAD = AboutSeat(phrase("Your likely lead"), phrase("{Name}’s likely lead"))
LUCK = {
    -2: phrase("Luck hurt a lot"),
    -1: phrase("Luck hurt"),
    0: phrase("Luck about even"),
    1: phrase("Luck helped"),
    2: phrase("Luck helped a lot"),
}


def headline(analysis: Analysis, explain: Click) -> Node:
    if analysis.luck is None:
        done, steps = len(analysis.verdicts), len(analysis.turns) + 1
        bar = el("progress", value=done, max=steps, aria_label=_("Moves judged"))
        return el("p.overview", _("The coach is looking…"), bar)
    found, luck = analysis.mistakes, analysis.luck
    parts = [_("No mistakes"), say(LUCK[luck.grade(luck.in_all)])]
    if found:
        worst = cost_of(analysis.verdicts[found[0]], analysis.played.rules)
        cost = _("Worst cost {amount}") if found[1:] else _("It cost {amount}")
        count = ngettext("{count} mistake", "{count} mistakes", len(found))
        parts[:1] = count, cost.format(amount=worst)
    label = [[el("span", part), " "] for part in parts]
    return button(label, explain, style="overview", aria_haspopup="dialog")


def skill_and_luck(analysis: Analysis, name: Name) -> Child:
    return el("div.scroll.skill-and-luck", _skill(analysis, name), _luck(analysis), tabindex=0)


def _skill(analysis: Analysis, name: Name) -> Child:
    rules, choices = analysis.played.rules, len(analysis.choices)
    if not choices:
        return el("p", _("There was no real choice in this round."))
    labels = name.label, *(capitalised(say(YARDSTICK_NAMES[level])) for level in YARDSTICKS)
    totals = analysis.given_away, *analysis.levels
    averages = (amount(rules, total / choices, is_fine=True) for total in totals)
    heading = _("Points given away at an average choice")
    if not rules.is_for_points:
        heading = _("Chance given away at an average choice")
    over = ngettext(
        "That is over {count} real choice, with each level put in the same place.",
        "That is over {count} real choices, with each level put in the same places.",
        choices,
    )
    trend = _("One round says little: Scores shows the trend over many.")
    return [
        _table(heading, zip(labels, averages, strict=True)),
        el("p.muted", over, " ", _("Only clear mistakes count."), " ", trend),
    ]


def _luck(analysis: Analysis) -> Child:
    if not (luck := analysis.luck):
        return None
    swings = {_("The deal"): luck.deal}
    if Action.DRAW in analysis.played.moves:
        swings[_("Everyone’s draws")] = luck.draws
    rows = ((label, say(LUCK[luck.grade(swing)])) for label, swing in swings.items())
    rough = _("A rough measure of how the tiles fell, against how they fall on average.")
    rest = _("The rest of the result is the others’ play, and guesses that went right or wrong.")
    return [_table(_("Luck"), rows), el("p.muted", rough, " ", rest)]


def _table(heading: str, rows: Iterable[tuple[str, str]]) -> Node:
    cells = (el("tr", el("th", label, scope="row"), el("td.number", cell)) for label, cell in rows)
    return el("table", el("thead", el("tr", el("th", heading, colspan=2))), el("tbody", cells))


def graph(analysis: Analysis, name: Name, at: int, go: Callable[[int], None]) -> Node:
    """How the player stood at each of their turns, less any mistake made there, under a slider."""
    played = analysis.played
    moves, is_for_points = len(played.steps), played.rules.is_for_points
    heights = {n: verdict.standing for n, verdict in analysis.verdicts.items()}
    if analysis.is_done:
        heights[moves] = worth_at_the_end(played.view(analysis.seat))
    if is_for_points:  # with no lead half way up
        reach = max(map(abs, heights.values()), default=0) or 1
        heights = {n: (1 + lead / reach) / 2 for n, lead in heights.items()}
    places = {n: ((n - 1) / (moves - 1), 1 - height) for n, height in heights.items()}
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
    caption = el("small", (_LEAD if is_for_points else _CHANCE).of(name))
    return el("div.graph", plot, caption, marks, slider)
