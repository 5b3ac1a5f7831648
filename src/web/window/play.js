// The Play and Hint views, which are one section: the live screen, the state of the run, and its controls.

import { call, repeat, reportAddress } from './api.js';
import { WAYS, arrow, rivalsWords, stepWords } from './board.js';
import { choices, choose, chooseSource, isSameSource, offerProfiles, offerSlidingOptions } from './choices.js';
import { takeReadyPhone } from './connect.js';
import { correctPhone } from './correct.js';
import { $, element, joined, sentence, setNotice, setWords, showFigures, words } from './dom.js';
import { PhoneScreen } from './screen.js';
import { isUnderWay, onUpdate, page, run } from './updates.js';
import { addView, currentView, goTo } from './views.js';

/** The rest between looks while nothing is played, in milliseconds. */
const PREVIEW_REST = 700;
/** After these, the demo needs a new game. */
const ENDINGS = ['solved', 'game_over', 'reached', 'not_started'];
/** How far an arrow key swipes on the demo, in its pixels. */
const KEY_SWIPE = 100;
const KEY_WAYS = { ArrowUp: 'U', ArrowDown: 'D', ArrowLeft: 'L', ArrowRight: 'R' };

const screen = new PhoneScreen($('screen'));
/** The last look while nothing was played. @type {{title?: any, game?: string, board?: any, problem?: any, is_lost?: boolean}} */
let preview = {};
/** Why the last press of Play was refused. @type {import('./api.js').Failure | null} */
let refusal = null;
/** The number of a run whose result is no longer of interest. */
let dismissed = 0;
/** The source that the screen and the options were set up for. @type {import('./choices.js').Source} */
let shownSource = null;

const isHinting = () => currentView() === 'hint';
const isShown = () => !$('play-view').hidden;
/** Whether the run, under way or ended, is the one to show here. */
const showsRun = () => isUnderWay() || run.number > dismissed && run.by_hand === isHinting() && isSameSource(run.source, choices.source);

async function start() {
  if (isUnderWay() || !$('options').reportValidity()) return;
  if (choices.source.demo && run.number > dismissed && ENDINGS.includes(run.results.at(-1)?.outcome)) await deal();
  const reply = await call('play', {
    page,
    source: choices.source,
    profile: choices.profile,
    by_hand: isHinting(),
    games: Number($('games').value),
    until: $('until').value.trim() || null,
    fewest_taps: $('metric').value === 'taps',
    goal: $('goal').value || null,
    is_slow: $('speed').value === 'slow',
    presses_start: $('presses-start').checked,
  });
  refusal = reply.failure;
  draw();
}

async function deal() {
  dismissed = isUnderWay() ? dismissed : run.number;
  await call('touch-demo', { game: choices.source.demo });
}

async function look() {
  if (!choices.source) await takeReadyPhone();
  const { source, profile } = choices;
  if (isUnderWay() || !source) return;
  const { value, failure } = await call('look', { source, profile });
  if (isUnderWay() || source !== choices.source) return;
  preview = value ?? { problem: failure, is_lost: true };
  if (value) screen.setPicture(value.screen);
  draw();
}

/** @returns {[import('./dom.js').Words, ('' | 'good' | 'warn' | 'bad')?]} What is going on, and in which tone. */
function status() {
  if (run.phase === 'stopping') return [words('Stopping…', '正在停止……')];
  if (run.phase === 'paused') return [words('Paused. The phone is not touched until you go on.', '已暂停。继续之前不会触摸手机。'), 'warn'];
  if (isUnderWay()) {
    if (run.problem) return [joined([words('Waiting. ', '等待中。'), sentence(run.problem.error)], ''), 'warn'];
    if (!run.title) return [words('Looking for the board…', '正在寻找棋盘……')];
    const doing = run.by_hand ? words('Following your moves.', '正在跟随你的操作。') : words('Playing.', '正在玩。');
    return [run.is_own ? doing : joined([doing, words('It was started in another tab.', '这是在另一个标签页里开始的。')], ' ')];
  }
  if (refusal) return [sentence(refusal.error), 'bad'];
  if (showsRun()) {
    const result = run.results.at(-1);
    const problem = run.problem ?? result?.problem;
    if (run.is_abandoned) return [words('Stopped, because the page that started it was closed.', '已停止，因为开始对局的页面关闭了。'), 'warn'];
    if (problem) return [sentence(problem.error), 'bad'];
    if (result && !preview.is_lost) return result.outcome === 'interrupted' ? [words('Stopped.', '已停止。')] : [sentence(result.words), 'good'];
  }
  if (preview.problem) return [sentence(preview.problem.error), preview.is_lost ? 'bad' : 'warn'];
  return [preview.title ? words('The board is in view. Ready when you are.', '已看到棋盘，随时可以开始。') : words('Looking at the screen…', '正在查看屏幕……')];
}

