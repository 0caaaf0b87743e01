"""Where a browser is woken: a topic of its own, at one of the site's ntfy relays."""

import os
import re

from boneyard_web.ports import Host

_PREFIX = "boneyard-wake-"  # unlike a table's topic, so no wake can be aimed at one
_DIGITS = 16
_TOPIC = re.compile(f"{_PREFIX}[0-9a-f]{{{_DIGITS}}}")


def new_topic() -> str:
    return _PREFIX + os.urandom(_DIGITS // 2).hex()


def is_topic(text: str) -> bool:
    return _TOPIC.fullmatch(text) is not None


def ntfy_relays(host: Host) -> list[str]:
    return [url.rstrip("/") for url in host.relays if url.startswith("http")]


def is_address(host: Host, address: str) -> bool:
    relay, _, topic = address.rpartition("/")
    return relay in ntfy_relays(host) and is_topic(topic)
