"""How this browser is woken, as it is stored."""

from enum import StrEnum, auto
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, Race
from boneyard_web.database.schema import Document
from boneyard_web.waking import KIND
from boneyard_web.waking.topics import is_topic

NAME = "browser"
LONGEST = 4_096  # characters, of an address or a key


class Way(StrEnum):
    OFF = auto()
    PUSH = auto()
    APP = auto()  # ntfy's own


class Alarm(NamedTuple):
    way: Way = Way.OFF  # what the player has asked for
    has_been_offered: bool = False
    topic: str = ""
    relay: str = ""  # none until the way works
    endpoint: str = ""  # that the relay has been given
    checked: int = 0  # when the relays were last asked, in seconds since 1970


class _Alarms(Kind[Alarm]):
    name, title, race = KIND, phrase("How this browser is notified"), Race.LAST
    is_backed_up = False  # a subscription is of no use to another browser

    def name_of(self, _alarm: Alarm) -> str:
        return NAME

    def read(self, document: Document) -> Alarm:
        get = document.get
        topic = check.text(get("topic"), "the topic", LONGEST)
        check.require(not topic or is_topic(topic), "the topic")
        return Alarm(
            Way(check.one_of(get("way"), "the way", tuple(Way))),
            check.flag(get("has_been_offered"), "'has_been_offered'"),
            topic,
            check.text(get("relay"), "the relay", LONGEST),
            check.text(get("endpoint"), "the endpoint", LONGEST),
            check.whole(get("checked"), "the time", 0, 10**11),
        )


ALARMS = _Alarms()
