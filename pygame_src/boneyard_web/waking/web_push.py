"""The calls that ntfy's own web app makes. They are undocumented, so a test pins each."""

import re

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.database import schema as check
from boneyard_web.ports import Push, Subscription

_KEY = re.compile(r"[\w-]{87}", re.ASCII)  # a point of P-256, in base64url
_UNREACHABLE = phrase("The relay could not be reached. Boneyard will try again later.")
_BUSY = phrase("The relay is too busy. Boneyard will try again later.")
NOT_OFFERED = phrase("No relay of this site can notify a closed page.")
_REFUSED = phrase("The relay would not take this browser’s subscription.")


class PushError(Exception):
    def __init__(self, reason: Phrase, *, may_pass: bool = False) -> None:
        super().__init__()
        self.reason, self.may_pass = reason, may_pass


async def key_of(push: Push, relay: str) -> str:
    """The key that the relay signs its pushes with."""
    answer = await push.fetch("GET", f"{relay}/v1/config")
    _check(answer.status, NOT_OFFERED)
    try:
        config = check.mapping(check.parse(answer.text), "the settings")
    except ValueError:
        raise PushError(NOT_OFFERED) from None
    key = config.get("web_push_public_key")
    # With its web app disabled, it still gives a key, but takes no subscription.
    if not (config.get("app_root") and isinstance(key, str) and _KEY.fullmatch(key)):
        raise PushError(NOT_OFFERED)
    return key


async def register(push: Push, relay: str, subscription: Subscription, topic: str) -> None:
    """To do it again renews it."""
    endpoint, auth, p256dh, _key = subscription
    body = check.dump({"endpoint": endpoint, "auth": auth, "p256dh": p256dh, "topics": [topic]})
    answer = await push.fetch("POST", f"{relay}/v1/webpush", body)
    if answer.status == 500:  # as it answers the eleventh browser at one network address
        raise PushError(_REFUSED, may_pass=True)
    _check(answer.status, _REFUSED)


async def forget(push: Push, relay: str, endpoint: str) -> None:
    """A relay that misses this drops the endpoint when a push to it fails."""
    await push.fetch("DELETE", f"{relay}/v1/webpush", check.dump({"endpoint": endpoint}))


def _check(status: int, refusal: Phrase) -> None:
    if status == 429:
        raise PushError(_BUSY, may_pass=True)
    if status == 0 or status >= 500:
        raise PushError(_UNREACHABLE, may_pass=True)
    if status != 200:
        raise PushError(refusal)
