// The Connect view: the phones, the checks of the chosen one, and the demos.

import { call, opening, repeat } from './api.js';
import { Board } from './board.js';
import { choices, chooseSource } from './choices.js';
import { $, element, sentence, setLabel, showFailure, words } from './dom.js';
import { isUnderWay } from './updates.js';
import { addView, goTo } from './views.js';

/** @typedef {{serial: string, remedy?: import('./dom.js').Words}} Phone */
/** @typedef {{name: string, is_ok: boolean, needs_switch: boolean, detail: import('./dom.js').Words}} Check */

/** The rest between one look at the phones and the next, in milliseconds. */
const REST = 1500;
const CHECK_NAMES = {
  phone: words('Phone', '手机'),
  screen: words('Screen', '屏幕'),
  capture: words('Screenshot', '截图'),
  input: words('Touch', '触摸'),
  board: words('Board', '棋盘'),
};

/** The serial that the person or the command line named. With several phones and no name, none is used. */
let named = opening.serial;
/** What is on the page, as JSON, so that an unchanged list keeps its focus. */
let shownPhones = '';

/** @param {Phone[]} phones @returns {Phone | undefined} */
function chosenAmong(phones) {
  if (named) return phones.find(phone => phone.serial === named);
  return phones.length === 1 ? phones[0] : undefined;
}

/** For a view that needs a phone, when none has been chosen. */
export async function takeReadyPhone() {
  const { value: phones = [] } = await call('phones');
  const chosen = chosenAmong(phones);
  if (chosen && !chosen.remedy && !choices.source) chooseSource({ phone: chosen.serial });
}

/** @param {AbortSignal} signal */
async function refresh(signal) {
  const { value: phones = [], failure } = await call('phones');
  if (signal.aborted) return;
  showFailure($('phones-error'), failure);
  const chosen = chosenAmong(phones);
  const isReady = !!chosen && !chosen.remedy;
  showPhones(phones, chosen);
  $('searching').hidden = phones.length > 0 || !!failure;
  $('usb-steps').hidden = phones.some(phone => !phone.remedy);
  $('connected').hidden = !isReady;
  if (!isReady) return showChecks([]);
  if (isUnderWay()) return;
  // A demo that was chosen stays until the person goes on with the phone.
  if (!choices.source?.demo) chooseSource({ phone: chosen.serial });
  $('go-play').onclick = $('go-hint').onclick = () => chooseSource({ phone: chosen.serial });
  const { value: checks = [] } = await call('check', { serial: chosen.serial });
  if (chosen === chosenAmong(phones)) showChecks(checks);
}

/** @param {Phone[]} phones @param {Phone} [chosen] */
function showPhones(phones, chosen) {
  const wanted = JSON.stringify([phones, named ? null : chosen]);
  if (wanted === shownPhones) return;
  shownPhones = wanted;
  $('phones').replaceChildren(...phones.map(phone => {
    const radio = Object.assign(element('input'), { type: 'radio', name: 'phone', checked: phone === chosen });
    radio.onchange = () => {
      named = phone.serial;
      $('connected').hidden = true;
      showChecks([]);
    };
    const state = phone.remedy ? element('small', 'chip bad', words('Not ready', '未就绪')) : element('small', 'chip good', words('Connected', '已连接'));
    const remedy = phone.remedy ? [element('p', '', sentence(phone.remedy))] : [];
    return element('label', 'phone', [radio, element('strong', '', words(phone.serial)), state, ...remedy]);
  }));
}

/** @param {Check[]} checks */
function showChecks(checks) {
  $('checks').replaceChildren(...checks.map(({ name, is_ok: isOk, detail }) => {
    const mark = Object.assign(element('span', 'mark', words(isOk ? '✓' : '!')), { role: 'img' });
    setLabel(mark, isOk ? words('Passed', '正常') : words('Failed', '未通过'));
    const parts = [mark, element('strong', '', CHECK_NAMES[name]), element('span', 'detail', sentence(detail))];
    return element('li', isOk ? '' : 'failed', parts);
  }));
  $('vendor').hidden = !checks.some(check => check.needs_switch);
}

for (const [game, cells] of Object.entries({ sliding: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], 2048: [[0, 2, 0], [4, 8, 2], [64, 32, 16]] })) {
  new Board(cells, { isRanked: game === '2048' }).showIn($(`${game}-sample`));
  $(`demo-${game}`).onclick = () => {
    chooseSource({ demo: game });
    goTo('play');
  };
}

addView('connect', $('connect-view'), signal => repeat(() => refresh(signal), REST, signal));
