// Views describe the page with `h`; `patch` changes only what differs, so focus and typing survive.
// Strings only ever become text nodes: there is no way to pass markup.

/**
 * @typedef {View | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[]} Child
 * @typedef {Event & {currentTarget: HTMLInputElement}} InputEvent
 * @typedef {{
 *   key?: string | number,
 *   onclick?: (event: MouseEvent) => unknown,
 *   oninput?: (event: InputEvent) => unknown,
 *   onchange?: (event: InputEvent) => unknown,
 *   onfocus?: (event: InputEvent) => unknown,
 *   onsubmit?: (event: Event & {currentTarget: HTMLFormElement}) => unknown,
 *   [name: string]: unknown,
 * }} Props
 */

const SVG = "http://www.w3.org/2000/svg";

export class View {
  /** @param {string} selector @param {Props} props @param {Leaf[]} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/** @param {string} selector a tag and its classes, as in `p.hint` @param {(Props | Child)[]} parts */
export function h(selector, ...parts) {
  const props = parts[0]?.constructor === Object ? /** @type {Props} */ (parts.shift()) : {};
  return new View(selector, props, /** @type {Leaf[]} */ (parts.flat()));
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name a file in `styles/` that the first load does without */
export function loadStyles(name) {
  const loaded =
    sheets.get(name) ??
    new Promise((onload, onerror) => {
      const link = { rel: "stylesheet", href: `styles/${name}.css`, onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), link));
    });
  sheets.set(name, loaded);
  return loaded;
}

/** @typedef {Map<string, {node: Node, child: View | string}>} Drawing what a parent was given, by slot */

/** @type {WeakMap<Element, Drawing>} */
const drawings = new WeakMap();

/** @param {Element} parent @param {Leaf[]} children */
export function patch(parent, children) {
  const before = drawings.get(parent) ?? new Map();
  /** @type {Drawing} */
  const now = new Map();
  children.forEach((leaf, index) => {
    if (!leaf && leaf !== 0) return;
    const child = leaf instanceof View ? leaf : `${leaf}`;
    const slot =
      child instanceof View ? `${child.selector} ${child.props.key ?? index}` : `${index}:${child}`;
    const kept = before.get(slot);
    const node = kept?.node ?? create(child, parent);
    if (child instanceof View) update(node, child, kept?.child.props ?? {});
    now.set(slot, { node, child });
  });
  drawings.set(parent, now);
  // A browser's translation swaps the text for nodes of its own. They stay until the words change.
  if (`${[...before.keys()]}` !== `${[...now.keys()]}`) arrange(parent, now);
}

/** @param {Element} parent @param {Drawing} drawing */
function arrange(parent, drawing) {
  const nodes = new Set([...drawing.values()].map(({ node }) => node));
  for (const node of [...parent.childNodes]) if (!nodes.has(node)) node.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {View | string} child @param {Element} parent */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  const [tag] = child.selector.split(".");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

/** @param {HTMLElement} element @param {View} view @param {Props} before */
function update(element, { selector, props, children }, before) {
  props.class = [...selector.split(".").slice(1), props.class].filter(Boolean).join(" ") || null;
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on") || name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (name.startsWith("--")) element.style.setProperty(name, `${value}`);
    else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, `${value}`);
  }
  patch(element, children);
}
