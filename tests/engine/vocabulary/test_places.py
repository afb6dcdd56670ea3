import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.vocabulary.places import parse_location


@pytest.mark.parametrize(
    ("text", "countries"),
    [
        ("Paris, TX", "US"),
        ("Paris", "FR"),
        ("Berlin, DE", "DE"),
        ("Dover, DE", "US"),
        ("London, ON", "CA"),
        ("Toronto, ON, CA", "CA"),
        ("San Diego, CA", "US"),
        ("Perth, WA", "AU"),
        ("Pune, MH, IN", "IN"),
        ("Chennai, TN, IN", "IN"),
        ("GB, LND, London", "GB"),
        ("Tbilisi, Georgia", "GE"),
        ("Macon, Georgia", "US"),
        ("Albuquerque, New Mexico", "US"),
        ("Jersey City", "US"),
        ("Zürich", "CH"),
        ("Remote - U.S.; Remote - Canada", "US CA"),
        ("Remote", ""),
        ("N/A", ""),
    ],
)
def test_countries(text, countries):
    assert parse_location(text).countries == tuple(countries.split())


def test_a_region_is_no_country():
    assert parse_location("Remote (EU or LATAM)") == ((), ("Europe", "Latin America"))


@pytest.mark.parametrize(
    ("first", "second", "is_near"),
    [
        ("Palo Alto, CA", "San Francisco", True),
        ("Round Rock, TX", "Austin, TX", True),
        ("Fresno, CA", "California", True),
        ("Hoboken, NJ", "New York, NY", True),
        ("Arlington, VA", "Washington, DC", True),
        ("Arlington, TX", "Washington, DC", False),
        ("Houston, TX", "Austin, TX", False),
        ("Portland, ME", "Portland, OR", False),
        ("Leeds, UK", "London, UK", False),
    ],
)
def test_nearness(first, second, is_near):
    (one,), (other,) = parse_location(first).places, parse_location(second).places
    assert one.may_be_near(other) is other.may_be_near(one) is is_near


PIECES = [*",;/()–.İ7 ", ", ", " - ", "Paris", "TX", "DE", "IN", "U.S.", "New York", "Georgia", "Europe", "Zork", "林"]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_places_that_have_a_name_and_are_near_themselves(text):
    assert all(place.label and place.may_be_near(place) for place in parse_location(text).places)
