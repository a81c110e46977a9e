import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering

from kgterms import clusters
from kgterms.clusters import cluster_label, cluster_terms
from kgterms.errors import InputError
from kgterms.settings import Settings
from kgterms.similarity.model import Similarity
from tests.similarity.corpora import read, three_kinds

TEXTS, LABELS = three_kinds()
KINDS = {frozenset(range(start, start + 12)) for start in (0, 12, 24)}


@pytest.fixture(scope="module")
def built():
    terms, evidence = read(TEXTS, LABELS)
    similarity = Similarity.build(terms, evidence)
    return similarity, similarity.links(Settings()), terms


def groups(built, **settings):
    table = cluster_terms(*built, Settings(**settings)).table
    return set(map(frozenset, table.group_by("cluster").agg("term")["term"].to_list()))


@pytest.mark.parametrize("method", ["ward", "single"])
@pytest.mark.parametrize(("exact", "free"), [(100, 100), (0, 100), (0, 0)])
def test_every_way_of_clustering_finds_the_kinds(built, monkeypatch, method, exact, free):
    for name, value in {"EXACT_TERMS": exact, "FREE_TERMS": free, "SAMPLED_COLUMNS": 24, "DIMENSIONS": 3}.items():
        monkeypatch.setattr(clusters, name, value)
    assert groups(built, cluster_method=method, cluster_count=3) == KINDS


@pytest.mark.parametrize("method", ["ward", "single"])
@pytest.mark.parametrize("height", [0.01, 0.65, 1.0, 3, 100])
def test_a_cut_by_height_equals_scikit_learns_on_whole_rows(built, method, height):
    terms = np.arange(len(LABELS))
    rows = built[0].block(terms, terms, Settings())["score"]
    found = AgglomerativeClustering(None, distance_threshold=height, linkage=method).fit_predict(rows)
    assert groups(built, cluster_method=method, cluster_height=height) == {
        frozenset(terms[found == one]) for one in found
    }


@pytest.mark.parametrize(("asked", "given"), [(1, 1), (7, 7), (1000, 36), (None, 6)])
def test_counts(built, asked, given):
    assert len(groups(built, cluster_count=asked)) == given


def test_clusters_are_numbered_by_their_best_terms_and_labelled(built):
    table = cluster_terms(*built, Settings(cluster_count=3)).table
    assert table.row(0) == (1, "amber receptor, birch receptor, cedar receptor", 0)
    assert table.row(-1) == (3, "amber acid, birch acid, cedar acid", 35)


def test_a_label_passes_over_longer_forms_and_stays_short():
    labels = ["battery", "zinc batteries", "very " * 20 + "long", "cell", "capacitor", "flywheel"]
    assert cluster_label(labels, [label.replace("ies", "y") for label in labels]) == "battery, cell, capacitor"


def test_the_dendrogram_shows_labels_as_text(built, tmp_path):
    similarity, links, terms = built
    terms = terms.with_columns(terms["label"].clone().scatter(0, r"$\nonsense{$ cost"))
    clustering = cluster_terms(similarity, links, terms, Settings(cluster_count=3))
    clustering.draw(tmp_path / "tree.svg")
    drawn = (tmp_path / "tree.svg").read_text()
    assert all(text in drawn for text in ("larch acid", "nonsense", "36 terms, cut into 3 clusters"))
    with pytest.raises(InputError, match=r"tree\.docx: .* End it in \.png"):
        clustering.draw(tmp_path / "tree.docx")
