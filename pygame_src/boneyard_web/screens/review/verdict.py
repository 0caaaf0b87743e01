"""What the coach says of one move, and its marks on the board."""

from collections.abc import Sequence

from boneyard.coach.verdicts import Rated, Verdict
from boneyard.core.moves import Action, Move
from boneyard.core.phrases import phrase
from boneyard.core.tiles import spell
from boneyard.core.view import AnyView
from boneyard_web.board.shapes import Box, Piece, Scene, Tone
from boneyard_web.games.figures import in_short, points_of, rounded
from boneyard_web.games.kinds import look_of
from boneyard_web.games.look import Vantage
from boneyard_web.games.narration import AboutMove
from boneyard_web.play.seat_names import AboutSeat, Name
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, in_context, say
from boneyard_web.ui.widgets import percent, unbroken

_BETTER = AboutMove(
    phrase("Better to pick from the sack: {reason}."),
    phrase("Better to draw: {reason}."),
    phrase("Better to pass: {reason}."),
    phrase("Better to stop: {reason}."),
    phrase("Better to play {tile}: {reason}."),
    phrase("Better to play {tile} {where}: {reason}."),
)
_LISTED = AboutMove(
    phrase("Pick a tile"),
    in_context("a move", "Draw"),
    phrase("Pass"),
    phrase("Stop"),
    phrase("{tile}"),
    phrase("{tile} {where}"),
)
_CHANCE = AboutSeat(phrase("Your chance: {chance}."), phrase("{Name}’s chance: {chance}."))
_CHANCE_LOST = AboutSeat(
    phrase("That took your chance from {before} to {after}."),
    phrase("That took {name}’s chance from {before} to {after}."),
)
_ROOM_FOR_TAGS = 1  # in the board's units
_APART = 1.1  # two places that are closer than this would overlap


def comment(verdict: Verdict, then: AnyView, names: Sequence[Name]) -> Child:
    """`then` is the view before the move."""
    name, rules = names[then.seat], then.rules
    before, after = (percent(rated.worth.chance) for rated in (verdict.best, verdict.played))
    if not verdict.played.is_mistake:
        return [" ", _CHANCE.of(name, chance=after)]
    cost = _CHANCE_LOST.of(name, before=before, after=after)
    if rules.is_for_points:
        best, made = (rounded(rules, r.worth.points) for r in (verdict.best, verdict.played))
        cost = _("That cost about {points} pts.", points=points_of(rules, best - made))
    advice = _BETTER.of(verdict.best.move, then, names, reason=verdict.reason)
    return [el("span.error", " ", cost), " ", unbroken(advice)]


def ranking(verdict: Verdict, then: AnyView, names: Sequence[Name]) -> Child:
    if not verdict.levels:
        return None
    rules = then.rules

    def row(rated: Rated) -> Node:
        is_played = rated.move == verdict.played.move
        tag = _("Played") if is_played else _("Best") if rated is verdict.best else ""
        lead = in_short(rules, rated.worth, with_sign=True) if rules.is_for_points else ""
        return el(
            "li",
            el("span", _LISTED.of(rated.move, then, names), " ", el("b", tag) if tag else None),
            el("span", " ", lead) if lead else None,
            el("span", " ", percent(rated.worth.chance)),
            css={"share": 0 if rules.is_for_points else f"{rated.worth.chance:.2f}"},
            data_mark=_mark(verdict, rated.move),
        )

    label = _("Every legal move, the best first, with the chance of winning the round")
    columns = _("Likely lead, and chance to win") if rules.is_for_points else _("Chance of winning")
    heading = el("small.ranked-by", columns, aria_hidden="true")
    return [heading, el("ol.ranking", map(row, verdict.ranking), aria_label=label)]


def marks_in_hand(verdict: Verdict) -> dict[tuple[int, ...], str]:
    """One tile may be both the played and the better one."""
    marks: dict[tuple[int, ...], str] = {}
    for move in (verdict.played.move, verdict.best.move):
        if not isinstance(move, Action):
            marks[move.tile] = f"{marks.get(move.tile, '')} {_mark(verdict, move)}".strip()
    return marks


def marked(scene: Scene, verdict: Verdict, then: AnyView, vantage: Vantage) -> Scene:
    shown = tuple(_places(verdict, then, vantage).values())
    room = Box.around([scene.room, *(place.box.grown(_ROOM_FOR_TAGS) for place in shown)])
    return scene._replace(places=shown, room=scene.room if scene.fills else room)


def tags(scene: Scene, verdict: Verdict, then: AnyView, vantage: Vantage) -> list[Node]:
    """Above or below, or beside where a scene has no room there. They lean to the middle."""

    places, played = _places(verdict, then, vantage), verdict.played.move

    def tag(mark: str, place: Piece) -> Node:
        words = phrase("Better: {tile}") if mark == "better" else phrase("Played: {tile}")
        if not (isinstance(played, Action) or "mistake" in places or played.tile == place.tile):
            words = phrase("Better: {tile}, not {played}", played=spell(played.tile))
        box, middle = place.box, place.centre
        is_above = mark == "better"
        if not scene.fills and _is_covered(scene, place, is_above):
            is_above = not is_above
        x, y = middle.real, box.top if is_above else box.bottom
        shift = (x - scene.room.left) / (scene.room.right - scene.room.left)
        if scene.fills:
            shift = round(shift)
            x, y = box.left if shift else box.right, middle.imag
        css = {"x": f"{x:.2f}", "y": f"{y:.2f}", "shift": f"{shift:.0%}"}
        text = say(words.given(tile=spell(place.tile)))
        return el("span.tag", text, css=css, data_mark=mark, data_above=is_above)

    return [tag(mark, place) for mark, place in places.items()]


def _is_covered(scene: Scene, place: Piece, is_above: bool) -> bool:
    """Whether a tile lies on that side of it."""
    spot = complex(place.centre.real, place.box.top - 0.3 if is_above else place.box.bottom + 0.3)
    return any(piece.box.holds(spot) for piece in scene.pieces)


def _mark(verdict: Verdict, move: Move) -> str | None:
    if move == verdict.played.move:
        return "mistake" if verdict.played.is_mistake else "played"
    return "better" if move == verdict.best.move and verdict.played.is_mistake else None


def _places(verdict: Verdict, then: AnyView, vantage: Vantage) -> dict[str, Piece]:
    """Where the two would lie in one place, only the better."""
    moves = (
        ("mistake", verdict.played.move, Tone.MISTAKE),
        ("better", verdict.best.move, Tone.ADVISED),
    )
    places = {
        mark: look_of(then.rules).piece_for(then, vantage, move)._replace(tone=tone)
        for mark, move, tone in moves
        if not isinstance(move, Action)
    }
    if len(places) > 1 and abs(places["mistake"].centre - places["better"].centre) < _APART:
        del places["mistake"]
    return places
