from datetime import date

import pytest

from pool.errors import UserError
from pool.periods import format_period, parse_day, parse_period


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Feb 2017 – Present", "Feb 2017 – Present"),
        ("SEPT. 2014 - june 2016", "Sep 2014 – Jun 2016"),
        ("04/2012-11/2013", "Apr 2012 – Nov 2013"),
        ("4.2012 — now", "Apr 2012 – Present"),
        ("2008 to 2011", "2008 – 2011"),
        ("2018-21", "2018 – 2021"),
        ("2019-02", "Feb 2019"),
        ("2019-03 - 2020-05", "Mar 2019 – May 2020"),
        ("2019-03-2020-05", "Mar 2019 – May 2020"),
        ("2019-03-04 to 2020-05-06", "Mar 2019 – May 2020"),
        ("03-2019 - 05-2020", "Mar 2019 – May 2020"),
        ("Mar-2019 - May-2020", "Mar 2019 – May 2020"),
        ("Oct '98 – Jan ’03", "Oct 1998 – Jan 2003"),
        ("May – August 2016", "May 2016 – Aug 2016"),
        ("since March 2022", "Mar 2022 – Present"),
        ("from 2020 to date", "2020 – Present"),
        ("2020 –", "2020 – Present"),
        ("Summer 2015", "2015"),
        ("Q3 2015 until Q1 2016", "2015 – 2016"),
        ("2022-11-09", "Nov 2022"),
        ("March 3rd, 2020 through 25/12/2021", "Mar 2020 – Dec 2021"),
        ("Jan 2020 - Mar 2021 (1 yr 3 mos)", "Jan 2020 – Mar 2021"),
        ("ongoing", "Present"),
        ("", ""),
    ],
)
def test_the_usual_spellings_are_read(written, printed):
    assert format_period(parse_period(written)) == printed


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("04/05/2020 - Present", "day or the month first"),
        ("Jun 18 - Aug 19", "year in full"),
        ("03/21", "year in full"),
        ("Mar 2022 – Jan 2021", "ends before it starts"),
        ("13/2020", "can't be read"),
        ("a while ago", "can't be read"),
        ("2020 - " * 500, "can't be read"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(written, cause):
    with pytest.raises(UserError, match=cause):
        parse_period(written)


def test_a_day_is_read_only_where_one_is_named():
    assert parse_day("9 April 2027") == parse_day("2027-04-09") == date(2027, 4, 9)
    assert parse_day("April 2027") is None
    assert parse_day("2027-02-30") is None
