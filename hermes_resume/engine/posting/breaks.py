"""Where a line of a posting falls into sentences and bullets, also when its line breaks were lost."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hermes_resume.engine.posting.headings import HEADING_START
from hermes_resume.engine.posting.markup import without_marker
from hermes_resume.engine.posting.ordinary import is_filler, is_ordinary, word_list
from hermes_resume.engine.vocabulary import kind_of
from hermes_resume.language.sentences import find_stops

_BULLET = re.compile(
    r"[•●○▪■□◦‣➢➤►✓✔\uf0b7\uf0a7]|·(?<!\d·)|# (?<=[a-z.]{2}# )(?=[A-Z])"
    r"|- (?<=[a-z.:;)]- )(?=[A-Z0-9])|[-–] (?<=[.:;] [-–] )"
)
_DASH = re.compile(r" [-–] (?=[A-Z0-9])")
# What opens a sentence after a full stop that has lost its space.
_CLOSED_UP_OPENING = re.compile(r"(?!NET\b)(?:[A-Z][a-z]|[A-Z] |\d\+|\d-\d+ |[A-Z]{2})")
# These look like abbreviations, but in a posting they are nearly always a bullet's last word.
_OFTEN_LAST = {"etc", "yr", "yrs", "hr", "hrs", "lb", "lbs", "ltd", "llc", "co", "est", "c", "r", "i", "x", "a"}
_CAPITAL_INSIDE = re.compile(r"[A-Z](?:(?<=[a-z0-9+#):%][A-Z])|(?<=[A-Z]{3})(?=[a-z]{2}))")
_FIGURE_INSIDE = re.compile(r"\d(?<=[a-z)]\d)(?<![A-Z][a-z]\d)(?=\d?(?:\+ ?[yY]|\+ |-\d| [yY]ear))")
_CAPITAL_AFTER_SPACE = re.compile(r" ([A-Z][a-z'-]+)(?= [a-z0-9])")
_WORD_AFTER = re.compile(r"[A-Z](?:[a-z]+(?:-on)?|[A-Z]*)")
_REST_OF_WORD = re.compile(r"\w{0,30}")
# Shorter lines are taken to have kept their breaks.
_LONG_LINE = 300
_REACH = 40
_MANY_BREAKS = 3


def split_line(line: str) -> list[str]:
    is_long = len(line) > _LONG_LINE
    bullets = _BULLET.split(line)
    if is_long and len(_DASH.findall(line)) * _LONG_LINE > len(line) + 2 * _LONG_LINE:
        bullets = [piece for bullet in bullets for piece in _DASH.split(bullet)]
    pieces = []
    for bullet in bullets:
        closed_up = set(_closed_up_breaks(bullet))
        cuts = {0, len(bullet), *_sentence_ends(bullet), *closed_up}
        if is_long:
            cuts.update(_spaced_breaks(bullet, are_rare=len(closed_up) >= _MANY_BREAKS))
        pieces += [bullet[start:end].strip() for start, end in pairwise(sorted(cuts))]
    return [text for piece in pieces if (text := without_marker(piece)).strip(".0123456789 ")]


def _sentence_ends(text: str) -> Iterator[int]:
    for stop in find_stops(text):
        opens = stop.word_after[0].isupper() or stop.word_after[0].isdigit()
        if not (opens if stop.is_spaced else _CLOSED_UP_OPENING.match(text, stop.end)):
            continue
        is_list_number = stop.word_before.isdigit() and text.startswith(f"{stop.word_before}.") and stop.end <= 4
        is_abbreviated = stop.follows_abbreviation and stop.word_before.lower() not in _OFTEN_LAST
        if stop.word_before and not is_list_number and not is_abbreviated:
            yield stop.end


def _closed_up_breaks(text: str) -> Iterator[int]:
    """Breaks that left no space, as in "with SQLStrong Python". The capital in "JavaScript" is not one."""
    yield from (figure.start() for figure in _FIGURE_INSIDE.finditer(text))
    last = 0
    for capital in _CAPITAL_INSIDE.finditer(text):
        joint = capital.start()
        left = text[max(last, joint - _REACH) : joint].rpartition(" ")[2].rpartition("/")[2].lstrip("(")
        if _was_a_break(left, text[joint : joint + _REACH]):
            last = joint
            yield joint


def _was_a_break(left: str, following: str) -> bool:
    if left.endswith((")", ":", "%")):
        return not left[-2:-1].isdigit() or left.endswith("%") or following[1:2].islower()
    rest = _matched(_REST_OF_WORD, following)
    word = _matched(_WORD_AFTER, following)
    if kind_of(left + rest) or kind_of(left + word) or "http" in left or "@" in left or "_" in left:
        return False
    if following.startswith("A ") and left.islower() and len(left) > 3:
        return True
    if word.lower() in word_list("openers") or is_filler(word) or HEADING_START.match(following):
        return len(word) > 1 and (len(left) > 2 or kind_of(left) is not None)
    left = left.rpartition("-")[2].rpartition(",")[2]
    if left.islower() and left.isalpha() and len(left) > 3:
        return True
    # Two ordinary words may be one product's name, which a list or a bracket would show.
    starts_phrase = following[len(rest) : len(rest) + 1] in {" ", ":", "-"} or rest != word
    # A short capitalised word before capitals is a brand's first half, as in OpenZFS.
    is_prefix = len(left) <= 5 and left.istitle() and word.isupper()
    left_is_whole = kind_of(left) is not None or (len(left) > 3 and is_ordinary(left) and not is_prefix)
    is_plain = len(word) > 3 and is_ordinary(word) and starts_phrase
    return left_is_whole and (kind_of(word) is not None or kind_of(rest) is not None or is_plain)


def _spaced_breaks(text: str, *, are_rare: bool) -> Iterator[int]:
    """Breaks that became spaces: before a heading, or before a word that opens a bullet.

    They `are_rare` in a text whose other breaks left no space, and there "User Experience" is one name.
    """
    starts = [word.start(1) for word in _CAPITAL_AFTER_SPACE.finditer(text) if word[1].lower() in word_list("openers")]
    starts += [heading.start() for heading in HEADING_START.finditer(text) if text[heading.start() - 1] == " "]
    for start in starts:
        previous = text[max(0, start - _REACH) : max(0, start - 1)].rpartition(" ")[2]
        is_open = previous.lower() in word_list("connectives") or previous.endswith((",", ":"))
        is_one_name = (are_rare and previous.istitle() and previous.isalpha()) or (
            previous[:1].isupper() and previous.lower() in word_list("heading_openers")
        )
        if not is_open and not is_one_name:
            yield start


def _matched(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""
