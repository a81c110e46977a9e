// A term's neighbours, ranked by CLS with your own weights.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $cs (number, default 0.3): the weight of shared context patterns, α
// $ls (number, default 0.3): the weight of shared words, β
// $ss (number, default 0.4): the weight of being listed together, γ
// $top (integer, default 10): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH (t)-[s:SIMILAR_TO]->(u:Term)
WITH t, s, u, $cs * s.cs + $ls * s.ls + $ss * s.ss AS mix
WHERE mix > 0
// The weights are scaled to sum to 1, and the result is rounded to four places.
RETURN t.label AS term, u.label AS related, floor(mix / ($cs + $ls + $ss) * 10000 + 0.5) / 10000 AS cls,
       s.ls AS ls, s.ss AS ss, s.cs AS cs
ORDER BY cls DESC, u.key LIMIT $top;
