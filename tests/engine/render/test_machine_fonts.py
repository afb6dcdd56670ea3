"""Each test renders in a process that sees only the fonts that the test installs."""

import json
import os
import subprocess
import sys

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

SCRIPT = """
import json, sys
from hermes_resume.engine.gate import legibility
from tests.engine.pages import fitted
from tests.engine.render.test_pdf import letters_of
result = fitted(sys.argv[2], name=sys.argv[1])
print(json.dumps({
    "faults": [c.detail for c in (legibility.glyphs(result), legibility.read_back(result)) if not c.passed],
    "fonts": [(letter.get_text(), letter.fontname) for letter in letters_of(result.pdf)],
}))
"""


@pytest.fixture
def render(tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}/cache</cachedir></fontconfig>")

    def run(name, bullet):
        command = [sys.executable, "-c", SCRIPT, name, bullet]
        environment = {**os.environ, "FONTCONFIG_FILE": str(config)}
        return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    return run


def install_font(folder, family, letters):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    names = {ord(letter): f"u{ord(letter):X}" for letter in letters}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(folder / f"{family}.ttf")


def test_a_name_with_no_font_is_a_fault_that_names_the_font(render):
    (fault,) = render("陈美玲", "Ran the standup")["faults"]
    assert set("陈美玲") <= set(fault)
    assert "Noto Sans CJK" in fault


def test_installed_fonts_draw_only_what_ours_lack(render, tmp_path):
    install_font(tmp_path, "Han Sample", "陈美玲")
    install_font(tmp_path, "Noto Color Emoji", "0123456789#*🚀")
    page = render("陈美玲", "Cut costs by 28% on the #1 route 🚀")

    assert page["faults"] == []
    assert [letter for letter, font in page["fonts"] if "Han-Sample" in font] == list("陈美玲")
    assert [letter for letter, font in page["fonts"] if "Emoji" in font] == ["🚀"]