function draw() {
  if (!isShown()) return;
  $('no-source').hidden = !!choices.source;
  $('playing').hidden = !choices.source;
  if (!choices.source) return;
  if (!isSameSource(shownSource, choices.source)) setUpForSource();

  const seen = isUnderWay() ? run : preview;
  const showsSteps = isUnderWay() && !(run.by_hand && $('hides-hints').checked);
  screen.draw(seen.board, showsSteps ? run.steps : [], isUnderWay() ? run.is_screen_stale : !!preview.is_lost);
  $('play-view').dataset.game = seen.game ?? '';
  setWords($('game-title'), sentence(seen.title ?? (showsRun() && run.title || words('No game yet', '还没有看到游戏'))));
  setNotice($('status'), ...status());
  drawControls();
  drawSteps(showsSteps && run.by_hand);
  drawProgress();
}

function setUpForSource() {
  const { phone, demo } = shownSource = choices.source;
  preview = {};
  refusal = null;
  if (!isUnderWay()) screen.setPicture(null);
  setWords($('source'), demo ? words('Demo', '演示') : words(phone));
  $('demo-tools').hidden = !demo;
  $('screen').classList.toggle('touchable', !!demo);
  $('screen').tabIndex = demo ? 0 : -1;
  // The demo's puzzle would be over in a blink, and its 2048 would go on for hours.
  $('speed').value = demo === 'sliding' ? 'slow' : 'fast';
  $('until').value = demo === '2048' ? '2048' : '';
}

function drawControls() {
  const isPaused = run.phase === 'paused';
  // A button that is truly disabled would lose the focus.
  $('start').ariaDisabled = String(isUnderWay());
  $('pause').ariaDisabled = $('stop').ariaDisabled = String(!isUnderWay() || run.phase === 'stopping');
  setWords($('pause-label'), isPaused ? words('Go on', '继续') : words('Pause', '暂停'));
  const icon = isPaused ? 'icons.svg#play' : 'icons.svg#pause';
  if ($('pause-icon').getAttribute('href') !== icon) $('pause-icon').setAttribute('href', icon);
  $('run-options').disabled = isUnderWay();
}

/** @param {boolean} isWanted */
function drawSteps(isWanted) {
  if (!isWanted) $('steps').replaceChildren();
  // While tiles move, the last hint stays, faded, so that the page does not jump.
  $('next-moves').classList.toggle('outdated', isWanted && run.steps.length === 0);
  if (isWanted && run.steps.length > 0) {
    $('steps').replaceChildren(...run.steps.map((step, index) => {
      const text = run.has_numbers || index === 0 ? stepWords(step, run.has_numbers) : WAYS[step.way].name;
      return element('li', '', [arrow(step.way), element('span', '', text)]);
    }));
    setWords($('rivals'), rivalsWords(run.rivals));
  }
  $('next-moves').hidden = $('steps').children.length === 0;
}

