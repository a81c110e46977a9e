// Every term that has a spelling, in any case.
//
// $project: the project's name, from `kgterms status`
// $term (text): the spelling

MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, min(CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END) AS miss
RETURN t.label AS term, t.acronym AS acronym, t.score AS score, t.frequency AS frequency, t.documents AS documents,
       t.status AS status, t.id AS id
ORDER BY miss, t.rank;
