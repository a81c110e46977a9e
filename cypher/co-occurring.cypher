// The terms that share sentences with a term, by normalised pointwise mutual information.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $top (integer, default 10): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH (t)-[c:CO_OCCURS_WITH]->(u:Term)
WHERE c.npmi IS NOT NULL
RETURN t.label AS term, u.label AS other, c.sentences AS sentences, c.npmi AS npmi
ORDER BY npmi DESC, u.key LIMIT $top;
