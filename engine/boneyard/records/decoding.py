"""From a file's bytes to its text."""

import json

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RecordError

# Bytes that are not UTF-8 are decoded as surrogates. Windows wrote them, and meant these.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_STRAYS = {**_WINDOWS, 0: ""}  # NUL is half of every letter, in UTF-16 that was taken for UTF-8


def decode(data: bytes | bytearray) -> str:
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as fault:
        reason = phrase("this file is cut off, or is not text: see byte {place}")
        raise RecordError(reason.given(place=fault.start + 1)) from fault
    return text if text.isascii() and "\0" not in text else text.translate(_STRAYS)  # that is slow
