"""Ordinary Python, which test_python.py runs both natively and in the page."""

import asyncio
import concurrent.futures
import decimal
import hashlib
import importlib
import logging
import socket
import subprocess
import typing


def documented(number: int) -> str:
    """It has a docstring."""
    assert number > 0, "an assert"
    return str(number)


async def use_the_library():
    found = [documented.__doc__, str(typing.get_type_hints(documented))]
    try:
        documented(0)
    except AssertionError as error:
        found.append(str(error).splitlines()[0])
    found += [hashlib.new(name, b"6-6").hexdigest() for name in ("sha512", "blake2s", "sha3_256")]
    found += ["ž".encode("iso-8859-2").hex(), "牌".encode("Shift_JIS").hex()]
    found += [
        importlib.import_module("colorsys").rgb_to_hsv(1, 0, 0)[1],
        str(decimal.Decimal(1) / 8),
    ]
    found += [logging.getLevelName(logging.DEBUG), concurrent.futures.Future().done()]
    found += [subprocess.PIPE, subprocess.STDOUT, socket.AF_UNSPEC, socket.htons(1)]

    queue, reader = asyncio.Queue(), asyncio.StreamReader()
    async with asyncio.TaskGroup() as group:
        group.create_task(queue.put(await asyncio.sleep(0.001, "slept")))
        group.create_task(queue.put(await asyncio.gather(asyncio.sleep(0, 1), asyncio.sleep(0, 2))))
    reader.feed_data(b"a line\n")
    found += [await queue.get(), await queue.get(), (await reader.readline()).decode()]
    try:
        await asyncio.wait_for(asyncio.Event().wait(), 0.001)
    except TimeoutError:
        found.append("timed out")
    return found
