import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from kgterms.clusters import cluster_terms
from kgterms.hierarchy import broader_terms
from kgterms.measures import LINK_COLUMNS
from kgterms.settings import Settings
from kgterms.similarity import evidence, model
from kgterms.similarity.measure import mix
from kgterms.similarity.model import Similarity
from kgterms.similarity.neighbours import KEPT, best_cells
from kgterms.tables import BROADER, CLUSTERS, CONTEXTS, LINKS, PATTERNS
from tests.similarity.corpora import MODIFIERS, read, similarity_of, three_kinds

TEXTS, LABELS = three_kinds()
TEXTS = [*TEXTS, "We studied amber cells, birch acid and cedar receptors .", "elm acid or fern acid"]


@pytest.fixture(scope="module")
def similarity():
    return similarity_of(TEXTS, LABELS, general_pattern_share=0)


@pytest.mark.parametrize(
    ("ls", "ss", "cs", "printed"),
    [(0.61, 1, 0.58, 0.76), (0.67, 1, 0.32, 0.70), (0.61, 0, 0.35, 0.29), (0, 0, 0.75, 0.23), (0.11, 0, 0.52, 0.19)],
)
def test_cls_of_table_8(ls, ss, cs, printed):
    values = {"ls": np.float32([ls]), "ss": np.float32([ss]), "cs": np.float32([cs])}
    assert mix(values, {"cs": 0.3, "ls": 0.3, "ss": 0.4}).item() == pytest.approx(printed, abs=0.01)


def test_measures_are_symmetric_reflexive_and_within_0_and_1(similarity):
    terms = np.arange(len(LABELS))
    blocks = similarity.block(terms, terms, Settings())
    assert set(blocks) == set(LINK_COLUMNS)
    for block in blocks.values():
        assert np.array_equal(block, block.T)
        assert np.allclose(block.diagonal(), 1)
        assert block.min() >= 0
        assert block.max() <= 1.00001


def test_links_are_the_best_of_all_pairs_with_ties_in_alphabetical_order(similarity):
    links = similarity.links(Settings())
    assert links.schema == LINKS
    for term in (0, 12, 28):
        pairs = {other: similarity.compare(term, other, Settings()) for other in range(len(LABELS)) if other != term}

        def ranked(name, pairs=pairs):
            return sorted(pairs, key=lambda one: (-pairs[one][name], LABELS[one]))

        kept = {other for name, count in KEPT.items() for other in ranked(name)[:count] if pairs[other][name]}
        expected = [
            {"term": term, "related": other} | {name: pairs[other][name] for name in [*LINK_COLUMNS, "sentence"]}
            for other in ranked("score")
            if other in kept
        ]
        assert links.filter(term=term).to_dicts() == expected


@given(
    st.lists(st.lists(st.sampled_from([0, 0.00004, 0.3, 0.30004, 1]), min_size=6, max_size=6), min_size=1),
    st.integers(1, 8),
)
def test_best_cells_equals_sorting(rows, count):
    expected = {
        6 * number + column
        for number, row in enumerate(rows)
        for column in sorted(range(6), key=lambda column: -round(row[column], 4))[:count]
        if round(row[column], 4)
    }
    nothing = (np.array([], dtype=int),) * 2
    assert set(best_cells(np.float32(rows), count, nothing)) == expected


