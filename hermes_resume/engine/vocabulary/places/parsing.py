import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.vocabulary.places.gazetteer import NOT_TOWNS, WITH_STATE_CODES, Place, gazetteer, name_key

_LONGEST_NAME = 5
_LIST_BREAK = re.compile(r"[;|•]")
# Oregon's code follows a comma or ends its item. Between two names, it is the word.
_OR = re.compile(r"(?<=\w) OR (?!(?:USA?|United States)\b)(?=[^\W\d])")
_TOKEN = re.compile(r"\w+|[,/():–—]| - ")
_INITIALS = re.compile(r"\b([A-Z])\.([A-Z])\b(?:\.([A-Z])\b)?\.?")


class Location(NamedTuple):
    places: tuple[Place, ...] = ()
    # Areas wider than a country, such as Europe.
    regions: tuple[str, ...] = ()

    @property
    def countries(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place.country for place in self.places if place.country))


@lru_cache(maxsize=2048)
def parse_location(text: str) -> Location:
    """Read a list such as "Austin, TX; Remote - Canada". A town that nothing places has no country."""
    places: list[Place] = []
    regions: list[str] = []
    known = gazetteer()
    for part in _LIST_BREAK.split(_OR.sub(";", _INITIALS.sub(r"\1\2\3", text))):
        names = list(_names(part))
        regions += [known.regions[name_key(name)] for name in names if name_key(name) in known.regions]
        places += _places([name for name in names if name_key(name) not in known.regions])
    places = [place for place in places if place.country] or places
    narrowed = {place.country for place in places if place.is_local}
    places = [place for place in places if place.is_local or place.country not in narrowed]
    return Location(tuple(dict.fromkeys(places)), tuple(dict.fromkeys(regions)))


def _names(text: str) -> Iterator[str]:
    """Known names, longest first, and the runs of other capitalised words between them."""
    tokens = _TOKEN.findall(text)
    unknown: list[str] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        name, size = _known_name(tokens[position : position + _LONGEST_NAME])
        position += size
        if not name and token[0].isupper() and token.lower() not in NOT_TOWNS:
            unknown.append(token)
            continue
        if unknown:
            yield " ".join(unknown)
            unknown = []
        if name:
            yield name
    if unknown:
        yield " ".join(unknown)


def _known_name(tokens: list[str]) -> tuple[str, int]:
    known = gazetteer()
    if not tokens[0].isalpha():
        return "", 1
    for size in range(len(tokens), 0, -1):
        if not tokens[size - 1].isalpha():
            continue
        name = " ".join(token for token in tokens[:size] if token.isalpha())
        key = name_key(name)
        is_listed = key in known.countries or key in known.states or key in known.cities or key in known.regions
        # "us", "sea" and "in" are places only in capitals.
        if (is_listed and (len(key) > 3 or name.isupper())) or name in known.state_codes or name in known.country_names:
            return name, size
    return "", 1


def _places(names: list[str]) -> Iterator[Place]:
    known = gazetteer()
    stated = {known.countries[key].country for key in map(name_key, names) if key in known.countries}
    nearby = {known.cities[key].country for key in map(name_key, names) if key in known.cities}
    if len(names) == 3 and _area(names[2], stated, nearby) and not _alone(names[1], stated, nearby).country:
        # Town, province, country: an unlisted province would pass for a second town.
        names = [names[0], names[2]]
    elif len(names) == 3 and names[2] in nearby - WITH_STATE_CODES and len(names[1]) == 2:
        # An unlisted province's code can also be some country's or state's: "Pune, MH, IN".
        names = [names[0], names[2]]
    position = 0
    while position < len(names):
        name = names[position]
        following = names[position + 1] if position + 1 < len(names) else ""
        if following and (town := _town_in(name, following, stated, nearby)):
            yield town
            position += 2
        else:
            yield _alone(name, stated, nearby)
            position += 1


def _town_in(name: str, following: str, stated: set[str], nearby: set[str]) -> Place | None:
    """The town, as in "Paris, TX". None when the two names are items of a list, as in "Seattle, New York"."""
    known, key = gazetteer(), name_key(name)
    area, city = _area(following, stated, nearby), known.cities.get(key)
    if city and city.state.partition("-")[2] == following:
        # Countries share state codes: the WA after Perth is Western Australia.
        return city
    if area is None or name in known.state_codes or name in known.country_names:
        return None
    if city and city.country == area.country and area.state in ("", city.state or area.state):
        return None if key in known.states and not area.state else city._replace(state=city.state or area.state)
    is_code = following in known.state_codes and bool(area.state)
    if (key in known.countries or key in known.states) and not is_code:
        return None
    if city and (name_key(following) in known.cities or (name.isupper() and len(name) <= 3)):
        return None
    if city and area.country != city.country and area.country in nearby and not is_code:
        return None
    return area._replace(town=name)


def _area(name: str, stated: set[str], nearby: set[str]) -> Place | None:
    """A state or a country. "DE" is Germany beside Berlin, and Delaware beside Dover."""
    known, key = gazetteer(), name_key(name)
    if name in known.country_names and (name in nearby | stated or name not in known.state_codes):
        return Place(name)
    state = known.state_codes.get(name) or known.states.get(key)
    country = known.countries.get(key)
    if state and country:
        is_abroad = country.country in nearby or stated - {country.country, state.country}
        return country if is_abroad else state
    return state or country


def _alone(name: str, stated: set[str], nearby: set[str]) -> Place:
    known, key = gazetteer(), name_key(name)
    # With no state after it, "New York" is taken for the state, which holds the city too.
    return _area(name, stated, nearby) or known.cities.get(key) or Place(town=name)
