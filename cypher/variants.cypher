// A term's spellings, commonest first.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH (t)-[:HAS_VARIANT]->(variant:Variant)
RETURN t.label AS term, variant.form AS form, variant.kind AS kind, variant.count AS count
ORDER BY count DESC, form;
