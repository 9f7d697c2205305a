"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg


def find_programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def server_user():
    """A server will not run as root."""
    return "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    """Trusts everyone but the user `clerk`, whose password is `PASSWORD`."""

    PASSWORD = "p@ss/w:rd#1"

    def __init__(self, programs, durable=False, certificate=None):
        self._fsync = "on" if durable else "off"
        self.programs, self.port = programs, free_port()
        self._folder = Path(tempfile.mkdtemp())
        self._user = server_user()
        if self._user:
            shutil.chown(self._folder, self._user)
        self._call(
            "initdb",
            "--auth=trust",
            "--username=postgres",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        rules = self._folder / "data" / "pg_hba.conf"
        rules.write_text("host all clerk 127.0.0.1/32 scram-sha-256\n" + rules.read_text())
        if certificate:
            for file in (certificate.public, certificate.key):
                copy = shutil.copy(file, self._folder / "data")
                if self._user:
                    shutil.chown(copy, self._user)
            with (self._folder / "data" / "postgresql.conf").open("a") as settings:
                settings.write("ssl = on\n")
        self.start()
        self.sql("postgres", f"CREATE ROLE clerk SUPERUSER LOGIN PASSWORD '{self.PASSWORD}'")

    def _call(self, program, *arguments):
        command = [self.programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        # A server set to write dates its own way must make no difference.
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync={self._fsync} -c datestyle=SQL,DMY"
        self._call("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self):
        self._call("pg_ctl", "stop", "--mode=immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def sql(self, database, statement):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"shop_{uuid.uuid4().hex}"
        self.sql("postgres", f"CREATE DATABASE {name}")
        return name
