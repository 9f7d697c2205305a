"""What keeps a database from being used is named for what it is."""

from pathlib import PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from huellitas_desktop.base.errors import Failure
from huellitas_desktop.store.database import network_folders
from tests.support.certificate import Certificate
from tests.support.postgres import Postgres, find_programs
from tests.support.shop import Shop

LIST = "sku,name\nA,Cama\n"


@pytest.mark.parametrize(
    ("has_tables", "grant", "words"),
    [
        (False, "SELECT 1", "permission denied for schema public"),
        (False, "REVOKE ALL ON SCHEMA public FROM public", "no schema has been selected"),
        (True, "SELECT 1", "permission denied for table hd_schema"),
        (True, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO {user}", "permission denied for table hd_run"),
        (True, "REVOKE ALL ON SCHEMA public FROM public", "permission denied for schema public"),
        (True, "REVOKE CONNECT ON DATABASE {user} FROM public", "permission denied for database"),
    ],
)  # fmt: skip
def test_missing_rights(tmp_path, postgres, has_tables, grant, words):
    name = postgres.new_database()
    if has_tables:
        Shop(tmp_path, postgres.url(name)).load("products", LIST)
    postgres.sql(
        name,
        f"REVOKE CREATE ON SCHEMA public FROM public; CREATE ROLE {name} LOGIN; {grant.format(user=name)}",
    )
    shop = Shop(tmp_path, postgres.url(name).replace("postgres@", f"{name}@"))
    message = shop.run("products", LIST).message
    assert (f"“{name}” lacks a right" in message, words in message, "is on" in message) == (
        True,
        True,
        False,
    ), message
    if has_tables and "GRANT" not in grant:  # rather than an empty shop
        with pytest.raises(Failure, match="lacks a right"):
            shop.rows("products")


def test_certificates(tmp_path, postgres, certificate, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    server = Postgres(find_programs(), certificate=certificate)
    try:
        url = server.url("postgres") + "?sslmode=verify-full"
        for address, words in (
            (url, "this computer has none"),
            (f"{url}&sslrootcert={Certificate(tmp_path).public}", "certificate is not trusted"),
            (
                f"{url}&sslrootcert={certificate.public}&hostaddr=127.0.0.1&host=other.invalid",
                "certificate is not trusted",
            ),
            (postgres.url("postgres") + "?sslmode=require", "offers no encryption"),
        ):
            with pytest.raises(Failure, match=words):
                Shop(tmp_path, address).history()
        Shop(tmp_path, f"{url}&sslrootcert={certificate.public}").load(
            "products", LIST, {"added": 1}
        )
    finally:
        server.remove()


@pytest.mark.parametrize(
    ("of", "refused"),
    [("cifs", True), ("nfs4", True), ("smbfs", True), ("fuse.sshfs", True), ("vfat", False)],
)
def test_a_database_in_a_network_folder_is_refused_untouched(tmp_path, monkeypatch, of, refused):
    (mounted := tmp_path / "share").mkdir()
    (tmp_path / "shortcut").symlink_to(mounted)
    disks = [("/", "ext4"), (str(mounted), "autofs"), (str(mounted), of), (f"{mounted}d", "cifs")]
    listed = [SimpleNamespace(mountpoint=at, fstype=kind, opts="rw") for at, kind in disks]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    message = Shop(tmp_path, f"sqlite:///{tmp_path}/shortcut/shop.db").run("products", LIST).message
    assert (
        "network folder" in message and "PostgreSQL" in message,
        not list(mounted.iterdir()),
    ) == (refused, refused)


def test_a_windows_share_is_a_network_folder(monkeypatch):
    listed = [
        SimpleNamespace(mountpoint=f"{letter}:\\", fstype="NTFS", opts=f"rw,{kind}")
        for letter, kind in (("C", "fixed"), ("Z", "remote"))
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    folders = [r"\\caja\datos\tienda", r"Z:\tienda", r"C:\tienda"]
    assert [network_folders._is_on_network(PureWindowsPath(one)) for one in folders] == [
        True,
        True,
        False,
    ]
