"""The page's curve, by libsecp256k1, which shares no code with the page's own library."""

from functools import lru_cache

from coincurve import PrivateKey, PublicKey, PublicKeyXOnly


class NativeCurve:
    @staticmethod
    @lru_cache(maxsize=64)
    def public_key(private_key):
        return PrivateKey(private_key).public_key_xonly.format()

    def sign(self, digest, private_key):
        return PrivateKey(private_key).sign_schnorr(digest, bytes(32))

    def verify(self, signature, digest, public_key):
        try:
            return PublicKeyXOnly(public_key).verify(signature, digest)
        except ValueError:
            return False

    def multiply(self, point, number):
        try:
            return PublicKey(b"\x02" + point).multiply(number.to_bytes(32)).format()[1:]
        except ValueError:
            return None


CURVE = NativeCurve()
