// The "Put it right" view. The program judges every set of marks, and only those that it accepts can be used or saved.

import { call, chooseFileWith, opening, upload } from './api.js';
import { fillCells, parseCells, typedTexts } from './cell-inputs.js';
import { choices, choose } from './choices.js';
import { $, joined, sentence, setNotice, setWords, showFailure, words } from './dom.js';
import { Marker, ROLES, sidesOf } from './marker.js';
import { isUnderWay, untilIdle } from './updates.js';
import { addView, goTo } from './views.js';

/**
 * @typedef {object} Work What is being corrected. It outlasts a reload.
 * @property {number} [picture]
 * @property {string} view The view that it came from, and that hears of the result by a `corrected` event.
 * @property {boolean} [resumes] Whether play is to go on afterwards.
 * @property {import('./choices.js').ProfileChoice} [profile] The one that the marks start from.
 * @property {import('./marker.js').Marks} [marks]
 * @property {Record<string, string[]>} [typed] The fields' texts, for each grid in which any was typed.
 */
/**
 * @typedef {object} Answer `Verdict` in src/cli/window/correct.rs.
 * @property {import('./dom.js').Words} [title] It has one only if the marks may be used.
 * @property {import('./dom.js').Words} [error]
 * @property {(number | null)[]} [cells]
 * @property {number[]} [doubtful]
 * @property {{bounds: number[], grid: string}} [snap]
 * @property {boolean} [may_insist]
 * @property {number} [correction]
 * @property {string} [backup]
 */

/** @type {Work | null} */
let work = null;
/** @type {Answer} */
let answer = {};
/** Counts the changes, so that a late answer to earlier marks is dropped. */
let version = 0;
/** Whether the program is judging marks. It is asked about one set at a time. */
let isAsking = false;

const marker = new Marker({ onMoving: () => setAnswer({}), onMoved: check, onButtons: draw });

/** @param {string} view Stops any run, and marks what the phone shows. @param {boolean} resumes */
export async function correctPhone(view, resumes) {
  await call('stop');
  await untilIdle();
  const { value: picture, failure } = await call('capture', { source: choices.source });
  correctPicture(failure ? null : { picture, view, resumes, profile: choices.profile }, failure);
}

/** @param {Work | null} wanted @param {import('./api.js').Failure} [failure] Why there is nothing to mark. */
export function correctPicture(wanted, failure) {
  choose({ correcting: wanted });
  goTo('correct');
  showFailure($('correct-error'), failure);
}

/** @param {string} [part] Which of the view's three parts to show. */
function showPart(part) {
  for (const id of ['nothing-to-correct', 'correcting', 'saved']) $(id).hidden = id !== part;
}

/** @param {AbortSignal} signal */
async function enter(signal) {
  showFailure($('correct-error'), null);
  $('capture').hidden = !choices.source;
  setWords($('capture'), isUnderWay() ? words('Stop, and take the phone’s screen', '停止并截取手机屏幕') : words('Take the phone’s screen', '截取手机屏幕'));
  work = choices.correcting ?? (opening.pick ? { view: 'correct' } : null);
  showPart(work ? undefined : 'nothing-to-correct');
  if (!work) return;

  const { value, failure } = await call('begin-marks', { picture: work.picture, profile: work.profile });
  if (signal.aborted) return;
  if (failure) return correctPicture(null, failure);
  work.marks ??= value.marks;
  work.typed ??= value.marks.cells ? { [value.marks.grid]: value.marks.cells.flat().map(String) } : {};
  marker.show(value.screen, work.marks);
  [$('rows').value, $('cols').value] = sidesOf(work.marks.grid);
  $('insists').checked = work.marks.insists;
  $('profile-name').value = opening.pick ?? work.profile?.saved ?? '';
  $('profile-name').readOnly = $('discard').hidden = !!opening.pick;
  $('save').classList.toggle('primary', !!opening.pick);
  setWords($('use'), work.resumes ? words('Use this, and go on', '就用这个，继续') : words('Use this', '就用这个'));
  showPart('correcting');
  fillCells(work.marks.grid, work.typed[work.marks.grid] ?? [], []);
  check();
}

/** @param {Answer} newAnswer */
function setAnswer(newAnswer) {
  version++;
  answer = newAnswer;
  draw();
}

function draw() {
  choose({ correcting: work });
  marker.draw(answer.doubtful ?? [], !!answer.error);
  if (answer.error) setNotice($('reading'), sentence(answer.error), 'bad');
  else if (answer.title) setNotice($('reading'), sentence(answer.title), 'good');
  else setNotice($('reading'), words('Checking…', '正在核对……'));
  $('snap').hidden = !answer.snap;
  $('doubt').hidden = !answer.may_insist && !work.marks.insists;
  $('use').hidden = !!opening.pick || !$('snap').hidden;
  $('untype').hidden = !work.typed[work.marks.grid];
  $('use').disabled = $('save').disabled = !answer.title;
  for (const role of ROLES) $(`${role}-role`).ariaPressed = String(marker.aiming === role);
  $('clear-roles').hidden = Object.keys(work.marks.buttons).length === 0;
  setWords($('aim'), marker.aiming
    ? words('Now click that button on the picture. Escape cancels.', '现在请在图上点这个按钮；按 Esc 取消。')
    : words('Choose one here, and then click it on the picture.', '先在这里选一个，再在图上点它的位置。'));
}

