"""The browser's AES-GCM, and Schnorr signatures by @noble/secp256k1."""

import os
from typing import Any

from js import window
from pyodide.ffi import JsException, to_js

_NONCE = 12


class AesGcm:
    def __init__(self, key: bytes) -> None:
        self._subtle = window.crypto.subtle
        uses = to_js(["encrypt", "decrypt"])
        self._key = self._subtle.importKey("raw", to_js(key), "AES-GCM", False, uses)

    async def encrypt(self, plain: bytes) -> bytes:
        nonce = os.urandom(_NONCE)
        return nonce + await self._run(self._subtle.encrypt, nonce, plain)

    async def decrypt(self, encrypted: bytes) -> bytes | None:
        try:
            return await self._run(self._subtle.decrypt, encrypted[:_NONCE], encrypted[_NONCE:])
        except JsException:
            return None

    async def _run(self, operation: Any, nonce: bytes, data: bytes) -> bytes:
        key = await self._key
        result = await operation(to_js({"name": "AES-GCM", "iv": nonce}), key, to_js(data))
        return bytes(result.to_bytes())


class Schnorr:
    def __init__(self, library: Any) -> None:
        self._library = library

    def public_key(self, private_key: bytes) -> bytes:
        return bytes(self._library.getPublicKey(to_js(private_key)).to_bytes())

    async def sign(self, digest: bytes, private_key: bytes) -> bytes:
        signature = await self._library.signAsync(to_js(digest), to_js(private_key))
        return bytes(signature.to_bytes())
