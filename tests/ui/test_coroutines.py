"""Coroutines on the fake host. tests/e2e/test_python.py asks the same of the real one."""

import asyncio

import pytest

from tests.ui.fakes import FakeHost


def test_a_coroutine_begins_at_once_and_sleeps_on_the_hosts_clock():
    host, steps = FakeHost(), []

    async def job():
        steps.append("begun")
        steps.extend(await asyncio.gather(asyncio.sleep(2, "slow"), asyncio.sleep(1, "quick")))

    host.start(job())
    host.advance(1_999)
    assert steps == ["begun"]
    host.advance(1)
    assert steps == ["begun", "slow", "quick"]


def test_one_that_is_cancelled_goes_no_further():
    host, steps = FakeHost(), []

    async def job():
        try:
            steps.append(await asyncio.sleep(1, "woken"))
        finally:
            steps.append("tidied")

    host.start(job())()
    host.settle()
    assert steps == ["tidied"]


def test_a_failure_fails_the_test():
    async def job():
        await asyncio.sleep(1)
        raise LookupError

    host = FakeHost()
    host.start(job())
    with pytest.raises(LookupError):
        host.settle()
