// A document's most telling terms.
//
// $project: the project's name, from `kgterms status`
// $document (text): the document's id
// $top (integer, default 10): how many rows

MATCH (d:Document {project: $project, id: $document})<-[o:OCCURS_IN]-(t:Term)
WHERE o.score IS NOT NULL
RETURN d.id AS document, t.label AS term, o.score AS score, o.count AS count
ORDER BY score DESC, t.key, d.hash LIMIT $top;
