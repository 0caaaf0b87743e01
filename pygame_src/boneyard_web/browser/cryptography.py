"""The browser's AES-GCM, and the curve of @noble/secp256k1."""

import os
from hashlib import sha256
from typing import Any

from js import window
from pyodide.ffi import JsBigInt, JsException, create_proxy, to_js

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


class Secp256k1:
    def __init__(self, library: Any) -> None:
        self._schnorr, self._point = library.schnorr, library.Point
        # The library has no hash of its own, and the browser's cannot answer at once.
        library.hashes.sha256 = create_proxy(
            lambda data, *_: to_js(sha256(data.to_bytes()).digest())
        )

    def public_key(self, private_key: bytes) -> bytes:
        return bytes(self._schnorr.getPublicKey(to_js(private_key)).to_bytes())

    def sign(self, digest: bytes, private_key: bytes) -> bytes:
        return bytes(self._schnorr.sign(to_js(digest), to_js(private_key)).to_bytes())

    def verify(self, signature: bytes, digest: bytes, public_key: bytes) -> bool:
        return bool(self._schnorr.verify(to_js(signature), to_js(digest), to_js(public_key)))

    def multiply(self, point: bytes, number: int) -> bytes | None:
        try:
            product = self._point.fromHex(f"02{point.hex()}").multiply(JsBigInt(number))
        except JsException:
            return None
        return bytes.fromhex(product.toHex()[2:])
