import pytest
import spacy
from spacy.training import Example

from kgterms.errors import KgtermsError
from kgterms.tables import TOKENS
from kgterms.text import cache_key, model_language
from tests.text.support import tags_of, tokens_of


def saved_pipeline(folder, language="fr", version="1.0.0"):
    """A real pipeline that knows one phrase."""
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank(language)
    pipeline.meta["version"] = version
    pipeline.add_pipe("morphologizer")
    phrase = spacy.tokens.Doc(pipeline.vocab, ["l'", "avant-main", "libre"], pos=["DET", "NOUN", "ADJ"])
    examples = [Example(spacy.tokens.Doc(pipeline.vocab, [token.text for token in phrase]), phrase)]
    pipeline.initialize(lambda: examples)
    for _ in range(10):
        pipeline.update(examples)
    pipeline.to_disk(folder)
    return str(folder)


def installed(name):
    return pytest.param(name, marks=pytest.mark.skipif(not spacy.util.is_package(name), reason=f"needs {name}"))


def test_a_pipeline_tags_our_tokens(tmp_path):
    model = saved_pipeline(tmp_path)
    assert model_language(model) == "fr"
    assert tokens_of("l’avant-main libre", model=model).schema == TOKENS
    assert tags_of("l’avant-main libre", model) == {"l’": "DET", "avant-main": "NOUN", "libre": "ADJ"}


def test_the_cache_key_follows_the_pipeline_and_its_version(tmp_path):
    old, new = saved_pipeline(tmp_path / "old"), saved_pipeline(tmp_path / "new", version="1.0.1")
    assert len({cache_key(None), cache_key(old), cache_key(new)}) == 3


@pytest.mark.parametrize("name", ["xx_missing_sm", "numpy", ""])
def test_a_missing_pipeline_is_named(name):
    with pytest.raises(KgtermsError, match=f"{name!r} is not installed"):
        model_language(name)


def test_a_pipeline_must_tag(tmp_path):
    spacy.blank("fr").to_disk(tmp_path)
    with pytest.raises(KgtermsError, match="no part-of-speech tagger"):
        model_language(str(tmp_path))


def test_a_language_without_spaces_is_refused(tmp_path):
    with pytest.raises(KgtermsError, match="spaces between"):
        model_language(saved_pipeline(tmp_path, "zh"))


@pytest.mark.parametrize("model", [installed("en_core_web_sm")])
def test_english(model):
    tokens = tokens_of("The rider's well-trained mice were running. Nothing was broken.", model=model)
    found = {word: rest for word, *rest in tokens.select("word", "lemma", "tag", "sentence").rows()}
    assert found["mice"] == ["mouse", "NOUN", 0]
    assert found["broken"] == ["break", "PAST", 1]
    assert (found["'s"][1], found["running"][1]) == ("POSS", "GERUND")
    assert "well-trained" in found


@pytest.mark.parametrize("model", [installed("fr_core_news_md")])
def test_french(model):
    tokens = tokens_of("Les chevaux engagent l'arrière-main jusqu'à l’arrêt.", model=model)
    assert tokens["word"].to_list()[3:9] == ["l'", "arrière-main", "jusqu'", "à", "l’", "arrêt"]
    assert tokens.select("lemma", "tag").row(1) == ("cheval", "NOUN")


@pytest.mark.parametrize("model", [installed("nl_core_news_md")])
def test_dutch(model):
    tags = tags_of("De pony's lopen in een verzamelde draf.", model)
    assert (tags["pony's"], tags["draf"]) == ("NOUN", "NOUN")
