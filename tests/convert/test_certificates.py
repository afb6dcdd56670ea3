from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.convert import convert_resume
from hermes_resume.convert.certificates import read_certifications
from hermes_resume.convert.lines import SourceLine

ARCHITECT = "Cloud Architect – Associate"


def read(text):
    return [(one.name, one.issuer, one.expires) for one in read_certifications(map(SourceLine, text.split("\n")))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BLS – Heart Association, 2021", ("BLS (2021)", "Heart Association", None)),
        (ARCHITECT, (ARCHITECT, "", None)),
        (f"{ARCHITECT} – Nimbus, 2021", (f"{ARCHITECT} (2021)", "Nimbus", None)),
        (f"{ARCHITECT} | Nimbus | expires Apr 2029", (ARCHITECT, "Nimbus", date(2029, 4, 30))),
        ("CCNA (issued Mar 2017, expired Feb 2020)", ("CCNA", "", date(2020, 2, 29))),
        ("CCNA\nIssued Jan 2020 · Expires Jan 2023", ("CCNA", "", date(2023, 1, 31))),
        ("BLS, exp. 03/15/2026", ("BLS", "", date(2026, 3, 15))),
        ("BLS, exp. 03/04/2026", ("BLS (exp. 03/04/2026)", "", None)),
        ("CCNA (expired 2020)", ("CCNA (expired 2020)", "", None)),
        ("PMP - PMI - expected June 2027", ("PMP (expected June 2027)", "PMI", None)),
        ("Teaching Licence (4-9), 2016-2021", ("Teaching Licence (4-9)", "", date(2021, 12, 31))),
        ("Teaching Licence, valid through 2031", ("Teaching Licence", "", date(2031, 12, 31))),
        ("Welding course, 2020 - 2021", ("Welding course (2020 - 2021)", "", None)),
        ("Earned Value Professional", ("Earned Value Professional", "", None)),
        ("Scheduled Waste Handling", ("Scheduled Waste Handling", "", None)),
        ("First Aid (does not expire)", ("First Aid", "", None)),
        ("CISSP, issued by ISC2\nNo Expiration Date", ("CISSP", "ISC2", None)),
    ],
)
def test_a_certificate_keeps_its_name_issuer_and_standing(text, expected):
    assert read(text) == [expected]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"()|,\n", " - ", "CPR", "expires ", "02/02/2020", "31/02/2020", "May 20XX", "2020"])))
def test_any_line_gives_named_certificates_or_none(pieces):
    assert all(name.strip() for name, *_ in read("".join(pieces)))


def test_an_expiry_is_kept_when_a_templates_filler_is_taken_out():
    resume = "# Imre Calloway\n\n## Summary\nLorem ipsum dolor sit amet.\n\n## Certifications\n- CCNA, expired Feb 2020"

    profile = convert_resume(resume.encode(), "resume.md").inputs.profile

    assert (profile.summary, profile.certifications[0].expires) == ("", date(2020, 2, 29))
