"""The summary of a match in History, put together from its stored rounds."""

from dataclasses import replace

from boneyard.core.match import Match
from boneyard.core.phrases import phrase
from boneyard_web.play.contest import Contest, Terms
from boneyard_web.play.events import Dealt
from boneyard_web.ports import Span
from boneyard_web.screens.context import Context
from boneyard_web.screens.review.screen import open_review
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.summary.inquest import of_match
from boneyard_web.screens.summary.screen import MatchSummary
from boneyard_web.sharing.codes import LinkError
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.history import ROUNDS
from boneyard_web.storage.results import RESULTS


async def open_past_match(context: Context, match_id: str) -> Screen:
    """If an earlier round has been lost, the last one's review is all that there is to show."""
    saves, store = context.saves, context.saves.store
    rounds = sorted(await of_match(store, ROUNDS, match_id), key=lambda each: each.number)
    if not (rounds and rounds[-1].has_summary):
        raise LinkError(phrase("this device does not have that match"))
    *earlier, last = rounds
    try:
        played = last.replayed()
    except ValueError as fault:
        store.reject(ROUNDS, last, fault)
        raise
    match = Match(played, last.target, tuple(each.points for each in earlier))
    terms = Terms.of(match, saves.roster.named(last.seats), match_id)
    contest = Contest.of(terms, Dealt.of(match), played)
    if len(rounds) != last.number or not match.is_over:
        context.rename(route := review_route(played, contest.own_seat))
        return await open_review(context, route)
    booked = store.records(RESULTS, await store.read(span=Span(RESULTS.key(match_id), by_key=True)))
    result = next((each.result for each in booked if each.id == match_id), None)
    conditions = result.conditions if result else None
    return MatchSummary(
        context, replace(contest, assisted=bool(conditions and conditions.assisted))
    )
