// The constraint and indexes on Neo4j. `kgterms publish` creates them.
//
// Only the marker label is constrained, so your own Term and Document nodes are free to repeat any value.

CREATE CONSTRAINT kgterms_node IF NOT EXISTS FOR (n:Kgterms) REQUIRE (n.project, n.kgterms_key) IS UNIQUE;
CREATE INDEX kgterms_term IF NOT EXISTS FOR (n:Term) ON (n.project, n.id);
CREATE INDEX kgterms_variant IF NOT EXISTS FOR (n:Variant) ON (n.project, n.lower);
CREATE INDEX kgterms_document IF NOT EXISTS FOR (n:Document) ON (n.project, n.id);
CREATE INDEX kgterms_concept IF NOT EXISTS FOR (n:Concept) ON (n.project, n.iri);
