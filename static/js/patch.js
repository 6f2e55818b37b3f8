// Updates a DOM tree to match another one, reusing its nodes. If a button were replaced between
// mouse-down and mouse-up, the click would be lost.

const isSameKind = (a, b) => a.nodeName === b.nodeName && a.id === b.id;

function removeAndGetNext(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

export function patch(current, wanted) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    if (current.nodeValue !== wanted.nodeValue) current.nodeValue = wanted.nodeValue;
    return;
  }
  if (current.hasAttribute("data-keep")) return;
  if (current.matches("details")) wanted.open = current.open;
  for (const name of current.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) current.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
  for (const child of [...current.children]) {
    if (child.id && ![...wanted.children].some((other) => isSameKind(child, other))) child.remove();
  }
  let next = current.firstChild;
  for (const child of [...wanted.childNodes]) {
    // An element with an id is never moved, because moving it would lose the focus. Nodes without an id
    // are removed to make way for it.
    while (next && child.nodeType === Node.ELEMENT_NODE && !isSameKind(next, child)) {
      if (next.id || (child.id && !current.querySelector(`:scope > #${child.id}`))) break;
      next = removeAndGetNext(next);
    }
    if (next && isSameKind(next, child)) {
      patch(next, child);
      next = next.nextSibling;
    } else {
      current.insertBefore(child, next);
    }
  }
  while (next) next = removeAndGetNext(next);
}
