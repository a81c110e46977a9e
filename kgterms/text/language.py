"""Whether a document is clearly in another language than the project's, judged by its script and commonest words."""

import re
import unicodedata
from collections import Counter

SAMPLE_CHARACTERS = 400  # read at each of the start, the middle and the end of a long document
MIN_WORDS = 4  # distinct function words of the other language
MIN_SHARE = 0.12  # of all words are those
MIN_LEAD = 3  # times as many as the project's language has
MIN_LETTERS = 12  # of another script

# A language's name, its script, and frequent function words if the script is Latin.
_LATIN = {
    "en": ("English", "the of and to is that for with are this was by from which be we it on in as were an not or"),
    "fr": ("French", "le la les des du de et est une un dans pour que qui sur au aux par pas avec sont ce il en nous"),
    "nl": ("Dutch", "de het een van en is dat op te voor met zijn niet aan wordt worden ook bij naar je die in"),
    "de": ("German", "der die das und ist von den mit für nicht ein eine zu auf dem des werden sich im wird bei in"),
    "es": ("Spanish", "el la los las de del que y en un una por con para es se su al como más fue son"),
    "pt": ("Portuguese", "o os as de do da dos das que e em um uma para com não por é no na se ao foi são"),
    "it": ("Italian", "il lo la le gli di del della dei che e è un una per con non sono nel nella si da delle in"),
    "ca": ("Catalan", "el la els les de del que i en un una per amb és als dels aquest més són es"),
    "ro": ("Romanian", "și în de la cu este care pe un pentru din sunt nu să se mai au fost prin"),
    "sv": ("Swedish", "och att det som är av för på med en ett till den inte har de om från i"),
    "da": ("Danish", "og at det som er af for på med en et til den ikke har de om fra i blev"),
    "nb": ("Norwegian", "og å det som er av for på med en et til den ikke har de om fra i ble"),
    "fi": ("Finnish", "ja on ei että oli se ovat myös tai kun mutta kuin sekä joka tämä voi sen jotka"),
    "pl": ("Polish", "w i na z się nie do jest że oraz od przez dla są po jak to ich który"),
    "cs": ("Czech", "v se na je že s z pro jsou do které jako ve nebo při byl od také který"),
    "hr": ("Croatian", "i u je se na za da su od koji sa kao ili što iz koje te nije"),
    "hu": ("Hungarian", "az és hogy nem egy is van meg volt vagy mint csak ez azt között amely"),
    "tr": ("Turkish", "ve bir bu için ile olarak da de olan daha çok en gibi veya göre ise"),
    "id": ("Indonesian", "yang dan di dengan untuk dari ini dalam pada adalah tidak itu ke oleh"),
    "vi": ("Vietnamese", "và của là các có được trong cho không những một với để này"),
}
_FUNCTION_WORDS = {code: frozenset(words.split()) for code, (_, words) in _LATIN.items()}
# Scripts by the first word of their letters' Unicode names: what to call text in them, and who writes them.
_SCRIPTS = {
    "CYRILLIC": ("Russian or another language in Cyrillic", ("ru", "uk", "bg", "mk", "sr", "be", "kk")),
    "GREEK": ("Greek", ("el", "grc")),
    "ARABIC": ("Arabic or another language in its script", ("ar", "fa", "ur")),
    "HEBREW": ("Hebrew", ("he",)),
    "DEVANAGARI": ("Hindi or another language in Devanagari", ("hi", "mr", "ne", "sa")),
    "CJK": ("Chinese", ("zh", "ja")),
    "HIRAGANA": ("Japanese", ("ja",)),
    "KATAKANA": ("Japanese", ("ja",)),
    "HANGUL": ("Korean", ("ko",)),
    "THAI": ("Thai", ("th",)),
    "BENGALI": ("Bengali", ("bn",)),
    "TAMIL": ("Tamil", ("ta",)),
}
_NON_LATIN_RUN = re.compile(r"[\u0370-\u1cff\u1f00-\u1fff\u3040-\ud7ff]{3,}")  # lone Greek letters are symbols
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


def foreign_language(text: str, language: str) -> str | None:
    """The English name of the language of `text`, if that is clearly not the one with the ISO 639 code `language`."""
    own = _FUNCTION_WORDS.get(language, frozenset())
    sample = _sample(text)
    if sample.isascii() and language == "en" and " the " in sample and " of " in sample and len(text) < 3000:
        return None
    if script := _non_latin_script(sample):
        name, languages = _SCRIPTS.get(script, (f"a language in the {script.title()} script", ()))
        return None if language in languages or not (own or languages) else name
    if not own and not any(language in languages for _, languages in _SCRIPTS.values()):
        return None
    words = [word.lower() if word.istitle() and len(word) > 1 else word for word in sample.split()]
    counts = Counter(words)
    hits = {code: sum(counts[word] for word in known & counts.keys()) for code, known in _FUNCTION_WORDS.items()}
    best = max(hits, key=hits.__getitem__)
    telling = [counts[word] for word in (_FUNCTION_WORDS[best] - own) & counts.keys()]
    contrary = sum(counts[word] for word in (own - _FUNCTION_WORDS[best]) & counts.keys())
    clear = len(telling) >= MIN_WORDS and hits[best] >= MIN_SHARE * len(words) and sum(telling) > MIN_LEAD * contrary
    return _LATIN[best][0] if clear else None


def _sample(text: str) -> str:
    if len(text) <= 3 * SAMPLE_CHARACTERS:
        return text
    step = (len(text) - SAMPLE_CHARACTERS) // 2
    return " ".join(text[start : start + SAMPLE_CHARACTERS] for start in (0, step, 2 * step))


def _non_latin_script(sample: str) -> str | None:
    """The script of most of the words, unless that is Latin."""
    letters = "" if sample.isascii() else "".join(_NON_LATIN_RUN.findall(sample))
    if len(letters) < MIN_LETTERS or len(letters) < sum(map(len, _LATIN_WORD.findall(sample))):
        return None
    scripts = Counter(unicodedata.name(letter, "UNKNOWN").split()[0] for letter in letters)
    return "HIRAGANA" if scripts["HIRAGANA"] else scripts.most_common(1)[0][0]
