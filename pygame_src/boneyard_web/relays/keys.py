"""The keys derived from a channel's secret. Any change stops releases from playing each other."""

import os
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from boneyard_web.ports import Curve, Network

TOPIC_PREFIX = "boneyard-"
MAX_TEXT = 4_092  # the most base64 that fits ntfy's 4,095 bytes
_STAMP = 8
_OVERHEAD = _STAMP + 12 + 16  # with the cipher's nonce and tag
MAX_MESSAGE = MAX_TEXT // 4 * 3 - _OVERHEAD


class Keys:
    def __init__(self, secret: bytes, network: Network, *, has_one_author: bool = True) -> None:
        """Anyone could have one author banned, where the secret is public."""

        def derived(label: bytes) -> bytes:
            return sha256(b"boneyard " + label + b":" + secret).digest()

        self.topic = TOPIC_PREFIX + derived(b"topic")[:16].hex()
        self._stamp_key = derived(b"stamp")
        self._private_key = derived(b"author") if has_one_author else os.urandom(32)
        self._cipher = network.cipher(derived(b"cipher")) if network.can_encrypt else None
        self.author = ""

    async def seal(self, message: bytes) -> str:
        """Empty, where the page cannot encrypt."""
        if not self._cipher:
            return ""
        body = await self._cipher.encrypt(message)
        return b2a_base64(self._stamp(body) + body, newline=False).decode()

    def recognise(self, text: str) -> tuple[bytes, bytes] | None:
        """Its stamp and body, if the stamp is right. This keeps junk from being decrypted."""
        if len(text) > MAX_TEXT:
            return None
        try:
            data = a2b_base64(text, strict_mode=True)
        except ValueError:
            return None
        stamp, body = data[:_STAMP], data[_STAMP:]
        return (stamp, body) if stamp == self._stamp(body) else None

    async def decrypt(self, body: bytes) -> bytes | None:
        return await self._cipher.decrypt(body) if self._cipher else None

    def sign_with(self, curve: Curve) -> None:
        """Where everyone on a channel is one author, a Nostr relay can leave out all strangers."""
        if not self.author:
            self.author = curve.public_key(self._private_key).hex()

    def sign(self, digest: bytes, curve: Curve) -> bytes:
        return _signature(curve.sign, digest, self._private_key)

    def _stamp(self, body: bytes) -> bytes:
        return sha256(self._stamp_key + body).digest()[:_STAMP]


@lru_cache(maxsize=32)
def _signature(sign: Callable[[bytes, bytes], bytes], digest: bytes, private_key: bytes) -> bytes:
    """Signing is slow, and most often every relay is sent the same event."""
    return sign(digest, private_key)
