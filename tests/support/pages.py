"""A web server on loopback that answers as Google Sheets' export does."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SIGN_IN = b"<!doctype html><html><title>Google Accounts</title><table><tr><td>a<td>b</table></html>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path, 404)
        if callable(page):
            return page(self)
        self.send_response(page if isinstance(page, int) else 307 if isinstance(page, str) else 200)
        if isinstance(page, str):
            self.send_header("Location", page)
        self.end_headers()
        return self.wfile.write(page if isinstance(page, bytes) else b"")

    def log_message(self, *_arguments):
        pass


class Pages(ThreadingHTTPServer):
    """A page is its bytes, a status, a path to redirect to, or a function of the request."""

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked, self.url = {}, [], f"http://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate.public, certificate.key)
            self.socket = context.wrap_socket(self.socket, server_side=True)
            self.url = self.url.replace("http", "https")
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_arguments):
        pass

    def stop(self):
        self.shutdown()
        self.server_close()
