"""Loopback servers that answer as Google Cloud Translation v2 and LibreTranslate are documented to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

WORDS = {"dog bed": "cama para perro", "Cat wand": "Varita", "Cats": "Gatos"}


UNKNOWN = "Xq Zz"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        body = json.loads(raw)
        self.server.requests.append(body)
        answer = self.libre if self.path == "/translate" else self.google
        status, reply = self.server.failure or answer(body, len(raw))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def google(self, body, size):
        if self.headers["X-Goog-Api-Key"] != self.server.key:
            return 400, {"error": {"code": 400, "message": "API key not valid."}}
        if len(body["q"]) > 128 or size > 100_000:
            return 400, {"error": {"code": 400, "message": "Too many text segments"}}
        return 200, {
            "data": {"translations": [{"translatedText": t} for t in self.translated(body, "html")]}
        }

    def libre(self, body, _size):
        if "source" not in body:
            return 400, {"error": "Invalid request: missing source parameter"}
        if body.get("api_key", "") != self.server.key:
            return 403, {"error": f"Invalid API key {body.get('api_key')}"}
        if max(map(len, body["q"])) > 2000:
            return 400, {"error": "Invalid request: request exceeds text limit"}
        # One language is detected for the whole request, and English where none can be.
        longest = max(body["q"], key=len)
        language = "es" if longest in WORDS.values() else "en"
        detected = {"language": language, "confidence": 0 if longest == UNKNOWN else 90}
        texts = body["q"] if language == body["target"] else self.translated(body, "text")
        return 200, {"translatedText": texts, "detectedLanguage": [detected] * len(texts)}

    def translated(self, body, default_format):
        texts = [WORDS.get(text, f"{body['target']}:{text}") for text in body["q"]]
        return (
            [text.replace("&", "&amp;") for text in texts]
            if body.get("format", default_format) == "html"
            else texts
        )

    def log_message(self, *_arguments):
        pass


class TranslationServer(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.key, self.failure = [], "", None
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
