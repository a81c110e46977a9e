import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.text.language import foreign_language

SAMPLES = {
    "en": ("English", "The horse is ridden in a circle, and the rider keeps it on the bit with a light hand."),
    "fr": ("French", "Le cheval est monté sur un cercle, et le cavalier le garde dans la main avec une rêne."),
    "nl": ("Dutch", "Het paard wordt op een volte gereden en de ruiter houdt het met een lichte hand aan de teugel."),
    "de": ("German", "Das Pferd wird auf dem Zirkel geritten, und der Reiter hält es mit der Hand am Zügel."),
    "es": ("Spanish", "El caballo se monta en un círculo y el jinete lo lleva con una mano ligera por la pista."),
    "it": ("Italian", "Il cavallo è montato in circolo e il cavaliere lo tiene con una mano che non è dura."),
    "ru": ("Russian", "Лошадь идёт по кругу, а всадник держит повод лёгкой рукой."),
    "el": ("Greek", "Το άλογο κινείται σε κύκλο και ο αναβάτης κρατά τα ηνία."),
    "zh": ("Chinese", "马匹沿着圆圈行走，骑手轻轻地握着缰绳。"),
    "ja": ("Japanese", "馬は円を描いて歩き、騎手は手綱を軽く持ちます。"),
}


@pytest.mark.parametrize("project", ["en", "fr", "nl", "ru"])
@pytest.mark.parametrize("code", SAMPLES)
@pytest.mark.parametrize("repeats", [1, 100])
def test_another_language_is_named(project, code, repeats):
    name, text = SAMPLES[code]
    found = foreign_language(f"{text} " * repeats, project)
    assert found is None if code == project else name in found


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Le cheval",
        "De novo assembly en masse: a la carte genomes",
        "rye flour\nsea salt\nwarm water\nbench scraper\nproofing basket",
        "LA, DE, EN, UN, ET, DU and DES codes",
        r"Let $x \in A$ , y = e ^ a , o ( n ) , u v w z i k s",
        "α β γ δ ε κ λ μ σ τ φ ψ ω αβγ subunits",
        "Van der Waals forces, de Broglie waves, von Neumann entropy, den Hartog damping, Le Chatelier shifts",
        'The motto "Le cheval est dans la main et sur les hanches" is one that we hear from a trainer in France.',
        "We translate 马匹沿着圆圈行走骑手轻轻地握着缰绳 into plain English words.",
    ],
)
def test_terse_or_technical_english_passes(text):
    assert foreign_language(text, "en") is None


def test_an_english_abstract_does_not_hide_a_french_paper():
    assert foreign_language(f"{SAMPLES['en'][1]} Use of the aids. " + f"{SAMPLES['fr'][1]} " * 60, "en") == "French"


def test_a_language_without_a_word_list_is_never_contradicted():
    assert foreign_language(SAMPLES["de"][1], "lb") is None


@given(st.text(), st.sampled_from(list(SAMPLES)))
def test_text_is_never_foreign_by_its_own_name(text, code):
    assert foreign_language(text, code) != SAMPLES[code][0]
