"""A Nostr relay, by NIP-01 and NIP-40.

Relays allow only a few subscriptions at once. So one listens for all the channels, and what is
held for each is asked for apart, where a busy channel cannot crowd out a quiet one.
"""

import re
from hashlib import sha256
from itertools import count
from typing import Any

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.ntfy import PATIENCE_MS
from boneyard_web.ports import Cancel, Curve, Host, Socket
from boneyard_web.relays import setbacks
from boneyard_web.relays.clock import NEAR_SECONDS, Clock
from boneyard_web.relays.line import PASSING_SECONDS, Letter, Line
from boneyard_web.relays.relay import Relay
from boneyard_web.relays.setbacks import Setback

KIND = 4628
KEPT_SECONDS, BRIEF_SECONDS = 30 * 24 * 3600, 24 * 3600
HISTORY = 500  # the most messages of a channel that are fetched
PASSING_HISTORY = 100
RECENT = 20  # of all the channels, fetched again as the page wakes
QUERIES_AT_ONCE = 4
MAX_FRAME = 8_192  # characters: an event of ours is less, however a relay escapes it
CHECK_MS = 3_000  # for an open connection to show that it is alive
PROBE_MS = 5_000  # the same, where nothing but its silence is against it
_OUTLIERS = 2  # this many events dated far ahead are ignored in dating a new one
_NEWEST = _OUTLIERS + 2  # are fetched whatever their times, so that no slow clock hides one
_ABOUT_TIME = re.compile(r"created.at|creation|expired|expiration|timestamp|too old|future")
_DIAL = "dial"
_PROBE = "probe"


def _setback(reason: str) -> Setback:
    """Only a rate limit and an error of the relay's own may mend by themselves."""
    prefix = reason.partition(":")[0]
    if prefix == "rate-limited":
        return setbacks.LIMITED
    if not reason:
        return setbacks.BARRED
    trouble = phrase("It refuses, saying “{reason}”.", reason=reason[:80])
    waits = setbacks.FAULTY_MS if prefix == "error" else setbacks.BARRED_MS
    return Setback(trouble, waits, is_binding=True)


def _is_about_time(reason: str) -> bool:
    """Relays give that any prefix, or none."""
    is_other = reason.startswith(("banned:", "rate-limited:"))
    return not is_other and bool(_ABOUT_TIME.search(reason.lower()))


def _filters(lines: list[Line]) -> list[dict[str, object]]:
    """A passing channel has many authors, and is known by a tag."""
    wanted = {
        "authors": {line.keys.author for line in lines if not line.is_passing},
        "#t": {line.keys.topic for line in lines if line.is_passing},
    }
    return [{"kinds": [KIND], key: sorted(values)} for key, values in wanted.items() if values]


def _time_after(times: list[int], now: int) -> int:
    """A time that puts an event among the newest, which are always fetched. `times` descend."""
    near = [time for time in times if time <= now + NEAR_SECONDS]
    return max(now - 1, *near[:1], *times[_OUTLIERS : _OUTLIERS + 1], 0) + 1