function drawProgress() {
  $('progress').hidden = !showsRun() || !run.title && run.results.length === 0;
  if ($('progress').hidden) return;
  showFigures($('figures'), [
    [words('Moves', '步数'), run.moves],
    [words('To go', '还剩'), run.moves_left],
    [words('Score', '得分'), run.score],
    [words('Best tile', '最大数字'), run.best_tile],
  ]);
  $('share-done').hidden = run.share_done === null;
  $('share-done').value = run.share_done ?? 0;
  setWords($('details'), sentence(run.details));
  // The status line has the result of a single game.
  const results = isUnderWay() || run.results.length > 1 ? run.results : [];
  $('results').replaceChildren(...results.map(result => element('li', '', sentence(result.words))));
  $('after-run').hidden = isUnderWay() || !run.log;
  $('report').href = reportAddress(run.log);
  $('review').hidden = !(run.by_hand && run.game === '2048' && run.moves > 0);
}

function putRight() {
  const view = currentView();
  const wasInterrupted = isUnderWay() || showsRun() && !!run.results.at(-1)?.problem;
  correctPhone(view, wasInterrupted);
}

/** @param {number[]} from @param {number[]} to In the screen's pixels. */
async function touchDemo(from, to) {
  await call('touch-demo', { game: choices.source.demo, path: [from, to] });
  if (!isUnderWay()) dismissed = run.number;
}

/** @param {KeyboardEvent} event An arrow key swipes, or taps the tile that can slide that way. */
function pressDemoKey(event) {
  const board = (isUnderWay() ? run : preview).board;
  if (!choices.source.demo || !(event.key in KEY_WAYS) || !board) return;
  event.preventDefault();
  const { x, y } = WAYS[KEY_WAYS[event.key]];
  const [left, top, right, bottom] = board.bounds;
  if (choices.source.demo === '2048') {
    const middle = [(left + right) >> 1, (top + bottom) >> 1];
    touchDemo(middle, [middle[0] + KEY_SWIPE * x, middle[1] + KEY_SWIPE * y]);
  } else if (board.cells.includes(0)) {
    const [rows, cols] = board.grid.split('x').map(Number);
    const blank = board.cells.indexOf(0);
    const [col, row] = [blank % cols - x, Math.floor(blank / cols) - y];
    const tile = [left + (col + 0.5) * (right - left) / cols, top + (row + 0.5) * (bottom - top) / rows].map(Math.round);
    if (row < rows) touchDemo(tile, tile);
  }
}

/** @param {AbortSignal} signal */
function enter(signal) {
  $('play-view').classList.toggle('hinting', isUnderWay() ? run.by_hand : isHinting());
  offerProfiles($('profile'), choices.profile);
  refusal = null;
  draw();
  repeat(look, PREVIEW_REST, signal);
}

offerSlidingOptions($('metric'), $('goal'));
$('start').onclick = start;
$('pause').onclick = () => call('pause', { is_on: run.phase !== 'paused' });
$('stop').onclick = () => call('stop');
$('put-right').onclick = putRight;
$('deal').onclick = deal;
$('hides-hints').onchange = draw;
$('profile').onchange = () => choose({ profile: JSON.parse($('profile').value) });
$('options').onsubmit = event => event.preventDefault();
$('play-demo').onclick = () => {
  chooseSource({ demo: 'sliding' });
  goTo(currentView());
};
$('screen').onkeydown = pressDemoKey;
$('screen').onpointerdown = down => {
  if (!choices.source.demo || !screen.picture) return;
  $('screen').setPointerCapture(down.pointerId);
  $('screen').onpointerup = up => {
    $('screen').onpointerup = null;
    touchDemo(screen.pointOf(down), screen.pointOf(up));
  };
};
addEventListener('corrected', (/** @type {CustomEvent} */ { detail: { view, profile, resumes } }) => {
  if (view === 'solve') return;
  choose({ profile });
  dismissed = run.number;
  goTo(view);
  if (resumes) start();
});
onUpdate(() => {
  if (isUnderWay()) {
    // Every tab shows the one run, whichever of them began it.
    chooseSource(run.source);
    preview = {};
    if (run.screen) screen.setPicture(run.screen);
  }
  $('play-view').classList.toggle('hinting', isUnderWay() ? run.by_hand : isHinting());
  draw();
});
addView('play', $('play-view'), enter);
addView('hint', $('play-view'), enter);
