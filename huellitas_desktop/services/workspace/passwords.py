"""Passwords and keys, in the system's keyring and nowhere else."""

_SERVICE = "Huellitas Desktop"


def recall(account: str) -> str | None:
    import keyring

    try:
        return keyring.get_password(_SERVICE, account)
    except Exception:  # backends let the system's own errors through, Windows' above all
        return None


def remember(account: str, password: str | None) -> bool:
    """False where the system has no keyring, and so the password must be asked for each time."""
    import keyring

    if not password:
        return True
    try:
        keyring.set_password(_SERVICE, account, password)
    except Exception:
        return False
    return True
