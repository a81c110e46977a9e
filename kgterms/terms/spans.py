"""The shapes of terms: every stretch of a shard's tokens that may be one."""

import polars as pl

from kgterms.corpus import Shard
from kgterms.terms.hashing import Pieces, Places
from kgterms.terms.normalise import ROMANCE
from kgterms.terms.phrases import acts_as, after, before, cache_name, marked_tokens, tagged
from kgterms.terms.wordlists import word_list

LONGEST_TERM = 6  # tokens
LONGEST_NAME = 12
LONGEST_SIDE = 3  # tokens on either side of a preposition
SHAPES = pl.Enum(["plain", "prepositional", "coordination"])
# Tokens [first, stop), and the hash of the key that they spell.
SPANS = pl.Schema({"first": pl.UInt32(), "stop": pl.UInt32(), "shape": SHAPES, "hash": pl.UInt64()})

word, first, stop = pl.col("word"), pl.col("first"), pl.col("stop")


def candidate_spans(shard: Shard, language: str) -> pl.DataFrame:
    return shard.cached(cache_name("spans", language), lambda: _find(marked_tokens(shard, language), language))


def at(table: pl.DataFrame, column: pl.Expr, places: pl.Expr) -> pl.Expr:
    """A column of the tokens `table`, read at the places that another table gives."""
    return pl.lit(table.select(column).to_series()).gather(places)


def _find(tokens: pl.DataFrame, language: str) -> pl.DataFrame:
    keys, phrases = Pieces(tokens["key"]), _phrases(tokens, language)
    found = [_hashed(phrases, "plain", keys, "first", "stop")]
    if language in ROMANCE:
        found.append(_hashed(_linked(tokens, phrases, _romance_link(language)), "plain", keys, "first", "stop"))
    if language == "en":
        is_of = pl.col("key") == "of"
        is_idiom = before(pl.col("key").is_in(list(word_list("unturned_heads", language))))
        turned = _linked(tokens, phrases, _with_article(is_of & ~is_idiom))
        idioms = _linked(tokens, phrases, _with_article(is_of & is_idiom))
        found += [
            _hashed(turned.filter("right_closes"), "prepositional", keys, "resume", "stop", "first", "cut"),
            _hashed(idioms.filter("right_closes"), "plain", keys, "first", "stop"),
            _hashed(_coordinations(tokens, phrases), "coordination", keys, "first", "cut", "resume", "stop"),
        ]
    return pl.concat([*found, _hashed(_names(tokens), "plain", keys, "first", "stop")]).unique()


def _phrases(tokens: pl.DataFrame, language: str) -> pl.DataFrame:
    """Single nouns and adjectives, and every longer part of a noun phrase that has a head."""
    inside, noun = pl.col("role").is_not_null(), acts_as("noun")
    parts = [
        tokens.select(first=pl.arg_where(acts_as("noun", "adjective") & ~pl.col("breaks")), length=pl.lit(1, pl.UInt32))
    ]
    for length in range(2, LONGEST_TERM + 1):
        last = 1 - length
        unbroken = inside & inside.shift(last) & (pl.col("run") == pl.col("run").shift(last))
        if language in ROMANCE:
            is_headed = noun | after(noun)
        else:
            is_headed = acts_as("noun", "adjective", "participle") & acts_as("noun", "number").shift(last)
        parts.append(tokens.select(first=pl.arg_where(unbroken & is_headed), length=pl.lit(length, pl.UInt32)))
    spans = pl.concat(parts).select(first, stop=first + pl.col("length"))
    return spans.with_columns(
        opens=at(tokens, pl.col("opens"), first),
        closes=at(tokens, pl.col("closes"), stop - 1),
        nominal=(stop - first > 1) | at(tokens, noun, first),
    )


