"""Database passwords, in the system's keyring and nowhere else."""

from huellitas_desktop.core.address import Server

_SERVICE = "Huellitas Desktop"


def _account(server: Server) -> str:
    return f"{server.user}@{server}"


def recall(server: Server) -> str | None:
    import keyring

    try:
        return keyring.get_password(_SERVICE, _account(server))
    except keyring.errors.KeyringError:
        return None


def remember(server: Server) -> bool:
    """False where the system has no keyring, and so the password must be asked for each time."""
    import keyring

    if not server.password:
        return True
    try:
        keyring.set_password(_SERVICE, _account(server), server.password)
    except keyring.errors.KeyringError:
        return False
    return True
