"""A self-signed certificate for 127.0.0.1."""

import subprocess


class Certificate:
    def __init__(self, folder):
        self.public, self.key = folder / "server.crt", folder / "server.key"
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=shop"]
        files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", self.public, "-keyout", self.key]
        subprocess.run([*request, *files], check=True, capture_output=True)
