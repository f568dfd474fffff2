"""Calls every URL on the command line at once, and prints one JSON line for each."""

import asyncio
import json
import sys

import httpx


def call_all(send):
    """`send(url, http)` yields the client's replies."""

    async def report(index, url, http):
        try:
            replies = [reply async for reply in send(url, http)]
            error = None if replies else "No reply"
        except Exception as cause:
            error = f"{type(cause).__name__}: {cause}"
        print(json.dumps({"index": index, "error": error}), flush=True)

    async def main():
        # The SDK's own default, but shared: building one for each URL blocks the loop
        # long enough to trip the five-second limit of the others.
        async with httpx.AsyncClient(limits=httpx.Limits(max_connections=None)) as http:
            await asyncio.gather(*(report(index, url, http) for index, url in enumerate(sys.argv[1:])))

    asyncio.run(main())
