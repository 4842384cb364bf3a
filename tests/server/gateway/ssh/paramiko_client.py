"""A terminal over paramiko: paramiko_client.py HOST PORT USER KEY_FILE_OR_EMPTY COMMAND"""

import os
import select
import sys
import tty

import paramiko

host, port, user, key, command = sys.argv[1:]
with paramiko.Transport((host, int(port))) as ssh:
    ssh.start_client()
    if key:
        ssh.auth_publickey(user, paramiko.Ed25519Key.from_private_key_file(key))
    else:
        ssh.auth_none(user)
    session = ssh.open_session()
    session.get_pty(os.environ["TERM"])
    session.exec_command(command)
    tty.setraw(0)
    while True:
        if 0 in select.select([0, session], [], [])[0]:
            session.sendall(os.read(0, 1024))
        elif data := session.recv(65_536):
            sys.stdout.buffer.write(data)
            sys.stdout.flush()
        else:
            sys.exit(session.recv_exit_status())
