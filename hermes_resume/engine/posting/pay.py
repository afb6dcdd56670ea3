"""The pay on offer, as yearly amounts."""

import re

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.statements import statement_at
from hermes_resume.engine.posting.text import Finding, PostingText, Sentence
from hermes_resume.engine.values.reading import Pay

_PATTERNS = Patterns("pay")
_SIGNS = {"£": "GBP", "€": "EUR", "₹": "INR", "us$": "USD", "ca$": "CAD", "c$": "CAD", "a$": "AUD", "au$": "AUD"}
_SIGNS |= {"s$": "SGD", "nz$": "NZD", "hk$": "HKD", "r$": "BRL"}
_DOLLARS = {"US": "USD", "CA": "CAD", "AU": "AUD", "NZ": "NZD", "SG": "SGD", "HK": "HKD"}
_CODES = "usd|cad|aud|nzd|sgd|hkd|gbp|eur|chf|inr|brl"
# "aud", "cad" and "eur" also begin common words.
_CODE_CUES = [f"{code} " if code in {"aud", "cad", "eur"} else code for code in _CODES.split("|")]
_CURRENCY = rf"(?:(?:\b[a-z]{{1,2}})?\$|[£€₹]|\b(?:{_CODES}))"
_AMOUNT = r"\d{1,3}(?:[,.]\d{3}){1,2}(?:[.,]\d\d)?|\d{1,7}(?:[.,]\d\d?)?"
_RANGE = re.compile(
    rf"(?P<currency>{_CURRENCY}) ?(?P<low>{_AMOUNT})(?![,.]?\d) ?(?P<low_k>k\b)?"
    rf"(?:(?:/\w{{1,5}}| per \w{{1,5}})? ?(?:-|to|and) ?{_CURRENCY}? ?(?P<high>{_AMOUNT}) ?(?P<high_k>k\b)?)?"
    rf"(?: ?(?P<code>{_CODES})\b)?"
)
_PERIODS_A_YEAR = {"hour": 2080, "day": 260, "week": 52, "month": 12, "year": 1}
_PLAUSIBLE = range(12_000, 10_000_000)


def read_pay(text: PostingText, countries: tuple[str, ...]) -> Finding[Pay] | None:
    """Several ranges, for levels or for cities, are read as one from the lowest figure to the highest."""
    offers = [
        Finding(pay, sentence.quote(*match.span()))
        for sentence in text.mentioning("$", "£", "€", "₹", *_CODE_CUES)
        for match in _RANGE.finditer(sentence.lowered)
        if (pay := _offer(match, sentence, text, countries))
        and not statement_at(sentence, match.span()).is_about_others
    ]
    if not offers:
        return None
    pays = [offer.value for offer in offers if offer.value.currency == offers[0].value.currency]
    lows, highs = [pay.low for pay in pays if pay.low], [pay.high for pay in pays if pay.high]
    pay = Pay(
        low=min(lows, default=None), high=max(highs) if len(highs) == len(pays) else None, currency=pays[0].currency
    )
    return Finding(pay, offers[0].quote)


def _offer(match: re.Match[str], sentence: Sentence, text: PostingText, countries: tuple[str, ...]) -> Pay | None:
    label = text.sentences[sentence.position - 1].lowered[-60:] if sentence.position and match.start() < 20 else ""
    before = f"{label} {sentence.lowered[max(0, match.start() - 110) : match.start()]}"
    after = sentence.lowered[match.end() : match.end() + 60]
    if _PATTERNS["other_after"].match(after) or _PATTERNS["other_before"].search(before[-45:]):
        return None
    period = next((name for name in _PERIODS_A_YEAR if _PATTERNS[name].match(after)), None)
    is_bare_range = match["high"] and (period or match["code"] or "|" in before)
    if not (_PATTERNS["pay"].search(before + after) or period == "hour" or is_bare_range):
        return None
    times = _PERIODS_A_YEAR[period or ("hour" if "hourly" in before else "month" if "monthly" in before else "year")]
    low, high = (amount * times for amount in _amounts(match))
    if round(low) not in _PLAUSIBLE or high < low:
        return None
    is_floor = not match["high"] and (after.startswith("+") or _PATTERNS["floor"].search(before))
    is_open_ended = is_floor or _PATTERNS["topped_up"].match(after)
    is_ceiling = not match["high"] and _PATTERNS["ceiling"].search(before)
    return Pay(
        low=None if is_ceiling else round(low),
        high=None if is_open_ended else round(high),
        currency=_currency(match["code"] or match["currency"], countries),
    )


def _amounts(match: re.Match[str]) -> tuple[float, float]:
    low, high = (
        float(re.sub(r"[,.](?=\d{3})", "", written).replace(",", "."))
        for written in (match["low"], match["high"] or match["low"])
    )
    if high < 1000 and (match["low_k"] or match["high_k"]):
        high *= 1000
    # "40-65k" and "40-65,000" give the thousands once.
    return (low * 1000 if low * 100 < high else low), high


def _currency(written: str, countries: tuple[str, ...]) -> str | None:
    if written.isalpha():
        return written.upper()
    dollars = {_DOLLARS.get(country) for country in countries}
    return _SIGNS.get(written) or (dollars.pop() if len(dollars) == 1 else None)
