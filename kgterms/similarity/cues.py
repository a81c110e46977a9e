"""The words that mark lists and examples, by language, each under its symbol in the patterns of parallel.py."""

# A longer cue wins over a shorter one, and `|` separates cues.
CUES = {
    "en": {
        "&": "and|or|and/or|or/and|and / or|or / and|as well as|nor",
        "s": "such as|like|e.g.|e.g|for example|for instance",
        "i": "including|especially|particularly|in particular|notably",
        "o": "other",
        "b": "both|either|neither",
        "=": "is",
        "a": "a|an",
        "f": "of",
    },
    "fr": {
        "&": "et|ou|et/ou|et / ou|ainsi que|ni",
        "s": "tel que|tels que|telle que|telles que|comme|par exemple",
        "i": "y compris|notamment|en particulier|dont",
        "o": "autres|d' autres|d’ autres",
        "b": "à la fois|soit",
        "=": "est",
        "a": "un|une",
        "f": "de|du|d'|d’",
    },
    "nl": {
        "&": "en|of|en/of|en / of|evenals|alsook|noch",
        "s": "zoals|bijvoorbeeld|bijv.|bv.",
        "i": "waaronder|inclusief|met name|vooral",
        "o": "andere",
        "b": "zowel|hetzij",
        "=": "is",
        "a": "een",
        "f": "van",
    },
}
