// Building elements. Text always goes in as text, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes A function among them is an event's handler.
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(node, { [name]: value });
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
export function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

/** @type {(node: Node, text: string) => void} */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * A box that is being typed in is left alone.
 * @type {(input: HTMLInputElement, text: string) => void}
 */
export function setValue(input, text) {
  if (!input.dataset.typing) input.value = text;
}

/** @type {(label: string, commit: (text: string) => void) => HTMLInputElement} */
export function textBox(label, commit) {
  const box = element("input", { type: "text", "aria-label": label, spellcheck: "false" });
  let watching = new AbortController();
  box.oninput = () => {
    if (box.dataset.typing) return;
    box.dataset.typing = "yes";
    watching.abort();
    watching = new AbortController();
    const options = { capture: true, signal: watching.signal };
    // Not everything takes the focus as it is pressed, and the value must get there before the click.
    window.addEventListener("pointerdown", ({ target }) => target !== box && box.blur(), options);
    window.addEventListener("popstate", () => delete box.dataset.typing, options);
  };
  box.onblur = () => {
    watching.abort();
    delete box.dataset.typing;
  };
  box.onchange = () => {
    delete box.dataset.typing;
    commit(box.value.trim());
  };
  return box;
}

/**
 * Call back once, when the pointer that is now down is let go anywhere.
 * @param {() => void} callback
 */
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

/**
 * Add or remove parts until there are `count`.
 * @template {{node: HTMLElement, remove(): void}} Part
 * @param {Part[]} parts
 * @param {number} count
 * @param {HTMLElement} parent
 * @param {(index: number) => Part} make
 */
export function resize(parts, count, parent, make) {
  for (const extra of parts.splice(count)) extra.remove();
  while (parts.length < count) {
    const part = make(parts.length);
    parts.push(part);
    parent.append(part.node);
  }
}
