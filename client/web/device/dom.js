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

/** @type {WeakMap<Node, {slot: string, props: Props}>} */
const drawn = new WeakMap();

/** @param {Element} parent @param {Leaf[]} children */
export function patch(parent, children) {
  /** @type {Map<string | undefined, View | string>} */
  const wanted = new Map();
  children.forEach((child, index) => {
    if (child instanceof View) wanted.set(`${child.selector} ${child.props.key ?? index}`, child);
    else if (child || child === 0) wanted.set(`${index}`, `${child}`);
  });
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const slot = drawn.get(node)?.slot;
    if (wanted.has(slot)) kept.set(slot, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [slot = "", child] of wanted) {
    const node = kept.get(slot) ?? create(child, parent);
    if (child instanceof View) update(node, child);
    else if (node.data !== child) node.data = child;
    drawn.set(node, { slot, props: child instanceof View ? child.props : {} });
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

/** @param {HTMLElement} element @param {View} view */
function update(element, { selector, props, children }) {
  props.class = [...selector.split(".").slice(1), props.class].filter(Boolean).join(" ") || null;
  const before = drawn.get(element)?.props ?? {};
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on") || name === "value" || name === "checked") {
      Reflect.set(element, name, value);
    } else if (name.startsWith("--")) element.style.setProperty(name, `${value}`);
    else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, `${value}`);
  }
  patch(element, children);
}
