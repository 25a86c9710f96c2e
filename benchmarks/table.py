"""Fifty open streams on loopback, each of which must get every one of 1,000 commands in order.

The server is `rulewright serve`, saving to a temporary campaign. One stream is the game master's
and the others are seated players'. It is timed beside the same commands with a single stream.
"""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import httpx
from harness import OURS, Result, duration, show

STREAMS = 50
COMMANDS = 1_000
SLOWDOWN_ALLOWED = 5


class Delivery(NamedTuple):
    seconds: float
    complete: int
    """The streams that got every command once, in order."""
    delays: list[float]
    """From sending each command to its arrival on each stream."""


def line(number: int) -> str:
    """Each changes the state, and tells every viewer its own number."""
    return f"set Briane money {number}"


async def listen(
    client: httpx.AsyncClient, token: str, ready: asyncio.Barrier
) -> list[tuple[float, str]]:
    """Events with their times of arrival. They are read afterwards, to keep the client light."""
    events = []
    async with client.stream("GET", "/api/events", headers=bearer(token)) as response:
        await ready.wait()
        async for text in response.aiter_lines():
            if text.startswith("data: "):
                events.append((time.perf_counter(), text.removeprefix("data: ")))
                if "passes" in text:
                    break
    return events


def arrivals(events: list[tuple[float, str]]) -> list[tuple[int, float]]:
    return [
        (int(span["text"]), moment)
        for moment, text in events
        for entry in json.loads(text).get("log", {}).get("entries", ())
        for span in entry["lines"][0]["spans"]
        if span["text"].isdigit()
    ]


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def play(links: dict[str, str], streams: int) -> Delivery:
    async with httpx.AsyncClient(base_url=links["base_url"], timeout=60, trust_env=False) as pages:
        # A pool looks through all its connections on each request, so commands get their own.
        gm = httpx.AsyncClient(
            base_url=links["base_url"], headers=bearer(links["gm_token"]), trust_env=False
        )
        tokens = [links["gm_token"]]
        for seat in range(1, streams):
            taken = await gm.post("/api/seats", json={"name": f"Player {seat}"})
            tokens.append(taken.json()["token"])
        ready = asyncio.Barrier(streams + 1)
        listening = [asyncio.create_task(listen(pages, token, ready)) for token in tokens]
        await ready.wait()
        sent = []
        for text in [*map(line, range(COMMANDS)), "Briane pass"]:
            sent.append(time.perf_counter())
            (await gm.post("/api/commands", json={"line": text})).raise_for_status()
        heard = await asyncio.gather(*listening)
        seconds = time.perf_counter() - sent[0]
        await gm.aclose()
    got = [arrivals(events) for events in heard]
    return Delivery(
        seconds,
        sum([number for number, _ in each] == list(range(COMMANDS)) for each in got),
        [moment - sent[number] for each in got for number, moment in each],
    )


def deliver(streams: int) -> Delivery:
    with tempfile.TemporaryDirectory() as folder:
        serve = [OURS.with_name("rulewright"), "serve", "cave", "--port", "0", "--json"]
        command = [*serve, "--save", Path(folder, "table.campaign")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout
            try:
                return asyncio.run(play(json.loads(server.stdout.readline()), streams))
            finally:
                server.terminate()


def results() -> list[Result]:
    one, many = deliver(1), deliver(STREAMS)
    median, slowest = statistics.median, lambda delays: statistics.quantiles(delays, n=100)[-1]
    return [
        Result(
            f"Streams that get all of {COMMANDS:,} commands, in order",
            f"{many.complete} of {STREAMS}",
            "",
            None,
            "all",
            many.complete == STREAMS,
        ),
        Result(
            f"{COMMANDS:,} commands saved and sent to {STREAMS} streams",
            duration(many.seconds),
            f"to one stream {duration(one.seconds)}",
            many.seconds / one.seconds,
            f"under {SLOWDOWN_ALLOWED}x",
            many.seconds < SLOWDOWN_ALLOWED * one.seconds,
        ),
        Result(
            "From a command to a stream: median, 99th percentile",
            f"{duration(median(many.delays))}, {duration(slowest(many.delays))}",
            f"one stream {duration(median(one.delays))}, {duration(slowest(one.delays))}",
            None,
            "under 0.25 s",
            slowest(many.delays) < 0.25,
        ),
    ]


if __name__ == "__main__":
    sys.exit(show(results()))
