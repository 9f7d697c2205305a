"""A throwaway MongoDB server on loopback.

`HUELLITAS_TEST_MONGOD` is the command that starts one, where `mongod` is not on the path.
"""

import os
import shlex
import shutil
import subprocess
import tempfile
import uuid

import pymongo

from tests.support.postgres import free_port


def find_command():
    return shlex.split(os.environ.get("HUELLITAS_TEST_MONGOD") or shutil.which("mongod") or "")


class Mongo:
    def __init__(self, command):
        self._command, self.port, self._folder = command, free_port(), tempfile.mkdtemp()
        self.start()

    def start(self):
        options = ["--dbpath", self._folder, "--port", str(self.port), "--bind_ip", "127.0.0.1"]
        self._process = subprocess.Popen(
            [*self._command, *options, "--nounixsocket"], stdout=subprocess.DEVNULL
        )
        self.client = pymongo.MongoClient("127.0.0.1", self.port, serverSelectionTimeoutMS=120_000)
        self.client.admin.command("ping")

    def stop(self):
        self.client.close()
        self._process.terminate()
        self._process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_url(self):
        return f"mongodb://127.0.0.1:{self.port}/shop_{uuid.uuid4().hex}"

    def documents(self, url, collection):
        return list(self.client[url.rpartition("/")[2]][collection].find().sort("_id"))
