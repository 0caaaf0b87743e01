"""What marks a backup's file, and its limit."""

from boneyard.core.phrases import phrase

FORMAT = 3
MARK = "Boneyard backup"
MAX_BYTES = 200 * 1024 * 1024
# Anything longer is written as several files. An editor may save one again at twice its size.
MAX_WRITTEN = MAX_BYTES // 2 - 1024 * 1024
TOO_BIG = phrase("a backup is at most {size} MB, and this file is larger", size=MAX_BYTES >> 20)
