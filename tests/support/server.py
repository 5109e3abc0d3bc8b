"""A static host on the loopback address that can gzip, go slowly, misbehave or go away."""

import gzip
import mimetypes
import threading
import time
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

COMPRESSED = (".html", ".js", ".mjs", ".css", ".json", ".wasm", ".svg", ".xml")
CHUNK = 16 * 1024


@lru_cache(maxsize=256)
def gzipped(content):
    return gzip.compress(content, 6)


class Host(ThreadingHTTPServer):
    """Serves `root` under `prefix`. `faults` maps a file's name to (status, type, body)."""

    request_queue_size = 64

    def __init__(self, root, prefix="/", *, compress=False, bits_per_second=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.prefix = root, prefix
        self.compress, self.bits_per_second = compress, bits_per_second
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"
        self.faults, self.headers, self.sent = {}, {}, []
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

    def wait_for_line(self, size):
        """All connections share one line of the given speed."""
        if self.bits_per_second:
            with self._line:
                now = time.perf_counter()
                self._free_at = max(self._free_at, now - 0.01) + size * 8 / self.bits_per_second
                pause = self._free_at - now
            time.sleep(max(0, pause))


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
        if address.endswith(".wasm"):
            host.gate.wait(60)
        path = host.root / address.removeprefix(host.prefix)
        path = path / "index.html" if address.endswith("/") else path
        status, kind, body = 404, "text/plain", b"Not found"
        if address.startswith(host.prefix) and path.is_file():
            status, kind, body = 200, mimetypes.guess_type(path)[0], path.read_bytes()
        status, kind, body = host.faults.get(path.name, (status, kind, body))
        self.send_response(status)
        if host.compress and path.suffix in COMPRESSED:
            body = gzipped(body)
            self.send_header("Content-Encoding", "gzip")
        headers = {"Content-Type": kind or "application/octet-stream", "Content-Length": len(body)}
        for name, value in (headers | host.headers).items():
            self.send_header(name, value)
        self.end_headers()
        host.sent.append((address, len(body)))
        with suppress(ConnectionError):
            for start in range(0, len(body), CHUNK):
                host.wait_for_line(len(body[start : start + CHUNK]))
                self.wfile.write(body[start : start + CHUNK])
