// The Terms view: one term with its spellings, neighbours, sentences and place.

const MATCH_TITLES = {
  known: "In the ontology as",
  synonym: "A new synonym of",
  ambiguous: "May be the concept",
  obsolete: "Names the obsolete concept",
};
const CHIPS_SHOWN = 16;

class TermsView {
  constructor() {
    this.list = new SideList(byId("term-list"), {
      items: terms,
      noun: "term",
      prompt: "Search by any spelling",
      keys: { A: "accept", R: "reject" },
      names: spellingsOf,
      name: (term) => termName("span", term),
      count: (term) => term.frequency,
      address: termAddress,
    });
    buildSliders(byId("weights"), () => this.draw());
    byId("no-terms").hidden = terms.length > 0;
    byId("term").hidden = !terms.length;
  }

  show(id) {
    const term = termsById.get(id) ?? this.list.selected ?? terms[0];
    if (!term) return;
    this.list.select(term);
    byId("term-heading").replaceChildren(...termHeading(term));
    const sentences = term.examples.map((example) => quotation(example, term));
    byId("term-evidence").replaceChildren(card("In the text", null, sentences), card("Its place", null, placeOf(term)));
    this.draw();
  }

  draw() {
    if (!this.list.selected) return;
    const neighbours = neighboursOf(this.list.selected);
    byId("neighbours").replaceChildren(neighbourTable(neighbours));
    drawGraph(this.list.selected, neighbours);
  }

  /** Decide on the term that is shown, and move on to the next. */
  decide(verdict) {
    if (!this.list.selected) return;
    toggleVerdict(this.list.selected, verdict);
    if (this.list.position >= 0) this.list.goTo(this.list.position + 1);
  }
}

function termHeading(term) {
  const usage = `${counted(term.frequency, "mention")} in ${counted(term.documents, "document")} · ${term.id}`;
  const variant = ([form, kind]) => element("span", { class: "chip" }, form, quiet(kind));
  return [
    element("div", { class: "heading" }, titled(term.label, usage), verdictButtons(term)),
    chips(term.variants, variant),
  ];
}

/** The first few items, and a button for the rest. */
function chips(items, chip) {
  const container = element("div", { class: "chips" }, items.slice(0, CHIPS_SHOWN).map(chip));
  const rest = items.slice(CHIPS_SHOWN);
  const onclick = (event) => event.target.replaceWith(...rest.map(chip));
  if (rest.length) container.append(element("button", { class: "chip", onclick }, `${rest.length} more`));
  return container;
}

function neighbourTable(neighbours) {
  if (!neighbours.length) return element("p", { class: "empty" }, "No term is related to this one by these weights.");
  const titles = ["Term", "Score", "Share of each measure, %"].map((title) => element("th", { class: "quiet" }, title));
  const rows = neighbours.map(({ term, score, shares }) => {
    const link = termName("a", term, { href: termAddress(term), title: term.label });
    const cells = [link, score.toFixed(2), shareBar(shares, score / neighbours[0].score)];
    return element(
      "tr",
      {},
      cells.map((cell) => element("td", {}, cell)),
    );
  });
  return element("table", {}, element("thead", {}, element("tr", {}, titles)), element("tbody", {}, rows));
}

/** A bar as long as the score, in a part for each measure. Parts with room for it state their share. */
function shareBar(shares, length) {
  const present = shares.filter(({ share }) => share > 0);
  const told = present.map(({ measure, share, value }) => `${measure.title} ${value.toFixed(2)}: ${percent(share)}`);
  const parts = present.map(({ measure, share }) =>
    element(
      "span",
      { style: `flex: ${100 * share}; background: ${measure.colour}` },
      share * length > 0.09 && Math.round(100 * share),
    ),
  );
  const attributes = { role: "img", title: told.join("\n"), "aria-label": told.join(", ") };
  return element("div", { class: "bar", style: `width: ${percent(length)}`, ...attributes }, parts);
}

function placeOf(term) {
  const conceptChip = ({ concept, confidence }) =>
    element(
      "span",
      { class: "chip", title: concept.iri },
      concept.label,
      confidence != null && quiet(percent(confidence)),
    );
  const clusterChip = (cluster) =>
    element(
      "a",
      { class: "chip", href: clusterAddress(cluster) },
      cluster.label,
      quiet(counted(cluster.terms.length, "term")),
    );
  const facts = [
    [MATCH_TITLES[term.matches[0]?.status], term.matches, conceptChip],
    ["New to the ontology; proposed under", term.proposals.slice(0, 3), conceptChip],
    ["Broader", term.broader, termChip],
    ["Narrower", term.narrower, termChip],
    ["Cluster", term.cluster ? [term.cluster] : [], clusterChip],
  ];
  const rows = facts
    .filter(([, items]) => items.length)
    .flatMap(([title, items, chip]) => [
      element("dt", { class: "quiet" }, title),
      element("dd", {}, chips(items, chip)),
    ]);
  return element("dl", {}, rows);
}