def test_single_words_are_related_by_their_use():
    uses = ["We studied growth of {} with serum .", "The {} binds the hormone in the nucleus ."]
    labels = ["monocyte", "jurkat", "neuron", "p50", "myc", "relish"]
    links = similarity_of([uses[at // 3].format(label) for at, label in enumerate(labels)], labels).links(Settings())
    best = links.group_by("term").head(2)
    assert best.height == 12
    assert (best["term"] // 3 == best["related"] // 3).all()


def test_spelling_compares_single_words():
    similarity = similarity_of(["lymphocyte lymphoma kinase"], ["lymphocyte", "lymphoma", "kinase"])
    near, far = (similarity.compare(0, other, Settings()) for other in (1, 2))
    assert near["ls"] == far["spelling"] == 0 < near["spelling"]


def test_compare_gives_the_reasons(similarity):
    found = similarity.compare(LABELS.index("fern acid"), LABELS.index("elm acid"), Settings())
    assert found["sentence"] == "elm acid or fern acid"
    assert "_ V:activate NP" in found["patterns"]


def test_a_saved_similarity_gives_the_same_links(similarity, tmp_path):
    similarity.save(tmp_path)
    assert_frame_equal(Similarity.load(tmp_path).links(Settings()), similarity.links(Settings()), check_exact=True)


def test_the_weight_of_a_missing_ontology_goes_to_the_other_measures(similarity):
    pair = similarity.compare(0, 1, Settings(score_weights={"ontology": 0.9, "ls": 0.1}))
    assert pair["score"] == pair["ls"] > 0


@settings(max_examples=4)
@given(st.permutations(TEXTS), st.integers(2, 4), st.sampled_from([20, 10_000]))
def test_shards_and_order_change_nothing_even_when_mentions_are_sampled(texts, shards, budget):
    extra = [f"{modifier} binds the amber cell ." for modifier in MODIFIERS]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evidence, "MENTION_BUDGET", budget)
        one, other = similarity_of(TEXTS + extra, LABELS), similarity_of(extra + texts, LABELS, shards=shards)
    assert_frame_equal(one.links(Settings()), other.links(Settings()), check_exact=True)
    assert_frame_equal(one.patterns.patterns, other.patterns.patterns, check_exact=True)


def test_nothing_is_read_across_the_end_of_a_document():
    texts = [
        *("growth of amber cell results", "in serum by birch cell"),
        *("elm cell as well", "as fern cell"),
        *("growth of serum", "activated dune cell and iris cell", "kelp cell and activated", "serum in gorse cell"),
    ]
    options = {"min_cp_value": 0, "general_pattern_share": 0}
    together, apart = (read(texts, LABELS, shards=shards, **options)[1] for shards in (1, len(texts)))
    for table in ("pairs", "context_counts", "contexts"):
        assert_frame_equal(getattr(together, table), getattr(apart, table))
    assert_frame_equal(together.context_patterns.sizes, apart.context_patterns.sizes)


@given(st.lists(st.integers(0, 1000), max_size=20), st.integers(20, 3000))
def test_sampling_caps_the_most_frequent_terms_to_the_budget(frequencies, budget):
    read = evidence.sampled_shares(np.uint32(frequencies), budget) * frequencies
    assert read.sum() == pytest.approx(min(budget, sum(frequencies)))
    assert read == pytest.approx(np.minimum(frequencies, read.max(initial=0)))


def test_pools_are_bounded_and_find_the_neighbours_when_many_terms_share_a_head(monkeypatch):
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("bcdfghklmnprtv"), 5)) + "o" for _ in range(160)]
    labels = sorted(
        {f"{random.choice(words[:150])} {random.choice(words[:150])} {random.choice(words[158:])}" for _ in range(2000)}
    )
    texts = [f"{label.split()[0]}x binds {label} in {label.split()[1]}x ." for label in labels]
    similarity = similarity_of([" ".join(texts)], labels)
    exact = similarity.links(Settings())
    monkeypatch.setattr(model, "EXACT_TERMS", 0)
    monkeypatch.setattr("kgterms.similarity.pools.NEAREST", 40)
    assert np.mean([len(columns) for _, columns in similarity.pools(Settings())]) < len(labels) / 2
    found = similarity.links(Settings()).join(exact, on=["term", "related", *LINK_COLUMNS])
    assert found.height / exact.height > 0.95


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("", []),
        ("Some words .", []),
        ("", ["cell"]),
        ("cell", ["cell"]),
        (".", ["cell", "gene"]),
        ("cell and gene", ["cell", "gene"]),
    ],
)
def test_next_to_nothing(text, labels):
    terms, found = read([text], labels)
    similarity = Similarity.build(terms, found)
    links = similarity.links(Settings())
    clusters = cluster_terms(similarity, links, terms, Settings()).table
    tables = (links, found.patterns, found.contexts, clusters, broader_terms(terms, found))
    assert [table.schema for table in tables] == [LINKS, PATTERNS, CONTEXTS, CLUSTERS, BROADER]
    assert clusters["term"].sort().to_list() == list(range(len(labels)))
    assert links.filter(pl.col("ss") == 1).height == 2 * (" and " in text)
