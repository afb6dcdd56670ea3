"""Where the job may be done: from the location field, or else from what the posting says of it."""

import re
from collections.abc import Iterator

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.statements import statement_at
from hermes_resume.engine.posting.text import Finding, PostingText, Sentence
from hermes_resume.engine.vocabulary.places import Location, Place, parse_location

_PATTERNS = Patterns("location")
_NAME = r"(?:[A-ZÀ-Þ][\w.]{0,30})"
_NAMES = re.compile(rf"(?:the )?({_NAME}(?:(?:,? (?:or |and )?(?:the )?| ?[/-] ?){_NAME}){{0,8}})")
_NAMES_BEFORE = re.compile(rf"({_NAME}(?:,? {_NAME}){{0,2}})[ -]$")
_TITLE_TAIL = re.compile(r"[(,|]| [-–] | in ")
# Where the next field starts when line breaks were lost: "Reno, NVSalary", "RenoSalary" or "Reno Salary:".
_NEXT_FIELD = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|(?<=\b[A-Z]{2})(?=[A-Z][a-z])| \w+ ?:")
# In running text, AI, IT, MS and PT are not postal codes, unless a town and a comma come first.
_INITIALS = re.compile(r"(?<![a-z], )\b(?!US|UK|SF|NYC|UAE|EU)[A-Z]{2,3}\b|\b(?:AI|BI|EE|IT|ML|PM|QA|SE|HR|PR)\b")
_UNLISTED = re.compile(r"\+ ?\d+ more|other locations|multiple locations", re.IGNORECASE)
_KEYWORDS = ("based", "locat", "office", "work in", "team in", "resid", "live in", "position in", "role in")
_LONGEST_LINE = 200
_LONGEST_LIST = 40
_MOST_MENTIONS = 40


def read_location(title: str, location: str, text: PostingText, *, is_remote: bool) -> Finding[Location] | None:
    for words in _statements(title, location, text):
        is_prose = words != location and len(words) > _LONGEST_LIST
        found = parse_location(_INITIALS.sub(",", words) if is_prose else words)
        if _UNLISTED.search(words):
            found = _countries_only(found)
        if found.countries or found.regions:
            return Finding(_with_other_choices(found, text), words)
    return stated_location(text) or (None if is_remote else _employers_country(text))


def stated_location(text: PostingText) -> Finding[Location] | None:
    """What the posting's sentences say, whatever its location field does."""
    return _named_places(text.mentioning(*_KEYWORDS), "job_is_in")


def _with_other_choices(found: Location, text: PostingText) -> Location:
    """A location field often holds only the first of the towns in "You can be based in Leeds or York"."""
    choices = [sentence for sentence in text.mentioning(*_KEYWORDS) if " or " in sentence.lowered]
    offered = _named_places(choices, "job_is_in")
    if offered is None or not any(place.is_local for place in found.places):
        return found
    towns = [place for place in offered.value.places if place.town]
    return found._replace(places=tuple(dict.fromkeys([*found.places, *towns])))


def _statements(title: str, location: str, text: PostingText) -> Iterator[str]:
    yield location
    for sentence in map(text.with_value, text.mentioning("location", "based:")[:_MOST_MENTIONS]):
        if label := _PATTERNS["label"].search(sentence.lowered):
            yield _NEXT_FIELD.split(sentence.text[label.end() :][:_LONGEST_LINE])[0]
    if text.sentences and "|" in text.sentences[0].text:
        yield text.sentences[0].text.partition("|")[2].strip()[:_LONGEST_LINE]
    if tail := _TITLE_TAIL.search(title):
        words = title[tail.end() :].strip("() ")
        if parse_location(_INITIALS.sub(",", words)).countries:
            yield words


def _employers_country(text: PostingText) -> Finding[Location] | None:
    """An employer's home says in which country a job is, but not in which town."""
    introduction = [
        sentence
        for sentence in text.sentences[:_MOST_MENTIONS]
        if sentence.section in ("opening", "about", "role", "conditions")
        and not _PATTERNS["abroad"].search(sentence.lowered)
    ]
    found = _named_places(introduction, "employer_is_in")
    if found is None or len(found.value.countries) != 1:
        return None
    return Finding(_countries_only(found.value), found.quote)


def _named_places(sentences: list[Sentence], wording: str) -> Finding[Location] | None:
    mentions = [
        Finding(found, sentence.quote(*span))
        for sentence in sentences[:_MOST_MENTIONS]
        for names, span in _named(sentence, wording)
        if (found := parse_location(_INITIALS.sub(",", names))).countries or found.regions
    ]
    if not mentions:
        return None
    places = dict.fromkeys(place for mention in mentions for place in mention.value.places if place.country)
    regions = dict.fromkeys(region for mention in mentions for region in mention.value.regions)
    return Finding(Location(tuple(places), tuple(regions)), mentions[0].quote)


def _named(sentence: Sentence, wording: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for cue in _PATTERNS[wording].finditer(sentence.lowered):
        if cue.groupdict().get("follows"):
            names = _NAMES_BEFORE.search(sentence.text, max(0, cue.start() - 40), cue.start())
        else:
            names = _NAMES.match(sentence.text, cue.end())
        # The employer's home is meant to be about someone else.
        if names and (wording != "job_is_in" or statement_at(sentence, names.span()).stance in ("plain", "unclear")):
            yield names[1], names.span()


def _countries_only(location: Location) -> Location:
    return location._replace(places=tuple(Place(country) for country in location.countries))
