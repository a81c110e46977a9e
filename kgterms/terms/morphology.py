"""Singulars and standard spellings of lower-case words, by rule, so that no dictionary has to be loaded."""

import re
from functools import cache

from kgterms.terms.wordlists import word_list, word_pairs

PLURAL_ENDINGS = ("s", "x", "i", "a", "ae", "en")
# For each language, the first rule that matches the end of a word gives its singular.
PLURAL_RULES = {
    "en": (
        (r"(ss|us|is|omics|physics|netics|namics|matics|chanics|tronics|tonics|nguistics)$", r"\1"),
        (r"(ly|the|gene|gno|cri|eosta|tasta|neuro|psycho|sclero|mito|meio|steno|thrombo|fibro|myco)ses$", r"\1sis"),
        (r"(vir|stat|sin|foet|fet|camp|cens|consens|foc|bon|corp|surpl|apparat|stimul|^b)uses$", r"\1us"),
        (r"(bias|alias|atlas|canvas|lens|^gas|^iris)es$", r"\1"),
        (r"(nucle|stimul|^loc|^foc|fung|bacill|cocc|^radi|calcul|alveol|bronch|glomerul|vill|termin)i$", r"\1us"),
        (r"(^gyr|^sulc|thromb|embol|nucleol|hippocamp|thalam|^tor|^modul|annul|^cact|^uter|^nev)i$", r"\1us"),
        (r"(bacteri|theli|^medi|^ser|^spectr|^strat|^ov|^cili|flagell|^maxim|^minim|^optim|^extrem)a$", r"\1um"),
        (r"(^quant|^moment|equilibri|curricul|^sept|^atri|podi|^vacu|primordi|symposi|consorti|myceli)a$", r"\1um"),
        (r"(criteri|phenomen|mitochondri|gangli|^tax|automat|hedr|zo)a$", r"\1on"),
        (r"(matr|append|hel|cerv)ices$", r"\1ix"),
        (r"(ind|vert|cort|simpl|vort|^ap)ices$", r"\1ex"),
        (r"(^lea|^hoo|^cal|^hal|shel|^sel|wol|^loa|thie|dwar|^shea|scar)ves$", r"\1f"),
        (r"(kni|wi|^li)ves$", r"\1fe"),
        (r"(wo|horse|chair|business|sports|fisher|police|spokes|crafts|gentle|^)men$", r"\1man"),
        (r"(..)ae$", r"\1a"),
        (r"(^mov|calor|cook|zomb|self|^t|^l|^d|^p|^tr|prair|rook)ies$", r"\1ie"),
        (r"ies$", "y"),
        (r"(^ni|^ca|heada|^a|avalan|tran|^psy|^cli)ches$", r"\1che"),
        (r"(ss|x|ch|sh|zz|tato|mato|hero|echo|cargo|quito|veto|cano|zero|embargo)es$", r"\1"),
        (r"(...)s$", r"\1"),
    ),
    "fr": (
        (r"(ss|us|ès|ours|ars|ois|ais|as|os|ps)$", r"\1"),
        (r"(eau|jeu|lieu|veu|feu|nou|jou|yau)x$", r"\1"),
        (r"(..)aux$", r"\1al"),
        (r"(...)s$", r"\1"),
    ),
    "nl": (
        (r"heden$", "heid"),
        (r"(..(?:el|er|en|em|eur|e))s$", r"\1"),
        (r"(een|oen|ien)$", r"\1"),
        (r"(b|st)enen$", r"\1een"),
        (r"(slag|drag|dag|weg|pad|blad|gat|bod|lot)en$", r"\1"),
        (r"([aeiou].*[^aeiou])(el|er|en)en$", r"\1\2en"),  # an unstressed syllable: a verb, as a rule
        (r"([^aeiou])\1en$", r"\1"),
        (r"(^|[^aeiou])([aeou])ven$", r"\1\2\2f"),
        (r"(^|[^aeiou])([aeou])zen$", r"\1\2\2s"),
        (r"(^|[^aeiou])([aeou])([^aeiouwj])en$", r"\1\2\2\3"),
        (r"(..)ven$", r"\1f"),
        (r"(..)zen$", r"\1s"),
        (r"([aeiou].*[^aeiou])en$", r"\1"),
    ),
}

# British to American. Every rule that matches is applied.
MAYBE_BRITISH = re.compile(r"our|[iy]s[eia]|[ao]e|sulph|leuco|[tb]re$|ll[ieo]|gue$")  # spares most words the rules
SPELLING_RULES = (
    (r"(tum|col|behavi|lab|neighb|fav|flav|hon|hum|harb|od|vap|rig|vig|arm|rum|endeav|sav)our", r"\1or"),
    (r"(..(?:[aeiouy][lmnrtdgcs]|[^aeiou][lnmt]))is(e|ed|er|ing|able|ability|ation|ational)$", r"\1iz\2"),
    (r"(..)lys(e|ed|er|ing)$", r"\1lyz\2"),
    (r"(h|[kmnc]|ox|ur|id)aem", r"\1em"),
    (r"(p|an|gyn|^c|^f|pal)ae([dsco])", r"\1e\2"),
    (r"oe(str|dem|soph)|^ae(tio)", r"e\1\2"),
    (r"(^f|rrh|pn|^c)oe(t|a|liac)", r"\1e\2"),
    (r"sulph", "sulf"),
    (r"leuco", "leuko"),
    (r"(cent|met|lit|fib|tit|theat|calib)re$", r"\1er"),
    (r"(signal|model|label|travel|tunnel|channel|cancel|counsel|fuel|level)l(ing|ed|er|or)$", r"\1\2"),
    (r"logue$", "log"),
)


def singular(word: str, language: str) -> str:
    """The singular of a noun. Any other word may lose an ending too, which is harmless as long as it always does."""
    if irregular := word_pairs("irregular_plurals", language).get(word):
        return irregular
    if word.endswith(PLURAL_ENDINGS) and word not in word_list("invariable", language):
        for pattern, replacement in _plural_rules(language):
            if pattern.search(word):
                return pattern.sub(replacement, word)
    return word


def standard_spelling(word: str, language: str) -> str:
    """One spelling for a word that has a British and an American one."""
    if listed := word_pairs("spellings", language).get(word):
        return listed
    if language == "en" and MAYBE_BRITISH.search(word):
        for pattern, replacement in SPELLING_RULES:
            word = re.sub(pattern, replacement, word)
    return word


@cache
def _plural_rules(language: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in PLURAL_RULES.get(language, ())]
