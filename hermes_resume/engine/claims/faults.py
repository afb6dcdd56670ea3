from hermes_resume.engine.values.wording import ClaimFault


def fault(kind: str, words: str, detail: str) -> ClaimFault:
    """`{}` in `detail` stands for the words, in quotes."""
    return ClaimFault(kind=kind, words=words, detail=detail.replace("{}", f"“{words}”", 1))
