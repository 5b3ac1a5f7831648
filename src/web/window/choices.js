// What the person has chosen in this tab. It outlasts a reload.

import { call } from './api.js';
import { option, words } from './dom.js';

/** @typedef {{phone?: string, demo?: string}} Source A phone by its serial, or the demo by its game. */
/** @typedef {{saved?: string, correction?: number} | null} ProfileChoice With none, one is picked if it fits. */

/** The path is new each time that the program starts, so nothing older is found. */
const KEY = location.pathname;
const METRICS = { moves: words('The fewest moves', '步数最少'), taps: words('The fewest taps', '点击最少') };
const GOALS = {
  '': words('In rows, the blank last', '按行排列，空格在最后'),
  'blank-first': words('In rows, the blank first', '按行排列，空格在最前'),
  snake: words('Snake', '蛇形'),
  spiral: words('Spiral', '螺旋'),
  descending: words('Descending', '倒序'),
};

/** @type {{language?: string, source?: Source, profile?: ProfileChoice, correcting?: any}} */
export const choices = JSON.parse(sessionStorage.getItem(KEY)) ?? {};

/** @param {typeof choices} changes */
export function choose(changes) {
  sessionStorage.setItem(KEY, JSON.stringify(Object.assign(choices, changes)));
}

/** @type {(a?: Source, b?: Source) => boolean} */
export const isSameSource = (a, b) => a?.phone === b?.phone && a?.demo === b?.demo;

/** @param {Source} source A profile that was chosen for another is dropped. */
export function chooseSource(source) {
  if (!isSameSource(source, choices.source)) choose({ source, profile: null });
}

/** @param {HTMLSelectElement} metric @param {HTMLSelectElement} goal */
export function offerSlidingOptions(metric, goal) {
  metric.append(...Object.entries(METRICS).map(([value, name]) => option(value, name)));
  goal.append(...Object.entries(GOALS).map(([value, name]) => option(value, name)));
}

/** @param {HTMLSelectElement} select Each option's value is a choice as JSON. @param {ProfileChoice} chosen */
export async function offerProfiles(select, chosen) {
  const optionFor = (/** @type {ProfileChoice} */ choice) => {
    const name = choice?.correction ? words('My correction', '我的纠正') : words(choice?.saved);
    return option(JSON.stringify(choice), choice ? name : words('Automatic', '自动'));
  };
  select.replaceChildren(optionFor(null), ...(chosen ? [optionFor(chosen)] : []));
  select.value = JSON.stringify(chosen ?? null);
  const first = select.firstChild;
  const { value: names = [] } = await call('profiles');
  // The list may have been made again meanwhile.
  if (first !== select.firstChild) return;
  select.append(...names.filter(name => name !== chosen?.saved).map(saved => optionFor({ saved })));
}
