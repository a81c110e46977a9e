// The Clusters view: a map in which related clusters share a region, and the members of the chosen one.

const GOLDEN_ANGLE = 137.5; // hues this far apart stay distinct however many regions there are

const clusterAddress = (cluster) => `#clusters/${cluster.id}`;

class ClustersView {
  constructor() {
    this.list = new SideList(byId("cluster-list"), {
      items: clusters,
      noun: "cluster",
      prompt: "Search clusters by any term",
      names: (cluster) => [cluster.label, ...cluster.terms.flatMap(spellingsOf)],
      row: (cluster, foundBy) => [element("span", {}, cluster.label, foundBy && quiet(` · ${foundBy}`)), quiet(cluster.terms.length)],
      address: clusterAddress,
    });
  }

  show(id) {
    const cluster = clusters[id];
    this.list.select(cluster);
    const title = cluster?.label ?? "Map of the clusters";
    const note = cluster
      ? counted(cluster.terms.length, "term")
      : "Each tile is a cluster: the more its terms are used, the larger. Related clusters share a colour. Choose a tile to see its terms.";
    const heading = element("div", {}, element("h1", {}, title), element("p", { class: "quiet" }, note));
    const whole = cluster && element("a", { href: "#clusters" }, "← Whole map");
    byId("cluster").replaceChildren(element("div", { class: "heading" }, heading, whole), chips(cluster?.terms ?? [], termChip));
    this.draw();
  }

  draw() {
    drawMap(this.list.selected);
  }
}

/** The whole map, or the region of the chosen cluster. */
function drawMap(chosen) {
  const isDark = document.documentElement.dataset.theme === "dark";
  const colour = (region, light, dark) => `hsl(${Math.round(220 + region * GOLDEN_ANGLE) % 360}, ${isDark ? dark : light})`;
  const shown = clusters.filter((cluster) => !chosen || cluster.region === chosen.region);
  const tiles = [{ id: "all", parent: "", label: " ", size: 0, fill: "rgba(0, 0, 0, 0)", note: "", address: "#clusters" }];
  for (const [region, members] of Map.groupBy(shown, (cluster) => cluster.region)) {
    const id = `region ${region}`;
    const label = `<b>${plotText(members.slice(0, 2).map((cluster) => cluster.label).join(" · "), 200)}</b>`;
    const note = counted(members.length, "cluster");
    const fill = colour(region, "52%, 78%", "32%, 22%");
    tiles.push({ id, parent: "all", label, size: 0, fill, note, address: clusterAddress(members[0]) });
    for (const cluster of members) {
      tiles.push({
        id: cluster.id,
        parent: id,
        label: plotText(cluster.label, 14),
        size: sum(cluster.terms.map((term) => term.frequency)),
        fill: cluster === chosen ? themeColour("accent") : colour(region, "65%, 91%", "32%, 32%"),
        ink: cluster === chosen ? "on-accent" : "text",
        note: cluster.terms.slice(0, 8).map((term) => plotText(term.label, 60)).join("<br>"),
        address: clusterAddress(cluster),
      });
    }
  }
  const column = (name) => tiles.map((tile) => tile[name]);
  const trace = {
    type: "treemap",
    ids: column("id"),
    parents: column("parent"),
    labels: column("label"),
    values: column("size"),
    customdata: column("address"),
    hovertext: column("note"),
    hoverinfo: "text",
    textposition: "middle center",
    textfont: { size: 13, color: tiles.map(({ ink }) => themeColour(ink ?? "text")) },
    marker: { colors: column("fill"), cornerradius: 4, line: { width: 0 }, pad: { t: 22, l: 3, r: 3, b: 3 } },
    tiling: { pad: 2, squarifyratio: 1.3 },
    pathbar: { visible: false },
  };
  const plotly_treemapclick = ({ points: [point] }) => {
    location.assign(point.customdata);
    return false; // in place of Plotly's own zoom
  };
  return plot(byId("map"), [trace], { uniformtext: { minsize: 11, mode: "hide" } }, { plotly_treemapclick });
}
