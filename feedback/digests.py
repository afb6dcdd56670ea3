import hashlib


def digest(*parts: object) -> str:
    """Some are stored, so a part's `repr` must be the same in every process."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()
