"""The Cypher behind the listing commands. It runs on both backends.

On Neo4j, a retired term has no rank, and a SIMILAR_TO edge that a user drew has no `cls`.
"""

from kgterms.measures import LINK_COLUMNS

_TERM = "(t:Term {project: $project, id: $id})"
_FOUND = "t.id AS id, t.label AS label, t.words AS words, t.head AS head, t.key AS key, t.rank AS rank"

TERM_BY_SPELLING = f"""
MATCH (v:Variant {{project: $project, lower: $lower}})<-[:HAS_VARIANT]-(t:Term)
RETURN {_FOUND}, v.form AS form"""
TERM_BY_ID = f"""
MATCH (t:Term {{project: $project}})
WHERE t.rank IS NOT NULL AND (t.id = $id OR $id IN t.former_ids)
RETURN {_FOUND}"""
TERM_BY_KEY = f"""
MATCH (v:Variant {{project: $project}})<-[:HAS_VARIANT]-(t:Term)
WHERE v.normalised = $key OR t.key = $key
RETURN {_FOUND} ORDER BY rank LIMIT 1"""
SPELLINGS = """
MATCH (v:Variant {project: $project})<-[:HAS_VARIANT]-(t:Term)
RETURN v.lower AS lower, t.label AS label ORDER BY t.rank, lower"""

TERM_COUNT = "MATCH (t:Term {project: $project}) RETURN count(t) AS count"

TOP_TERMS = """
MATCH (t:Term {project: $project})
WHERE t.rank <= $top
RETURN t.label AS term, t.acronym AS acronym, t.score AS score, t.frequency AS frequency, t.documents AS documents,
       t.id AS id
ORDER BY t.rank"""

TERM_PROPERTIES = f"MATCH {_TERM} RETURN t"
TERM_DETAILS = {
    "variants": f"""
        MATCH {_TERM}-[:HAS_VARIANT]->(v:Variant)
        RETURN v.form AS form, v.kind AS kind, v.count AS count ORDER BY count DESC, form""",
    "sentences": f"""
        MATCH {_TERM}-[o:OCCURS_IN]->(d:Document) WHERE o.sentence IS NOT NULL
        RETURN o.sentence AS sentence, d.id AS document, d.title AS title, d.source AS source, o.page AS page
        ORDER BY o.score DESC, sentence, d.hash""",
    "patterns": f"""
        MATCH {_TERM}-[c:HAS_CONTEXT]->(p:ContextPattern)
        RETURN p.side AS side, p.text AS text, c.count AS count, p.cp_value AS cp_value
        ORDER BY count DESC, cp_value DESC, p.key LIMIT 10""",
    "cluster": f"""
        MATCH {_TERM}-[:IN_CLUSTER]->(c:Cluster)
        RETURN c.number AS cluster, c.label AS label""",
    "broader": f"""
        MATCH {_TERM}-[b:BROADER]->(u:Term {{project: $project}})
        RETURN u.label AS term, b.kind AS kind, b.sentence AS sentence ORDER BY u.rank""",
    "narrower": f"""
        MATCH {_TERM}<-[b:BROADER]-(u:Term {{project: $project}})
        RETURN u.label AS term, b.kind AS kind, b.sentence AS sentence ORDER BY u.rank""",
    "concepts": f"""
        MATCH {_TERM}-[m:MATCHES]->(c:Concept {{project: $project}})
        RETURN c.iri AS iri, c.label AS label, m.status AS status ORDER BY iri""",
    "proposals": f"""
        MATCH {_TERM}-[p:PROPOSED_UNDER]->(c:Concept {{project: $project}})
        RETURN c.iri AS iri, c.label AS label, p.confidence AS confidence ORDER BY p.rank""",
    "cooccurring": f"""
        MATCH {_TERM}-[c:CO_OCCURS_WITH]->(u:Term {{project: $project}})
        RETURN u.label AS term, c.sentences AS sentences, c.npmi AS npmi ORDER BY npmi DESC, u.key LIMIT 10""",
}

_STORED = {name: f"s.{name}" for name in LINK_COLUMNS}
# The backends' round() differ at halves; floor() does not.
_REWEIGHTED = _STORED | {"cls": "floor(($cs * s.cs + $ls * s.ls + $ss * s.ss) * 10000 + 0.5) / 10000"}


def _columns(measures: dict[str, str]) -> str:
    return ", ".join(f"{value} AS {name}" for name, value in measures.items())


def _related(by: str, measures: dict[str, str]) -> str:
    """Without the WITH, Ladybug reads every term to find these few."""
    return f"""
MATCH {_TERM}-[s:SIMILAR_TO]->(u:Term)
WITH s, u WHERE s.cls IS NOT NULL AND {measures[by]} > 0
RETURN u.label AS label, u.words AS words, s.sentence AS sentence, s.patterns AS patterns,
       {_columns(measures)}
ORDER BY {by} DESC, u.key LIMIT $top"""


def _links(by: str) -> str:
    return f"""
MATCH (t:Term {{project: $project}})-[s:SIMILAR_TO]->(u:Term)
WHERE t.rank > $after AND t.rank <= $last AND s.cls IS NOT NULL AND s.{by} > 0
RETURN t.label AS term, u.label AS related, {_columns(_STORED)}
ORDER BY t.rank, {by} DESC, u.key"""


RELATED = {by: _related(by, _STORED) for by in LINK_COLUMNS}
RELATED_REWEIGHTED = _related("cls", _REWEIGHTED)
PAGE_OF_LINKS = {by: _links(by) for by in LINK_COLUMNS}
