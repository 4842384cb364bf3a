"""Finds the submissions in a folder or a zip.

Whatever has a `choose` is somebody's bot, and no other student gets it. A student's folder or zip
is theirs whole. Of the files that lie loose, a bot gets the helpers that it imports, and a loose
bot also the data that it names. All the rest is listed as left out.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from alea.errors import AleaError
from alea.text import counted, listed, quoted
from alea_ai.external.hand_ins import sources
from alea_ai.external.hand_ins.files import (
    MAX_BYTES,
    MAX_MEGABYTES,
    File,
    LeftOut,
    Reader,
    Tree,
    files_in,
    is_zip,
)
from alea_ai.external.hand_ins.platforms import Label, labels_of
from alea_ai.external.hand_ins.sources import is_notebook, is_python
from alea_ai.external.hand_ins.submission import COMMAND_FILE, Submission
from alea_ai.specs import as_name, distinct

MAX_FILES_OF_ONE = 5000
_CODE_BYTES = 1 << 20  # of a file of Python, to see what it imports and defines
_IF_A_GROUP = " (if this is a group of students, name each group's folder in the command)"


class _NoBotError(AleaError):
    """The file or folder is nobody's bot, so it may be a helper or data."""


class HandIns(NamedTuple):
    submissions: list[Submission]
    left_out: LeftOut


def read_hand_ins(source: Path, withheld: Collection[Path] = ()) -> HandIns:
    """Reads a folder or a zip. No student gets a file that is `withheld`."""
    with closing(Reader()) as reader:
        try:
            return _SubmissionFinder(reader, withheld).find(source)
        except AleaError as error:
            raise AleaError(f"cannot read {quoted(str(source))}: {error}") from None


def submission_of(source: Path, name: str) -> Submission:
    submissions, left_out = read_hand_ins(source)
    for submission in submissions:
        if submission.name == name:
            return submission
    reason = left_out.get(name, f"it has {listed(each.name for each in submissions) or 'none'}")
    raise AleaError(f"no entry {quoted(name)} in {quoted(str(source))}: {reason}")


