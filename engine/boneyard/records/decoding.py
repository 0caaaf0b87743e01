"""From a file's bytes to its text."""

import json

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RecordError


def decode(data: bytes | bytearray) -> str:
    try:
        return data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as fault:
        reason = phrase("this file is cut off, or is not text: see byte {place}")
        raise RecordError(reason.given(place=fault.start + 1)) from fault
