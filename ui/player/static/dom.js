// Building elements. Text always goes in as text, never as HTML.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// A box that is being typed in is left alone.
export function setValue(input, text) {
  if (!input.dataset.typing) input.value = text;
}

export function textBox(label, commit) {
  const box = element("input", { type: "text", "aria-label": label, spellcheck: "false" });
  box.oninput = () => (box.dataset.typing = "yes");
  box.onblur = () => delete box.dataset.typing;
  box.onchange = () => {
    delete box.dataset.typing;
    commit(box.value.trim());
  };
  return box;
}

// Text that is not a number goes to Python as it is, and Python says what is wrong with it.
export function numberOr(text) {
  return text !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

// Call back once, when the pointer that is now down is let go anywhere.
export function onRelease(callback) {
  const done = new AbortController();
  const release = () => {
    done.abort();
    callback();
  };
  for (const name of ["pointerup", "pointercancel"]) {
    window.addEventListener(name, release, { signal: done.signal });
  }
}
