"""The key by which clients know this server."""

from pathlib import Path

import asyncssh

from alea.errors import AleaError
from alea.files import PRIVATE, write_whole


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """The key in that file, which is made if it is missing."""
    if not path.exists():
        write_whole(
            path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), PRIVATE
        )
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except (asyncssh.KeyImportError, asyncssh.KeyEncryptionError):
        raise AleaError(
            f"{path} is no private key without a passphrase: restore it, or delete it to get a "
            "new one (players' ssh then warns that the host has changed)"
        ) from None
