// The picture in "Put it right": dragging over the board, moving its corners, and placing its buttons.

import { $, element } from './dom.js';

/**
 * @typedef {object} Marks `Marks` in src/cli/marks.rs.
 * @property {number[]} bounds
 * @property {string} grid
 * @property {Record<string, number[] | string>} buttons Each by its place or its label.
 * @property {number[][] | null} cells
 * @property {boolean} insists
 */

export const ROLES = ['start', 'restart', 'next', 'continue'];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In the picture's pixels: how far an arrow key moves a mark, with and without Shift, and the smallest board. */
const SMALL_NUDGE = 2;
const LARGE_NUDGE = 20;
const MIN_SIDE = 20;

/** @type {(grid: string) => number[]} Its rows and columns. */
export const sidesOf = grid => grid.split('x').map(Number);

export class Marker {
  /** @type {Marks} */
  marks = null;
  size = [1, 1];
  /** The role of the button that the next click places. @type {string | null} */
  aiming = null;
  /** Where a drag across the picture began. @type {number[] | null} */
  dragStart = null;
  /** Whether the board's marks have moved since they last came to rest. */
  hasMoved = false;
  /** Each corner, and the edges of the bounds that it moves. */
  corners = [...$('stage').querySelectorAll('.corner')].map(handle => ({ handle, edges: handle.dataset.edges.split(' ').map(Number) }));

  /** @param {{onMoving: () => void, onMoved: () => void, onButtons: () => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    for (const { handle, edges } of this.corners) {
      handle.onpointerdown = event => handle.setPointerCapture(event.pointerId);
      handle.onpointermove = event => {
        if (handle.hasPointerCapture(event.pointerId)) this.moveCorner(edges, this.pointOf(event));
      };
      handle.onkeydown = event => {
        if (event.key in NUDGES) this.moveCorner(edges, this.nudged(event, edges.map(edge => this.marks.bounds[edge])));
      };
      handle.onkeyup = handle.onblur = () => this.settle();
    }
    for (const role of ROLES) {
      $(`${role}-spot`).onkeydown = event => {
        if (event.key in NUDGES) this.placeButton(role, this.nudged(event, this.placeOf(role)));
      };
    }
    $('stage').onpointerdown = event => {
      // A finger must still be able to scroll.
      if (!this.aiming && event.pointerType === 'mouse' && !event.target.matches('.corner')) this.dragStart = this.pointOf(event);
    };
    $('stage').onclick = event => {
      if (this.aiming) this.placeButton(this.aiming, this.pointOf(event));
    };
    addEventListener('pointermove', event => this.dragStart && this.dragTo(this.pointOf(event)));
    addEventListener('pointerup', () => this.settle());
    addEventListener('pointercancel', () => this.settle());
    $('zoom').oninput = () => {
      $('stage').style.setProperty('--zoom', $('zoom').value);
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = $('grid');
      const { clientWidth, clientHeight } = $('viewport');
      $('viewport').scrollTo(offsetLeft + (offsetWidth - clientWidth) / 2, offsetTop + (offsetHeight - clientHeight) / 2);
    };
  }

  /** @param {import('./screen.js').Picture} picture @param {Marks} marks They are changed in place. */
  show(picture, marks) {
    Object.assign(this, { marks, size: picture.size, aiming: null });
    $('picture').src = picture.url;
    $('zoom').value = '1';
    $('stage').style.setProperty('--zoom', '1');
    $('stage').style.setProperty('--shape', String(picture.size[0] / picture.size[1]));
  }

  /** @param {number[]} doubtful The cells to tint. @param {boolean} isRefused */
  draw(doubtful, isRefused) {
    const { bounds, grid, buttons } = this.marks;
    const [rows, cols] = sidesOf(grid);
    this.put($('grid'), bounds.slice(0, 2));
    Object.assign($('grid').style, {
      width: this.share(bounds[2] - bounds[0], 0),
      height: this.share(bounds[3] - bounds[1], 1),
      gridTemplate: `repeat(${rows}, 1fr) / repeat(${cols}, 1fr)`,
    });
    $('grid').classList.toggle('refused', isRefused);
    // The cells are kept while a pointer may be down on one, or its click would be lost.
    if ($('grid').children.length !== rows * cols) $('grid').replaceChildren(...Array.from({ length: rows * cols }, () => element('div')));
    [...$('grid').children].forEach((box, cell) => box.classList.toggle('doubtful', doubtful.includes(cell)));
    for (const { handle, edges } of this.corners) this.put(handle, edges.map(edge => bounds[edge]));
    for (const role of ROLES) {
      const place = buttons[role];
      $(`${role}-spot`).hidden = !Array.isArray(place);
      if (!Array.isArray(place)) continue;
      this.put($(`${role}-spot`), place);
      // Near an edge, the label leans inwards so that it is not cut off.
      $(`${role}-spot`).style.translate = `-${this.share(place[0], 0)} -50%`;
    }
  }

  /** @param {string} role @returns {number[]} Its place, or else one below the board. */
  placeOf(role) {
    const place = this.marks.buttons[role];
    return Array.isArray(place) ? place : this.onPicture([this.size[0] / 2, (this.marks.bounds[3] + this.size[1]) / 2]);
  }

  /** @param {string} role @param {number[]} point */
  placeButton(role, point) {
    this.marks.buttons[role] = point;
    this.aiming = null;
    this.listeners.onButtons();
  }

  /** @param {number[]} edges The corner's two indexes into the bounds. @param {number[]} point */
  moveCorner(edges, point) {
    const { bounds } = this.marks;
    edges.forEach((edge, axis) => {
      const opposite = bounds[(edge + 2) % 4];
      bounds[edge] = edge < 2 ? Math.min(point[axis], opposite - MIN_SIDE) : Math.max(point[axis], opposite + MIN_SIDE);
    });
    this.hasMoved = true;
    this.listeners.onMoving();
  }

  /** @param {number[]} end */
  dragTo(end) {
    if (end.some((along, axis) => Math.abs(along - this.dragStart[axis]) < MIN_SIDE)) return;
    this.marks.bounds = [Math.min, Math.max].flatMap(pick => end.map((along, axis) => pick(along, this.dragStart[axis])));
    this.hasMoved = true;
    this.listeners.onMoving();
  }

  settle() {
    this.dragStart = null;
    if (this.hasMoved) this.listeners.onMoved();
    this.hasMoved = false;
  }

  /** @param {KeyboardEvent} event An arrow key. @param {number[]} point */
  nudged(event, point) {
    event.preventDefault();
    const distance = event.shiftKey ? LARGE_NUDGE : SMALL_NUDGE;
    return this.onPicture(point.map((along, axis) => along + NUDGES[event.key][axis] * distance));
  }

  /** @param {MouseEvent} event @returns {number[]} Its place in the picture's pixels. */
  pointOf(event) {
    const { left, top, width, height } = $('picture').getBoundingClientRect();
    return this.onPicture([(event.clientX - left) / width * this.size[0], (event.clientY - top) / height * this.size[1]]);
  }

  /** @param {number[]} point */
  onPicture(point) {
    return point.map((along, axis) => Math.round(Math.min(Math.max(along, 0), this.size[axis] - 1)));
  }

  /** @param {number} pixels @param {number} axis */
  share(pixels, axis) {
    return `${100 * pixels / this.size[axis]}%`;
  }

  /** @param {HTMLElement} mark @param {number[]} point */
  put(mark, [x, y]) {
    Object.assign(mark.style, { left: this.share(x, 0), top: this.share(y, 1) });
  }
}
