"""What keyboards, word processors and encodings do to text, and how to undo it."""

import unicodedata

# Bytes that are not UTF-8 are decoded as surrogates. Windows wrote them, and meant these.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
# NUL is half of every letter, in UTF-16 that was not known for what it is.
_INVISIBLE = dict.fromkeys([0, 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
# Word processors turn 1/2 into ½, which NFKC then spells with a fraction slash.
_BARS = {0x2044: "/", 0x2215: "/", 0xA6: "|", 0x2502: "|"}
_PICTURES = {  # Unicode's own bones, lying and standing
    first + index: f"[{index // 7}|{index % 7}]"
    for first in (0x1F031, 0x1F063)
    for index in range(49)
}
_PLAIN = {**_DASHES, **_INVISIBLE, **_BARS, **_PICTURES}


def plain(text: str) -> str:
    if not text.isascii():
        # A character at a time: on a long run of accents, NFKC takes quadratic time.
        text = "".join(unicodedata.normalize("NFKC", each) for each in text.translate(_WINDOWS))
    return text.translate(_PLAIN).lower()
