import hashlib


def digest(token: str) -> str:
    """What is stored in place of a secret. Tokens are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