class _SubmissionFinder:
    """Divides the files of one folder or zip into submissions, and what is left out."""

    def __init__(self, reader: Reader, withheld: Collection[Path]) -> None:
        self._reader = reader
        self._withheld = {path.resolve() for path in withheld}
        self._codes: dict[File, str] = {}
        self._left_out: LeftOut = {}
        self._loose: Tree = {}  # what is nobody's bot
        self._borrowed: set[str] = set()

    def find(self, source: Path) -> HandIns:
        """Returns a submission for each bot in a folder or zip, and what was left out."""
        root = source if source.is_dir() else File(source, 0)
        top = self._reader.tree_of(root, "", self._left_out)
        top, folder = self._unwrapped(top, source.resolve().stem)
        bots = [name for name, item in top.items() if is_zip(name) or self._has_bot(name, item)]
        labels = labels_of(top, bots, folder)
        found: dict[str, Submission] = {}  # by the name of the first of its files
        unused: LeftOut = {}
        for name, item in top.items():
            if name in labels:
                continue
            try:
                found[name] = self._plain_submission(name, item)
            except _NoBotError as error:
                self._loose[name], unused[name] = item, str(error)
            except AleaError as error:
                self._left_out[name] = str(error)
        found |= self._labelled_submissions(top, labels)
        found |= self._without_choose(found.values())
        submissions = []
        for name in sorted(found):
            is_loose = name not in labels and isinstance(top[name], File) and not is_zip(name)
            submission = self._with_loose_files(found[name], is_loose)
            try:
                _check_size(list(submission.files.values()))
                submissions.append(submission)
            except AleaError as error:
                self._left_out[submission.name] = str(error)
        used = self._borrowed | found.keys()
        self._left_out |= {name: why for name, why in unused.items() if name not in used}
        return HandIns(_named_apart(submissions), dict(sorted(self._left_out.items())))

    def _unwrapped(self, tree: Tree, name: str) -> tuple[Tree, str]:
        """Goes down through any folder or zip that is the class's, and not one student's.

        It is the only thing there that may hold code, and what lies beside it is left out.
        """
        while len(names := [each for each in tree if _may_hold_code(each, tree[each])]) == 1:
            inner_name, item = names[0], tree[names[0]]
            if len(tree) > 1 and any(labels_of([each], [], name) for each in tree):
                break
            is_plain_file = isinstance(item, File) and not is_zip(inner_name)
            if labels_of([inner_name], [], name) or is_plain_file:
                break
            inner = self._opened(inner_name, item)
            bots = [each for each in inner if is_zip(each) or self._has_bot(each, inner[each])]
            is_one_file = len(bots) == 1 and isinstance(inner[bots[0]], File)
            if is_one_file and not is_zip(bots[0]) and not labels_of(bots, [], inner_name):
                break
            beside = [each for each in tree if each != inner_name]
            if beside and len(bots) < 2:
                break
            self._left_out |= dict.fromkeys(beside, f"it lies outside {inner_name}")
            tree, name = inner, inner_name.removesuffix(".zip")
        return tree, name

    def _opened(self, shown: str, item: File | Tree) -> Tree:
        return self._reader.tree_of(item, shown, self._left_out) if isinstance(item, File) else item

    def _plain_submission(self, name: str, item: File | Tree) -> Submission:
        """Returns the submission that is named by its folder, zip or file. Raises AleaError."""
        stem = PurePosixPath(name).stem
        if not isinstance(item, File):
            return self._submission(name, item, _IF_A_GROUP)
        if item.path.resolve() in self._withheld:
            raise AleaError("this tournament writes it")
        if is_zip(name):
            return self._submission(stem, self._opened(name, item), _IF_A_GROUP)
        if name.startswith("__") or not (is_python(name) or is_notebook(name)):
            raise _NoBotError("it is no bot, and no bot imports or names it")
        if not self._is_bot(name, item):
            raise _NoBotError("it has no function choose")
        return Submission(stem, PurePosixPath(name), {PurePosixPath(name): item})

    def _labelled_submissions(self, top: Tree, labels: dict[str, Label]) -> dict[str, Submission]:
        """Gathers the files that a platform labelled into a submission for each student."""
        by_student: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name in sorted(labels):
            by_student[labels[name].student, labels[name].number].append(name)
        namesakes = Counter(student for student, _ in by_student)
        found = {}
        for (student, number), names in by_student.items():
            shown = f"{student} {number}" if namesakes[student] > 1 else student
            latest = max(labels[name].attempt for name in names)
            tree: Tree = {}
            for name in names:
                item, label = top[name], labels[name]
                if label.attempt != latest:
                    self._left_out[name] = "a later attempt replaces it"
                elif isinstance(item, File) or label.own_name:
                    is_name_free = label.own_name != "" and label.own_name not in tree
                    tree[label.own_name if is_name_free else name] = item
                else:
                    tree |= item
            try:
                found[names[0]] = self._submission(shown, tree)
            except AleaError as error:
                self._left_out[shown] = str(error)
        return found

    def _without_choose(self, others: Collection[Submission]) -> dict[str, Submission]:
        """Makes a submission of each loose Python file that nobody imports.

        It has no `choose`, so loading it will tell its author what is wrong.
        """
        files = [pair for each in others for pair in each.files.items()] + [*files_in(self._loose)]
        importers: dict[str, set[File]] = defaultdict(set)
        for path, file in files:
            for module in sources.imported_by(self._code(path.name, file)):
                importers[module].add(file)
        found = {}
        for name, item in list(self._loose.items()):
            path = PurePosixPath(name)
            is_script = is_python(name) and not name.startswith("__")
            if is_script and isinstance(item, File) and importers[path.stem] <= {item}:
                found[name] = Submission(path.stem, path, {path: item})
                del self._loose[name]
        return found

    def _submission(self, student: str, tree: Tree, advice: str = "") -> Submission:
        """Finds the bot among a student's files, or else in their zips. Raises AleaError.

        `advice` ends whatever is said about a second bot.
        """
        files = dict(files_in(tree))
        _check_size(list(files.values()))
        if bots := [path for path, file in files.items() if self._is_bot(path.name, file)]:
            return Submission(student, self._main_of(student, bots, files, advice), files)
        zips = [path for path in files if is_zip(path.name)]
        if not zips:
            raise _NoBotError("it has no file with a function choose")
        opened: Tree = {str(path): file for path, file in files.items() if path not in zips}
        for path in zips:
            opened[str(path.with_suffix(""))] = self._opened(f"{student}/{path}", files[path])
        return self._submission(student, opened, advice)

    def _main_of(
        self, student: str, bots: list[PurePosixPath], files: dict[PurePosixPath, File], advice: str
    ) -> PurePosixPath:
        """Picks the bot that plays, and lists as left out those that are no part of another."""
        imports = {bot: sources.imported_by(self._code(bot.name, files[bot])) for bot in bots}

        def is_imported(bot: PurePosixPath) -> bool:
            names = {bot.stem, *bot.parent.parts}
            return any(names & imports[other] for other in bots if other != bot)

        def rank(bot: PurePosixPath) -> tuple[bool, bool, bool, bool]:
            is_program = bot.name == COMMAND_FILE
            return not is_program, bot.stem != "bot", is_imported(bot), is_notebook(bot.name)

        best = min(map(rank, bots))
        mains = [bot for bot in bots if rank(bot) == best]
        if len(mains) > 1:
            raise AleaError(
                f"{listed(mains[:4])} each have a choose: call the right one bot.py{advice}"
            )
        [main] = mains
        for bot in bots:
            if bot != main and main.name != COMMAND_FILE and not is_imported(bot):
                self._left_out[f"{student}/{bot}"] = (
                    f"it has a choose too, but {main} plays{advice}"
                )
        return main

    def _with_loose_files(self, submission: Submission, gets_data: bool) -> Submission:
        """Adds the loose helpers that a bot imports and, if `gets_data`, the data that it names."""
        files, home = dict(submission.files), submission.main.parent
        own = {name for path in files for name in (path.stem, *path.parent.parts)}
        unread = [(path, file, gets_data) for path, file in files.items()]
        taken: set[str] = set()
        while unread:
            path, file, may_name_data = unread.pop()
            if not (code := self._code(path.name, file)):
                continue
            names = self._helpers_of(code, own)
            if may_name_data:
                names |= self._data_of(code, path.stem)
            for name in names - taken:
                taken.add(name)
                for inner, borrowed in files_in({name: self._loose[name]}):
                    files.setdefault(home / inner, borrowed)
                    unread.append((inner, borrowed, True))
        self._borrowed |= taken
        return submission._replace(files=files, borrowed=tuple(sorted(taken)))

    def _helpers_of(self, code: str, own_modules: set[str]) -> set[str]:
        """Returns the names of the loose files and folders that some code imports."""
        helpers = set()
        for module in sources.imported_by(code) - own_modules:
            for name in self._loose.keys() & {module, f"{module}.py"}:
                parts = files_in({name: self._loose[name]})
                helper = "\n".join(self._code(path.name, file) for path, file in parts)
                if sources.means_helper(code, module, helper):
                    helpers.add(name)
        return helpers

    def _data_of(self, code: str, stem: str) -> set[str]:
        """Returns the loose files that some code names, or that are named after its file."""
        paths = sources.paths_in(code)
        return {
            name
            for name in self._loose
            if PurePosixPath(name).stem == stem or sources.is_among(name, paths)
        }

    def _has_bot(self, name: str, item: File | Tree) -> bool:
        with suppress(AleaError):
            return any(self._is_bot(path.name, file) for path, file in files_in({name: item}))
        return False

    def _is_bot(self, name: str, file: File) -> bool:
        """Returns whether a file is a bot. Raises AleaError for code that cannot be read."""
        return name == COMMAND_FILE or sources.has_choose(self._read_code(name, file))

    def _code(self, name: str, file: File) -> str:
        with suppress(AleaError):  # `_is_bot` has reported it.
            return self._read_code(name, file)
        return ""

    def _read_code(self, name: str, file: File) -> str:
        if file not in self._codes:
            if is_notebook(name):
                self._codes[file] = sources.code_of_notebook(self._reader.read(file))[:_CODE_BYTES]
            elif is_python(name):
                data = self._reader.read(file, _CODE_BYTES)
                # Without its zeros, UTF-16 reads well enough to be entered and told what is wrong.
                self._codes[file] = data.replace(b"\0", b"").decode("utf-8-sig", errors="ignore")
        return self._codes.get(file, "")


def _may_hold_code(name: str, item: File | Tree) -> bool:
    return not isinstance(item, File) or is_zip(name) or is_python(name) or is_notebook(name)


def _check_size(files: list[File]) -> None:
    if len(files) > MAX_FILES_OF_ONE:
        raise AleaError(
            f"it has {counted(len(files), 'file')}, and the limit is {MAX_FILES_OF_ONE}"
        )
    if sum(file.size for file in files) > MAX_BYTES:
        raise AleaError(f"it is larger than {MAX_MEGABYTES} MB")


def _named_apart(submissions: list[Submission]) -> list[Submission]:
    names = distinct([as_name(each.name) for each in submissions])
    return [each._replace(name=name) for each, name in zip(submissions, names, strict=True)]
