from collections.abc import Sequence


def in_series(names: Sequence[str], conjunction: str) -> str:
    """As in "Java, Go or Rust"."""
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)
