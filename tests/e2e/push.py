"""A real ntfy with web push, and stand-ins on loopback for a push service and a subscription."""

import contextlib
import http.client
import json
import os
import queue
import re
import socketserver
import ssl
import subprocess
import threading
from typing import NamedTuple
from unittest import mock

from tests.e2e.friends import MANUAL
from tests.e2e.ntfy import Ntfy

SERVICE = "fcm.googleapis.com"  # ntfy takes only the names that it knows. Nothing goes there.
AUTH = "c2l4dGVlbiBieXRlcyEhIQ"

# In place of the browser's own, which needs the internet.
_SUBSCRIPTION = """(({ service, keys }) => {
  const held = () => {
    const { endpoint, key } = JSON.parse(localStorage.standIn ?? "{}");
    return !endpoint ? null : {
      endpoint,
      options: { applicationServerKey: Uint8Array.from(key).buffer },
      toJSON: () => ({ endpoint, keys }),
      unsubscribe: async () => delete localStorage.standIn,
    };
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ userVisibleOnly, applicationServerKey }) => {
    if (!userVisibleOnly || window.hasNoService) throw new DOMException("", "AbortError");
    const endpoint = `https://${service}/fcm/send/${crypto.randomUUID()}`;
    localStorage.standIn = JSON.stringify({ endpoint, key: [...applicationServerKey] });
    return held();
  };
})"""
# As a browser does it: RFC 8291.
_DECRYPT = """async ([sent, point, secret, auth]) => {
  const { subtle } = crypto, curve = { name: "ECDH", namedCurve: "P-256" };
  const bytes = (text) => Uint8Array.fromBase64(text, { alphabet: "base64url" });
  const text = (part) => part.toBase64({ alphabet: "base64url", omitPadding: true });
  const label = (words) => new TextEncoder().encode(`${words}\\0`);
  const derive = async (from, salt, info, bits) => {
    const key = await subtle.importKey("raw", from, "HKDF", false, ["deriveBits"]);
    return subtle.deriveBits({ name: "HKDF", hash: "SHA-256", salt, info }, key, bits);
  };
  const body = Uint8Array.from(sent), ours = bytes(point);
  const [salt, theirs, sealed] = [body.slice(0, 16), body.slice(21, 86), body.slice(86)];
  const [x, y] = [ours.slice(1, 33), ours.slice(33)].map(text);
  const shared = await subtle.deriveBits(
    { ...curve, public: await subtle.importKey("raw", theirs, curve, false, []) },
    await subtle.importKey(
      "jwk", { kty: "EC", crv: "P-256", x, y, d: secret }, curve, false, ["deriveBits"]),
    256,
  );
  const info = Uint8Array.of(...label("WebPush: info"), ...ours, ...theirs);
  const root = await derive(shared, bytes(auth), info, 256);
  const raw = await derive(root, salt, label("Content-Encoding: aes128gcm"), 128);
  const iv = await derive(root, salt, label("Content-Encoding: nonce"), 96);
  const key = await subtle.importKey("raw", raw, "AES-GCM", false, ["decrypt"]);
  const plain = new Uint8Array(await subtle.decrypt({ name: "AES-GCM", iv }, key, sealed));
  return new TextDecoder().decode(plain.slice(0, plain.lastIndexOf(2)));
}"""


class Pushed(NamedTuple):
    endpoint: str
    headers: http.client.HTTPMessage
    body: bytes


class PushService(socketserver.ThreadingTCPServer):
    """A proxy that passes nothing on, and itself answers as the push service."""

    daemon_threads = True

    def __init__(self, openssl, folder):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.certificate, key = folder / "service.pem", folder / "service.key"
        request = f"req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN={SERVICE} -addext"
        files = "-keyout", key, "-out", self.certificate
        _output(openssl, *request.split(), f"subjectAltName=DNS:{SERVICE}", *files)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(self.certificate, key)
        self.pushes, self.status = queue.Queue(), 201
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def next(self):
        return self.pushes.get(timeout=20)


class _Tunnel(socketserver.StreamRequestHandler):
    def handle(self):
        service, host = self.server, self.rfile.readline().split()[1].decode().partition(":")[0]
        http.client.parse_headers(self.rfile)
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with (
            contextlib.suppress(OSError),  # ntfy has been stopped
            service.tls.wrap_socket(self.connection, server_side=True) as inner,
            inner.makefile("rb") as heard,
        ):
            path = heard.readline().split()[1].decode()
            headers = http.client.parse_headers(heard)
            body = heard.read(int(headers["Content-Length"]))
            answer = f"HTTP/1.1 {service.status} \r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
            inner.sendall(answer.encode())
            service.pushes.put(Pushed(f"https://{host}{path}", headers, body))


class PushingNtfy(Ntfy):
    """With both of the manual's blocks of settings. It starts only behind the stand-in service."""

    def __init__(self, program, folder, service):
        super().__init__(program, folder, MANUAL)
        self._service = service
        self.key, secret = _key_pair(program)
        settings = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
        settings = settings.replace("PUBLIC_KEY", self.key).replace("PRIVATE_KEY", secret)
        self._settings = settings.replace("/var/lib/ntfy", folder.as_posix())
        self._browsers_keys = _key_pair(program)
        self.keys = {"auth": AUTH, "p256dh": self._browsers_keys[0]}

    def start(self, more="", *, has_push=True):
        """With no subscription."""
        self.stop()
        for file in self.folder.glob("webpush.db*"):
            file.unlink()
        proxy = self._service.url
        names = {"HTTPS_PROXY": proxy, "HTTP_PROXY": proxy, "NO_PROXY": ""}
        names |= {name.lower(): value for name, value in names.items()}
        with mock.patch.dict(os.environ, names, SSL_CERT_FILE=str(self._service.certificate)):
            super().start(lambda options: options + self._settings * has_push + more)

    def ask(self, method, path, body=None):
        """Gives the status, and the answer's JSON."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(method, path, body and json.dumps(body))
            answer = connection.getresponse()
            assert answer.headers["Access-Control-Allow-Origin"] == "*"
            return answer.status, json.loads(answer.read() or "null")

    @property
    def stand_in_subscription(self):
        """A script, for a page to run before its own."""
        return f"{_SUBSCRIPTION}({json.dumps({'service': SERVICE, 'keys': self.keys})})"

    def decrypted(self, pushed, page):
        """In any page or worker of a site, since Python has no ciphers."""
        return page.evaluate(_DECRYPT, [list(pushed.body), *self._browsers_keys, AUTH])


def _key_pair(ntfy):
    printed = _output(ntfy, "webpush", "keys")
    return [re.search(rf"web-push-{half}-key: (\S+)", printed)[1] for half in ("public", "private")]


def _output(*command):
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
