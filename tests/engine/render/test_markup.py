import re
from xml.etree import ElementTree

import tinycss2

from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.markup import browser_stylesheet, resume_html
from hermes_resume.engine.values.resume import EntryBlock, Header, Link, RoleBlock, SectionBlock
from tests.engine.pages import composer, line


def parsed(resume, href=None):
    return ElementTree.fromstring(resume_html(resume, href))


def texts(elements):
    return ["".join(element.itertext()) for element in elements]


def test_a_users_text_stays_text():
    markup = '<img src="x"> & </li><b>'
    page = parsed(composer(name=markup, summary=markup)([line(markup)]), lambda kind, id: f"/say/{id}")

    assert page.findall(".//img") == page.findall(".//b") == []
    assert "".join(page.itertext()).count(markup) == 3


def test_only_web_mail_and_phone_addresses_become_links():
    links = [Link(text="one", url="javascript:void(0)"), Link(text="two", url="https://example.com/?a=1&b=2")]
    resume = composer()([]).model_copy(update={"header": Header(name="Noor", contacts=links)})
    assert [link.get("href") for link in parsed(resume).iter("a")] == ["https://example.com/?a=1&b=2"]


def test_a_reviewer_can_pick_the_header_summary_bullets_and_skills():
    resume = composer(summary="Keeps things running.")([line("Ran the standup", bold=[(8, 15)])])
    page = parsed(resume, lambda kind, id: f"/say/{kind}")
    links = list(page.iter("a"))

    assert [(link.get("data-kind"), link.get("data-id")) for link in links] == [
        ("header", ""),
        ("summary", ""),
        ("line", "Ran the standup"),
        ("skill", "C++"),
        ("skill", "Python"),
    ]
    assert all((link.get("class"), link.get("href")) == ("pick", f"/say/{link.get('data-kind')}") for link in links)
    assert page.findall(".//*[@style]") == []


def test_roles_stack_under_one_employer_and_empty_sections_vanish():
    roles = [RoleBlock(id=title, title=title, dates="2020", location="Tacoma") for title in ("Lead", "Clerk")]
    resume = composer(theme="compact")([]).model_copy(
        update={
            "sections": [
                SectionBlock(
                    name="experience", heading="Experience", entries=[EntryBlock(id="a", name="Quillon", roles=roles)]
                ),
                SectionBlock(name="projects", heading="Projects"),
                SectionBlock(name="skills", heading="Skills"),
            ]
        }
    )
    page = parsed(resume)

    assert texts(page.iter("h2")) == ["Experience", "Skills"]
    assert texts(page.iter("h3")) == ["Quillon  |  Tacoma"]
    assert texts(page.iter("h4")) == ["Lead  |  2020", "Clerk  |  2020"]


def test_no_line_ends_with_a_hyphen_and_no_stub_stands_alone():
    lines = [line(f"{'i' * length} {'pre- and post-launch checks, ' * 3}now down to 3") for length in range(1, 70)]
    bullets = texts(parsed(composer()(lines)).iter("li"))

    assert any("\n" in bullet for bullet in bullets)
    assert not any("-\n" in bullet or bullet.endswith("\n3") for bullet in bullets)


def test_a_number_stays_with_its_unit():
    lines = [line(f"{'i' * length} {'saved 1.2 million, ' * 8}") for length in range(1, 40)]
    assert not any("\nmillion" in bullet for bullet in texts(parsed(composer()(lines)).iter("li")))


def test_the_browser_stylesheet_serves_our_fonts_and_styles_only_the_resume():
    css = browser_stylesheet(lambda name: f"/fonts/{name}")
    rules = [rule for rule in tinycss2.parse_stylesheet(css, True, True) if rule.type == "qualified-rule"]
    selectors = [part.strip() for rule in rules for part in tinycss2.serialize(rule.prelude).split(",")]

    assert set(re.findall(r'url\("/fonts/(.+?)"\)', css)) == set(font_files())
    assert all(path.is_file() for path in font_files().values())
    assert all(selector.startswith(".resume") for selector in selectors)


def test_no_line_on_paper_ends_in_a_divider():
    links = [Link(text=f"portfolio-number-{number}.example.com") for number in range(6)]
    resume = composer()([]).model_copy(update={"header": Header(name="Noor", contacts=links)})
    [contacts] = [text for text in texts(parsed(resume).iter("p")) if "portfolio" in text]
    lines = contacts.strip().split("\n")
    assert len(lines) > 1
    assert all(each.endswith(".com") for each in lines)