def _names(tokens: pl.DataFrame) -> pl.DataFrame:
    """Capitalised words joined by small ones: `Committee on Legal Affairs`. A lone `of` is left to `_linked`."""
    is_name, is_small, inside = pl.col("is_name"), pl.col("is_small"), pl.col("inside")
    follows_name = before(is_name) | (before(is_small) & before(is_name, 2))
    precedes_name = after(is_name) | (after(is_small) & after(is_name, 2))
    is_of, place = word == "of", pl.col("place")
    return (
        tokens.lazy()
        .with_row_index("place")
        .with_columns(
            is_name=pl.col("capitalised") & ~pl.col("forced_capital") & ~pl.col("breaks"),
            is_small=pl.col("name_link") | pl.col("article") | (word == "and"),
        )
        .with_columns(inside=is_name | (is_small & follows_name & precedes_name))
        .with_columns(name=(inside & ~before(inside)).cum_sum())
        .filter(inside)
        .group_by("name")
        .agg(first=place.min(), stop=place.max() + 1, links=pl.col("name_link").sum(), ofs=is_of.sum())
        .filter(pl.col("links") > pl.col("ofs").clip(0, 1), stop - first <= LONGEST_NAME)
        .collect()
    )


def _with_article(preposition: pl.Expr) -> pl.Expr:
    """At each preposition, the number of tokens that it takes up with its article."""
    return pl.when(preposition).then(1 + after(pl.col("article")))


def _romance_link(language: str) -> pl.Expr:
    listed = list(word_list("linking_prepositions", language))
    return _with_article(word.str.to_lowercase().is_in(listed) if listed else tagged("ADP"))


def _linked(tokens: pl.DataFrame, phrases: pl.DataFrame, link_length: pl.Expr) -> pl.DataFrame:
    """Pairs of short phrases, [first, cut) and [resume, stop), with a link between them."""
    links = tokens.select(cut=pl.int_range(pl.len(), dtype=pl.UInt32), length=link_length.cast(pl.UInt32)).drop_nulls()
    sides = phrases.filter("nominal", stop - first <= LONGEST_SIDE)
    return (
        links.select("cut", resume=pl.col("cut") + pl.col("length"))
        .join(sides.select("first", cut=stop), on="cut")
        .join(sides.select("stop", resume=first, right_closes="closes"), on="resume")
        .filter(at(tokens, pl.col("line"), first) == at(tokens, pl.col("line"), stop - 1))
    )


def _coordinations(tokens: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """The term left unsaid in `B and T cells` (B cells) and in `cell growth and differentiation`.

    Many are misreadings, but they count only towards terms that the corpus also has in full.
    """
    conjunctions = tokens.select(place=pl.arg_where(word.is_in(["and", "or"]) & ~pl.col("initial")))
    whole, place = phrases.filter("opens", "closes"), pl.col("place")
    pairs = (
        conjunctions.join(whole.select("first", place=stop), on="place")
        .join(whole.select("stop", place=first - 1), on="place")
        .filter(~at(tokens, pl.col("plural"), place - 1))
    )
    left, right = place - first, stop - place - 1
    shared_head = pairs.filter(left == 1, right > 1).select(first, stop, cut=place, resume=place + 2)
    shared_modifier = pairs.filter(left > 1, right == 1).select(first, stop, cut=place - 1, resume=place + 1)
    return pl.concat([shared_head, shared_modifier])


def _hashed(spans: pl.DataFrame, shape: str, keys: Pieces, *runs: str) -> pl.DataFrame:
    """`runs` names the columns that bound the one or two runs of tokens which spell the key."""
    bounds: list[Places] = [spans[name].to_numpy() for name in runs]
    hashes = keys.run(*bounds) if len(bounds) == 2 else keys.two_runs(*bounds)
    return spans.select(first, stop, shape=pl.lit(shape, SHAPES), hash=pl.Series(hashes)).cast(SPANS)


def forms(tokens: pl.DataFrame, spans: pl.DataFrame) -> pl.Series:
    """The text of each span, with single spaces."""
    pieces = tokens.select(pl.when("spaced").then(word + " ").otherwise(word)).to_series()
    numbered = spans.select(first, length=stop - first).with_row_index()
    parts = [pl.DataFrame(schema={"index": pl.UInt32, "form": pl.String})]
    for (length,), part in numbered.group_by("length"):
        columns = [pl.lit(pieces).gather(first + offset) for offset in range(length)]
        parts.append(part.select("index", form=pl.concat_str(columns).str.strip_chars_end()))
    return pl.concat(parts).sort("index")["form"]
