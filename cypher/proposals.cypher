// The new terms that are proposed under a concept.
//
// $project: the project's name, from `kgterms status`
// $concept (text): the concept's IRI, or its label in any case
// $top (integer, default 50): how many rows

MATCH (c:Concept {project: $project})<-[p:PROPOSED_UNDER]-(t:Term)
WHERE (c.iri = $concept OR toLower(c.label) = toLower($concept)) AND p.rank IS NOT NULL
RETURN c.iri AS parent, c.label AS parent_label, t.label AS term, p.confidence AS confidence, p.rank AS choice,
       p.decided AS decided
ORDER BY confidence DESC, t.rank, parent LIMIT $top;
