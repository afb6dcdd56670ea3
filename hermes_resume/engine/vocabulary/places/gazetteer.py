import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pycountry

from hermes_resume.language.words import fold, letter_runs

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
NOT_TOWNS = frozenset(_DATA["not_towns"].split())
WITH_STATE_CODES = frozenset(_DATA["state_codes_of"])


class Place(NamedTuple):
    country: str = ""
    # An ISO 3166-2 code, such as US-TX.
    state: str = ""
    town: str = ""
    # The chief city of the area that the town belongs to, where the gazetteer knows it.
    metro: str = ""

    @property
    def is_local(self) -> bool:
        return bool(self.state or self.town)

    @property
    def label(self) -> str:
        state = gazetteer().state_names.get(self.state, "")
        return ", ".join(filter(None, (self.town, state, self.country and country_name(self.country))))

    def may_be_near(self, other: "Place") -> bool:
        """False only when the two are known to be apart. An unlisted town may be a suburb of any city in its state."""
        if not (self.country and other.country):
            return fold(self.town) == fold(other.town)
        if self.country != other.country:
            return False
        if self._is_suburb_of(other) or other._is_suburb_of(self):
            return True
        if self.metro and other.metro:
            return self.metro == other.metro
        return self.state == other.state or not (self.state and other.state)

    def _is_suburb_of(self, city: "Place") -> bool:
        towns = _DATA["suburbs"].get(self.state, {}).get(city.metro)
        return bool(towns) and self.town in towns.split(", ")


class Gazetteer(NamedTuple):
    """Places by `name_key`, and states by their postal code."""

    countries: dict[str, Place]
    states: dict[str, Place]
    cities: dict[str, Place]
    regions: dict[str, str]
    state_codes: dict[str, Place]
    state_names: dict[str, str]
    country_names: dict[str, str]


def name_key(name: str) -> str:
    return " ".join(letter_runs(fold(name)))


def country_name(code: str) -> str:
    return gazetteer().country_names.get(code, code)


def region_holds(region: str, country: str) -> bool:
    return region == "Worldwide" or country in _DATA["regions"][region]["countries"].split()


def may_move_freely(citizen_of: str, country: str) -> bool:
    return any({citizen_of, country} <= set(group.split()) for group in _DATA["free_movement"])


def iso_rows(table: "pycountry.db.Database[Any]") -> list[dict[str, str]]:
    """Iterating over one of pycountry's tables would first index its thousands of rows, at several times the cost."""
    rows: list[dict[str, str]] = json.loads(Path(table.filename).read_bytes())[table.root_key]
    return rows


@cache
def gazetteer() -> Gazetteer:
    found = Gazetteer({}, {}, {}, {}, {}, {}, {})
    for country in pycountry.countries:
        code, usual = country.alpha_2, getattr(country, "common_name", country.name)
        found.country_names[code] = usual
        for name in (usual, country.name, *_DATA["countries"].get(code, ())):
            found.countries[name_key(name)] = Place(code)
    for state in iso_rows(pycountry.subdivisions):
        code, name = state["code"], state["name"]
        if code[:2] in _DATA["states_of"] and name_key(name) not in _DATA["not_states"]:
            found.states[name_key(name)] = Place(code[:2], code)
            found.state_names[code] = name
    for country in reversed(_DATA["state_codes_of"]):
        found.state_codes.update({code[3:]: Place(country, code) for code in found.state_names if code[:2] == country})
    for code, metros in _DATA["cities"].items():
        for metro in metros.split("; "):
            names = metro.split(", ")
            for name in names:
                found.cities[name_key(name)] = Place(code[:2], code if "-" in code else "", name, names[0])
    for region, details in _DATA["regions"].items():
        found.regions.update({name_key(name): region for name in (region, *details["names"])})
    return found
