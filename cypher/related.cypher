// A term's neighbours, by any measure.
//
// $project: the project's name, from `kgterms status`
// $term (text): any spelling of the term, in any case
// $by (score|ls|ss|cs|cls|spelling|syntax|context|neighbourhood|ontology, default "score"): the measure
// $top (integer, default 10): how many rows

// The term with that spelling. If there are several, as with AIDS and aids, the exact case wins.
MATCH (v:Variant {project: $project, lower: toLower($term)})<-[:HAS_VARIANT]-(t:Term)
WITH t, CASE WHEN t.label = $term THEN 0 WHEN v.form = $term THEN 1 ELSE 2 END AS miss
ORDER BY miss, t.rank LIMIT 1

MATCH (t)-[s:SIMILAR_TO]->(u:Term)
WITH t, s, u, CASE $by
  WHEN 'score' THEN s.score
  WHEN 'ls' THEN s.ls
  WHEN 'ss' THEN s.ss
  WHEN 'cs' THEN s.cs
  WHEN 'cls' THEN s.cls
  WHEN 'spelling' THEN s.spelling
  WHEN 'syntax' THEN s.syntax
  WHEN 'context' THEN s.context
  WHEN 'neighbourhood' THEN s.neighbourhood
  WHEN 'ontology' THEN s.ontology
END AS value
WHERE value > 0 AND s.cls IS NOT NULL
RETURN t.label AS term, u.label AS related, value, s.score AS score, s.ls AS ls, s.ss AS ss, s.cs AS cs, s.cls AS cls
ORDER BY value DESC, u.key LIMIT $top;
