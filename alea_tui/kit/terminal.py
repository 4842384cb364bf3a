"""What a terminal can show, as its environment tells it: this machine's, or an SSH client's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

Colours = Literal["true", "256", "16", "none"]

_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "ghostty", "wezterm", "foot")
_BEFORE_COLOUR = ("dumb", "vt52", "vt100", "vt102", "vt220", "vt320")
# The locales that name no encoding and have an old one, in glibc's list. All later ones are UTF-8.
_BEFORE_UTF8 = """
    C POSIX aa_DJ af_ZA an_ES ar_AE ar_BH ar_DZ ar_EG ar_IQ ar_JO ar_KW ar_LB ar_LY ar_MA ar_OM
    ar_QA ar_SA ar_SD ar_SY ar_TN ar_YE ast_ES be_BY bg_BG br_FR bs_BA ca_AD ca_ES ca_FR ca_IT cs_CZ
    cy_GB da_DK de_AT de_BE de_CH de_DE de_IT de_LU el_CY el_GR en_AU en_BW en_CA en_DK en_GB en_HK
    en_IE en_NZ en_PH en_SG en_US en_ZA en_ZW es_AR es_BO es_CL es_CO es_CR es_DO es_EC es_ES es_GT
    es_HN es_MX es_NI es_PA es_PE es_PR es_PY es_SV es_US es_UY es_VE et_EE eu_ES eu_FR fi_FI fo_FO
    fr_BE fr_CA fr_CH fr_FR fr_LU ga_IE gd_GB gl_ES gv_GB he_IL hr_HR hsb_DE hu_HU id_ID is_IS it_CH
    it_IT ka_GE kk_KZ kl_GL ku_TR kw_GB lg_UG lt_LT lv_LV mg_MG mi_NZ mk_MK ms_MY mt_MT nb_NO nl_BE
    nl_NL nn_NO oc_FR om_KE pl_PL pt_BR pt_PT ro_RO ru_RU ru_UA sk_SK sl_SI so_DJ so_KE so_SO sq_AL
    st_ZA sv_FI sv_SE tg_TJ th_TH tl_PH tr_CY tr_TR uk_UA uz_UZ wa_BE xh_ZA yi_US zh_CN zh_HK zh_SG
    zh_TW zu_ZA
"""


@dataclass(frozen=True)
class Terminal:
    colours: Colours = "true"
    ascii: bool = False
    remote: bool = False

    @classmethod
    def from_environment(cls, env: Mapping[str, str], remote: bool = False) -> Self:
        return cls(_colours(env), _is_ascii(env), remote)


def _colours(env: Mapping[str, str]) -> Colours:
    term = env.get("TERM", "").lower()
    if env.get("NO_COLOR") or term in _BEFORE_COLOUR or term.endswith(("-mono", "-m")):
        return "none"
    claims_true = env.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    # GNU screen has no true colour, but passes on what the terminal around it claims.
    in_screen = env.get("STY") or (term.startswith("screen") and not env.get("TMUX"))
    if (claims_true or any(word in term for word in _TRUE_COLOUR)) and not in_screen:
        return "true"
    if "256" in term:
        return "256"
    # Windows sets no TERM, and its terminals have true colour.
    return "true" if not term and env.get("OS") == "Windows_NT" else "16"


def _is_ascii(env: Mapping[str, str]) -> bool:
    """Goes by the locale's variables, since Python itself reports UTF-8 under LC_ALL=C."""
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG")
    if not locale:  # Many SSH clients send none, and nearly all of them speak UTF-8.
        return env.get("TERM", "").lower() in _BEFORE_COLOUR
    name, _, variant = locale.partition("@")
    if "." in name:
        return not name.lower().replace("-", "").endswith(".utf8")
    return variant == "euro" or (not variant and name in _BEFORE_UTF8.split())
