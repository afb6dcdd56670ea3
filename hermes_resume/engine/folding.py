import unicodedata


def fold(text: str) -> str:
    """Lower case with no accents, for comparing names: "São Paulo" and "SAO PAULO" fold alike."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
