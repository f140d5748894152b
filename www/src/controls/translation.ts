// Keeps the page updating under a browser's translator, which replaces, merges and reorders text nodes that
// Preact still refers to. Each removed text node is reinserted empty, so Preact keeps a valid position. When
// Preact next changes that node or its siblings, the parent reverts to its source text and is translated again.
import { options } from "preact";

/** The untranslated `data` of each text node that was emptied or edited outside a render. */
const sourceTexts = new WeakMap<Node, string>();
/**
 * For each translated parent: its children as Preact rendered them, and the nodes that the translator added.
 */
const translations = new WeakMap<Node, { rendered: Node[]; added: Node[] }>();

/** Returns the children that `parent` had before the `childList` mutations in `records`. */
function getPreviousChildren(parent: Node, records: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const record of records.filter(({ target }) => target === parent).reverse()) {
    const added = [...record.addedNodes];
    children = children.filter((child) => !added.includes(child));
    const index = record.previousSibling ? children.indexOf(record.previousSibling) + 1 : 0;
    children.splice(index, 0, ...record.removedNodes);
  }
  return children;
}

function revertTranslation(parent: Node) {
  const { rendered = [], added = [] } = translations.get(parent) ?? {};
  translations.delete(parent);
  for (const node of added) if (node.parentNode === parent) parent.removeChild(node);
  for (const node of parent.childNodes) {
    node.nodeValue = sourceTexts.get(node) ?? node.nodeValue;
    sourceTexts.delete(node);
  }
  return rendered.filter((node) => node.parentNode === parent);
}

/** Moves only the nodes that are out of order, because moving an element blurs it. */
function sortChildren(parent: Node, order: Node[]) {
  let nextNode = parent.firstChild;
  for (const node of order) {
    if (node === nextNode) nextNode = nextNode.nextSibling;
    else parent.insertBefore(node, nextNode);
  }
}

function trackTranslation(parent: Node, records: MutationRecord[]) {
  const previous = translations.get(parent);
  const rendered = previous?.rendered ?? getPreviousChildren(parent, records);
  const removed = rendered.filter((node) => node.parentNode !== parent);
  if (!previous && !removed.some((node) => node instanceof Text)) return;
  const added = [...parent.childNodes].filter((node) => !rendered.includes(node));
  translations.set(parent, { rendered, added });
  for (const node of removed.reverse()) {
    if (!(node instanceof Text)) continue;
    if (!sourceTexts.has(node)) sourceTexts.set(node, node.data);
    node.data = "";
    const nextNode = rendered
      .slice(rendered.indexOf(node) + 1)
      .find(({ parentNode }) => parentNode === parent);
    parent.insertBefore(node, nextNode ?? null);
  }
  // "Show original" has removed the translated nodes.
  if (previous?.added.length && added.length === 0) revertTranslation(parent);
}

/** Whether `node` is in the document and outside the script editor, which manages its own DOM. */
function isRenderedElement(node: Node | null): node is Element {
  return node instanceof Element && node.isConnected && !node.closest(".cm-editor");
}

function handleExternalMutations(records: MutationRecord[]) {
  for (const { target, oldValue } of records)
    if (oldValue !== null && !sourceTexts.has(target)) sourceTexts.set(target, oldValue);
  const childRecords = records.filter(({ type }) => type === "childList");
  for (const parent of new Set(childRecords.map(({ target }) => target)))
    if (isRenderedElement(parent)) trackTranslation(parent, childRecords);
}

function handleRenderMutations(records: MutationRecord[]) {
  const parents = new Set<Node>();
  for (const { target } of records) {
    const isTranslated = sourceTexts.delete(target);
    const parent = target instanceof Text ? target.parentNode : target;
    if (isRenderedElement(parent) && (isTranslated || translations.has(parent))) parents.add(parent);
  }
  for (const parent of parents) {
    const order = revertTranslation(parent);
    // After a `childList` mutation, the order that was recorded is out of date.
    if (!records.some(({ target }) => target === parent)) sortChildren(parent, order);
  }
}

export function supportTranslators(signal: AbortSignal) {
  function handleRecords(handle: (records: MutationRecord[]) => void, records = observer.takeRecords()) {
    handle(records);
    // Discards the handler's own mutations.
    observer.takeRecords();
  }
  const observer = new MutationObserver((records) => handleRecords(handleExternalMutations, records));
  observer.observe(document.body, { subtree: true, childList: true, characterDataOldValue: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      handleRecords(handleExternalMutations);
      render();
      handleRecords(handleRenderMutations);
    });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    options.debounceRendering = undefined;
  });
}
