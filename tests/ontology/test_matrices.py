import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kgterms.ontology import matrices as m

CELLS = arrays(np.float32, (4, 6), elements=st.sampled_from([0, 0, 0.25, 0.5, 1, 3]))


@given(CELLS, st.integers(1, 7))
def test_strongest(cells, count):
    expected = np.zeros_like(cells)
    for row, values in enumerate(cells):
        best = sorted(range(len(values)), key=lambda column, values=values: -values[column])[:count]
        expected[row, best] = values[best]
    assert (m.strongest(m.Matrix(cells), count).toarray() == expected).all()


@given(CELLS, CELLS)
def test_pair_products(left, right):
    rows, others = np.indices((4, 4)).reshape(2, -1)
    assert np.allclose(m.pair_products(m.Matrix(left), m.Matrix(right), rows, others), (left @ right.T).ravel())


@given(CELLS, CELLS)
def test_soft_max_product_is_near_the_largest(left, right):
    largest = (left[:, None] * (right > 0)).max(axis=2)
    found = m.soft_max_product(m.Matrix(left), m.Matrix(right.T).sign()).toarray()
    assert (found >= largest - 1e-5).all() and (found <= largest * 6 ** (1 / 8) + 1e-5).all()
