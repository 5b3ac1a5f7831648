// The "Solve a screenshot" view. A picture may be dropped or pasted in any view.

import { call, chooseFileWith, opening, upload } from './api.js';
import { offerProfiles, offerSlidingOptions } from './choices.js';
import { correctPicture } from './correct.js';
import { $, joined, sentence, setWords, words } from './dom.js';
import { Stepper } from './stepper.js';
import { addView, goTo } from './views.js';

const stepper = new Stepper($('stepper'));
/** @type {{picture?: number, typed?: string} | null} */
let puzzle = null;
/** The number of a picture puzzle's finished picture. @type {number | null} */
let finished = null;
/** @type {import('./choices.js').ProfileChoice} */
let profile = null;
/** Counts the requests, so that only the latest one's answer is shown. */
let latest = 0;

/** @param {import('./api.js').Reply | null} reply With none, it is being worked on. */
function show(reply) {
  $('solving').hidden = !!reply;
  $('solution').hidden = !reply?.value;
  $('solve-failure').hidden = !reply?.failure;
  const subject = puzzle?.picture ? words('This screenshot was not solved. ', '这张截图没能求解。') : words('');
  if (reply?.failure) setWords($('solve-error'), joined([subject, sentence(reply.failure.error)], ''));
  $('correct-solution').hidden = !puzzle?.picture;
  $('solve-remedies').hidden = !puzzle?.picture;
  $('choose-finished').hidden = !['unknown_faces', 'unclear_cells'].includes(reply?.failure?.cause);
  if (!reply?.value) return;
  stepper.show(reply.value);
  // So that the keys step, whichever field was used last.
  $('step-next').focus({ preventScroll: true });
}

/** @param {Promise<import('./api.js').Reply>} pending @returns {Promise<any>} Its value, unless it failed or is outdated. */
async function awaitLatest(pending) {
  const number = ++latest;
  show(null);
  scrollTo(0, 0);
  const { value, failure } = await pending;
  if (number !== latest) return undefined;
  if (failure) show({ failure });
  return value;
}

async function solve() {
  if (!puzzle) return;
  const options = { fewest_taps: $('solve-metric').value === 'taps', goal: $('solve-goal').value || null };
  const value = await awaitLatest(call('solve', { puzzle, finished, profile, ...options }));
  if (value) show({ value });
}

/** @param {File} file */
async function solveFile(file) {
  puzzle = finished = null;
  // A correction belongs to the picture that it was made on.
  if (profile?.correction) profile = null;
  goTo('solve');
  const picture = await awaitLatest(upload(file));
  if (!picture) return;
  puzzle = { picture };
  solve();
}

/** Shows the picture that the program was started with, or why it could not be opened. */
export function solveOpening() {
  if (opening.failure) show({ failure: opening.failure });
  if (opening.picture) puzzle = { picture: opening.picture };
  solve();
}

export function acceptDropsAndPastes() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer.types.includes('Files');
  addEventListener('dragover', event => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  addEventListener('drop', event => {
    document.body.classList.remove('dragging');
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    solveFile(event.dataTransfer.files[0]);
  });
  addEventListener('paste', event => {
    // A spreadsheet copies a picture of its cells too, but a field wants their text.
    const isForField = event.target instanceof Element && event.target.matches('input, textarea') && event.clipboardData.types.includes('text/plain');
    if (event.clipboardData.files.length === 0 || isForField) return;
    event.preventDefault();
    solveFile(event.clipboardData.files[0]);
  });
}

offerSlidingOptions($('solve-metric'), $('solve-goal'));
chooseFileWith($('choose'), $('file'), solveFile);
chooseFileWith($('choose-finished'), $('finished-file'), async file => {
  finished = await awaitLatest(upload(file));
  if (finished) solve();
});
$('typing').onsubmit = event => {
  event.preventDefault();
  puzzle = { typed: $('typed').value };
  solve();
};
$('solve-options').onchange = () => {
  profile = JSON.parse($('solve-profile').value);
  solve();
};
$('correct-failure').onclick = $('correct-solution').onclick = () => correctPicture({ picture: puzzle.picture, view: 'solve', profile });
addEventListener('corrected', (/** @type {CustomEvent} */ { detail }) => {
  if (detail.view !== 'solve') return;
  puzzle = { picture: detail.picture };
  finished = null;
  profile = detail.profile;
  goTo('solve');
  solve();
});
addView('solve', $('solve-view'), signal => {
  offerProfiles($('solve-profile'), profile);
  signal.onabort = () => stepper.setRunning(false);
});
