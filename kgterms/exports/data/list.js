// The searchable list at the side of each view.

const ROWS_AT_A_TIME = 100;

class SideList {
  /**
   * `names(item)` are the texts that find an item, its own name first. Its row shows that name, or `name(item)`, and
   * `count(item)`; choosing it leads to `address(item)`. `keys` are further shortcuts to tell of.
   */
  constructor(container, { items, noun, prompt, keys, names, name, count, address }) {
    Object.assign(this, { items, noun, names, name, count, address, id: container.id });
    const onkeydown = (event) => this.pressed(event);
    this.search = element("input", {
      type: "search",
      placeholder: prompt,
      "aria-label": prompt,
      oninput: () => this.filter(),
      onkeydown,
    });
    this.tally = element("p", { class: "quiet", role: "status" });
    this.box = element("ul", { role: "listbox", tabindex: 0, "aria-label": `${noun}s`, onkeydown });
    const hints = Object.entries({ "/": "search", "↑↓": "move", ...keys });
    const help = hints.flatMap(([key, effect]) => [element("kbd", {}, key), ` ${effect} `]);
    container.append(this.search, this.tally, this.box, element("p", { class: "quiet" }, help));
    this.filter();
  }

  focusSearch() {
    this.search.focus();
    this.search.select();
  }

  filter() {
    const { query } = this;
    this.found = query ? this.matching(query) : this.items.map((item) => ({ item }));
    this.tally.textContent = counted(this.found.length, this.noun) + (query && " found");
    this.box.replaceChildren();
    this.box.scrollTop = 0;
    this.extend();
    this.select(this.selected);
  }

  /** Whole names first, then those that begin with the query, then those that hold it. */
  matching(query) {
    this.index ??= this.items.map((item) => this.names(item).map(searchable));
    const tests = [(name) => name === query, (name) => name.startsWith(query), (name) => name.includes(query)];
    const tiers = tests.map(() => []);
    this.index.forEach((names, position) => {
      const tier = tests.findIndex((test) => names.some(test));
      if (tier < 0) return;
      const item = this.items[position];
      const place = names.findIndex(tests[tier]);
      tiers[tier].push({ item, foundBy: place ? this.names(item)[place] : null });
    });
    return tiers.flat();
  }

  extend() {
    const start = this.box.childElementCount;
    const next = this.found.slice(start, start + ROWS_AT_A_TIME);
    this.box.append(...next.map((found, offset) => this.row(found, start + offset)));
    if (this.box.childElementCount < this.found.length) whenSeen(this.box.lastChild, () => this.extend());
  }

  row({ item, foundBy }, position) {
    const attributes = {
      id: `${this.id}-${position}`,
      role: "option",
      "aria-selected": String(item === this.selected),
      onclick: () => location.assign(this.address(item)),
    };
    const name = element("span", {}, this.name?.(item) ?? this.names(item)[0], foundBy && quiet(` · ${foundBy}`));
    return element("li", attributes, name, quiet(this.count(item)));
  }

  get query() {
    return searchable(this.search.value);
  }

  get position() {
    return this.found.findIndex(({ item }) => item === this.selected);
  }

  select(item) {
    this.selected = item;
    this.box.querySelector('[aria-selected="true"]')?.setAttribute("aria-selected", "false");
    const row = this.box.children[this.position];
    row?.setAttribute("aria-selected", "true");
    this.box.setAttribute("aria-activedescendant", row?.id ?? "");
    return row;
  }

  /** Go to the item at this place in the list, without filling the browser's history with every step. */
  goTo(position) {
    const item = this.found[position]?.item;
    if (!item) return;
    while (position >= this.box.childElementCount) this.extend();
    this.select(item)?.scrollIntoView({ block: "nearest" });
    history.replaceState(null, "", this.address(item));
    route();
  }

  pressed(event) {
    const inSearch = event.target === this.search;
    if (event.key === "ArrowDown") this.goTo(this.position + 1);
    else if (event.key === "ArrowUp") this.goTo(this.position - 1);
    else if (event.key === "Enter" && inSearch) this.goTo(0);
    else return;
    this.box.focus();
    event.preventDefault();
  }
}
