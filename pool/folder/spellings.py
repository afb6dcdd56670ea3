"""What people type in profile.yaml and policy.yaml, turned into the schema's own spelling."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import get_origin

import pycountry

from pool.errors import UserError, suggest
from pool.folder.labels import LABELS, key_of
from pool.folder.markup import split_list
from pool.folder.yaml_text import Node
from pool.periods import parse_day, parse_period
from pool.schema.policy import Term
from pool.schema.profile import Certification, Skills

_COMMAS_INSIDE_ITEMS = {"places", "strongest_signals", "career_direction"}
LEGAL_FORMS = frozenset({"the", "inc", "llc", "llp", "ltd", "limited", "plc", "corp", "corporation", "co", "gmbh"})
# Anywhere but at its end, these are words of a name.
LAST_LEGAL_FORMS = frozenset({"company", "incorporated", "lp", "pty", "pvt", "ab", "ag", "bv", "nv", "sa", "na", "pc"})
_NO_LIMIT = {"any", "anywhere", "worldwide", "none"}
_NO_EXPIRY = {"", "never", "none", "n_a", "no_expiry", "lifetime"}
_AMOUNT = re.compile(r"[$€£]?(\d{1,3}(?:,\d{3})+|\d{1,12})(k)?\+?(?: years?)?", re.IGNORECASE)
_DEFAULT_SKILL_GROUP = "Skills"


def listed(node: Node, field: str, *, of_models: bool) -> list[Node]:
    """The items of a list, also where it was typed as one value or as "a, b, c"."""
    value = node.value
    if isinstance(value, list):
        return [item for item in value if item.value is not None]
    if isinstance(value, dict):
        return list(value.values()) if field == "links" else [node]
    if not value or value.casefold() in _NO_LIMIT:
        return []
    if of_models or field in _COMMAS_INSIDE_ITEMS:
        return [node]
    return [Node(node.line, item) for item in (employers if field == "excluded_companies" else split_list)(value)]


def employers(text: str) -> list[str]:
    """Two in "Deloitte, KPMG", and one in "Marrow Foods, Inc."."""
    names: list[str] = []
    for piece in filter(None, map(str.strip, re.split(r"[,;](?!\d)(?![^()]*\))", text))):
        if names and set(piece.replace(".", "").casefold().split()) <= LEGAL_FORMS | LAST_LEGAL_FORMS:
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def expand_shorthand(node: Node, wanted: object) -> Node:
    """A bare name for a certification, or a plain list where skills may be grouped."""
    if isinstance(node.value, str) and wanted in (Certification, Term):
        return Node(node.line, {"name": node})
    if isinstance(node.value, list | str) and wanted is Skills:
        return Node(node.line, {"provable": node})
    if isinstance(node.value, list | str) and wanted == Skills.model_fields["provable"].annotation:
        return Node(node.line, {_DEFAULT_SKILL_GROUP: node} if node.value else {})
    if node.value == [] and get_origin(wanted) is dict:
        return Node(node.line, {})
    return node


def choice(text: str, choices: Sequence[str]) -> str:
    key = key_of(text)
    meant = key if key in choices else LABELS.choices.get(key)
    if meant is None or meant not in choices:
        raise UserError(f'"{text}" isn\'t one of the choices. {suggest(key, choices)}')
    return meant


def country(text: str) -> str:
    if code := LABELS.countries.get(key_of(text.replace(".", ""))):
        return code
    try:
        return str(pycountry.countries.lookup(_without_stops(text.strip())).alpha_2)
    except LookupError:
        raise UserError(f'"{text}" isn\'t a known country. Use its English name or its code, like US or DE.') from None


def _without_stops(name: str) -> str:
    return name.replace(".", "") if re.fullmatch(r"(\w\.?){2,3}", name) else name


def scalar(text: str, wanted: object, place: tuple[str | int, ...]) -> object:
    if wanted is date:
        return _last_valid_day(text)
    if wanted is int and re.fullmatch(r"\d{1,3}(\.\d{3})+", text):
        raise UserError(f'"{text}" could be thousands or a decimal. Write it with digits alone.')
    if wanted in (int, float) and (amount := _AMOUNT.fullmatch(text)):
        return int(amount[1].replace(",", "")) * (1000 if amount[2] else 1)
    return text.upper() if place == ("salary_currency",) else text


def _last_valid_day(text: str) -> date | None:
    if key_of(text) in _NO_EXPIRY:
        return None
    # Any year is read in this form, since 9999-12-31 is a usual way to write "never".
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d").date()
    if day := parse_day(text):
        return day
    period = parse_period(text)
    if period.end is None or period.start != period.end or len(re.findall(r"\d+", text)) > 2:
        raise UserError(f'"{text}" isn\'t a day or a month. Write it like 2030-04-30 or "Apr 2030".')
    return period.end.last_day
