// Phrases to add to a search for a term, weighted: its own spellings, then its neighbours'.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $min_score (number, default 0.2): the least score of a neighbour
// $top (integer, default 20): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

// The term itself at weight 1, and the neighbours that score enough.
OPTIONAL MATCH (t)-[s:SIMILAR_TO]->(u:Term)
WHERE s.score >= $min_score
UNWIND [true, false] AS itself
WITH DISTINCT CASE WHEN itself THEN t.id ELSE u.id END AS id, CASE WHEN itself THEN 1.0 ELSE s.score END AS weight,
     CASE WHEN itself THEN 'variant' ELSE 'related' END AS relation
MATCH (source:Term {project: $project, id: id})-[:HAS_VARIANT]->(variant:Variant)
// Search engines ignore case, and nobody searches for half of a coordination.
WHERE variant.kind <> 'coordination'
WITH source, weight, relation, variant.lower AS phrase, sum(variant.count) AS count
RETURN phrase, weight, relation, source.label AS term
ORDER BY weight DESC, relation DESC, source.key, count DESC, phrase LIMIT $top;
