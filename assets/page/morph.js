// Brings the document in line with new HTML, touching only what differs. Focus, typing and transitions go on.

/** @type {WeakMap<HTMLInputElement, string>} */
const sentTexts = new WeakMap();

/**
 * This text leaves the field when its `data-sent` changes. What is typed meanwhile stays.
 * @param {HTMLInputElement} field
 */
export function noteSent(field) {
  if (field.hasAttribute("data-sent")) sentTexts.set(field, field.value);
}

/**
 * @param {Element} root
 * @param {string} html
 */
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(root, template.content);
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.id : "";
}

/**
 * No node is ever moved, since that would take its focus.
 * @param {Node} parent
 * @param {Node} wanted
 */
function morphChildren(parent, wanted) {
  const rest = [...parent.childNodes];
  for (const child of [...wanted.childNodes]) {
    const isSame = (/** @type {Node} */ old) => old.nodeName === child.nodeName && idOf(old) === idOf(child);
    // Without an id, a node may stand in only for one that comes before the next wanted id.
    const stays = (/** @type {Node} */ old) => [...wanted.childNodes].some((it) => idOf(it) && idOf(it) === idOf(old));
    const index = rest.findIndex((old) => isSame(old) || (!idOf(child) && idOf(old) && stays(old)));
    const old = rest[index];
    if (old && isSame(old)) {
      for (const gone of rest.splice(0, index + 1).slice(0, -1)) gone.remove();
      morphNode(old, child);
    } else {
      parent.insertBefore(child, rest[0] ?? null);
    }
  }
  for (const gone of rest) gone.remove();
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function morphNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (!(node instanceof Element && wanted instanceof Element)) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node instanceof HTMLInputElement && node.getAttribute("data-sent") !== wanted.getAttribute("data-sent")) {
    const sent = sentTexts.get(node) ?? "";
    if (node.value.startsWith(sent)) node.value = node.value.slice(sent.length);
    sentTexts.delete(node);
  }
  // Whether a dialog or a details element is open is the browser's business.
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
