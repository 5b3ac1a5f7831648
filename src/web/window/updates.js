// The state of the run, as the program sends it. While this connection is open, the program knows that the page is.

/**
 * @typedef {object} Run `Live` in src/cli/window/live.rs.
 * @property {number} number
 * @property {'idle' | 'running' | 'paused' | 'stopping'} phase
 * @property {import('./choices.js').Source} [source]
 * @property {boolean} [by_hand]
 * @property {boolean} [is_own]
 * @property {boolean} [is_abandoned]
 * @property {string} [log]
 * @property {import('./api.js').Failure} [problem]
 * @property {string} [game]
 * @property {import('./dom.js').Words} [title]
 * @property {import('./screen.js').Overlay} [board]
 * @property {import('./screen.js').Picture} [screen] Only when it has changed.
 * @property {boolean} [is_screen_stale]
 * @property {boolean} [has_numbers]
 * @property {import('./board.js').Step[]} [steps]
 * @property {import('./board.js').Rival[]} [rivals]
 * @property {number} [moves]
 * @property {number} [moves_left]
 * @property {number} [score]
 * @property {number} [best_tile]
 * @property {number} [share_done]
 * @property {import('./dom.js').Words} [details]
 * @property {{outcome: string, words: import('./dom.js').Words, problem?: import('./api.js').Failure}[]} results
 */

/** What this page is called, so that its run ends with it. */
export const page = crypto.randomUUID();

/** @type {Run} */
export let run = { number: 0, phase: 'idle', results: [] };

const changes = new EventTarget();

export const isUnderWay = () => run.phase !== 'idle';

/** @param {() => void} listener @param {AbortSignal} [signal] Ends the listening. */
export function onUpdate(listener, signal) {
  changes.addEventListener('update', listener, { signal });
}

/** @returns {Promise<void>} Settles once no run is under way. */
export async function untilIdle() {
  while (isUnderWay()) await new Promise(resolve => changes.addEventListener('update', resolve, { once: true }));
}

/**
 * @param {(state: 'open' | 'lost' | 'refused') => void} onState
 * @returns {Promise<void>} Settles with the first update, or the first failure.
 */
export function connect(onState) {
  const stream = new EventSource(`updates?page=${page}`);
  // Browsers are slower to put a tab to sleep, which would end its run, while it holds a lock.
  navigator.locks?.request(page, () => new Promise(() => {}));
  // A browser may keep a page that was left, with its connections.
  addEventListener('pagehide', () => stream.close());
  addEventListener('pageshow', event => event.persisted && location.reload());
  return new Promise(resolve => {
    stream.onopen = () => onState('open');
    stream.onerror = () => {
      onState(stream.readyState === EventSource.CLOSED ? 'refused' : 'lost');
      resolve();
    };
    stream.onmessage = message => {
      run = JSON.parse(message.data);
      changes.dispatchEvent(new Event('update'));
      resolve();
    };
  });
}
