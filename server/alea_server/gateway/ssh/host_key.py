"""The key by which clients know this server."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from alea.errors import AleaError
from alea.files import PRIVATE, write_whole

if TYPE_CHECKING:
    import asyncssh  # The hub's process speaks no SSH, and is smaller without it.


def read_host_key(path: Path) -> bytes:
    """Returns the key in that file, which is made if it is missing and kept private."""
    if not path.exists():
        import asyncssh

        write_whole(
            path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), PRIVATE
        )
    data = path.read_bytes()
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return data


def parse_host_key(data: bytes, path: Path) -> asyncssh.SSHKey:
    import asyncssh

    try:
        return asyncssh.import_private_key(data)
    except (asyncssh.KeyImportError, asyncssh.KeyEncryptionError):
        raise AleaError(
            f"{path} is no private key without a passphrase: restore it, or delete it to get a "
            "new one (players' ssh then warns that the host has changed)"
        ) from None