/** @returns {import('./dom.js').Words | null} What is wrong with the fields. Otherwise the marks now hold them. */
function takeFields() {
  const { marks, typed } = work;
  if (!$('rows').checkValidity() || !$('cols').checkValidity()) {
    return words('give a whole number from 2 to 10 for the rows and for the columns', '行数和列数都应是 2 到 10 的整数');
  }
  marks.grid = `${Number($('rows').value)}x${Number($('cols').value)}`;
  if ($('cells').dataset.grid !== marks.grid) fillCells(marks.grid, typed[marks.grid] ?? [], []);
  marks.cells = typed[marks.grid] ? parseCells(marks.grid, typed[marks.grid]) : null;
  if (typed[marks.grid] && !marks.cells) return words('type a number in every cell, with 0 for an empty one', '请在每一格输入数字，空格写 0');
  return null;
}

async function check() {
  const mistake = takeFields();
  setAnswer(mistake ? { error: mistake } : {});
  if (mistake || isAsking) return;
  const asked = version;
  isAsking = true;
  const { value, failure } = await call('marks', { picture: work.picture, marks: work.marks, action: 'check' });
  isAsking = false;
  if (!work?.marks || marker.hasMoved) return;
  if (asked !== version) return check();
  setAnswer(value ?? failure);
  fillCells(work.marks.grid, work.typed[work.marks.grid] ?? answer.cells ?? [], answer.doubtful ?? []);
}

/** @param {'use' | {save_as: string}} action @returns {Promise<Answer | null>} `null` if it failed, which is then shown. */
async function finish(action) {
  const accepted = answer;
  setAnswer({});
  const { value, failure } = await call('marks', { picture: work.picture, marks: work.marks, action });
  if (value?.correction) {
    choose({ correcting: null });
    return value;
  }
  // After a bad name or a failed write, the marks are still good.
  setAnswer(value ?? { ...accepted, error: failure.error });
  return null;
}

/** @param {import('./choices.js').ProfileChoice} profile */
function goOn(profile) {
  const { view, picture, resumes } = work;
  dispatchEvent(new CustomEvent('corrected', { detail: { view, picture, resumes, profile } }));
}

async function save() {
  const name = $('profile-name').value.trim();
  const saved = await finish({ save_as: name });
  if (!saved) return;
  showPart('saved');
  setWords($('saved-title'), words(`Saved as “${name}”`, `已保存为“${name}”`));
  setWords($('saved-next'), opening.pick
    ? words('You can close this page. To play with it:', '可以关闭此页面了。用法：')
    : words('It is in use now. Another day, choose it under Profile if it is not picked by itself.', '现在就会使用它。以后如果没有自动选中，可以在“配置”里选择。'));
  // The name comes from the user's own command line.
  $('command').textContent = opening.pick ? `tilepilot play --profile "${name}"` : '';
  setWords($('backup'), saved.backup ? joined([words('The earlier file is kept as', '原来的文件保留为'), words(saved.backup)], ' ') : words(''));
  if (!opening.pick && work.view !== 'solve') choose({ profile: { saved: name } });
  $('go-on').hidden = !!opening.pick;
  $('go-on').onclick = () => goOn({ saved: name });
  $('saved-title').focus();
}

$('capture').onclick = () => correctPhone('play', false);
chooseFileWith($('choose-to-correct'), $('file-to-correct'), async file => {
  const { value: picture, failure } = await upload(file);
  correctPicture(failure ? null : { picture, view: 'solve' }, failure);
});
$('discard').onclick = () => correctPicture(null);
$('rows').oninput = $('cols').oninput = check;
$('cells').oninput = () => {
  work.typed[work.marks.grid] = typedTexts();
  check();
};
$('untype').onclick = () => {
  delete work.typed[work.marks.grid];
  check();
};
$('snap').onclick = () => {
  Object.assign(work.marks, answer.snap);
  [$('rows').value, $('cols').value] = sidesOf(work.marks.grid);
  check();
};
$('insists').onchange = () => {
  work.marks.insists = $('insists').checked;
  check();
};
for (const role of ROLES) {
  $(`${role}-role`).onclick = (/** @type {MouseEvent} */ event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) {
      marker.placeButton(role, marker.placeOf(role));
      $(`${role}-spot`).focus();
    } else {
      marker.aiming = marker.aiming === role ? null : role;
      draw();
      $('viewport').scrollIntoView({ block: 'nearest' });
    }
  };
}
$('clear-roles').onclick = () => {
  work.marks.buttons = {};
  draw();
};
addEventListener('keydown', event => {
  if (event.key !== 'Escape' || !marker.aiming) return;
  marker.aiming = null;
  draw();
});
$('use').onclick = async () => {
  const used = await finish('use');
  if (used) goOn({ correction: used.correction });
};
$('keep').onsubmit = event => {
  event.preventDefault();
  save();
};
addView('correct', $('correct-view'), enter);
