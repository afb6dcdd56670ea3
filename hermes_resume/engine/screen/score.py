"""The score out of 100. A part that the profile or the posting gives nothing for is left out, and the rest grow."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.screen.evidence import weighed
from hermes_resume.engine.screen.fit import role_fit
from hermes_resume.engine.screen.rules import Case, listed
from hermes_resume.engine.screen.signals import find_echoes
from hermes_resume.engine.values.matching import ScorePart

_ANSWER_WORDS = {"met": "shown", "likely": "probably shown", "open": "for a person to say", "gap": "missing"}
# Coverage starts from this much weight, half of it met, so that one ask alone gives neither 0 nor 100.
_PRIOR_WEIGHT = 1.0
# Of career direction, the share that the title decides.
_TITLE_SHARE = 0.7
# No job speaks of all of a profile's phrases: this many, in full, earn all the points.
_ENOUGH_ECHOES = 2
# A posting seldom uses a profile's own words, so its silence costs most of those points, but not all.
_SILENT_SHARE = 0.25


class _Mark(NamedTuple):
    share: float
    quote: str
    detail: str


def score_parts(case: Case) -> tuple[ScorePart, ...]:
    weights = case.inputs.policy.screening.weights.model_dump()
    marks = {
        "coverage": _coverage(case),
        "career_direction": _career_direction(case),
        "strongest_signals": _signals(case, case.profile.strongest_signals, "strengths"),
        "preferred_signals": _signals(case, case.profile.preferred_signals, "preferences"),
    }
    given = {name: mark for name, mark in marks.items() if mark and weights[name]}
    total = sum(weights[name] for name in given)
    return tuple(
        ScorePart(
            name=name,
            points=round(100 * mark.share * weights[name] / total, 1),
            out_of=round(100 * weights[name] / total, 1),
            quote=mark.quote,
            detail=mark.detail,
        )
        for name, mark in given.items()
    )


def _coverage(case: Case) -> _Mark | None:
    shown, asked = weighed(case.asks)
    if not asked or not case.has_evidence:
        return None
    counts = Counter[str](ask.answer for ask in case.asks)
    said = [f"{counts[answer]} {words}" for answer, words in _ANSWER_WORDS.items() if counts[answer]]
    detail = f"Of what the posting asks for: {listed(said)}."
    telling = min(case.asks, key=lambda ask: ("gap", "met", "likely", "open").index(ask.answer))
    return _Mark((shown + _PRIOR_WEIGHT / 2) / (asked + _PRIOR_WEIGHT), telling.quote, detail)


def _career_direction(case: Case) -> _Mark | None:
    aims = _signals(case, case.profile.career_direction, "aims", enough=1)
    if not case.profile.target_roles or not case.reading.title:
        return aims
    fit = role_fit(case)
    closeness = "is" if fit == 1 else "is close to" if fit else "isn't"
    title = _Mark(fit, case.reading.title, f"The title {closeness} a role that the candidate wants.")
    if aims is None:
        return title
    share = _TITLE_SHARE * fit + (1 - _TITLE_SHARE) * aims.share
    return _Mark(share, aims.quote or title.quote, f"{title.detail} {aims.detail}")


def _signals(case: Case, phrases: tuple[str, ...], noun: str, enough: int = _ENOUGH_ECHOES) -> _Mark | None:
    if not phrases:
        return None
    echoes = find_echoes(phrases, posting_text(case.posting.job_description))
    if not echoes:
        return _Mark(
            _SILENT_SHARE, "", f"The posting speaks of none of the candidate's {noun}: {_quoted(phrases, 'or')}."
        )
    counted = echoes[:enough]
    share = sum(echo.strength for echo in counted) / min(enough, len(phrases))
    named = _quoted([echo.phrase for echo in counted], "and")
    detail = f"Of the candidate's {noun}, the posting touches on {named}."
    return _Mark(_SILENT_SHARE + (1 - _SILENT_SHARE) * share, counted[0].quote, detail)


def _quoted(phrases: Sequence[str], conjunction: str) -> str:
    return listed((f"“{phrase}”" for phrase in phrases), conjunction)
