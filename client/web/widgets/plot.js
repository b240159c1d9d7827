import { h } from "../device/dom.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 120, 8];

/**
 * Lines that share one scale, with its ends written beside them.
 * @param {string} label what the plot says, for those who can't see it
 * @param {{look: string, values: number[]}[]} lines
 * @param {{steps?: number, cursor?: number | null}} [options] the least width in steps, and one to mark
 */
export function plot(label, lines, { steps = 1, cursor = null } = {}) {
  const all = lines.flatMap(({ values }) => values);
  const low = Math.min(...all);
  const high = Math.max(...all, low + 1);
  const last = lines[0].values.length - 1;
  /** @param {number} step */
  const x = (step) => (MARGIN + ((WIDTH - 2 * MARGIN) * step) / Math.max(steps, last)).toFixed(1);
  /** @param {number} value */
  const y = (value) =>
    (MARGIN + ((HEIGHT - 2 * MARGIN) * (high - value)) / (high - low)).toFixed(1);
  const marked = cursor ?? last;
  const drawing = h(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
    h("path.grid", { d: [low, (low + high) / 2, high].map((v) => `M0 ${y(v)}H${WIDTH}`).join("") }),
    cursor !== null && h("path.cursor", { d: `M${x(cursor)} 0V${HEIGHT}` }),
    lines.flatMap(({ look, values }) => [
      h(`polyline.${look}`, { points: values.map((v, step) => `${x(step)},${y(v)}`).join(" ") }),
      h(`path.dot.${look}`, { d: `M${x(marked)} ${y(values[marked])}h.01` }),
    ]),
  );
  const scale = h("div.scale", h("span", high), h("span", low));
  return h("div.plot", { role: "img", "aria-label": label }, scale, drawing);
}
