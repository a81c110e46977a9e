// The terms in a term's cluster, best first.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $top (integer, default 100): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH (t)-[:IN_CLUSTER]->(c:Cluster)
// A second MATCH may use the same edge again, so the term itself is listed too.
MATCH (c)<-[:IN_CLUSTER]-(member:Term {project: $project})
RETURN c.number AS cluster, c.label AS label, member.label AS term, member.score AS score
ORDER BY member.rank LIMIT $top;
