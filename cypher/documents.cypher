// The documents of which a term is most telling.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $top (integer, default 10): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH (t)-[o:OCCURS_IN]->(d:Document)
WHERE o.score IS NOT NULL
RETURN t.label AS term, d.id AS document, d.title AS title, d.source AS source, o.count AS count, o.score AS score,
       o.sentence AS sentence
ORDER BY score DESC, document, d.hash LIMIT $top;
