import pytest

from hermes_resume.engine.posting.passages import read_passages


def texts(posting):
    return [passage.text for passage in read_passages(posting)]


@pytest.mark.parametrize(
    ("heading", "section"),
    [
        ("About Larkspur", "about"),
        ("What you'll do", "duties"),
        ("Minimum Qualifications", "required"),
        ("Who you are", "required"),
        ("Preferred Qualifications", "preferred"),
        ("It would be great if you have:", "preferred"),
        ("Our stack", "stack"),
        ("Physical demands", "conditions"),
        ("What we offer", "benefits"),
        ("Equal Opportunity Employer", "legal"),
    ],
)
def test_a_heading_opens_its_section(heading, section):
    assert read_passages(f"{heading}\nA line under it.")[-1].section == section


def test_a_subheading_stays_in_a_preferred_list():
    assert read_passages("Preferred:\nEducation:\nA doctorate.")[-1].section == "preferred"


@pytest.mark.parametrize(
    ("posting", "expected"),
    [
        ("RequirementsExperience with SQLStrong Python", ["Requirements", "Experience with SQL", "Strong Python"]),
        ("Keeps tidy notes3+ years in a lab", ["Keeps tidy notes", "3+ years in a lab"]),
        ("Tidy notes# Some C# Basics", ["Tidy notes", "Some C# Basics"]),
        ("Ships weekly.Writes well.", ["Ships weekly.", "Writes well."]),
        ("<p>Fish &amp;amp; chips<br>&lt;200 ms</p><style>p {}</style>", ["Fish & chips", "<200 ms"]),
        ("- Read [our guide](https://example.com) on C\\#", ["Read our guide on C#"]),
    ],
)
def test_lines_are_recovered_as_plain_text(posting, expected):
    assert texts(posting) == expected


@pytest.mark.parametrize(
    "line", ["Knows JavaScript, PowerPoint and ASP.NET", "A B.S. in any field, e.g. Physics", "Uses ZoomInfo daily"]
)
def test_names_and_abbreviations_stay_whole(line):
    assert texts(line) == [line]


@pytest.mark.parametrize(
    ("text", "read"), [("OpenZFS Developer", "OpenZFS Developer"), ("We use ** Scala", "We use Scala")]
)
def test_a_brand_or_a_stray_mark_does_not_split_a_line(text, read):
    assert [passage.text for passage in read_passages(text)] == [read]
