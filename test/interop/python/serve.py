"""Runs an agent on free loopback ports, with the options on the command line, and prints its origin."""

import asyncio
import json
import socket
import sys

import grpc
import uvicorn

REST_PATH = "/rest"


def serve(build):
    """`build(options, interfaces, grpc_server)` returns the ASGI app; `interfaces` holds (binding, URL) pairs."""

    async def main():
        options = json.loads(sys.argv[1])
        listener = socket.create_server(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        grpc_server = grpc.aio.server()
        urls = {
            "JSONRPC": f"{origin}/",
            "HTTP+JSON": origin + REST_PATH,
            "GRPC": f"127.0.0.1:{grpc_server.add_insecure_port('127.0.0.1:0')}",
        }
        app = build(options, [(binding, urls[binding]) for binding in options["bindings"]], grpc_server)
        await grpc_server.start()

        http = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        # Standard input closes when the test run dies, and the agent must not outlive it.
        asyncio.get_running_loop().add_reader(sys.stdin, sys.exit)
        print(origin, flush=True)
        await http.serve([listener])

    asyncio.run(main())
