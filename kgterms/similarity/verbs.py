"""Base forms of English verbs, for when the tagger gives no lemmas."""

import re
from functools import cache

IRREGULAR_VERBS = dict.fromkeys(("am", "is", "are", "was", "were", "been", "being"), "be") | {
    **{"has": "have", "had": "have", "does": "do", "did": "do", "done": "do", "made": "make", "led": "lead"},
    **{"shown": "show", "known": "know", "seen": "see", "given": "give", "taken": "take", "found": "find"},
    **{"bound": "bind", "built": "build", "held": "hold", "driven": "drive", "written": "write", "grown": "grow"},
    **dict.fromkeys(("uses", "used", "using"), "use"),
}


@cache
def verb_lemma(word: str) -> str:
    """Of the stems that the word could have, the one that is commonest both bare and with -s."""
    from wordfreq import word_frequency

    inflected = re.fullmatch(r"(.{2,}?)(?:e?[ds](?<!ss)(?<![^e]d)(?<!eed)|ing)", word)
    if word in IRREGULAR_VERBS or not inflected:
        return IRREGULAR_VERBS.get(word, word)
    stem = inflected[1]
    stems = [stem + "e", stem] if stem.endswith(("at", "iz", "is", "ys", "c", "v")) else [stem, stem + "e"]
    stems += [re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)]
    return max(stems, key=lambda base: min(word_frequency(form, "en", "small") for form in (base, _third_person(base))))


def _third_person(verb: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
