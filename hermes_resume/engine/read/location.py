"""Where the job may be done: from the location field, or else from what the posting says of it."""

import re
from collections.abc import Iterator

from hermes_resume.engine.places import Location, Place, parse_location
from hermes_resume.engine.read.text import Finding, PostingText, Sentence, load_wording

_WORDING = load_wording("location")
_NAME = r"(?:[A-ZÀ-Þ][\w.]{0,30})"
_NAMES = re.compile(rf"(?:the )?({_NAME}(?:(?:,? (?:or |and )?(?:the )?| ?[/-] ?){_NAME}){{0,8}})")
_NAMES_BEFORE = re.compile(rf"({_NAME}(?:,? {_NAME}){{0,2}})[ -]$")
_TITLE_TAIL = re.compile(r"[(,|]| [-–] | in ")
_UNLISTED = re.compile(r"\+ ?\d+ more|other locations|multiple locations", re.IGNORECASE)
_LONGEST_LINE = 200
_MOST_MENTIONS = 40


def read_location(title: str, location: str, text: PostingText, *, is_remote: bool) -> Finding[Location] | None:
    for words in _statements(title, location, text):
        found = parse_location(words)
        if _UNLISTED.search(words):
            found = _countries_only(found)
        if found.countries or found.regions:
            return Finding(found, words)
    return _agreed(text, "job_is_in") or (None if is_remote else _employers_country(text))


def _statements(title: str, location: str, text: PostingText) -> Iterator[str]:
    yield location
    for sentence in map(text.with_value, text.mentioning("location", "based:")[:_MOST_MENTIONS]):
        if label := _WORDING["label"].search(sentence.lowered):
            yield sentence.text[label.end() :][:_LONGEST_LINE]
    if text.sentences and "|" in text.sentences[0].text:
        yield text.sentences[0].text.partition("|")[2][:_LONGEST_LINE]
    if tail := _TITLE_TAIL.search(title):
        # Titles are full of initials, such as PT, MS and PA, that are also postal codes.
        words = title[tail.end() :].strip("() ")
        if parse_location(re.sub(r"\b(?!US|UK)[A-Z]{2,3}\b", "", words)).countries:
            yield words


def _employers_country(text: PostingText) -> Finding[Location] | None:
    """An employer's home says in which country a job is, but not in which town."""
    found = _agreed(text, "employer_is_in")
    if found is None or len(found.value.countries) != 1:
        return None
    return Finding(_countries_only(found.value), found.quote)


def _agreed(text: PostingText, wording: str) -> Finding[Location] | None:
    sentences = text.mentioning("based", "locat", "office", "work in", "team in", "resid", "headquarter", "position in")
    mentions = [
        Finding(found, sentence.quote(*span))
        for sentence in sentences[:_MOST_MENTIONS]
        for names, span in _named(sentence, wording)
        if (found := parse_location(names)).countries or found.regions
    ]
    if not mentions:
        return None
    places = dict.fromkeys(place for mention in mentions for place in mention.value.places if place.country)
    regions = dict.fromkeys(region for mention in mentions for region in mention.value.regions)
    return Finding(Location(tuple(places), tuple(regions)), mentions[0].quote)


def _named(sentence: Sentence, wording: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for cue in _WORDING[wording].finditer(sentence.lowered):
        if cue.groupdict().get("follows"):
            names = _NAMES_BEFORE.search(sentence.text, max(0, cue.start() - 40), cue.start())
        else:
            names = _NAMES.match(sentence.text, cue.end())
        if names:
            yield names[1], names.span()


def _countries_only(location: Location) -> Location:
    return location._replace(places=tuple(Place(country) for country in location.countries))
