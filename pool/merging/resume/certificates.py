"""A resume's certificates and licences, joined to a profile's."""

from pool.merging.resume.pairing import best_pairs, closeness, numbers
from pool.merging.resume.past import gist
from pool.merging.resume.questions import Difference, Questions
from pool.schema.profile import Certification


def merge_certificates(
    ours: tuple[Certification, ...], theirs: tuple[Certification, ...], questions: Questions
) -> tuple[Certification, ...]:
    twins = best_pairs(
        (_closeness(our.name, their.name), their, place) for their in theirs for place, our in enumerate(ours)
    )
    merged = list(ours)
    gone = sorted({name for name, _ in questions.past.certificates} - {our.name for our in ours})
    for their in dict.fromkeys(theirs):
        if their not in twins:
            was_removed = any(_closeness(name, their.name) for name in gone)
            merged += [their] if not was_removed or questions.brings_back("Certificate", their.name) else []
        elif joined := _joined(ours[twins[their]], their, questions):
            merged[twins[their]] = joined
        else:
            merged.append(their)
    return tuple(merged)


def _closeness(one: str, other: str) -> float:
    if gist(one) == gist(other):
        return 2
    # "Level 2" is not "Level 1" reworded.
    return 0 if numbers(one) and numbers(other) and numbers(one) != numbers(other) else closeness(one, other)


def _joined(ours: Certification, theirs: Certification, questions: Questions) -> Certification | None:
    """None if the person says that they are two."""
    name = ours.name
    if gist(ours.name) != gist(theirs.name):
        choice = questions.choose(Difference("Certificate", "Nearly the same.", ours.name, theirs.name, True))
        if choice == "both":
            return None
        name = theirs.name if choice == "take" else name
    expires = ours.expires
    if theirs.expires and theirs.expires != expires:
        fewer, more = sorted((set(gist(side.name).split()) for side in (ours, theirs)), key=len)
        was_corrected = (ours.name, theirs.expires) in questions.past.certificates
        is_renewed = fewer <= more and not was_corrected and (expires is None or expires < theirs.expires)
        difference = Difference(
            f"{ours.name}: expiry",
            "The resume has a newer date." if is_renewed else "They differ.",
            str(expires or "No expiry"),
            str(theirs.expires),
            suggested="take" if is_renewed else "keep",
        )
        expires = theirs.expires if questions.choose(difference) == "take" else expires
    return Certification(name=name, issuer=ours.issuer or theirs.issuer, expires=expires)
