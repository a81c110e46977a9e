// The terms that are neighbours of both of two terms.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $other (text): any spelling of the second term
// $top (integer, default 10): how many rows

// The terms with those spellings. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1
MATCH (w:Variant {project: $project, lower: toLower($other)})<-[:HAS_VARIANT]-(u:Term)
WITH t, u, CASE WHEN u.label = $other THEN 0 WHEN w.form = $other THEN 1 ELSE 2 END AS otherMiss
ORDER BY otherMiss, u.rank LIMIT 1

MATCH (t)-[a:SIMILAR_TO]->(n:Term)
WITH u, n.id AS shared, a.score AS term_score
MATCH (u)-[b:SIMILAR_TO]->(n:Term)
WITH n, shared, term_score, b.score AS other_score
WHERE n.id = shared AND term_score + other_score > 0
RETURN n.label AS neighbour, term_score, other_score
ORDER BY term_score + other_score DESC, n.key LIMIT $top;
