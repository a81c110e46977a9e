import polars as pl
import pytest

from kgterms.errors import KgtermsError
from kgterms.terms.evaluation import evaluate, plot_precision

CANDIDATES = pl.DataFrame(
    {
        "key": ["tcell", "study", "tumor", "result"],
        "acronym": [None, None, "TU", None],
        "frequency": 1,
        "tf": [4.0, 3.0, 2.0, 1.0],
        "lr": [1.0, 4.0, 2.0, 3.0],
    }
)
GOLD = ["T cells", "T-cell", "Tumour", "TU", "missed", ""]


def test_figures_worked_out_by_hand():
    assert evaluate(CANDIDATES, GOLD, cuts=(2, 10), rankers=["tf", "lr"]).to_dicts() == [
        {"ranker": "tf", "p@2": 0.5, "p@10": 0.3, "recall": 0.75, "f1": 0.75, "ap": round((1 + 2 / 3 + 3 / 4) / 4, 3)},
        {"ranker": "lr", "p@2": 0, "p@10": 0.3, "recall": 0.75, "f1": 0.5, "ap": round((1 / 3 + 2 / 4 + 3 / 5) / 4, 3)},
    ]


def test_no_candidates_score_nothing(tmp_path):
    assert evaluate(CANDIDATES.clear(), GOLD, cuts=(2,), rankers=["tf"]).row(0) == ("tf", 0, 0, 0, 0)


@pytest.mark.parametrize(("gold", "cuts"), [(["", "?"], (2,)), (GOLD, (0,))])
def test_an_empty_gold_list_or_cut_is_refused(gold, cuts):
    with pytest.raises(KgtermsError):
        evaluate(CANDIDATES, gold, cuts=cuts, rankers=["tf"])


def test_the_plot_names_each_ranker(tmp_path):
    plot_precision(CANDIDATES, GOLD, tmp_path / "plot.svg", rankers=["tf", "2*lr+tf"])
    assert "2*lr+tf" in (tmp_path / "plot.svg").read_text()


@pytest.mark.parametrize("name", ["plot.docx", "plot", "missing/plot.png"])
def test_a_plot_that_cannot_be_written_is_explained(tmp_path, name):
    with pytest.raises(KgtermsError, match="plot"):
        plot_precision(CANDIDATES, GOLD, tmp_path / name, rankers=["tf"])
