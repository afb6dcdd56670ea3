"""Our typefaces, made known to WeasyPrint where they lie.

For `@font-face` rules it copies each file to a temporary folder, which a process that is killed leaves behind.
"""

from functools import cache
from xml.sax.saxutils import escape

from weasyprint.text.ffi import ffi, fontconfig, pangoft2
from weasyprint.text.fonts import PREFERRED_ENCODING, FontConfiguration

from hermes_resume.engine.render.fonts import FACES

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
