// Shows one view at a time, by the address's fragment.

import { $ } from './dom.js';

/** @typedef {(signal: AbortSignal) => void} Enter Called when a view is shown. The signal tells when it is left. */

/** @type {Map<string, {section: HTMLElement, enter: Enter}>} */
const views = new Map();
let visit = new AbortController();
let current = '';

export const currentView = () => current;

/** @param {string} name @param {HTMLElement} section @param {Enter} enter */
export function addView(name, section, enter) {
  views.set(name, { section, enter });
}

/** @param {string} name Shows it now, and adds it to the browser's history. */
export function goTo(name) {
  if (name !== current) history.pushState(null, '', `#${name}`);
  show(name);
}

/** @param {string} first The view to show if the address names none. @param {boolean} isOnly Whether no other may be. */
export function startViews(first, isOnly) {
  const named = () => !isOnly && views.has(location.hash.slice(1)) ? location.hash.slice(1) : first;
  addEventListener('hashchange', () => show(named()));
  show(named());
}

/** @param {string} name */
function show(name) {
  visit.abort();
  visit = new AbortController();
  const isFirst = !current;
  current = name;
  const { section, enter } = views.get(name);
  for (const [other, view] of views) {
    view.section.hidden = view.section !== section;
    $(`to-${other}`).ariaCurrent = other === name ? 'page' : null;
  }
  enter(visit.signal);
  dispatchEvent(new Event('viewchange'));
  if (!isFirst) section.querySelector('h1').focus({ preventScroll: true });
  scrollTo(0, 0);
}
