// The best terms that match no concept of the ontology, each with its likeliest parent.
//
// $project: the project's name, from `kgterms status`
// $top (integer, default 50): how many rows

MATCH (t:Term {project: $project})
// A retired term has no rank.
WHERE t.rank IS NOT NULL AND NOT EXISTS { MATCH (t)-[:MATCHES]->(:Concept) }
WITH t ORDER BY t.rank LIMIT $top
OPTIONAL MATCH (t)-[p:PROPOSED_UNDER {rank: 1}]->(c:Concept)
RETURN t.label AS term, t.score AS score, t.frequency AS frequency, c.iri AS parent, c.label AS parent_label,
       p.confidence AS confidence
ORDER BY t.rank LIMIT $top;
