"""`boneyard serve`: serves the site from memory, and builds it again whenever the page loads."""

import argparse
import contextlib
import errno
import os
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

from boneyard_cli.errors import CommandError, one_line
from boneyard_cli.site.builder import Builder
from boneyard_cli.site.options import SiteOptions, add_options

# Not the mimetypes module: it asks the system, which may call a script plain text.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, default=8000, metavar="N", help="default: 8000; 0 takes a free one"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    options = SiteOptions(
        args.messages, args.pyodide, relays=args.relays, strangers=args.strangers == "on", live=True
    )
    with Builder(options) as builder, _listen(args.port, builder) as server:
        server.rebuild()
        address = f"http://127.0.0.1:{server.server_port}/"
        with contextlib.suppress(KeyboardInterrupt):
            print(f"Boneyard is at {address} (Ctrl+C stops it)")
            if not args.no_open:
                # A browser in the terminal would not return until it had been served.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_forever()
    return 0


def content_type(name: str) -> str:
    return _CONTENT_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share a port

    def __init__(self, port: int, builder: Builder) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files: dict[str, bytes] = {}
        self._builder = builder
        self._building = threading.Lock()

    def rebuild(self) -> None:
        with self._building:
            self.files = self._builder.build()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        try:
            if name == "index.html":
                self.server.rebuild()
        except CommandError as error:
            print(f"boneyard: {one_line(error)}", file=sys.stderr)
            self._reply(HTTPStatus.INTERNAL_SERVER_ERROR, "error.txt", one_line(error).encode())
            return
        if (body := self.server.files.get(name)) is None:
            self._reply(HTTPStatus.NOT_FOUND, "error.txt", b"Not found")
        else:
            self._reply(HTTPStatus.OK, name, body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def _reply(self, status: HTTPStatus, name: str, body: bytes) -> None:
        with contextlib.suppress(ConnectionError):  # the page was closed or reloaded
            self.send_response(status)
            self.send_header("Content-Type", content_type(name))
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-cache")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """A player has no use for a line about each request."""


def _listen(port: int, builder: Builder) -> Server:
    try:
        return Server(port, builder)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise CommandError(
            f"cannot listen on port {port}: {cause}. Choose another with --port"
        ) from error


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
