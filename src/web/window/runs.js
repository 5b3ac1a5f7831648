// The "Past runs" view.

import { call, reportAddress } from './api.js';
import { $, element, joined, sentence, showFailure, words } from './dom.js';
import { addView } from './views.js';

/**
 * @typedef {object} PastRun The fields of `runs --json`, and its ending in words.
 * @property {string} name
 * @property {string} started
 * @property {string} device
 * @property {string | null} game
 * @property {string | null} outcome
 * @property {number} games
 * @property {number} moves
 * @property {number | null} best_score
 * @property {boolean} by_hand
 * @property {boolean} expires
 * @property {boolean | null} is_success
 * @property {import('./dom.js').Words} verdict
 */

const GAMES = { sliding: words('Sliding puzzle', '数字华容道'), 2048: words('2048') };

/** @param {PastRun} run @returns {import('./dom.js').Words} When, where and how much. */
export function describeRun(run) {
  const time = (/** @type {string} */ locale) => new Date(run.started).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
  return joined([
    words(time('en'), time('zh')),
    run.device === 'simulated' ? words('Demo', '演示') : words(run.device),
    run.by_hand && words('by hand', '手动'),
    run.games > 1 && words(`${run.games} games`, `${run.games} 局`),
    words(run.moves === 1 ? '1 move' : `${run.moves} moves`, `${run.moves} 步`),
    run.best_score !== null && words(`score ${run.best_score}`, `得分 ${run.best_score}`),
    run.expires && words('will soon be deleted to make room', '即将删除以腾出空间'),
  ].filter(Boolean));
}

/** @param {PastRun} run */
function row(run) {
  const isStopped = run.outcome === 'interrupted';
  const hasFailed = run.is_success === false && !isStopped;
  const heading = element('span', 'row', [
    element('strong', '', run.game ? GAMES[run.game] ?? words(run.game) : words('No game', '没有游戏')),
    element('span', `chip ${run.is_success ? 'good' : hasFailed ? 'bad' : ''}`, isStopped ? words('Stopped', '已停止') : sentence(run.verdict)),
  ]);
  const link = element('a', 'run', [heading, element('span', 'quiet', describeRun(run)), element('span', 'open', words('Report', '报告'))]);
  return Object.assign(link, { href: reportAddress(run.name), target: '_blank' });
}

addView('runs', $('runs-view'), async () => {
  const { value: runs = [], failure } = await call('runs');
  showFailure($('runs-error'), failure);
  $('no-runs').hidden = runs.length > 0 || !!failure;
  $('runs').hidden = runs.length === 0;
  $('runs').replaceChildren(...runs.map(row));
});
