"""The browser's AES-GCM, and Schnorr signatures by @noble/secp256k1."""

import os
from collections.abc import Callable
from typing import Any

from js import window
from pyodide.ffi import to_js

from boneyard_web.browser.values import js_object

Protect = Callable[[Callable[..., object]], Callable[..., None]]

_NONCE = 12


def _raise(fault: Exception) -> None:
    raise fault


class AesGcm:
    def __init__(self, key: bytes, protected: Protect) -> None:
        self._protected, self._subtle = protected, window.crypto.subtle
        uses = to_js(["encrypt", "decrypt"])
        self._key = self._subtle.importKey("raw", to_js(key), "AES-GCM", False, uses)

    def encrypt(self, plain: bytes, done: Callable[[bytes], object]) -> None:
        nonce = os.urandom(_NONCE)
        self._run(self._subtle.encrypt, nonce, plain, lambda body: done(nonce + body), _raise)

    def decrypt(self, encrypted: bytes, done: Callable[[bytes | None], object]) -> None:
        nonce, body = encrypted[:_NONCE], encrypted[_NONCE:]
        self._run(self._subtle.decrypt, nonce, body, done, lambda _fault: done(None))

    def _run(
        self,
        operation: Any,
        nonce: bytes,
        data: bytes,
        done: Callable[[bytes], object],
        failed: Callable[[Exception], object],
    ) -> None:
        def with_key(key: Any) -> None:
            operation(js_object(name="AES-GCM", iv=nonce), key, to_js(data)).then(
                self._protected(lambda buffer: done(buffer.to_bytes())), self._protected(failed)
            )

        self._key.then(self._protected(with_key), self._protected(_raise))


class Schnorr:
    def __init__(self, library: Any, protected: Protect) -> None:
        self._library, self._protected = library, protected

    def public_key(self, private_key: bytes) -> bytes:
        return bytes(self._library.getPublicKey(to_js(private_key)).to_bytes())

    def sign(self, digest: bytes, private_key: bytes, done: Callable[[bytes], object]) -> None:
        self._library.signAsync(to_js(digest), to_js(private_key)).then(
            self._protected(lambda signature: done(signature.to_bytes())), self._protected(_raise)
        )
