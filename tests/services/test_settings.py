import keyring
import pytest

from huellitas_desktop.base.address import LocalFile, Server
from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.home import settings_path
from huellitas_desktop.services.workspace import passwords
from huellitas_desktop.services.workspace.settings import open_workspace, switch_database
from tests.support.keyring import MemoryKeyring

SERVER = Server("db.example", "shop", "ana", password="s3cret")


def test_the_option_beats_the_environment_which_beats_the_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://elsewhere.example/theirs")
    assert open_workspace().address == LocalFile(tmp_path / "home" / "huellitas.db")
    switch_database(open_workspace(), LocalFile(tmp_path / "saved.db"))
    assert open_workspace().address.path.name == "saved.db"
    monkeypatch.setenv("HUELLITAS_DB", "sqlite:///env.db")
    assert open_workspace().address.path.name == "env.db"
    assert open_workspace("sqlite:///option.db").address.path.name == "option.db"


@pytest.mark.parametrize("has_keyring", [True, False])
def test_a_password_goes_to_the_keyring_or_nowhere(has_keyring):
    if has_keyring:
        keyring.set_keyring(MemoryKeyring())
    workspace, remembered = switch_database(open_workspace(), SERVER)
    assert (workspace.address.password, remembered) == ("s3cret", has_keyring)
    assert "s3cret" not in settings_path(workspace.home).read_text()
    later = open_workspace().address
    assert (later, later.password) == (SERVER, "s3cret" if has_keyring else None)


def test_damaged_settings_never_fall_back_to_another_database():
    settings_path(open_workspace().home).write_text('{"database": "postg')
    with pytest.raises(Failure, match=r"settings\.json"):
        open_workspace()


def test_a_keyring_that_raises_the_systems_own_error_is_no_keyring():
    class Broken(MemoryKeyring):
        def get_password(self, *_arguments):
            raise OSError(1312, "A specified logon session does not exist")

        set_password = get_password

    keyring.set_keyring(Broken())
    assert (passwords.recall("a"), passwords.remember("a", "b")) == (None, False)
