// The "My own 2048 game" view: each move of a game that was played by hand, beside the best one.

import { call } from './api.js';
import { Board, WAYS, arrow } from './board.js';
import { $, element, isKeyTaken, option, sentence, setNotice, setWords, shape, showFailure, showFigures, words } from './dom.js';
import { describeRun } from './runs.js';
import { addView } from './views.js';

/** @typedef {import('./board.js').Way} Way */
/** @typedef {{number: number, cells: number[][], played: Way, best: Way, loss: number | null, is_mistake: boolean}} Move */
/** @typedef {{best_tile: number, score: number, best_moves: number, mistakes: number, worst: number[], moves: Move[]}} Game */

/** A bar of the chart is at least this share of its width, so that one move of thousands still shows. */
const MIN_BAR_WIDTH = 0.005;

/** @type {Game[]} */
let games = [];

const game = () => games[Number($('own-game').value)];
const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;

async function analyse() {
  const name = $('own-run').value;
  games = [];
  $('analysing').hidden = false;
  $('own-moves').hidden = $('own-game-field').hidden = true;
  showFailure($('analysis-error'), null);
  showFigures($('own-figures'), []);
  const { value = [], failure } = await call('analyse', name);
  if (name !== $('own-run').value) return;
  games = value;
  $('analysing').hidden = true;
  showFailure($('analysis-error'), failure);
  $('own-game').replaceChildren(...games.map((_, index) => option(String(index), words(`Game ${index + 1}`, `第 ${index + 1} 局`))));
  $('own-game-field').hidden = games.length < 2;
  if (games.length > 0) showGame();
}

function showGame() {
  const { moves, worst, score, mistakes, best_tile: bestTile, best_moves: bestMoves } = game();
  showFigures($('own-figures'), [
    [words('Moves', '步数'), moves.length],
    [words('Best moves', '最佳走法'), `${Math.round(100 * bestMoves / moves.length)}%`],
    [words('Mistakes', '失误'), mistakes],
    [words('Score', '得分'), score],
    [words('Best tile', '最大数字'), bestTile],
  ]);
  drawLosses(moves);
  setWords($('worst-title'), worst.length > 0 ? words('The worst mistakes', '最大的失误') : words('No mistake stands out', '没有明显的失误'));
  $('worst').replaceChildren(...worst.map(number => {
    const button = element('button', '', words(`Move ${number}`, `第 ${number} 步`));
    button.onclick = () => showMove(number);
    return button;
  }));
  $('own-slider').max = moves.length;
  $('own-moves').hidden = false;
  showMove(worst[0] ?? 1);
}

/** @param {Move[]} moves A bar for each, over its place on the slider. */
function drawLosses(moves) {
  const losing = moves.filter(move => move.loss > 0);
  const largest = losing.reduce((most, move) => Math.max(most, move.loss), 0);
  const width = Math.max(MIN_BAR_WIDTH, Math.min(0.03, 0.7 / moves.length));
  $('losses').setAttribute('viewBox', '0 0 1 1');
  $('losses').replaceChildren(...losing.map(({ number, loss, is_mistake: isMistake }) => {
    const x = (number - 1) / Math.max(moves.length - 1, 1) * (1 - width);
    return shape('rect', { class: isMistake ? 'mistake' : '', x, y: 1 - loss / largest, width, height: loss / largest });
  }));
}

/** @param {number} wanted From 1. */
function showMove(wanted) {
  const { moves, worst } = game();
  const move = moves[Math.min(Math.max(wanted, 1), moves.length) - 1];
  $('own-slider').value = move.number;
  new Board(move.cells, { isRanked: true }).showIn($('own-board')).point({ way: move.best, tiles: [], cells: [] });
  setWords($('own-number'), words(`Move ${move.number} of ${moves.length}`, `第 ${move.number} 步，共 ${moves.length} 步`));
  $('own-played').replaceChildren(arrow(move.played), element('span', '', sentence(WAYS[move.played].name)));
  $('own-best').replaceChildren(arrow(move.best), element('span', '', sentence(WAYS[move.best].name)));
  setNotice($('own-verdict'), ...verdict(move));
  [...$('worst').children].forEach((button, index) => button.ariaPressed = String(worst[index] === move.number));
}

/** @param {Move} move @returns {[import('./dom.js').Words, ('' | 'good' | 'bad')?]} */
function verdict({ played, best, loss, is_mistake: isMistake }) {
  if (played === best) return [words('That was the best move.', '这就是最佳走法。'), 'good'];
  if (loss === null) return [words('Another move was better.', '另一个方向更好。')];
  const cost = percent(loss);
  if (isMistake) return [words(`A mistake. It shortens the game that you can expect by ${cost}.`, `失误：预计能玩的步数因此少了 ${cost}。`), 'bad'];
  return [words(`Nearly as good. It shortens the game that you can expect by ${cost}.`, `相差不大：预计能玩的步数少了 ${cost}。`)];
}

/** @param {number} change */
const stepBy = change => showMove(Number($('own-slider').value) + change);

$('own-run').onchange = analyse;
$('own-game').onchange = showGame;
$('own-slider').oninput = () => stepBy(0);
$('own-back').onclick = () => stepBy(-1);
$('own-next').onclick = () => stepBy(1);

addView('analysis', $('analysis-view'), async signal => {
  addEventListener('keydown', event => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (change && game() && !isKeyTaken(event)) stepBy(change);
  }, { signal });
  const { value: runs = [] } = await call('runs');
  const own = runs.filter(run => run.by_hand && run.game === '2048' && run.moves > 0);
  $('no-own-games').hidden = own.length > 0;
  $('own-games').hidden = own.length === 0;
  $('own-run').replaceChildren(...own.map(run => option(run.name, describeRun(run))));
  if (own.length > 0) analyse();
});
