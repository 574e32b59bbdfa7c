"""Numbers, fractions and multiples in words."""

from grounding.values.locales import language_of, words_of

_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SHARES = {10: "a tenth", 20: "a fifth", 25: "a quarter", 33: "a third", 50: "half"}
_SHARES |= {67: "two thirds", 75: "three quarters"}
_VERBS = {0.5: "halved", 2: "doubled", 3: "tripled", 4: "quadrupled"}
_ENDINGS = {"fr": "e", "nl": "e", "es": "º", "it": "º", "pt": "º"}


def cased(word: str, like: str) -> str:
    """The word in capitals, with a capital, or with none, as `like` is."""
    if like.isupper() and len(like) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if like[:1].isupper() else word.lower()


def spell(number: float, locale: str, ordinal: bool = False) -> str | None:
    """`twenty-one` or `twenty-first`. None for a number that is better written in digits."""
    names, english = words_of(locale)["counting"], language_of(locale) == "en"
    if number % 1 or number >= (100 if english else len(names)) or ordinal and not english:
        return None
    tens, ones = divmod(int(number), 10)
    words = (
        [names[int(number)]] if number < 20 else [_TENS[tens - 2], names[ones]][: 1 + (ones > 0)]
    )
    if ordinal:
        last = words.pop()
        words.append(
            _IRREGULAR.get(last) or (f"{last[:-1]}ieth" if last[-1] == "y" else f"{last}th")
        )
    return "-".join(words)


def ordinal_ending(number: float, locale: str) -> str:
    """What makes an ordinal of these digits: the `nd` of `22nd`."""
    if (language := language_of(locale)) != "en":
        return _ENDINGS.get(language, ".")
    teen = 10 < number % 100 < 14
    return "th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(int(number % 10), "th")


def spell_share(percent: float) -> str | None:
    """`a third` for 33, if there is so plain a name."""
    return _SHARES.get(int(percent)) if percent % 1 == 0 else None


def spell_multiple(number: float, digits: str, old: str) -> str:
    """The multiple in the manner of the `old` words: `doubled`, `threefold` or `twice`."""
    word = spell(number, "en")
    if old in _VERBS.values():
        return _VERBS.get(number) or f"grown {digits}-fold"
    if old.endswith("fold"):
        return f"{word}fold" if word else f"{digits}-fold"
    return {1: "once", 2: "twice"}.get(number) or f"{word or digits} times"  # type: ignore[call-overload]
