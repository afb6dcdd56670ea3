from hermes_resume.engine.values.wording import ClaimFault


def fault(kind: str, words: str, detail: str) -> ClaimFault:
    """`{}` in `detail` stands for the words, in quotes."""
    return ClaimFault(kind=kind, words=words, detail=detail.replace("{}", f"“{words}”", 1))


def not_their_deed(words: str) -> ClaimFault:
    return fault("ownership", words, "In the facts, {} is not something that the candidate did.")


def someone_elses_trait(words: str) -> ClaimFault:
    return fault("ownership", words, "In the facts, {} describes someone else.")


def the_other_way_round(words: str) -> ClaimFault:
    return fault("direction", words, "The facts have {} the other way round.")


def short_of_done(words: str) -> ClaimFault:
    return fault("status", words, "The facts stop short of {}.")
