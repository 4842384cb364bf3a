"""A link as a QR code, for a template."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(64)
def qr_code(link: str) -> Markup:
    """Returns an inline SVG that fills its box. It is dark on white in both themes, for cameras."""
    import segno

    svg = segno.make_qr(link).svg_inline(
        omitsize=True, dark="#191716", light="#fff", svgclass=None, lineclass=None
    )
    picture = Markup('<div class="qr" role="img" aria-label="A QR code for {}">{}</div>')
    return picture.format(link, Markup(svg))
