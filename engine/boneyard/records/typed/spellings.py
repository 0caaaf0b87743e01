"""What keyboards, word processors and encodings do to text, and how to undo it."""

import unicodedata

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_HALF_DASHES = dict.fromkeys(range(0x10, 0x16), "-")  # of UTF-16 that was taken for UTF-8
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
# Word processors turn 1/2 into ½, which NFKC then spells with a fraction slash.
_BARS = {0x2044: "/", 0x2215: "/", 0xA6: "|", 0x2502: "|"}
_PICTURES = {  # Unicode's own bones, lying and standing
    first + index: f"[{index // 7}|{index % 7}]"
    for first in (0x1F031, 0x1F063)
    for index in range(49)
}
_PLAIN = {**_DASHES, **_HALF_DASHES, **_INVISIBLE, **_BARS, **_PICTURES}


def plain(text: str) -> str:
    if not text.isascii():
        # A character at a time: on a long run of accents, NFKC takes quadratic time.
        text = "".join(unicodedata.normalize("NFKC", each) for each in text)
    return text.translate(_PLAIN).lower()
