// The terms above a term, nearest first.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $steps (integer, default 5): how far to climb, up to 5
// $top (integer, default 100): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH path = (t)-[:BROADER*1..5]->(u:Term {project: $project})
WITH t, u, min(length(path)) AS steps
WHERE steps <= $steps
RETURN t.label AS term, u.label AS broader, steps
ORDER BY steps, u.rank LIMIT $top;
