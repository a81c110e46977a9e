from kgterms.corpus import Corpus
from kgterms.ontology import passages


def test_openings_come_first_whatever_the_order(tmp_path, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_TOKENS", 5)
    monkeypatch.setattr(passages, "MOST_PASSAGES", 2)
    texts = ["The heart pumps blood. The liver makes bile.", "The lung takes air."]
    found = [
        passages.sample_passages(Corpus.from_texts(order, tmp_path / name))["words"].to_list()
        for name, order in (("one", texts), ("other", texts[::-1]))
    ]
    assert found[0] == found[1]
    assert sorted(found[0]) == [["heart", "pumps", "blood"], ["lung", "takes", "air"]]