class NostrRelay(Relay):
    _QUIET_MS = 45_000

    def __init__(self, url: str, host: Host, clock: Clock) -> None:
        super().__init__(url, host, clock)
        self._signer: Curve | None = None
        self._socket: Socket | None = None
        self._is_open = self._has_probe = False
        self._numbers = count()
        self._clock_refusals = 0
        self._listening = ""  # the id of the subscription for all the channels
        self._times: dict[Line, list[int]] = {}  # of each one's newest events, descending
        self._unasked: list[Line] = []
        self._queries: dict[str, Line] = {}
        self._posts: dict[str, tuple[Line, Letter, int]] = {}  # by id, and with their times
        self._deadlines: dict[str, Cancel] = {}  # for each answer that is owed

    def opened(self) -> None:
        self._is_open = True
        self._subscribe()

    def closed(self) -> None:
        self._lost(setbacks.HUNG_UP if self._is_open else setbacks.UNREACHABLE)

    def heard(self, text: str) -> None:
        self._restart_quiet()
        self._settle(_PROBE)  # any word will do
        try:
            frame = check.parse(check.text(text, "a frame", MAX_FRAME))
        except ValueError:
            return
        match frame:
            case ["EVENT", str(name), {"content": str(said), "created_at": int(at)} as event]:
                self._take(name, event, said, min(max(at, 0), check.LAST_TIME))
            case ["EOSE", str(name), *_]:
                self._end_history(name)
            case ["OK", str(event_id), bool(is_taken), *reason] if event_id in self._posts:
                self._answer(event_id, is_taken, str(reason[0]) if reason else "")
            case ["CLOSED", str(name), *reason] if name == _PROBE and not any(reason):
                self._has_probe = False  # a relay may end a subscription that can have no more
            case ["CLOSED", str(name), *reason] if self._is_subscription(name):
                self._lost(_setback(str(reason[0]) if reason else ""))

    def _is_subscription(self, name: str) -> bool:
        return name in (self._listening, *self._queries) or (name == _PROBE and self._has_probe)

    def _dial(self) -> None:
        async def load_signer() -> None:
            signer = await self._network.load_curve()
            self._signer = self._signer or signer
            if self._socket and not self._signer:
                self._lost(setbacks.NO_SIGNER)
            else:
                self._subscribe()

        self._clock.ask_site_once()
        self._socket = self._network.connect(self.url, self)
        self._expect(_DIAL)
        if not self._signer:
            self._network.start(load_signer())

    def _subscribe(self) -> None:
        if not (self._is_open and self._signer):
            return
        self._settle(_DIAL)
        new = [line for line in self._lines if line not in self._times]
        for line in new:
            line.keys.sign_with(self._signer)
        self._times = {line: self._times.get(line, []) for line in self._lines}
        self._unasked = [line for line in (*self._unasked, *new) if line.is_open]
        self._listen(1)  # some relays take a limit of 0 for none
        self._ask()
        for line in new:
            line.begin_history()

    def _check(self) -> None:
        self._listen(RECENT)
        if self._settle(self._listening):
            self._deadlines[self._listening] = self._network.later(CHECK_MS, self._dial_again)

    def _doubt(self) -> None:
        """A page cannot ping, so it asks for events from 1970. Each probe replaces the last."""
        if self._times and not self._deadlines:  # an answer that is owed will tell as much
            # A relay may ignore a subscription that is the same as one that it has.
            self._send_request(
                _PROBE, [*self._times][:1], {"until": next(self._numbers), "limit": 1}
            )
            self._has_probe = True
            self._deadlines[_PROBE] = self._network.later(PROBE_MS, self._dial_again)

    def _dial_again(self) -> None:
        self._hang_up()
        self._proceed()

    def _disconnect(self) -> None:
        if self._socket:
            self._socket.close()
        for cancel in self._deadlines.values():
            cancel()
        for _line, letter, _time in self._posts.values():
            letter.is_due = not (letter.stored or letter.is_passing)
        self._socket, self._is_open, self._has_probe, self._listening = None, False, False, ""
        self._times, self._unasked, self._queries = {}, [], {}
        self._posts, self._deadlines = {}, {}

    def _listen(self, limit: int) -> None:
        """The new subscription opens before the old one closes, so nothing falls between."""
        if self._has_probe:  # its room may be needed
            self._has_probe = False
            self._say("CLOSE", _PROBE)
        if self._times:
            old, self._listening = (
                self._listening,
                self._request(list(self._times), {"limit": limit}),
            )
            if old:
                self._settle(old)
                self._say("CLOSE", old)

    def _ask(self) -> None:
        while self._unasked and len(self._queries) < QUERIES_AT_ONCE:
            line = self._unasked.pop()
            self._queries[self._request([line], *self._past_of(line))] = line

    def _past_of(self, line: Line) -> list[dict[str, int]]:
        now = self._clock.now(self._clock_refusals)
        if line.is_passing:  # junk that is dated far ahead would otherwise take every place
            span = {"since": now - PASSING_SECONDS, "until": now + NEAR_SECONDS}
            return [span | {"limit": PASSING_HISTORY}]
        since = min(line.since, now)
        return [{"limit": HISTORY} | ({"since": since} if since else {}), {"limit": _NEWEST}]

    def _request(self, lines: list[Line], *filters: dict[str, int]) -> str:
        name = str(next(self._numbers))
        self._send_request(name, lines, *filters)
        self._expect(name)
        return name

    def _send_request(self, name: str, lines: list[Line], *filters: dict[str, int]) -> None:
        self._say("REQ", name, *(whose | each for whose in _filters(lines) for each in filters))

    def _end_history(self, name: str) -> None:
        if name == self._listening and self._settle(name):
            self._connected()
        elif line := self._queries.pop(name, None):
            self._settle(name)
            self._say("CLOSE", name)
            self._ask()
            self._proceed()
            line.end_history()

    def _take(self, subscription: str, event: dict[str, Any], text: str, time: int) -> None:
        tags = event.get("tags")
        for line, times in self._times.items():
            if not line.is_passing:
                if line.keys.author == event.get("pubkey") and self._heard(line, text, time):
                    times[:] = sorted([*times, time], reverse=True)[:_NEWEST]
            elif isinstance(tags, list) and ["t", line.keys.topic] in tags:
                # What comes as it is sent is new, whatever its sender's clock says.
                is_live = subscription == self._listening and subscription not in self._deadlines
                age = 0 if is_live else self._clock.now(self._clock_refusals) - time
                self._heard(line, text, int(self._host.now()) - age)

    def _can_post(self, line: Line) -> bool:
        """Not until the times of its events are known."""
        return line in self._times and line not in (*self._unasked, *self._queries.values())

    def _post(self, line: Line, letter: Letter) -> None:
        now = self._clock.now(self._clock_refusals)
        time = _time_after(self._times[line], now)
        kept = BRIEF_SECONDS if letter.is_brief else KEPT_SECONDS
        kept = PASSING_SECONDS + NEAR_SECONDS if line.is_passing else kept
        event = {
            "pubkey": line.keys.author,
            "created_at": time,
            "kind": KIND,
            "tags": [["expiration", str(time + kept)], *[["t", line.keys.topic]] * line.is_passing],
            "content": letter.text,
        }
        digest = sha256(check.dump([0, *event.values()]).encode()).digest()
        event_id = digest.hex()

        def unanswered() -> None:
            del self._posts[event_id], self._deadlines[event_id]
            if not letter.returned:  # which is answer enough
                self._failed(letter, setbacks.TOO_SLOW, is_refused=False)
                self._lost(setbacks.TOO_SLOW)

        self._settle(event_id)
        self._posts[event_id] = line, letter, time
        self._deadlines[event_id] = self._network.later(PATIENCE_MS, unanswered)
        if self._signer:
            signature = line.keys.sign(digest, self._signer)
            self._say("EVENT", {"id": event_id, **event, "sig": signature.hex()})

    def _answer(self, event_id: str, is_taken: bool, reason: str) -> None:
        line, letter, time = self._posts.pop(event_id)
        self._settle(event_id)

        def correct_time() -> None:
            if abs(self._clock.now(self._clock_refusals) - time) < NEAR_SECONDS:
                self._clock_refusals += 1
            self._times.get(line, []).clear()  # those times may have caused the wrong one
            self._failed(letter, setbacks.WRONG_TIME, is_refused=True)

        if is_taken or reason.startswith("duplicate:"):
            self._stored(line, letter)
        elif _is_about_time(reason):
            self._clock.ask_site(correct_time)
        else:
            self._failed(letter, _setback(reason), is_refused=True)

    def _say(self, *frame: Any) -> None:
        if self._socket:
            self._socket.send(check.dump(frame))

    def _expect(self, name: str) -> None:
        self._deadlines[name] = self._network.later(
            PATIENCE_MS, lambda: self._lost(setbacks.TOO_SLOW)
        )

    def _settle(self, name: str) -> bool:
        """True if that answer was owed."""
        if cancel := self._deadlines.pop(name, None):
            cancel()
        return cancel is not None
