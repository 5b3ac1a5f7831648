// Making elements, and keeping their words in the page's language. Text is only ever set as text.

/** @typedef {{en: string, zh: string}} Words A sentence in both languages. */

/** @type {(id: string) => any} The element with this id, of whatever kind it is. */
export const $ = id => document.getElementById(id);

/** @type {(en: string, zh?: string) => Words} With one argument, a name or a figure. */
export const words = (en, zh = en) => ({ en, zh });

/** @type {(text: Words) => Words} The program's messages start in lower case, as a terminal's do. */
export const sentence = ({ en, zh }) => words(en.charAt(0).toUpperCase() + en.slice(1), zh);

/** @type {(parts: Words[], separator?: string) => Words} */
export const joined = (parts, separator = ' · ') =>
  words(parts.map(part => part.en).join(separator), parts.map(part => part.zh).join(separator));

/** @type {() => 'en' | 'zh'} */
export const language = () => document.documentElement.lang === 'zh' ? 'zh' : 'en';

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {HTMLElement} target
 * @param {Words} text
 */
export function setWords(target, text) {
  Object.assign(target.dataset, text);
  if (target.textContent !== text[language()]) target.textContent = text[language()];
}

/** @param {HTMLElement} target @param {Words} text What a screen reader calls it. */
export function setLabel(target, text) {
  Object.assign(target.dataset, { enLabel: text.en, zhLabel: text.zh });
  target.ariaLabel = text[language()];
}

/** @param {HTMLElement} notice @param {Words} text @param {'' | 'good' | 'warn' | 'bad'} tone */
export function setNotice(notice, text, tone = '') {
  setWords(notice, text);
  notice.className = `notice ${tone}`;
}

/** @param {HTMLElement} notice @param {{error: Words} | null} failure With none, the notice is hidden. */
export function showFailure(notice, failure) {
  notice.hidden = !failure;
  if (failure) setWords(notice, sentence(failure.error));
}

/** @param {string} tag `en` or `zh`. */
export function setLanguage(tag) {
  document.documentElement.lang = tag;
  for (const target of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-zh]'))) {
    setWords(target, words(target.dataset.en ?? target.textContent, target.dataset.zh));
  }
  for (const target of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-zh-label]'))) {
    setLabel(target, words(target.dataset.enLabel ?? target.ariaLabel, target.dataset.zhLabel));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Words | Node[]} content
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className = '', content = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (Array.isArray(content)) made.append(...content);
  else setWords(made, content);
  return made;
}

/** @type {(value: string, text: Words) => HTMLOptionElement} */
export const option = (value, text) => Object.assign(element('option', '', text), { value });

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, children = []) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {HTMLElement} list @param {[Words, number | string | null][]} figures Those with no value are left out. */
export function showFigures(list, figures) {
  const known = figures.filter(([, value]) => value !== null);
  list.replaceChildren(...known.map(([name, value]) =>
    element('div', '', [element('dt', '', name), element('dd', '', words(value.toLocaleString('en')))])));
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key is the browser's, or a field's. */
export function isKeyTaken(event) {
  const isInField = event.target instanceof Element && event.target.matches('input, textarea, select');
  return isInField || event.altKey || event.ctrlKey || event.metaKey;
}
