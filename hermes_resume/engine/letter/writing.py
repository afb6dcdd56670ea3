"""The letter's words. Those written here claim nothing: they name the job, what it asks for, and a role."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile

from hermes_resume.engine.letter.choosing import Point, choose_points
from hermes_resume.engine.letter.introduction import at, introduce, stopped
from hermes_resume.engine.letter.values import Letter, Sentence
from hermes_resume.engine.letter.voice import after_a_comma, in_lower_case
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.write.defaults import page_for
from hermes_resume.language.clauses import is_action
from hermes_resume.language.dates import month_name
from hermes_resume.language.verbs import AUXILIARIES, parts_of_speech
from hermes_resume.language.words import FUNCTION_WORDS, is_person
from pool.schema.inputs import Inputs, PlacedFact

# One for each ask. None says that the ask is met: the evidence that follows speaks for itself.
_BRIDGES = ("You ask for {}", "You are also looking for {}", "The role also calls for {}")
_QUOTING = ("Your posting lists “{}”", "The posting also lists “{}”", "Another point on your list is “{}”")
# These would otherwise pass for a verb and for a name.
_OPENING_NOUNS = {"experience", "coursework"}
_OWN_CLAUSE = AUXILIARIES | {"required", "preferred", "plus", "you"}
_FAREWELL = ("I would welcome the chance to talk about what I could do for your team.", "Thank you for your time.")
# Past this, a title or a company is a scraper's mistake.
_LONGEST_LABEL = 120


def write_letter(inputs: Inputs, posting: Posting, report: Report, today: date) -> Letter:
    job, employer = posting.title, posting.company_name
    if report.reading:
        job, employer = job or report.reading.title, employer or report.reading.company
    job, employer = (label if len(label) <= _LONGEST_LABEL else "" for label in (job, employer))
    points = choose_points(report, inputs, job)
    introduction = introduce(inputs, job, report.asks, points, today)
    body = (
        (Sentence(frame=_opening(job, employer)), *introduction),
        *_evidence(points, {role for sentence in introduction for role in sentence.roles}),
        tuple(Sentence(frame=text) for text in _FAREWELL),
    )
    day = written_date(today, inputs)
    return Letter(
        date=day, job=job, employer=employer, greeting="Dear Hiring Manager,", body=body, closing="Sincerely,"
    )


def written_date(day: date, inputs: Inputs) -> str:
    """Where letter paper is used, the month comes first."""
    month, is_letter = month_name(day.month), page_for(inputs, day).paper == "letter"
    return f"{month} {day.day}, {day.year}" if is_letter else f"{day.day} {month} {day.year}"


def _opening(title: str, employer: str) -> str:
    job = f"the position of {title}" if title else "the position advertised"
    return stopped(f"I am applying for {job}{f' at {employer}' if employer else ''}")


def _evidence(points: Sequence[Point], introduced: set[str]) -> Iterator[tuple[Sentence, ...]]:
    """A paragraph for each point: what the posting wants, then what the candidate did, and where."""
    known, last = set(introduced), ""
    for place, (ask, examples) in enumerate(points):
        said = [Sentence(frame=_bridge(place, ask.quote), quotes=(ask.quote,))] if ask else []
        for example in examples:
            first, *rest = example.sentences
            role = example.line.role
            if role == last and example is not examples[0]:
                said.append(_with_also(first) if example is examples[-1] else first)
            elif role == last and example.source.entry.is_job:
                said += _placed(first, "in the same role" if ask else "beyond that")
            else:
                said += _placed(first, _setting(example.source, role in known))
            said += rest
            known.add(last := role)
        yield tuple(said)


def _bridge(place: int, quote: str) -> str:
    """An ask that is a noun phrase reads as part of the sentence. Any other is quoted, which is always grammatical."""
    pattern, quote = _BRIDGES[place], quote.rstrip(".;,: ")
    words = quote.lower().replace(",", "").split()
    head = list(takewhile(lambda word: word == "and" or word not in FUNCTION_WORDS, words))
    if head and _OWN_CLAUSE.isdisjoint(words):
        if head[0] in _OPENING_NOUNS:
            return stopped(pattern.format(quote[0].lower() + quote[1:]))
        # A posting's list drops the article that a sentence needs: "Prior legal internship".
        is_bare = head == words and head[-1] not in _OPENING_NOUNS and not head[-1].endswith(("s", "ing"))
        is_a_noun = "NOUN" in parts_of_speech(head[-1]) and not (is_person(head[-1]) or is_bare)
        if head[0][0].isdigit() or (is_a_noun and not is_action(quote) and parts_of_speech(head[0]) != {"VERB"}):
            return stopped(pattern.format(in_lower_case(quote)))
    return stopped(_QUOTING[place].format(quote))


def _setting(source: PlacedFact, is_known: bool) -> str:
    entry, title = source.entry, source.role.title
    if entry.section.is_project:
        return f"on my {'' if entry.type == 'personal_project' else 'open-source '}project {entry.label}"
    is_plain = entry.type == "education" or not title or (is_known and len(entry.roles) == 1)
    # Once "Elm Street School, Alder District" has been named, its first part will do.
    short = entry.label.partition(", ")[0]
    place = at(short if is_known and " " in short else entry.label)
    return place if is_plain else f"as {title} {place}"


def _placed(sentence: Sentence, setting: str) -> Iterator[Sentence]:
    opening = f"{setting[0].upper()}{setting[1:]},"
    if sentence.frame:
        yield sentence.model_copy(update={"frame": f"{opening} {sentence.frame.lower()}"})
    elif claim := after_a_comma(sentence.claim):
        yield sentence.model_copy(update={"frame": opening, "claim": claim})
    else:
        yield Sentence(frame=stopped(f"Here is an example from my work {setting}"))
        yield sentence


def _with_also(sentence: Sentence) -> Sentence:
    subject, verb, *_ = [*sentence.claim.split(), ""]
    if sentence.frame or subject != "I" or verb in {"am", "was", "have", "had"} or " also " in sentence.claim:
        return sentence
    return sentence.model_copy(update={"frame": "I also", "claim": sentence.claim.removeprefix("I ")})
