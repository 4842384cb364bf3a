"""The operator's side of a server: its data folder, its backups and `alea admin`."""
