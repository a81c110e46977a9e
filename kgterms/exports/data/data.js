// Unpacking what report_data.py wrote, and turning positions into references.

/** The text that was compressed into the element with this id. */
function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < binary.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** What a search compares: no capitals, accents, spaces or hyphens. */
const searchable = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Pd}\s]/gu, "");

const data = JSON.parse(await unpack("data"));
const { terms, clusters, links } = data;
const termsById = new Map(terms.map((term) => [term.id, term]));
const concepts = new Map(data.concepts.map((concept) => [concept.iri, concept]));

// The library is large, so the page is painted first and its drawings follow.
const painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const libraryLoaded = painted
  .then(() => unpack("library"))
  .then((code) => document.head.append(element("script", {}, code)));

for (const term of terms) Object.assign(term, { linkRows: [], broader: [], narrower: [], matches: [], proposals: [] });
links.term.forEach((term, row) => terms[term].linkRows.push(row));
for (const [term, parent] of data.broader) {
  terms[term].broader.push(terms[parent]);
  terms[parent].narrower.push(terms[term]);
}
for (const [term, iri, status] of data.matches) terms[term].matches.push({ concept: concepts.get(iri), status });
for (const [term, iri, confidence, decided] of data.proposals) {
  terms[term].proposals.push({ concept: concepts.get(iri), confidence, decided });
}
clusters.forEach((cluster, position) => {
  cluster.id = String(position);
  cluster.terms = cluster.terms.map((term) => terms[term]);
  for (const term of cluster.terms) term.cluster = cluster;
});

const spellingsOf = (term) => [term.label, ...term.variants.map(([form]) => form)];
