"""How much a player gives away, over many rounds, beside the three levels."""

from functools import partial
from typing import NamedTuple

from boneyard.core.levels import YARDSTICKS
from boneyard.core.phrases import phrase
from boneyard_web.database.reading import Reading
from boneyard_web.games.figures import amount
from boneyard_web.play.contest import GAMES
from boneyard_web.play.seat_names import YARDSTICK_NAMES, AboutSeat, Name
from boneyard_web.ports import Cancel
from boneyard_web.screens.analysis import Analysis
from boneyard_web.screens.context import Context
from boneyard_web.screens.scores.trend import ENOUGH, RECENT, WINDOW, Trend, mean
from boneyard_web.storage.history import CAREERS, ROUNDS, Finished, Selection
from boneyard_web.storage.skill import REVIEWS, SKILL, Judged, judged_in, seat_name
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, capitalised, ngettext, say
from boneyard_web.ui.widgets import button, disclosure, select

_LESS = AboutSeat(
    phrase("You clearly give away less than {level}."),
    phrase("{Name} clearly gives away less than {level}."),
)
_MORE = AboutSeat(
    phrase("You clearly give away more than {level}."),
    phrase("{Name} clearly gives away more than {level}."),
)
_ALIKE = AboutSeat(
    phrase("These rounds do not tell you from any level yet."),
    phrase("These rounds do not tell {name} from any level yet."),
)
_CHANGES = {
    1: AboutSeat(phrase("You are improving."), phrase("{Name} is improving.")),
    -1: AboutSeat(phrase("You have slipped lately."), phrase("{Name} has slipped lately.")),
}
_FORTUNES = {
    1: phrase("Luck has been good in these rounds."),
    0: phrase("Luck has about evened out."),
    -1: phrase("Luck has been bad in these rounds."),
}


class _Rounds(NamedTuple):
    """A player's latest, of one game."""

    player: str  # an id
    game: str
    judged: list[Judged]  # oldest first
    with_slips: list[Judged]
    unjudged: list[Finished]  # newest first


class SkillCard:
    """It lies below the rest, and the screen does not wait for it."""

    def __init__(self, context: Context) -> None:
        self._context, self._player = context, ""
        self._games: list[str] = []
        self._rounds = Reading[_Rounds | None](context.host, None, changed=tuple)
        self._chosen = ""
        self._queue: list[Finished] = []
        self._cancel: Cancel = lambda: None

    def read(self, player: str) -> None:
        store, player_id = self._context.saves.store, self._context.saves.roster.find(player)
        if player_id != self._player:
            self.stop()
            self._chosen = ""
        reviewed = store.summary(REVIEWS, player_id).rounds
        played = store.summary(CAREERS, player_id).games[::-1]
        games = sorted(dict.fromkeys([*played, *reviewed]), key=lambda g: -reviewed.get(g, 0))
        self._player, self._games = player_id, [game for game in games if game in GAMES]
        if self._games:
            game = self._chosen if self._chosen in self._games else self._games[0]
            basis = player_id, game, store.version(SKILL, ROUNDS)
            self._rounds.keep_up(basis, partial(_read_rounds, self._context, player_id, game))

    def stop(self) -> None:
        self._cancel()
        self._queue = []

    def render(self, name: Name) -> Node | None:
        if not (self._games and self._rounds.value and self._rounds.value.player == self._player):
            return None
        _player, game, now, earlier, unjudged = self._rounds.value
        options = ((name, say(GAMES[name].title)) for name in GAMES if name in self._games)
        choice = select(options, self._chosen or game, self._choose, aria_label=_("Game"))
        intro = _("The coach can tell how much a player gives away by mistakes, apart from luck.")
        return el(
            "section.card.skill",
            el("div.heading", el("h2", _("Skill")), choice),
            _figures(game, Trend.of(game, now), name) if now else el("p", intro),
            _too_few(len(now)),
            self._offer(unjudged),
            _earlier(game, Trend.of(game, earlier), name) if earlier else None,
        )

    def _choose(self, game: str) -> None:
        self._chosen = game

    def _offer(self, waiting: list[Finished]) -> Child:
        if self._queue:
            left = ngettext(
                "Going through {count} round…", "Going through {count} rounds…", len(self._queue)
            )
            return el(
                "div.buttons", el("p", left, role="status"), button(_("Stop"), self.stop, key="go")
            )
        label = ngettext("Go through {count} round", "Go through {count} rounds", len(waiting))

        def start() -> None:
            self._queue = waiting
            self._judge_next()

        return el("div.buttons", button(label, start, key="go")) if waiting else None

    def _judge_next(self) -> None:
        context, finished = self._context, self._queue[0]

        def go_on() -> None:
            self._queue = self._queue[1:]
            if self._queue:
                self._judge_next()

        def work_on() -> None:
            if analysis.is_done:
                analysis.keep(context.saves, finished)
                go_on()
            else:
                self._cancel = analysis.work_on(context.host, work_on)

        try:
            played = finished.replayed()
        except ValueError as fault:
            context.saves.store.reject(ROUNDS, finished, fault)
            go_on()
        else:
            analysis = Analysis(played, finished.seat_of(self._player), [""] * played.rules.players)
            work_on()


