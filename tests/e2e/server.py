"""A static server on loopback that behaves as GitHub Pages does, and can be made to misbehave."""

import contextlib
import functools
import gzip
import threading
import time
import zlib
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from boneyard_cli.serve import content_type

SUB_PATH = "/some/where/"
CHUNK = 32 * 1024


@dataclass(frozen=True)
class Sent:
    name: str
    status: int
    size: int


class Site(ThreadingHTTPServer):
    """Serves `files`, a dict of name to bytes, at `url`. Assign to `files` to deploy others.

    `sent` lists the replies. `faults` maps part of a file's name to an HTTP status, to "cut"
    (drop the connection half way), or to a threading.Event (pause half way until it is set).
    `compress` gzips every file but a picture. `label` sends a file that is gzip already with
    that Content-Encoding, as itch.io does.
    """

    request_queue_size = 64
    content_type = staticmethod(content_type)
    other_origins = ()  # that its pages may contact

    def __init__(self, files, *, compress=False, label=False, megabits=None, delay=0.0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.compress, self.megabits, self.delay = files, compress, megabits, delay
        self.label = label
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        self.sent = []
        self.faults = {}
        self.down = False  # drop every request, as if there were no network
        self._line = threading.Lock()
        self._line_free = 0.0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        for fault in self.faults.values():
            if isinstance(fault, threading.Event):
                fault.set()
        self.down = True
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.close()

    def throttle(self, size):
        """Wait until a line that all connections share would have carried `size` more bytes."""
        if self.megabits:
            with self._line:
                # The slack makes up for oversleeping, which would otherwise slow the line.
                start = max(self._line_free, time.monotonic() - 0.005)
                done = self._line_free = start + size * 8 / (self.megabits * 1e6)
            time.sleep(max(0, done - time.monotonic()))


@functools.cache
def gzipped(content):
    return gzip.compress(content, 6)


@functools.cache
def etag(content):
    return f'"{zlib.crc32(content):x}"'


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        site = self.server
        if site.down:
            self.close_connection = True
            return
        time.sleep(site.delay)
        name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
        fault = next((fault for part, fault in site.faults.items() if part in name), None)
        content = site.files.get(name)
        if content is None or isinstance(fault, int):
            self.reply(name, fault if isinstance(fault, int) else 404, {}, b"")
            return
        headers = {"Cache-Control": "max-age=600", "ETag": etag(content)}
        if self.headers["If-None-Match"] == headers["ETag"]:
            self.reply(name, 304, headers, b"")
            return
        headers["Content-Type"] = site.content_type(name)
        if site.compress and not name.endswith((".png", ".zip")):
            headers["Content-Encoding"], content = "gzip", gzipped(content)
        if site.label and (content.startswith(b"\x1f\x8b") or name.endswith("gz")):
            headers["Content-Encoding"] = "gzip"
        self.reply(name, 200, headers, content, fault)

    def do_HEAD(self):
        """The page asks this for the time."""
        self.send_response(200)
        self.end_headers()

    def reply(self, name, status, headers, body, fault=None):
        self.server.sent.append(Sent(name, status, len(body)))
        self.send_response(status)
        for header, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(header, value)
        self.end_headers()
        half = len(body) // 2
        self.send(body[:half])
        if fault == "cut":
            self.close_connection = True
            return
        if fault:
            fault.wait()
        self.send(body[half:])

    def send(self, body):
        for at in range(0, len(body), CHUNK):
            self.server.throttle(len(chunk := body[at : at + CHUNK]))
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
