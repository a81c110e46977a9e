// The Proposals view: the terms that the ontology lacks, under the parent that each most likely has.

const GROUPS_AT_A_TIME = 6;
const ROWS_AT_FIRST = 5;

/** The parents, in the order of the child most worth adding. */
function proposalGroups() {
  const proposed = [...new Set(data.proposals.map(([term]) => terms[term]))];
  const byParent = Map.groupBy(proposed, (term) => term.proposals[0].concept);
  return [...byParent].map(([concept, children], position) => ({ position, concept, children }));
}

class ProposalsView {
  constructor() {
    this.groups = proposalGroups();
    this.list = new SideList(byId("parent-list"), {
      items: this.groups,
      noun: "parent",
      prompt: "Search parents and new terms",
      names: ({ concept, children }) => [concept.label, ...children.flatMap(spellingsOf)],
      count: ({ children }) => children.length,
      address: ({ position }) => `#proposals/${position}`,
    });
  }

  show(id) {
    const first = this.groups[id] ?? this.list.selected ?? this.groups[0];
    const page = byId("proposals");
    if (!first) {
      page.replaceChildren(
        element("p", { class: "empty" }, "There are no proposals. They need an ontology that lacks some of the terms."),
      );
      return;
    }
    this.list.select(first);
    const note =
      "Accept adds the term under the parent shown. Reject says that it is not a term at all. Save when you are done.";
    page.replaceChildren(titled("Proposed additions", note));
    page.parentNode.scrollTop = 0;
    this.extend(page, first.position);
  }

  extend(page, start) {
    const stop = start + GROUPS_AT_A_TIME;
    page.append(...this.groups.slice(start, stop).map((group) => groupCard(group, this.list.query)));
    if (stop < this.groups.length) whenSeen(page.lastChild, () => this.extend(page, stop));
  }
}

/** A parent can have thousands of children, so they come a few at a time, with those that were searched for first. */
function groupCard({ concept, children }, query) {
  const isFound = (term) => spellingsOf(term).some((spelling) => searchable(spelling).includes(query));
  const waiting = query ? [...children.filter(isFound), ...children.filter((term) => !isFound(term))] : [...children];
  const more = element("button", { class: "more", onclick: () => showNext(4 * ROWS_AT_FIRST).focus() });
  const showNext = (count) => {
    const rows = waiting.splice(0, count).map(proposalRow);
    more.before(...rows);
    more.textContent = `Show more (${waiting.length.toLocaleString("en")} left)`;
    more.hidden = !waiting.length;
    return rows[0].querySelector("a");
  };
  const definition = concept.definition && element("p", { class: "quiet" }, concept.definition);
  const section = card(concept.label, concept.iri, definition, more);
  showNext(ROWS_AT_FIRST);
  return section;
}

function proposalRow(term) {
  const options = term.proposals.map(({ concept, confidence, decided }) => {
    const attributes = { value: concept.iri, selected: decisions.get(term.id)?.parent === concept.iri };
    return element("option", attributes, `${decided ? "chosen" : percent(confidence)} · ${concept.label}`);
  });
  const onchange = () => verdictOf(term) === "accept" && decide(term, { verdict: "accept", parent: parent.value });
  const parent = element("select", { "aria-label": `Parent of ${term.label}`, onchange }, options);
  const evidence = element(
    "div",
    {},
    termName("a", term, { href: termAddress(term) }),
    quiet(` · ${counted(term.frequency, "mention")}`),
    term.examples.slice(0, 1).map((example) => quotation(example, term)),
  );
  return element(
    "div",
    { class: "proposal" },
    evidence,
    parent,
    verdictButtons(term, () => parent.value),
  );
}
