// Views are functions from state to a description of elements. After every event the whole page is
// described anew, and only what differs is changed, so focus, scrolling and transitions survive.

/**
 * Attributes by name, and also: `on...` handlers, more of `class`, `value`, `checked`, `style` as an object, `key`
 * (the element is made anew when it changes) and `drawn` (called with the element after each draw).
 * @typedef {Record<string, unknown>} Props
 * @typedef {{ selector: string, props: Props, children: Item[] }} Description
 * @typedef {Description | string} Item
 * @typedef {Item | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Props} */
const NO_PROPS = {};

/** @type {WeakMap<Node, Description>} */
const described = new WeakMap();
/** @type {(() => void)[]} */
const afterDraw = [];
let drawPage = () => {};
let isDrawDue = false;

/**
 * Describes an element. A string among the children is always text, never markup.
 * @param {string} selector A tag and classes that never change, such as `button.primary`.
 * @param {Props | null} [props]
 * @param {Children} children
 * @returns {Description}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? NO_PROPS, children: addItems([], children) };
}

/**
 * Shows `view` in `root`, now and after every `redraw`.
 * @param {Element} root
 * @param {() => Child} view
 */
export function mount(root, view) {
  drawPage = () => {
    isDrawDue = false;
    patchChildren(root, addItems([], view()));
    for (const call of afterDraw.splice(0)) call();
  };
  drawPage();
}

/** Draws the page before the next frame. A handler needs no call, unless it awaits twice. */
export function redraw() {
  if (!isDrawDue) requestAnimationFrame(() => drawPage());
  isDrawDue = true;
}

/**
 * Runs `action`, and redraws when it returns and when its promise settles.
 * @param {() => unknown} action
 */
export async function act(action) {
  try {
    redraw();
    await action();
  } finally {
    redraw();
  }
}

/**
 * A child that is left out keeps its place as empty text, so that its siblings keep theirs.
 * @param {Item[]} items
 * @param {Child} child
 */
function addItems(items, child) {
  if (Array.isArray(child)) for (const each of child) addItems(items, each);
  else if (typeof child === "number") items.push(`${child}`);
  else items.push(typeof child === "boolean" ? "" : (child ?? ""));
  return items;
}

/**
 * @param {Element} parent
 * @param {Item[]} items
 */
function patchChildren(parent, items) {
  let node = parent.firstChild;
  for (const item of items) {
    const fitting = node && fits(node, item) ? node : create(parent, item);
    if (typeof item !== "string") patchElement(/** @type {HTMLElement} */ (fitting), item);
    else if (fitting.nodeValue !== item) fitting.nodeValue = item;
    if (!node) parent.append(fitting);
    else if (node !== fitting) node.replaceWith(fitting);
    node = fitting.nextSibling;
  }
  while (node?.nextSibling) node.nextSibling.remove();
  node?.remove();
}

/**
 * @param {Node} node
 * @param {Item} item
 */
function fits(node, item) {
  if (typeof item === "string") return node instanceof Text;
  const old = described.get(node);
  return old?.selector === item.selector && old.props.key === item.props.key;
}

/**
 * @param {Element} parent
 * @param {Item} item
 * @returns {ChildNode}
 */
function create(parent, item) {
  if (typeof item === "string") return new Text();
  const [tag, ...classes] = item.selector.split(".");
  const element = document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag || "div");
  element.classList.add(...classes);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 */
function patchElement(element, description) {
  if (described.get(element) === description) return;
  const old = described.get(element)?.props ?? NO_PROPS;
  const { props, children } = description;
  described.set(element, description);
  // The children come first, because a list's value must be among its options.
  patchChildren(element, children);
  for (const name in old) if (!(name in props)) setProp(element, name, undefined, old[name]);
  for (const name in props)
    if (props[name] !== old[name]) setProp(element, name, props[name], old[name]);
  const { drawn } = props;
  if (typeof drawn === "function") afterDraw.push(() => drawn(element));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 * @param {unknown} old
 */
function setProp(element, name, value, old) {
  if (name === "key" || name === "drawn") return;
  if (name.startsWith("on")) {
    if (value && !old) element.addEventListener(name.slice(2), dispatch);
  } else if (name === "class") {
    element.classList.remove(...classesIn(old));
    element.classList.add(...classesIn(value));
  } else if (name === "style") {
    if (JSON.stringify(value) === JSON.stringify(old)) return;
    element.style.cssText = "";
    for (const [key, to] of Object.entries(value ?? {})) element.style.setProperty(key, to);
  } else if (name === "value" || name === "checked") {
    // Setting the value that a field already has would move its caret.
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
  } else if (value === undefined || value === null) element.removeAttribute(name);
  else if (typeof value !== "boolean" || name.startsWith("aria-")) {
    element.setAttribute(name, `${value}`);
  } else element.toggleAttribute(name, value);
}

/** @param {unknown} value */
function classesIn(value) {
  return `${value || ""}`.match(/\S+/g) ?? [];
}

/**
 * Calls the handler that the element had when it was last drawn.
 * @param {Event} event
 */
function dispatch(event) {
  // A click that comes within a frame of the last must see what that one did.
  if (event.type === "click" && isDrawDue) drawPage();
  const handler = described.get(/** @type {Node} */ (event.currentTarget))?.props[
    `on${event.type}`
  ];
  if (typeof handler === "function") act(() => handler(event));
}
