from pool.sentences.asides import has_caveat, is_private


def doubt_about(text: str) -> str:
    return "Looks private" if is_private(text) else "Has a caveat" if has_caveat(text) else ""
