"""Refuses a SQLite database on a network folder.

Its write-ahead log is coordinated through shared memory, which two computers do not share, so each
would overwrite the other's changes.
"""

from pathlib import Path, PurePath

from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.i18n import N_, Message

_NETWORK_TYPES = {
    *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "afs", "ncpfs"),
    *("ceph", "glusterfs", "lustre", "vboxsf", "sshfs", "rclone", "s3fs", "gvfsd-fuse", "kio-fuse"),
}


def refuse_network_folder(path: Path) -> None:
    if _is_on_network(path.resolve().parent):
        sentence = N_(
            "The database {address} is in a network folder, where SQLite loses data. Close the "
            "program on every computer, and move that file, with any beside it that end in -wal "
            "or -shm, to this computer's own disk. To share it between counters, then back it up "
            "and restore it on PostgreSQL."
        )
        raise Failure("network-folder", Message(sentence, address=path))


def _is_on_network(folder: PurePath) -> bool:
    import psutil

    if folder.drive.startswith("\\\\"):  # \\server\share, which a mapped drive resolves to as well
        return True
    disks = [
        one for one in psutil.disk_partitions(all=True) if folder.is_relative_to(one.mountpoint)
    ]
    if not disks:
        return False
    # Of several mounted on one folder, the last is in force.
    disk = max(reversed(disks), key=lambda one: len(one.mountpoint))
    return disk.fstype.removeprefix("fuse.") in _NETWORK_TYPES or "remote" in disk.opts.split(",")
