"""What a posting asks of the candidate and what the job involves, in the posting's own words."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from hermes_resume.engine.posting.headings import read_heading
from hermes_resume.engine.posting.patterns import cue, lower
from hermes_resume.engine.posting.skills import Searched
from hermes_resume.engine.posting.statements import statement_at
from hermes_resume.engine.posting.text import field_sentence
from hermes_resume.engine.posting.years import years_in
from hermes_resume.engine.values.reading import Qualification
from hermes_resume.language.verbs import AUXILIARIES, is_present

MAX_ASKS = 30
MAX_WORDS = 70
MAX_DUTIES = 12
# With fewer qualifications than this, the duties are what the posting asks for.
_FEWEST = 3
_LONGEST_ITEM = 200
_LONGEST_PERK = 5
_LISTS = frozenset({"required", "preferred"})

_ASKS = cue("asks", "describes_candidate")
_INSISTS = cue("insists")
_PREFERRED = cue("preferred_after")
_PREFERRED_FIRST = cue("preferred_before", "preferred_after")
_REQUIRED = cue("required")
_SPEAKS_OF_JOB = cue("speaks_of_job")
# A line that opens so speaks of the employer or the job.
_TURNS_AWAY = re.compile(r"(?:we|our|this|why)\b")
_APPLYING = cue("applying")
_ABOUT_THE_LIST = re.compile(
    r"\b(?:the|these) (?:preferred |minimum |above )?(?:qualifications|requirements) (?:are|to be)"
)
_LEADS_IN = re.compile(r"\b(?:who|have|has|with|need|bring):$")
_WILL_DO = re.compile(r"\b(?:you will|you'll|responsible for)\b")
_ASIDE = re.compile(r"\([^()]{15,}\)")
_CLAUSE_END = re.compile(r"[;,]| (?:and|but|with) ")


def read_asks(searched: Sequence[Searched]) -> tuple[Qualification, ...]:
    stated = {lower(found.passage.text): found for found in _stated(searched) if not _asks_nothing(found)}
    asks = [(found, _qualification(found)) for found in stated.values()]
    if len(asks) < _FEWEST:
        duties = (found for found in _duties(searched) if lower(found.passage.text) not in stated)
        asks += [(found, _qualification(found)) for found in duties]
        asks.sort(key=lambda ask: searched.index(ask[0]))
    # Past the limit, what is required and names a skill is the last to go.
    ranked = sorted(range(len(asks)), key=lambda at: (not asks[at][1].skills, asks[at][1].priority != "required"))
    return tuple(asks[at][1] for at in sorted(ranked[:MAX_ASKS]))


def read_duties(searched: Sequence[Searched]) -> tuple[str, ...]:
    return tuple(_quote(found.passage.text) for found in _duties(searched))


def _stated(searched: Sequence[Searched]) -> Iterator[Searched]:
    """A list starts at its heading or at a line that asks, and runs until the posting turns to something else."""
    has_list = sum(found.passage.section in _LISTS and not found.passage.is_heading for found in searched) >= _FEWEST
    in_list = False
    for found, following in zip_longest(searched, searched[1:]):
        passage = found.passage
        text, is_listed = lower(passage.text), passage.section in _LISTS
        if passage.is_heading or (not has_list and _LEADS_IN.search(text)):
            in_list = is_listed or not passage.is_heading
        elif (
            text.endswith((":", "?"))
            or _APPLYING.search(text)
            or not any(map(str.isalpha, text))
            or (_ABOUT_THE_LIST.search(text) and not found.choices)
        ):
            continue
        elif passage.section in ("opening", "role", "duties") and _describes_candidate(text):
            in_list = not has_list
            yield found
        elif has_list and not is_listed:
            if found.priority == "required" and _INSISTS.search(text) and not _TURNS_AWAY.match(text):
                yield found
        elif is_listed and in_list and not _TURNS_AWAY.match(text) and not _is_perk(text):
            yield found
        elif _asks(found, text):
            in_list = is_listed or len(text) <= _LONGEST_ITEM
            yield found
        elif in_list := in_list and not is_listed and _is_item(text, following):
            yield found


def _asks_nothing(found: Searched) -> bool:
    """A field that is answered no, a perk, or someone else's years, wherever the posting lists it."""
    line = field_sentence(found.passage.text)
    if (colon := line.text.find(": ")) > 0 and statement_at(line, (0, colon)).is_answered_no:
        return True
    years = [said for _, said in years_in(line.text)]
    skills = [statement_at(line, (span.start, span.end)) for choice in found.choices for span in choice.spans]
    if not years:
        return bool(skills) and skills[0].is_given
    is_aside = all(said.is_about_others or said.is_perk for said in years)
    return is_aside and not _ASKS.search(line.lowered, 0, years[0].span[0])


