from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from kgterms.corpus import Corpus, Shard


@given(st.integers(1, 300), st.integers(1, 4))
def test_every_shard_is_summed_once(shards, workers):
    corpus = Corpus([Shard(Path(str(number)), Path()) for number in range(shards)], shards, workers)
    numbers = corpus.reduce(lambda shard: [int(shard.path.name)], lambda parts: [n for part in parts for n in part])
    assert sorted(numbers) == list(range(shards))
