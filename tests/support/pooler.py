"""PgBouncer on loopback, in transaction mode, in front of the test server."""

import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.postgres import free_port, server_user


def find_pooler():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Pooler:
    def __init__(self, program, postgres, sessions):
        self.port, self._folder = free_port(), Path(tempfile.mkdtemp())
        self._folder.chmod(0o755)
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "any",
            "pool_mode": "transaction",
            "default_pool_size": sessions,
            "query_wait_timeout": 20,
            "server_round_robin": 1,
        }
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={postgres.port} user=postgres",
            "[pgbouncer]",
        ]
        lines += (f"{name} = {value}" for name, value in settings.items())
        (config := self._folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        user = server_user()
        self._process = subprocess.Popen([program, "-q", config], user=user)
        while self._process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise RuntimeError("PgBouncer did not start")

    def url(self, database):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def remove(self):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)
