// Steps through a solution, by mouse or keys.

import { Board, arrow, rivalsWords, stepWords } from './board.js';
import { element, isKeyTaken, sentence, setLabel, setWords, words } from './dom.js';

/**
 * @typedef {object} Solution
 * @property {import('./dom.js').Words} title
 * @property {import('./dom.js').Words} summary
 * @property {number[][]} cells
 * @property {import('./board.js').Step[]} steps
 * @property {number[][] | null} after_swipe
 * @property {import('./board.js').Rival[]} rivals
 * @property {import('./board.js').TilesPicture | null} tiles
 * @property {boolean} has_numbers
 */

/** How long each step is held when they run by themselves, in milliseconds. */
const STEP_INTERVAL = 700;
/** A longer solution has no list of its taps. */
const MAX_TAPS_LISTED = 1000;

export class Stepper {
  /** @type {Solution} */
  solution = null;
  /** How many steps have been made. */
  made = 0;
  /** The empty cell before each step that has been made. @type {number[]} */
  blanks = [];
  timer = 0;

  holder = element('div');
  title = element('h2');
  summary = element('p', 'quiet');
  instruction = element('p', 'instruction');
  count = element('p', 'quiet');
  slider = Object.assign(element('input'), { id: 'step-slider', type: 'range', min: '0' });
  back = Object.assign(element('button', '', words('Back', '上一步')), { id: 'step-back' });
  next = Object.assign(element('button', 'primary', words('Next', '下一步')), { id: 'step-next' });
  run = Object.assign(element('button', '', words('Run by itself', '自动播放')), { id: 'step-run' });
  taps = element('div', 'taps');

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    Object.assign(this.instruction, { id: 'instruction', role: 'status' });
    this.count.id = 'step-count';
    setLabel(this.slider, words('Step', '第几步'));
    const side = element('div', 'stepper-side', [
      element('div', '', [this.title, this.summary]),
      element('div', '', [this.instruction, this.count]),
      element('div', 'row', [this.back, this.next, this.run]),
      this.slider,
      this.taps,
      element('p', 'quiet', words('Keys: → or Space, ←, Home and End.', '按键：→ 或空格、←、Home、End。')),
    ]);
    root.classList.add('stepper');
    root.append(this.holder, side);

    this.back.onclick = () => this.choose(this.made - 1);
    this.next.onclick = () => this.choose(this.made + 1);
    this.run.onclick = () => this.setRunning(!this.timer);
    this.slider.oninput = () => this.choose(Number(this.slider.value));
    this.holder.onclick = event => {
      if (event.target instanceof Element && event.target.closest('.next')) this.choose(this.made + 1);
    };
    addEventListener('keydown', event => this.onKey(event));
  }

  /** @param {Solution} solution */
  show(solution) {
    this.setRunning(false);
    Object.assign(this, { solution, made: 0, blanks: [] });
    this.board = new Board(solution.cells, { picture: solution.tiles, isRanked: !!solution.after_swipe }).showIn(this.holder);
    setWords(this.title, sentence(solution.title));
    setWords(this.summary, sentence(solution.summary));
    this.slider.max = String(solution.steps.length);
    this.slider.hidden = this.run.hidden = solution.steps.length < 2;
    this.taps.hidden = this.slider.hidden || solution.steps.length > MAX_TAPS_LISTED;
    this.taps.replaceChildren(...(this.taps.hidden ? [] : solution.steps).map((step, index) => {
      const tap = element('span', '', solution.has_numbers ? words(String(step.tiles.at(-1))) : [arrow(step.way)]);
      tap.onclick = () => this.choose(index);
      return tap;
    }));
    this.describe();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.solution || !this.root.offsetParent || isKeyTaken(event)) return;
    // Space presses a button that has the focus.
    if (event.key === ' ' && event.target instanceof HTMLButtonElement) return;
    const targets = { ArrowRight: this.made + 1, ' ': this.made + 1, ArrowLeft: this.made - 1, Home: 0, End: Infinity };
    if (event.key in targets) {
      event.preventDefault();
      this.choose(targets[event.key]);
    }
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    clearInterval(this.timer);
    this.timer = 0;
    this.run.ariaPressed = String(isRunning);
    if (!isRunning) return;
    if (this.made === this.solution.steps.length) this.goTo(0);
    this.timer = setInterval(() => {
      this.goTo(this.made + 1);
      if (this.made === this.solution.steps.length) this.setRunning(false);
    }, STEP_INTERVAL);
  }

  /** @param {number} wanted A person's choice, which ends any running. */
  choose(wanted) {
    this.setRunning(false);
    this.goTo(wanted);
  }

  /** @param {number} wanted How many steps are to have been made. */
  goTo(wanted) {
    const { steps, cells, after_swipe: afterSwipe, tiles } = this.solution;
    const target = Math.min(Math.max(wanted, 0), steps.length);
    if (afterSwipe) {
      // A merge makes tiles that the screenshot does not have.
      this.board = new Board(target ? afterSwipe : cells, { picture: target ? null : tiles, isRanked: true }).showIn(this.holder);
      this.made = target;
    }
    for (; this.made < target; this.made++) {
      this.blanks.push(this.board.tiles.indexOf(null));
      for (const cell of steps[this.made].cells) this.board.slide(cell);
    }
    for (; this.made > target; this.made--) {
      const path = [this.blanks.pop(), ...steps[this.made - 1].cells.slice(0, -1)];
      for (const cell of path.reverse()) this.board.slide(cell);
    }
    this.describe();
  }

  describe() {
    const { steps, after_swipe: afterSwipe, rivals, has_numbers: hasNumbers } = this.solution;
    const step = steps[this.made];
    this.board.point(step);
    const end = afterSwipe ? words('Now a new tile comes', '接着会出现一个新方块') : words('Solved', '已解开');
    const text = element('span', '', step ? stepWords(step, hasNumbers) : end);
    this.instruction.replaceChildren(...(step ? [arrow(step.way), text] : [text]));
    const count = words(`${this.made} of ${steps.length} made`, `已走 ${this.made} 步，共 ${steps.length} 步`);
    setWords(this.count, afterSwipe ? rivalsWords(rivals) : count);
    this.slider.value = String(this.made);
    // A button that is truly disabled would lose the focus.
    this.back.ariaDisabled = String(this.made === 0);
    this.next.ariaDisabled = String(!step);

    this.taps.querySelector('.current')?.classList.remove('current');
    const tap = this.taps.children[this.made];
    if (tap instanceof HTMLElement) {
      tap.classList.add('current');
      this.taps.scrollTop = tap.offsetTop - this.taps.clientHeight / 2;
    }
  }
}
