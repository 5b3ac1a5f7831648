// What follows from the run's looks. Nothing here touches the document.

/**
 * One look and what was sent after it, as `Step` in mod.rs. `followTouches` adds the last three.
 * @typedef {object} Step
 * @property {number} step
 * @property {number} at
 * @property {?number} frame
 * @property {?number[]} grid
 * @property {?number[][]} cells
 * @property {number[]} doubtful
 * @property {?string} obstacle
 * @property {string} moves
 * @property {number} total
 * @property {?number} score
 * @property {?string} hint
 * @property {string[]} touches
 * @property {?{button: string, label?: string}} press
 * @property {boolean} failed
 * @property {?number[][]} [planned] While tiles glide, the board that the touches so far lead to.
 * @property {number} [reached] The moves up to here, with those that are only planned.
 * @property {(number|undefined)[]} [touched] The tile under each touch.
 */

/**
 * The end of a game, as `End` in mod.rs.
 * @typedef {object} End
 * @property {number} index
 * @property {string} outcome
 * @property {boolean} confirmed
 * @property {number} moves
 * @property {number} seconds
 * @property {string} verdict
 * @property {string} explanation
 * @property {?string} original
 */

/** A board that is hidden for fewer seconds than this was only animating. */
const MAX_ANIMATION = 1.5;

/** @type {Step[]} */
const steps = data.steps;
/** @type {End[]} */
const ends = data.ends;

/**
 * Slides the tiles between a touched cell and the blank.
 * @param {number[]} board The cells row by row, changed in place.
 * @param {number} cols
 * @param {number} cell
 * @returns {number} How many tiles moved.
 */
function slide(board, cols, cell) {
  const blank = board.indexOf(0);
  const isInColumn = cell % cols === blank % cols;
  const isInRow = Math.floor(cell / cols) === Math.floor(blank / cols);
  if (!board[cell] || blank < 0 || !(isInColumn || isInRow)) return 0;
  const stride = (isInColumn ? cols : 1) * Math.sign(cell - blank);
  for (let place = blank; place !== cell; place += stride) board[place] = board[place + stride];
  board[cell] = 0;
  return (cell - blank) / stride;
}

/**
 * @param {string} touch As the log spells it.
 * @param {number[]} board
 * @param {number} cols
 * @returns {number} The cell whose tile it moves in a sliding puzzle, or -1.
 */
function movedCell(touch, board, cols) {
  const target = touch.split(' ')[1];
  if (/^\d+$/.test(target)) return Number(target);
  const blank = board.indexOf(0);
  return blank + ({ U: cols, D: -cols, L: 1, R: -1 }[target] ?? -blank - 1);
}

/** A phone is not read between the taps of a long plan, so those looks get their board and moves from the taps. */
function followTouches() {
  let board = [];
  let cols = 1;
  let reached = 0;
  for (const step of steps) {
    if (step.cells) {
      board = step.cells.flat();
      cols = step.cells[0].length;
      reached = step.total;
    } else if (data.is_sampled) {
      board = [];
    }
    const isPlanned = step.obstacle === 'in_motion' && board.length > 0;
    const row = (_, index) => board.slice(index * cols, (index + 1) * cols);
    step.planned = isPlanned ? Array.from({ length: board.length / cols }, row) : null;
    step.reached = isPlanned ? reached : step.total;
    step.touched = step.touches.map(touch => {
      const cell = movedCell(touch, board, cols);
      const tile = /\d/.test(touch) ? board[cell] : undefined;
      reached += slide(board, cols, cell);
      return tile;
    });
  }
}

/**
 * @param {Step} step
 * @returns {boolean} Whether something kept the board from being read.
 */
function isHidden(step) {
  return !step.cells && step.obstacle !== 'in_motion';
}

/**
 * @param {Step} step
 * @returns {?{jpeg: string, area: ?number[]}}
 */
function pictureOf(step) {
  const picture = data.pictures[step.frame];
  return picture?.kind === 'shown' ? picture : null;
}

/**
 * @param {Step} step A look with no picture.
 * @returns {string} A key of `NO_PICTURE`.
 */
function whyNoPicture(step) {
  if (step.frame !== null) return data.pictures[step.frame]?.kind ?? 'sampled';
  if (['dark', 'locked', 'other_app'].includes(step.obstacle)) return 'away';
  return isHidden(step) && !step.grid && step.obstacle !== 'device_error' ? 'no_place' : 'not_stored';
}

/**
 * @param {number} last The last look of a stretch in which the board was hidden.
 * @returns {number} The look that shows why: the last with a picture, or else the first with the same obstacle.
 */
function causeOf(last) {
  let first = last;
  while (first > 0 && steps[first - 1].obstacle === steps[last].obstacle) first--;
  return first + Math.max(0, steps.slice(first, last + 1).findLastIndex(pictureOf));
}

/** @returns {number[][]} The first and the last look of each time that the board stayed hidden. */
function findLongGaps() {
  const gaps = [];
  let first = 0;
  steps.forEach((step, index) => {
    if (!isHidden(step)) first = index + 1;
    const isLastHidden = isHidden(step) && !(steps[index + 1] && isHidden(steps[index + 1]));
    if (isLastHidden && step.at - steps[first].at >= MAX_ANIMATION) gaps.push([first, index]);
  });
  return gaps;
}

/** One frame may look like a moving tile. The looks around it tell whether it was one. */
function correctObstacles() {
  for (const [first, last] of findLongGaps()) {
    for (const step of steps.slice(first, last + 1)) {
      if (['moving', 'not_now'].includes(step.obstacle)) step.obstacle = 'covered';
    }
  }
  // Tiles with no numbers are learned only from a screen that two frames agree on.
  for (const step of steps) {
    if (step.obstacle === 'not_now' && !step.grid) step.obstacle = 'unsettled';
  }
}

/** @returns {number[]} The looks with a doubtful cell, and one for each time that the board stayed hidden. */
function findDoubts() {
  const unclear = steps.flatMap((step, index) => step.cells && step.doubtful.length ? [index] : []);
  const hidden = findLongGaps().map(([, last]) => causeOf(last));
  return [...unclear, ...hidden].sort((a, b) => a - b);
}

/**
 * @param {End} end
 * @returns {'good'|'unsure'|'bad'}
 */
function gradeOf(end) {
  if (['interrupted', 'unconfirmed'].includes(end.outcome)) return 'unsure';
  if (['no_board', 'unsolvable', 'stuck', 'not_started', 'device_error'].includes(end.outcome)) return 'bad';
  return end.confirmed ? 'good' : 'unsure';
}

/** @returns {number} The first board of a run that went well, and otherwise the look at which it went wrong. */
function openingStep() {
  if (!data.is_cut_short && gradeOf(ends.at(-1)) === 'good') return Math.max(0, steps.findIndex(step => step.cells));
  const last = steps.length - 1;
  return last >= 0 && isHidden(steps[last]) ? causeOf(last) : last;
}
