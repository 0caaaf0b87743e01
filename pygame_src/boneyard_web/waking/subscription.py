"""Whether and how this browser is woken: turning that on and off, and keeping it alive."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Any

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.text import catalogue, say
from boneyard_web.waking import web_push
from boneyard_web.waking.alarm import ALARMS, LONGEST, NAME, Alarm, Way
from boneyard_web.waking.briefing import briefing
from boneyard_web.waking.topics import new_topic, ntfy_relays
from boneyard_web.waking.web_push import PushError

_HOUR = 3_600
_DAY = 24 * _HOUR
_NOT_ALLOWED = phrase("The browser has not allowed notifications.")
_NO_SERVICE = phrase("The browser could not reach its push service. Its settings may forbid that.")


class Waking:
    def __init__(self, host: Host, saves: Saves) -> None:
        self._host, self._store = host, saves.store
        self._attempt: object = None  # to turn it on, while that is under way
        self._trouble: Phrase | None = None
        self._one_at_a_time = asyncio.Lock()
        self._looked_at = 0.0
        self._briefed: object = None
        self._sources: dict[object, tuple[Mapping[str, str], Collection[str]]] = {}

    @property
    def address(self) -> str:
        """For friends to post to. It is empty while this is off."""
        alarm = self._alarm
        return f"{alarm.relay}/{alarm.topic}" if alarm.relay in ntfy_relays(self._host) else ""

    @property
    def is_on(self) -> bool:
        return bool(self.address)

    @property
    def is_by_app(self) -> bool:
        return self.is_on and self._alarm.way is Way.APP

    @property
    def is_turning_on(self) -> bool:
        return self._attempt is not None

    @property
    def has_been_offered(self) -> bool:
        return self._alarm.has_been_offered

    @property
    def has_relay(self) -> bool:
        """One of ntfy's kind, which either way needs."""
        return bool(ntfy_relays(self._host))

    @property
    def trouble(self) -> str:
        """Why push is off though the player asked for it, if this visit has found out."""
        return say(self._trouble) if self._trouble and not self.is_on else ""

    def note_offer(self) -> None:
        self._change(has_been_offered=True)

    def turn_on(self, then: Callable[[], object] = lambda: None) -> None:
        """Call it within a tap. `then` follows, well or ill, unless the player has since chosen."""
        attempt = self._attempt = object()
        self._trouble = None
        self.note_offer()

        async def turn_on() -> None:
            await self._host.tab.ask_to_notify()  # before any wait, or the tap no longer counts
            if self._attempt is attempt:
                self._change(way=Way.PUSH, topic=self._topic(), checked=0)
                await self._settle()
            if self._attempt is attempt:
                self._attempt = None
                then()

        self._host.start(turn_on())

    def prepare_app(self) -> tuple[str, str]:
        """The server and the topic for ntfy's app. There must be a relay."""
        relay = self._alarm.relay if self.is_on else ntfy_relays(self._host)[0]
        self._change(topic=(topic := self._topic()))
        return relay, topic

    def use_app(self) -> None:
        self._leave_push(Way.APP, *self.prepare_app())

    def turn_off(self) -> None:
        """The topic goes too, so that whoever has learnt it can be shaken off."""
        self._leave_push(Way.OFF, "", "")

    def renew(self) -> None:
        """It looks at the browser's subscription hourly, and renews it daily."""
        alarm, now = self._alarm, self._host.now()
        if alarm.way is Way.APP and not self.is_on:  # the app listens to a relay that has gone
            self._change(way=Way.OFF, relay="", has_been_offered=False)
        elif alarm.way is Way.PUSH and not self.is_turning_on:
            is_barred = self._host.tab.notifications != "granted"
            if is_barred or abs(now - self._looked_at) >= _HOUR:
                self._looked_at = now
                self._host.start(self._settle())

    def keep_up(self, source: object, titles: Mapping[str, str], awaited: Collection[str]) -> None:
        """Both are by the id that a wake gives: of a table, a room or a friend."""
        self._sources[source] = titles, awaited
        titles = {name: title for each, _ in self._sources.values() for name, title in each.items()}
        awaited = {name for _, each in self._sources.values() for name in each}
        host, is_pushed = self._host, self._alarm.way is Way.PUSH
        # While the page is hidden, the worker adds to the badge by itself.
        basis = titles, awaited, is_pushed, catalogue.language.tag, host.tab.is_hidden
        if basis != self._briefed:
            self._briefed = basis
            host.push.brief_worker(briefing(titles, awaited) if is_pushed else None)
            host.push.set_badge(len(awaited))

    @property
    def _alarm(self) -> Alarm:
        return self._store.get(ALARMS, NAME) or Alarm()

    def _change(self, **changes: Any) -> None:
        if (changed := self._alarm._replace(**changes)) != self._alarm:
            self._store.put(ALARMS, changed)

    def _topic(self) -> str:
        return self._alarm.topic or new_topic()

    def _leave_push(self, way: Way, relay: str, topic: str) -> None:
        before, self._attempt, self._trouble = self._alarm, None, None
        self._change(way=way, relay=relay, topic=topic, endpoint="", has_been_offered=True)

        async def leave() -> None:
            async with self._one_at_a_time:
                await self._unsubscribe(before)

        if before.way is Way.PUSH:
            self._host.quietly_start(leave())

    async def _settle(self) -> None:
        """Bring the browser and the relay into line with a wish for push."""
        async with self._one_at_a_time:
            alarm, host = self._alarm, self._host
            if alarm.way is not Way.PUSH:
                return
            self._looked_at = host.now()
            if host.tab.notifications != "granted":
                self._trouble = _NOT_ALLOWED
                self._change(way=Way.OFF, relay="", endpoint="")
                await self._unsubscribe(alarm)
            elif not (host.push.can_subscribe and self.has_relay):
                self._change(relay="", endpoint="")
                await self._unsubscribe(alarm)
            elif await self._is_due(alarm):
                await self._subscribe(alarm)

    async def _is_due(self, alarm: Alarm) -> bool:
        if abs(self._host.now() - alarm.checked) >= _DAY:
            return True
        if not alarm.relay:
            return False
        held = await self._host.push.subscription()
        return not (self.is_on and held and held.endpoint == alarm.endpoint)

    async def _subscribe(self, alarm: Alarm) -> None:
        """The relay in use comes first, since friends have its address."""
        faults = []
        for relay in sorted(ntfy_relays(self._host), key=lambda relay: relay != alarm.relay):
            try:
                after = await self._subscribed_at(relay, alarm)
            except PushError as fault:
                if fault.may_pass and relay == alarm.relay:
                    return  # most likely offline, and what the relay holds is still good
                faults.append(fault)
            else:
                self._trouble = None
                break
        else:
            worst = max(faults, key=lambda f: (f.may_pass, f.reason != web_push.NOT_OFFERED))
            self._trouble = worst.reason
            checked = 0 if worst.may_pass else int(self._host.now())
            after = alarm._replace(relay="", endpoint="", checked=checked)
        if (self._alarm.way, self._alarm.topic) != (Way.PUSH, alarm.topic):  # turned off meanwhile
            await self._forget(after)
            return
        self._store.put(ALARMS, after)
        if (after.relay, after.endpoint) != (alarm.relay, alarm.endpoint):
            await self._forget(alarm)

    async def _subscribed_at(self, relay: str, alarm: Alarm) -> Alarm:
        push, now = self._host.push, int(self._host.now())
        key = await web_push.key_of(push, relay)
        held = await push.subscription()
        if held and held.key != key:  # a browser holds one, for one key
            await push.unsubscribe()
            held = None
        held = held or await push.subscribe(key)
        if held is None or len(held.endpoint) > LONGEST:
            raise PushError(_NO_SERVICE)
        # Each time, since ntfy drops a subscription unannounced after one failed push.
        await web_push.register(push, relay, held, alarm.topic)
        return alarm._replace(relay=relay, endpoint=held.endpoint, checked=now)

    async def _unsubscribe(self, alarm: Alarm) -> None:
        await self._host.push.unsubscribe()
        await self._forget(alarm)

    async def _forget(self, alarm: Alarm) -> None:
        if alarm.endpoint and alarm.relay in ntfy_relays(self._host):
            await web_push.forget(self._host.push, alarm.relay, alarm.endpoint)
