"""The operator's TOML file."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alea.errors import AleaError
from alea_server.gateway.config import ServerConfig, ServerLimits, load_config, read_config

SAMPLE = 'port = 2300\ngreeting = "Salve, Zoë"\n\n[limits]\nidle_minutes = 1.5\ntables = 7\n'
MEANT = ServerConfig(
    port=2300, greeting="Salve, Zoë", limits=ServerLimits(idle_minutes=1.5, tables=7)
)
PACK = "kind,text,answer\nquestion,Who founded Rome?,Romulus\n"


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace(" = ", "\xa0=\xa0").encode("cp1252"),
        SAMPLE.replace("idle_m", "Idle-M").replace("[limits", "[LIMITS").encode(),
        SAMPLE.replace("2300", '"2300"').encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "alea.toml").write_bytes(saved)
    assert load_config(tmp_path / "alea.toml") == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("greting = 'x'", "did you mean greeting?"),
        ("[limits]\nconections = 5", "did you mean connections?"),
        ("tables = 5", "tables belongs below a line [limits]"),
        ("[limits]\nport = 5", "port belongs above the line [limits]"),
        ("port = 70000", "port must be a whole number from 0 to 65,535, not '70000'"),
        ("[limits]\ntables = 0", "tables must be a whole number from 1"),
        ("[limits]\ntables = true", "tables must be a whole number from 1"),
        ("[limits]\nidle_minutes = nan", "idle_minutes must be a number above 0"),
        ("packs = 'a.csv'", 'such as ["latin.csv"]'),
        ("limits = 5", "limits must be a table"),
        (f"greeting = '{'x' * 201}'", "at most 200 characters"),
        ("public_host = 'a; rm'", "the public host is a name such as"),
        ("web_port = 70000", "web_port must be a whole number from 0 to 65,535"),
        ("web_url = 'alea.example'", "the web URL is one such as https://alea.example"),
        ("web_url = 'https://a.example/alea'", "with no path"),
        ("web_proxies = ['caddy']", "addresses or networks, such as [\"127.0.0.1\"], not 'caddy'"),
        ("port = 1\nPORT = 2", "'port' is set twice"),
        ("port = 1\nport = 2", "line 2, 'port = 2', is set twice"),
        ("\ngreeting = Salve", "line 2, 'greeting = Salve', is not like"),
        ('packs = ["C:\\Users\\a.csv"]', "has a backslash"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(AleaError, match=re.escape(cause)):
        read_config(text)


def test_packs_are_found_beside_the_file_and_need_names_of_their_own(tmp_path):
    (tmp_path / "rome.csv").write_text(PACK)
    (file := tmp_path / "alea.toml").write_text("packs = ['rome.csv']")
    assert list(load_config(file).read_packs()) == ["rome"]
    file.write_text("packs = ['rome.csv', './rome.csv']")
    with pytest.raises(AleaError, match="two quiz packs are called 'rome'"):
        load_config(file).read_packs()


KEYS = st.sampled_from([*ServerConfig.__struct_fields__, *ServerLimits.__struct_fields__[::5]])
ODD = ["-1", "1e400", "9" * 5000, "9" * 30, "[" * 5000, "[1]", "{a=1}", "1979-05-27", '"\\u0000"']
VALUES = st.sampled_from([*ODD, "1", "0.5", "true", "'x'", "['x']"]) | st.text(max_size=5)
LINES = st.builds("{} = {}".format, KEYS, VALUES) | st.sampled_from(["[limits]", "[[limits]]"])


@given(st.lists(LINES | st.text(max_size=8), max_size=3))
def test_any_text_gives_settings_or_one_printable_line(lines):
    for text in ("\n".join(lines), *lines, *(f"[limits]\n{line}" for line in lines)):
        try:
            assert 0 <= read_config(text).port <= 65535
        except AleaError as error:
            assert str(error).isprintable()


def test_the_manual_gives_every_key_with_its_default():
    page = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \| ([\d.]+) \|", page.partition("## Limits")[2])
    defaults = {key: getattr(ServerLimits(), key) for key in ServerLimits.__struct_fields__}
    assert {key: float(value) for key, value in rows} == defaults
    for example in re.findall(r"(?s)```toml\n(.*?)```", page):
        read_config(example)
