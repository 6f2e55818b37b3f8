// Makes one tree look like another while keeping its nodes: a button that is replaced between the
// press and the release of a fast click would lose that click.

const isTwin = (a, b) => a.nodeName === b.nodeName && a.id === b.id;

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

export function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  if (old.matches("details")) fresh.open = old.open;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const child of [...old.children]) {
    if (child.id && ![...fresh.children].some((other) => isTwin(child, other))) child.remove();
  }
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    // An element with an id never moves, which would cost it the focus. The rest give way.
    while (next && child.nodeType === Node.ELEMENT_NODE && !isTwin(next, child)) {
      if (next.id || (child.id && !old.querySelector(`:scope > #${child.id}`))) break;
      next = drop(next);
    }
    if (next && isTwin(next, child)) {
      patch(next, child);
      next = next.nextSibling;
    } else {
      old.insertBefore(child, next);
    }
  }
  while (next) next = drop(next);
}
