"""A keyring that lasts as long as a test."""

import keyring.backend


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = 0

    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password
