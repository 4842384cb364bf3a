import pytest

from alea_tui.kit.terminal import Terminal


@pytest.mark.parametrize(
    ("env", "colours"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "true"),
        ({"TERM": "xterm-kitty"}, "true"),
        ({"OS": "Windows_NT"}, "true"),
        ({"TERM": "tmux-256color"}, "256"),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, "256"),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, "256"),
        ({"TERM": "screen.xterm-kitty", "COLORTERM": "truecolor"}, "16"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "7.pts-0"}, "256"),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor", "TMUX": "default,7,0"}, "true"),
        ({"TERM": "linux"}, "16"),
        ({}, "16"),
        ({"TERM": "vt100"}, "none"),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "none"),
    ],
)
def test_colours(env, colours):
    assert Terminal.from_environment(env).colours == colours


@pytest.mark.parametrize(
    ("env", "ascii"),
    [
        ({"LANG": "en_GB.UTF-8"}, False),
        ({"LANG": "C.utf8"}, False),
        ({"LC_CTYPE": "UTF-8", "LANG": "C"}, False),
        ({"TERM": "xterm"}, False),
        ({"LANG": "en_IN"}, False),
        ({"LANG": "vi_VN"}, False),
        ({"LANG": "sr_RS@latin"}, False),
        ({"LANG": "de_DE.UTF-8@euro"}, False),
        ({"LANG": "de_DE@euro"}, True),
        ({"LANG": "en_US"}, True),
        ({"LANG": "POSIX"}, True),
        ({"LC_ALL": "C", "LANG": "en_GB.UTF-8"}, True),
        ({"LANG": "de_DE.ISO-8859-1"}, True),
        ({"TERM": "vt100"}, True),
    ],
)
def test_ascii(env, ascii):
    assert Terminal.from_environment(env).ascii == ascii