def _describes_candidate(text: str) -> bool:
    """Wherever it stands: "You write clearly", "Able to drive", "2 years of bar experience"."""
    first, second, *_ = [*text.split(" ", 2), ""]
    is_told = first == "you" and second not in {"will", "would", "can", "may", "should", "get"}
    has_years = first[0].isdigit() and "experience" in text
    return len(text) <= _LONGEST_ITEM and (is_told or has_years or (first in {"able", "ability"} and second == "to"))


def _asks(found: Searched, text: str) -> bool:
    if _TURNS_AWAY.match(text):
        return any(choice.priority != "mentioned" for choice in found.choices) and bool(_ASKS.search(text))
    if found.priority == "required" and found.passage.section not in _LISTS:
        return bool(_ASKS.search(text) or _INSISTS.search(text) or _is_item(text))
    if found.passage.section == "duties" and _opens_with_verb(text):
        return False
    return bool(_ASKS.search(text) or (_PREFERRED.search(text) and not _SPEAKS_OF_JOB.search(text)))


def _is_item(text: str, following: Searched | None = None) -> bool:
    """One line that opens like a duty, as "Forward thinker with…" does, doesn't end a list that goes on after it."""
    if len(text) > _LONGEST_ITEM or _is_perk(text) or ":" in text or _WILL_DO.search(text):
        return False
    goes_on = following and not following.passage.is_heading and _is_item(lower(following.passage.text))
    return text.startswith("you ") or not (_SPEAKS_OF_JOB.search(text) or (_opens_with_verb(text) and not goes_on))


def _is_perk(text: str) -> bool:
    """A line such as "Competitive pay" would head a list of benefits, and often starts one that has no heading."""
    heading = read_heading(text, prominent=True) if text.count(" ") < _LONGEST_PERK else None
    return heading is not None and heading.section == "benefits" and not _ASKS.search(text)


def _duties(searched: Sequence[Searched]) -> Iterator[Searched]:
    lines = [found for found in searched if not found.passage.is_heading and not found.passage.text.endswith(":")]
    lines = [found for found in lines if found.priority == "mentioned" and " " in found.passage.text]
    listed = [found for found in lines if found.passage.section == "duties"]
    return islice(listed or (found for found in lines if _is_duty(lower(found.passage.text))), MAX_DUTIES)


def _is_duty(text: str) -> bool:
    if _APPLYING.search(text) or _is_perk(text) or _ASKS.search(text):
        return False
    return bool(_WILL_DO.search(text)) or (_opens_with_verb(text) and not _SPEAKS_OF_JOB.search(text))


def _opens_with_verb(text: str) -> bool:
    """Most verbs are nouns too, as in "Job type: full time" and "Knowledge of"."""
    words = text.split(" ", 4)
    if len(words) < 4 or words[0] in AUXILIARIES or words[1] == "of" or ":" in text[:30]:
        return False
    return is_present(words[0].rstrip(","))


def _quote(text: str) -> str:
    """A sentence that is too long is cut where a clause ends."""
    words = text.split(" ", MAX_WORDS)
    if len(words) <= MAX_WORDS:
        return text
    kept = " ".join(words[:MAX_WORDS])
    return kept[: max((end.start() for end in _CLAUSE_END.finditer(kept, len(kept) // 2)), default=len(kept))]


def _qualification(found: Searched) -> Qualification:
    quote = _quote(found.passage.text)
    skills = found.skills_between(0, len(quote))
    is_preferred = found.priority == "preferred" or _is_wish(lower(quote))
    if wanted := {skill.priority for skill in skills} - {"mentioned"}:
        is_preferred = is_preferred and "required" not in wanted
    return Qualification(quote=quote, priority="preferred" if is_preferred else "required", skills=skills)


def _is_wish(text: str) -> bool:
    """ "Retail experience is a plus" is one. In "Two years in sales; retail a plus", only a part is."""
    text = _ASIDE.sub("", text)
    if _PREFERRED_FIRST.match(text):
        return True
    wish = _PREFERRED.search(text)
    return bool(wish and ";" not in text[: wish.start()] and not _REQUIRED.search(text, 0, wish.start()))
