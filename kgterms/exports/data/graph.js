// A term and its nearest neighbours as a graph: the term in the middle, and the more alike, the nearer.

const NEIGHBOURS_DRAWN = 10;
const NEAREST_RADIUS = 0.62;

/** How strongly the two are linked, in hundredths. */
function tie(first, second) {
  const score = (from, to) => links.score[from.linkRows.find((row) => terms[links.related[row]] === to)] ?? 0;
  return Math.max(score(first, second), score(second, first));
}

/** Round the circle, each neighbour is followed by the one that is most like it. */
function circularOrder(neighbours) {
  const order = neighbours.slice(0, 1);
  const rest = neighbours.slice(1);
  while (rest.length) {
    const ties = rest.map(({ term }) => tie(order.at(-1).term, term));
    order.push(...rest.splice(ties.indexOf(Math.max(...ties)), 1));
  }
  return order;
}

function placeNeighbours(neighbours, cluster) {
  const best = neighbours[0]?.score;
  const spread = best - neighbours.at(-1)?.score || 1;
  return circularOrder(neighbours).map((neighbour, place) => {
    const angle = (2 * Math.PI * place) / neighbours.length;
    const radius = NEAREST_RADIUS + ((1 - NEAREST_RADIUS) * (best - neighbour.score)) / spread;
    const [x, y] = [Math.sin(angle), Math.cos(angle)];
    const side = Math.abs(x) < 0.3 ? `${y > 0 ? "top" : "bottom"} center` : `middle ${x > 0 ? "right" : "left"}`;
    const colour = themeColour(neighbour.term.cluster === cluster ? "node" : "other-node");
    return { ...neighbour, x: radius * x, y: radius * y, side, colour };
  });
}

/** One trace for many lines, with a gap after each. */
function lines(pairs, color, width) {
  const along = (axis) => pairs.flatMap(([from, to]) => [from[axis], to[axis], null]);
  return { x: along("x"), y: along("y"), mode: "lines", hoverinfo: "skip", line: { color, width } };
}

function drawGraph(term, neighbours) {
  const nodes = placeNeighbours(neighbours.slice(0, NEIGHBOURS_DRAWN), term.cluster);
  const centre = { x: 0, y: 0 };
  const weakest = Math.min(...nodes.map((node) => tie(term, node.term)));
  const pairs = nodes.flatMap((first, place) => nodes.slice(place + 1).map((second) => [first, second]));
  const among = lines(pairs.filter(([first, second]) => tie(first.term, second.term) > weakest), themeColour("line"), 1);
  const spokes = lines(nodes.map((node) => [centre, node]), themeColour("other-node"), 1.75);
  const points = {
    x: nodes.map(({ x }) => x),
    y: nodes.map(({ y }) => y),
    customdata: nodes.map((node) => termAddress(node.term)),
    text: nodes.map((node) => plotText(node.term.label, 18)),
    textposition: nodes.map(({ side }) => side),
    hovertext: nodes.map((node) => `Score ${node.score.toFixed(2)} · ${counted(node.term.frequency, "mention")}`),
    hoverinfo: "text",
    mode: "markers+text",
    marker: {
      size: nodes.map((node) => 11 + 2 * Math.log(1 + node.term.frequency)),
      color: nodes.map(({ colour }) => colour),
      opacity: 1,
      line: { color: themeColour("surface"), width: 2 },
    },
  };
  const label = {
    ...centre,
    text: `<b>${plotText(term.label, 16)}</b>`,
    showarrow: false,
    font: { color: themeColour("on-accent") },
    bgcolor: themeColour("accent"),
    borderpad: 5,
  };
  const axis = (reach) => ({ visible: false, fixedrange: true, range: [-reach, reach] });
  const layout = { xaxis: axis(1.75), yaxis: axis(1.27), annotations: [label], hovermode: "closest", dragmode: false };
  const listeners = { plotly_click: ({ points: [point] }) => location.assign(point.customdata) };
  return plot(byId("graph"), [among, spokes, points], layout, listeners);
}
