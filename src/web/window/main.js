// Starts the window: its language, its connection to the program, and its first view.

import './analysis.js';
import './connect.js';
import './play.js';
import { PROGRAM_HAS_ENDED, call, opening } from './api.js';
import { choices, choose, chooseSource } from './choices.js';
import { $, language, setLanguage, showFailure, words } from './dom.js';
import { acceptDropsAndPastes, solveOpening } from './solve.js';
import { connect, isUnderWay, onUpdate, run } from './updates.js';
import { startViews } from './views.js';

const TOO_MANY_TABS = {
  error: words(
    'Too many tabs show tilepilot, or it was started again. Close this tab, and use another.',
    '打开 tilepilot 的标签页太多，或它已重新启动。请关闭此页，改用别的标签页。'),
};

/** @param {'open' | 'lost' | 'refused'} state */
function showConnection(state) {
  // `calibrate --pick` ends once it has saved, and the page says so itself.
  const isExpected = opening.pick && !$('saved').hidden;
  const failure = state === 'open' || isExpected ? null : state === 'lost' ? PROGRAM_HAS_ENDED : TOO_MANY_TABS;
  showFailure($('lost'), failure);
  // A solution can still be followed without the program.
  for (const section of document.querySelectorAll('section')) section.inert = !!failure && section.id !== 'solve-view';
}

/** A run can be stopped from every view. */
function showRunning() {
  $('running').hidden = !isUnderWay() || run.by_hand || !$('play-view').hidden;
}

function firstView() {
  if (opening.pick) return 'correct';
  if (opening.picture || opening.failure) return 'solve';
  if (isUnderWay()) return run.by_hand ? 'hint' : 'play';
  return opening.demo ? 'play' : 'connect';
}

setLanguage(choices.language ?? opening.language ?? 'en');
$('language').onclick = () => {
  choose({ language: language() === 'zh' ? 'en' : 'zh' });
  setLanguage(choices.language);
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('a[href^="report"]'))) {
    link.search = link.search.replace(/lang=\w+$/, `lang=${language()}`);
  }
};
$('version').textContent = opening.version;
document.body.classList.toggle('picking', !!opening.pick);
$('stop-anywhere').onclick = () => call('stop');
onUpdate(showRunning);
addEventListener('viewchange', showRunning);
if (opening.demo && !choices.source) chooseSource({ demo: 'sliding' });
if (!opening.pick) acceptDropsAndPastes();

await connect(showConnection);
startViews(firstView(), !!opening.pick);
solveOpening();
document.body.classList.remove('loading');
