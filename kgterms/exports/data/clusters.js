// The Clusters view: a map in which related clusters share a region, and the members of the chosen one.

const GOLDEN_ANGLE = 137.5; // hues this far apart stay distinct however many regions there are
const OVERVIEW_TILES = 100; // about as many as have room for a name

const clusterAddress = (cluster) => `#clusters/${cluster.id}`;
const shortName = (cluster) => cluster.label.split(", ")[0];

class ClustersView {
  constructor() {
    this.regions = [...Map.groupBy(clusters, (cluster) => cluster.region).values()];
    this.list = new SideList(byId("cluster-list"), {
      items: clusters,
      noun: "cluster",
      prompt: "Search clusters by any term",
      names: (cluster) => [cluster.label, ...cluster.terms.flatMap(spellingsOf)],
      count: (cluster) => cluster.terms.length,
      address: clusterAddress,
    });
  }

  show(id) {
    const cluster = clusters[id];
    this.list.select(cluster);
    const heading = cluster
      ? [
          titled(cluster.label, counted(cluster.terms.length, "term")),
          element("a", { href: "#clusters" }, "← Whole map"),
        ]
      : [
          titled(
            "Map of the clusters",
            "Tiles are clusters, and related ones share a colour. Choose one to see its terms and its whole region.",
          ),
        ];
    byId("cluster-heading").replaceChildren(...heading);
    const member = (term) => element("li", {}, termName("a", term, { href: termAddress(term) }), quiet(term.frequency));
    byId("members").replaceChildren(...(cluster?.terms ?? []).map(member));
    byId("members").hidden = !cluster;
    this.draw();
  }

  /** The leading clusters of every region, or all of the chosen cluster's region. */
  draw() {
    const chosen = this.list.selected;
    const tiles = chosen
      ? regionTiles(
          this.regions.find(([first]) => first.region === chosen.region),
          Infinity,
          chosen,
        )
      : this.regions.flatMap((members) =>
          regionTiles(members, Math.ceil((OVERVIEW_TILES * members.length) / clusters.length)),
        );
    drawMap([
      { id: "all", parent: "", label: " ", size: 0, fill: themeColour("page"), note: "", address: "#clusters" },
      ...tiles,
    ]);
  }
}

/** A frame for the region, and a tile for each of its first clusters: the more terms, the larger. */
function regionTiles(members, limit, chosen) {
  const [first] = members;
  const hue = Math.round(220 + first.region * GOLDEN_ANGLE) % 360;
  const fill = (tone) => `hsl(${hue}, ${themeColour(tone)})`;
  const hidden = members.length - limit;
  const frame = {
    id: `region ${first.region}`,
    parent: "all",
    label: `<b>${plotText(shortName(first), 200)}</b>${hidden > 0 ? ` +${hidden}` : ""}`,
    size: 0,
    fill: fill("region-tone"),
    note: counted(members.length, "cluster"),
    address: clusterAddress(first),
  };
  const tile = (cluster) => ({
    id: cluster.id,
    parent: frame.id,
    label: plotText(shortName(cluster), 12),
    size: Math.sqrt(cluster.terms.length),
    fill: cluster === chosen ? themeColour("accent") : fill("tile-tone"),
    ink: cluster === chosen ? "on-accent" : "text",
    note: cluster.terms
      .slice(0, 8)
      .map((term) => plotText(term.label, 60))
      .join("<br>"),
    address: clusterAddress(cluster),
  });
  return [frame, ...members.slice(0, limit).map(tile)];
}

function drawMap(tiles) {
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
    textfont: { size: 12, color: column("ink").map((ink) => themeColour(ink ?? "text")) },
    marker: { colors: column("fill"), cornerradius: 4, line: { width: 0 }, pad: { t: 22, l: 3, r: 3, b: 3 } },
    tiling: { pad: 2, squarifyratio: 1 },
    pathbar: { visible: false },
  };
  const plotly_treemapclick = ({ points: [point] }) => {
    location.assign(point.customdata);
    return false; // in place of Plotly's own zoom
  };
  return plot(byId("map"), [trace], {}, { plotly_treemapclick });
}
