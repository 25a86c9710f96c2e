// Building elements. Children become text nodes, so no name or note is ever read as markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name === "class") node.setAttribute(name, present([value]).join(" "));
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace what is in a node. The keyboard's focus stays on the control with the same data-key. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  node.replaceChildren(...present(children));
  if (!focused || focused.isConnected) return;
  const twin = [...node.querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === focused.dataset.key,
  );
  (twin ?? node.closest("[tabindex], dialog"))?.focus({ preventScroll: true });
}

// A browser drops a click whose button was redrawn between the press and the release.
let pressed = null;
addEventListener("mousedown", (event) => {
  pressed = event.button === 0 && event.target.closest("button[data-key]");
});
addEventListener("mouseup", ({ target, detail }) => {
  if (!pressed || pressed.isConnected) return;
  const twin = target.closest(`button[data-key="${CSS.escape(pressed.dataset.key)}"]`);
  twin?.dispatchEvent(new MouseEvent("click", { detail }));
});

/** The second click of a double click is no second wish. */
export const once = (act) => (event) => event.detail > 1 || act(event);

export const button = (label, act, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick: once(act), ...attributes }, label);

export const field = (label, attributes) =>
  h("label", { class: attributes.type === "number" ? "" : "grow" }, label, h("input", attributes));

export const check = (label, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), label);

/** `act` gets the fields and the pressed button's value. If its reply is good, they are cleared. */
export function form(act, ...children) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    if ((await act(fields, event.submitter?.value))?.ok) event.target.reset();
  };
  return h("form", { class: "row", autocomplete: "off", onsubmit }, children);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
