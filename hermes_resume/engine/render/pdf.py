"""WeasyPrint, kept warm. Its font configuration is not thread-safe: render in one thread of a process."""

import re
from functools import cache
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from weasyprint import CSS, HTML, URLFetcher
from weasyprint.text.ffi import ffi, fontconfig, pangoft2
from weasyprint.text.fonts import PREFERRED_ENCODING, FontConfiguration

from hermes_resume.engine.render.fonts import FACES

# Our typefaces, made known to WeasyPrint where they lie.
# For `@font-face` rules it copies each file to a temporary folder, which a process that is killed leaves behind.
# Prepended, because Pango still needs the font's own family name.
_NAMING_RULE = """<fontconfig><match target="scan">
  <test name="file" compare="eq"><string>{path}</string></test>
  <edit name="family" mode="prepend"><string>{family}</string></edit>
</match></fontconfig>"""


@cache
def font_configuration() -> FontConfiguration:
    """The machine's fonts and ours."""
    fonts = FontConfiguration()
    for face in FACES:
        path = face.path.as_posix()
        rule = _NAMING_RULE.format(path=escape(path), family=face.family)
        fontconfig.FcConfigParseAndLoadFromMemory(fonts._config, rule.encode(), True)
        if not fontconfig.FcConfigAppFontAddFile(fonts._config, path.encode(PREFERRED_ENCODING)):
            raise OSError(f"The font {path} can't be read. Reinstall Hermes Resume.")
    pangoft2.pango_fc_font_map_config_changed(ffi.cast("PangoFcFontMap *", fonts.font_map))
    return fonts


_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A page may open no file and no address.
_FETCHER = URLFetcher(allowed_protocols=())


class _BareHTML(HTML):  # type: ignore[misc]
    """Our stylesheet says all that the page needs, and matching the default one takes a tenth of the time."""

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return []


def write_pdf(empty_document: str, body: str, styles: tuple[str, ...]) -> tuple[bytes, int, str]:
    """The PDF, its number of pages, and the characters that no font could draw."""
    html = _BareHTML(string=empty_document, url_fetcher=_FETCHER)
    # Our own markup is well-formed XML, which parses many times faster than HTML does.
    html.etree_element.find("body").append(ElementTree.fromstring(_NOT_XML.sub("", body)))
    stylesheets = list(map(_stylesheet, styles))
    document = html.render(font_configuration(), stylesheets=stylesheets, pdf_tags=True)
    content = document.write_pdf(pdf_tags=True)
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    return content, len(document.pages), "".join(sorted(missing))


@cache
def _stylesheet(rules: str) -> CSS:
    return CSS(string=rules, url_fetcher=_FETCHER)
