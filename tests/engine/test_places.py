import pytest

from hermes_resume.engine.places import parse_location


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
