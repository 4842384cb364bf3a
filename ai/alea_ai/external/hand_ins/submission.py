"""One student's bot and the files that go with it."""

from contextlib import closing
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from alea.errors import AleaError
from alea.text import decode
from alea_ai.external.hand_ins.files import File, Reader
from alea_ai.external.hand_ins.sources import code_of_notebook, is_notebook

COMMAND_FILE = "command.txt"  # Its first line runs a bot that is a program.


class Submission(NamedTuple):
    name: str
    main: PurePosixPath  # a file of Python, a notebook or a COMMAND_FILE
    files: dict[PurePosixPath, File]
    borrowed: tuple[str, ...] = ()  # the loose files and folders that are among them

    @property
    def is_python(self) -> bool:
        return self.main.name != COMMAND_FILE

    def under(self, folder: Path) -> "Submission":
        """Returns the submission with its relative paths taken from that folder."""
        files = {at: file._replace(path=folder / file.path) for at, file in self.files.items()}
        return self._replace(files=files)

    def copy_to(self, folder: Path) -> Path:
        """Copies the files there and returns the main one, or for a notebook a file of its code."""
        main = folder / self.main
        try:
            with closing(Reader()) as reader:
                for path, file in self.files.items():
                    copy = folder / path
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(reader.read(file))
                    copy.chmod(0o700)  # A zip seldom says which files are programs.
            if is_notebook(main.name):
                code = code_of_notebook(main.read_bytes())
                main = main.with_name(f"{main.name}.py")
                main.write_text(code, "utf-8")
        except OSError as error:
            raise AleaError(f"cannot copy the files of {self.name}: {error.strerror}") from None
        return main

    def command(self) -> str:
        with closing(Reader()) as reader:
            return decode(reader.read(self.files[self.main], 10_000)).strip().partition("\n")[0]

    def digest(self) -> str:
        """Returns a text that changes whenever one of its files does."""
        with closing(Reader()) as reader:
            each = [
                (str(at), sha256(reader.read(file)).digest()) for at, file in self.files.items()
            ]
        return sha256(ascii(sorted(each)).encode()).hexdigest()