async def _read_rounds(context: Context, player: str, game: str) -> _Rounds:
    """A round older than those that the trend shows is not offered."""
    await context.host.until_painted()
    store = context.saves.store
    lists = (judged_in(player, game, has_slips=has_slips) for has_slips in (False, True))
    judged, with_slips = [(await store.page(SKILL, each, RECENT)).records for each in lists]
    known, unjudged, after = {each.name for each in judged}, [], ""
    for _page in range(RECENT // ENOUGH):
        rounds, after = await store.page(ROUNDS, Selection(player, game).listed, ENOUGH, after)
        own = (each for each in rounds if player in ROUNDS.players(each) and each.record)
        unjudged += [each for each in own if seat_name(each, each.seat_of(player)) not in known]
        if len(unjudged) >= ENOUGH or not after:
            break
    return _Rounds(player, game, judged[::-1], with_slips[::-1], unjudged[:ENOUGH])


def _earlier(game: str, trend: Trend, name: Name) -> Node:
    note = _("These count every small slip too, so they cannot be compared with newer figures.")
    return disclosure(_("Rounds judged the old way"), el("p", note), _figures(game, trend, name))


def _figures(game: str, trend: Trend, name: Name) -> Child:
    rules, count = GAMES[game], len(trend.own)
    means = [(name.label, mean(trend.own))]
    if is_enough := count >= ENOUGH:  # with fewer rounds, a comparison would mislead
        means += [
            (capitalised(say(YARDSTICK_NAMES[each])), mean(trend.levels[each]))
            for each in YARDSTICKS
        ]
    most = max(figure for _who, figure in means) or 1
    bars = (
        el(
            "li",
            el("span", who),
            el("span.track", el("i"), css={"to": f"{figure / most:.2f}"}) if is_enough else None,
            el("b", amount(rules, figure, is_fine=True)),
        )
        for who, figure in means
    )
    heading = ngettext(
        "Given away at an average choice, over {count} round. Less is better.",
        "Given away at an average choice, over {count} rounds. Less is better.",
        count,
    )
    note = _("Each level is put in the same place at every choice."), say(_FORTUNES[trend.fortune])
    return [
        el("p", heading),
        el("ul.given-away", bars),
        _chart(trend),
        el("p", el("b", _claim(trend, name))) if is_enough else None,
        el("p.muted", " ".join(note)) if is_enough else None,
    ]


def _too_few(rounds: int) -> Node | None:
    words = ngettext(
        "From {count} round on, this is set beside the computer’s levels.",
        "From {count} rounds on, this is set beside the computer’s levels.",
        ENOUGH,
    )
    return el("p.muted", words) if 0 < rounds < ENOUGH else None


def _claim(trend: Trend, name: Name) -> str:
    beaten = [level for level in YARDSTICKS if trend.against(level) > 0]
    ahead = [level for level in YARDSTICKS if trend.against(level) < 0]
    told = [
        _LESS.of(name, level=YARDSTICK_NAMES[beaten[-1]]) if beaten else "",
        _MORE.of(name, level=YARDSTICK_NAMES[ahead[0]]) if ahead else "",
        _CHANGES[trend.change].of(name) if trend.change else "",
    ]
    return " ".join(filter(None, told)) or _ALIKE.of(name)


def _chart(trend: Trend) -> Child:
    if len(trend.own) < ENOUGH:
        return None
    line, levels = trend.line, {level: mean(trend.levels[level]) for level in YARDSTICKS}
    top = 1.15 * max(*line, *levels.values()) or 1
    points = " ".join(f"{n / (len(line) - 1):.3f},{1 - y / top:.3f}" for n, y in enumerate(line))
    heights = {level: f"{1 - figure / top:.3f}" for level, figure in levels.items()}
    plot = el(
        "svg",
        (el("line", x2=1, y1=y, y2=y) for y in heights.values()),
        el("polyline", points=points),
        viewBox="0 0 1 1",
        preserveAspectRatio="none",
    )
    labels = (
        el("small", say(YARDSTICK_NAMES[level]), css={"y": y}) for level, y in heights.items()
    )
    caption = _("The figure over time, {window} rounds at a time", window=WINDOW)
    return el(
        "figure", el("div.graph.trend", plot, labels, aria_hidden="true"), el("figcaption", caption)
    )
