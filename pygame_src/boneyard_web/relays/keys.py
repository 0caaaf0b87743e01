"""The keys derived from a channel's secret. Any change stops releases from playing each other."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from hashlib import sha256

from boneyard_web.ports import Network, Signer

TOPIC_PREFIX = "boneyard-"
MAX_TEXT = 4_092  # the most base64 that fits ntfy's 4,095 bytes
_STAMP = 8
_OVERHEAD = _STAMP + 12 + 16  # with the cipher's nonce and tag
MAX_MESSAGE = MAX_TEXT // 4 * 3 - _OVERHEAD


class Keys:
    def __init__(self, secret: bytes, network: Network) -> None:
        def derived(label: bytes) -> bytes:
            return sha256(b"boneyard " + label + b":" + secret).digest()

        self.topic = TOPIC_PREFIX + derived(b"topic")[:16].hex()
        self._stamp_key, self._private_key = derived(b"stamp"), derived(b"author")
        self._cipher = network.cipher(derived(b"cipher")) if network.can_encrypt else None
        self.author = ""
        self._signer: Signer | None = None
        self._signing: dict[bytes, list[Callable[[bytes], object]]] = {}

    def seal(self, message: bytes, done: Callable[[str], object]) -> None:
        def encrypted(body: bytes) -> None:
            done(b2a_base64(self._stamp(body) + body, newline=False).decode())

        if self._cipher:
            self._cipher.encrypt(message, encrypted)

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

    def decrypt(self, body: bytes, done: Callable[[bytes | None], object]) -> None:
        if self._cipher:
            self._cipher.decrypt(body, done)

    def sign_with(self, signer: Signer) -> None:
        """Everyone on the channel is one author, so a Nostr relay can leave out all strangers."""
        if self._signer is None:
            self._signer, self.author = signer, signer.public_key(self._private_key).hex()

    def sign(self, digest: bytes, done: Callable[[bytes], object]) -> None:
        """Signing is slow, and most often every relay is sent the same event."""

        def signed(signature: bytes) -> None:
            for waiting in self._signing.pop(digest):
                waiting(signature)

        if self._signer and digest not in self._signing:
            self._signer.sign(digest, self._private_key, signed)
        self._signing.setdefault(digest, []).append(done)

    def _stamp(self, body: bytes) -> bytes:
        return sha256(self._stamp_key + body).digest()[:_STAMP]
