"""A static host on the loopback address that can gzip, go slowly, misbehave or go away."""

import gzip
import mimetypes
import re
import threading
import time
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

COMPRESSED = (".html", ".js", ".mjs", ".css", ".json", ".wasm", ".svg", ".xml")
CHUNK = 16 * 1024


@lru_cache(maxsize=256)
def gzipped(content):
    return gzip.compress(content, 6)


class Host(ThreadingHTTPServer):
    """Serves `root` under `prefix`, as GitHub Pages does.

    `faults` maps a file's name to (status, type, body). `cached` maps an address in the site, with
    its query, to a body that a cache on the way gives in place of the file's.
    """

    request_queue_size = 64

    def __init__(self, root, prefix="/", *, compress=False, bits_per_second=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.prefix = root, prefix
        self.compress, self.bits_per_second = compress, bits_per_second
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"
        self.faults, self.headers, self.sent = {}, {}, []
        self.cached = {}
        self.reachable = True
        self.gate = threading.Event()  # clear it to hold the runtime back
        self.gate.set()
        self._line, self._free_at = threading.Lock(), 0.0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.gate.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Browsers drop connections as a matter of course."""

    def answer(self, name):
        """The status, headers and body for a path in the site."""
        path = self.root / name
        if path.is_dir() and name and not name.endswith("/"):
            return self.redirect(f"{name}/")
        return self.file(path / "index.html" if path.is_dir() else path)

    def redirect(self, name):
        return 308, {"Location": quote(self.prefix + name)}, b""

    def file(self, path):
        if path.name in self.faults:
            status, kind, body = self.faults[path.name]
            return status, {"Content-Type": kind}, body
        status = 200 if path.is_file() else 404
        path = path if path.is_file() else self.root / "404.html"
        body = path.read_bytes() if path.is_file() else b"Not found"
        headers = {"Content-Type": mimetypes.guess_type(path)[0] or "application/octet-stream"}
        if self.compress and path.suffix in COMPRESSED:
            return status, headers | {"Content-Encoding": "gzip"}, gzipped(body)
        return status, headers, body

    def wait_for_line(self, size):
        """All connections share one line of the given speed."""
        if self.bits_per_second:
            with self._line:
                now = time.perf_counter()
                self._free_at = max(self._free_at, now - 0.01) + size * 8 / self.bits_per_second
                pause = self._free_at - now
            time.sleep(max(0, pause))


class TidyHost(Host):
    """Sends x.html to x and x/index.html to x/, as Cloudflare Pages does."""

    def answer(self, name):
        if name.endswith(".html"):
            return self.redirect(name.removesuffix("index.html").removesuffix(".html"))
        page = self.root / f"{name}.html"
        return self.file(page) if page.is_file() else super().answer(name)


class ItchHost(Host):
    """Serves files by their exact names alone, and labels whatever looks gzipped as such."""

    def answer(self, name):
        if not (self.root / name).is_file():
            return 403, {"Content-Type": "text/plain"}, b"Access denied"
        status, headers, body = self.file(self.root / name)
        encoding = {"Content-Encoding": "gzip"} if body.startswith(b"\x1f\x8b") else {}
        return status, headers | encoding, body


class PlainHost(Host):
    """Compresses nothing, refuses .wasm, and calls any file text unless it is a page's part."""

    def answer(self, name):
        if name.endswith(".wasm"):
            return 403, {"Content-Type": "text/plain"}, b"Not an allowed type"
        status, headers, body = super().answer(name)
        is_known = not name or name.endswith(("/", ".html", ".css", ".js", ".svg"))
        return status, headers if is_known else headers | {"Content-Type": "text/plain"}, body


class RewritingHost(TidyHost):
    """Also adds a snippet to pages, and minifies them, styles and pictures."""

    def file(self, path):
        status, headers, body = super().file(path)
        if headers["Content-Type"] == "text/html":
            body = re.sub(rb'="([\w-]+)"(?=[ >])', rb"=\1", re.sub(rb">\s+<", b"> <", body))
            body = body.replace(b"</body>", b"<script>window.counted = true</script></body>")
        elif path.suffix in (".css", ".svg"):
            body = re.sub(rb"<!--.*?-->|\n", b"", body)
        return status, headers, body


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        """Keep test output quiet."""

    def do_GET(self):
        host, address = self.server, unquote(urlsplit(self.path).path)
        if not host.reachable:
            self.close_connection = True
            return
        if address.endswith("/python.bin"):
            host.gate.wait(60)
        status, headers, body = 404, {"Content-Type": "text/plain"}, b"Not found"
        if address.startswith(host.prefix):
            status, headers, body = host.answer(address.removeprefix(host.prefix))
        body = host.cached.get(self.path.removeprefix(host.prefix), body)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)} | host.headers).items():
            self.send_header(name, value)
        self.end_headers()
        host.sent.append((address, len(body)))
        with suppress(ConnectionError):
            for start in range(0, len(body), CHUNK):
                host.wait_for_line(len(body[start : start + CHUNK]))
                self.wfile.write(body[start : start + CHUNK])
