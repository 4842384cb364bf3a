import pytest
from hypothesis import given
from hypothesis import strategies as st

from alea.client.settings import LastGame, Settings
from alea.errors import AleaError
from alea.typed_toml import MAX_BYTES
from alea_tui.hosts.local.settings_file import (
    SettingsFile,
    read_settings,
    with_changes,
)

CLEAN = 'name = "Zoë"\ntheme = "light"\npace = 1.5\nauto_roll = false\n'
MEANT = Settings(name="Zoë", theme="light", pace=1.5, auto_roll=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace('theme = "light"', 'Theme="Light "').replace("o_r", "o-r").encode(),
        CLEAN.replace("1.5", '"1.5"').replace("false", '"false"').encode(),
    ],
    ids=["mark", "utf-16", "cp1252", "hard spaces", "case", "quoted"],
)
def test_a_file_reads_the_same_however_it_was_saved(path, data):
    path.write_bytes(data)
    assert SettingsFile(path).load() == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("them = 'dark'", "no setting 'them': did you mean theme?"),
        ("theme = 'sepia'", 'theme must be "dark", "light" or "terminal", not \'sepia\''),
        ("pace = 6", "pace must be a number of seconds from 0 to 5"),
        ("pace = nan", "pace must be a number of seconds from 0 to 5"),
        ("bell = 'maybe'", "bell must be true or false"),
        ("\nbell true", "line 2, 'bell true', is not like"),
        ("bell = true\nbell = false", "line 2, 'bell = false', is set twice"),
        ("[last]\nbell = true", "bell belongs above the line [last]"),
        ("[last]\nbots = 3", "bots must be a list of names in quotes"),
        ("version = 2", "this Alea reads version 1, not '2'"),
        ("#" * (MAX_BYTES + 1), "larger than the limit of 100,000 bytes"),
    ],
    ids=lambda value: value[:16],
)
def test_a_faulty_file_is_explained_and_never_written_over(path, text, cause):
    path.write_text(text)
    for use in (SettingsFile(path).load, lambda: SettingsFile(path).save(MEANT)):
        with pytest.raises(AleaError) as raised:
            use()
        assert cause in str(raised.value) and str(path) in str(raised.value)
    assert path.read_text() == text


def test_two_copies_keep_each_others_changes(path):
    one, other = SettingsFile(path), SettingsFile(path)
    one.save(Settings(theme="light"))
    other.save(Settings(tutor=True))
    one.save(Settings(theme="light", bell=False))
    assert SettingsFile(path).load() == Settings(theme="light", tutor=True, bell=False)
    assert not list(path.parent.glob("*.part"))


def test_a_link_stays_a_link(path, tmp_path):
    path.symlink_to(tmp_path / "dotfiles.toml")
    SettingsFile(path).save(MEANT)
    assert path.is_symlink() and SettingsFile(tmp_path / "dotfiles.toml").load() == MEANT


WORDS = st.text(max_size=12).filter(str.isprintable).map(str.strip)
OPTIONS = st.dictionaries(WORDS, WORDS | st.integers(-999, 999) | st.floats(0, 1), max_size=2)
LAST = st.builds(
    LastGame,
    options=st.dictionaries(WORDS, OPTIONS, max_size=2),
    friends=st.tuples(WORDS, WORDS),
    quiz=WORDS,
)


CHOSEN = st.builds(Settings, name=WORDS, pace=st.floats(0, 5), tutor=st.booleans(), last=LAST)
LAYOUTS = [
    "",
    "# Nothing yet.",
    "Tutor\xa0= true",
    "[LAST]\nQuiz = 'a.csv'",
    "last = {quiz = 'a.csv'}",
    "last.quiz = 'a.csv'\nbell = true\nlast.seats = 2",
    "[last.options.lotto]\norder = 'off'",
    "[last.options.lotto]\norder = 'off'\n[last]\nquiz = 'a.csv'",
    "[last]\noptions.lotto.order = 'off'\noptions.centurion.target = 50",
]


@given(st.sampled_from(LAYOUTS), CHOSEN)
def test_what_is_written_is_read_back(text, settings):
    assert read_settings(with_changes(text, read_settings(text), settings)) == settings


def test_a_change_keeps_the_comments_and_spellings(path):
    path.write_text("# Mine.\nAuto-Roll = true  # for now\npace = 2\n")
    file = SettingsFile(path)
    file.load()
    file.save(Settings(auto_roll=False, pace=2))
    assert path.read_text() == "# Mine.\nAuto-Roll = false  # for now\npace = 2\n"


def test_a_control_character_does_not_spoil_the_file(path):
    SettingsFile(path).save(Settings(name="a\x1bb\ud800"))
    assert SettingsFile(path).load().name == "ab"


KEYS = st.sampled_from([*Settings.__struct_fields__, "version", "last.options", "last.bots", "''"])
VALUES = st.sampled_from(
    ["1", "-inf", "true", "'$.x'", "[[1]]", "{a={b=[]}}", "07:00:00", "[" * 999]
)
LINES = st.tuples(KEYS, VALUES).map(" = ".join) | st.just("[last]") | st.text(max_size=9)


@given(st.lists(LINES, max_size=3))
def test_any_text_gives_settings_or_a_message_of_one_line(lines):
    try:
        assert isinstance(read_settings("\n".join(lines)), Settings)
    except AleaError as error:
        assert str(error).isprintable()
