// The phone's screen, with the board that was read and the next moves drawn on it.

import { WAYS, arrowPath } from './board.js';
import { element, shape } from './dom.js';

/** @typedef {{url: string, size: number[], fresh_rows: {start: number, end: number}}} Picture */
/** @typedef {{bounds: number[], grid: string, cells: (number | null)[]}} Overlay It has no cells if it was not read. */
/** @typedef {{x: number, y: number, width: number, height: number}} Box In the screen's pixels. */

/** Sizes as shares of a cell's side. */
const LABEL_HEIGHT = 0.2;
const FIRST_ARROW_RADIUS = 0.26;
const LATER_ARROW_RADIUS = 0.16;
/** The radius of the disc around `arrowPath`, in its units. */
const DISC_RADIUS = 14;

export class PhoneScreen {
  image = Object.assign(element('img'), { alt: '', draggable: false, hidden: true });
  drawing = shape('svg', {});
  /** @type {Picture | null} */
  picture = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.append(this.image, this.drawing);
  }

  /** @param {Picture | null} picture */
  setPicture(picture) {
    this.picture = picture;
    this.image.hidden = !picture;
    if (!picture) return;
    this.image.src = picture.url;
    this.root.style.setProperty('--shape', String(picture.size[0] / picture.size[1]));
    this.drawing.setAttribute('viewBox', `0 0 ${picture.size.join(' ')}`);
  }

  /** @param {MouseEvent} event @returns {number[]} Its place in the screen's pixels. */
  pointOf(event) {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
    return shares.map((share, axis) => Math.round(share * this.picture.size[axis]));
  }

  /**
   * @param {Overlay | null} board
   * @param {import('./board.js').Step[]} steps
   * @param {boolean} isStale Whether the phone shows something else by now.
   */
  draw(board, steps, isStale) {
    this.root.classList.toggle('stale', isStale);
    this.drawing.replaceChildren();
    if (!this.picture || isStale) return;
    const { size: [width, height], fresh_rows: { start, end } } = this.picture;
    this.drawing.append(shape('path', { class: 'old-rows', d: `M0 0H${width}V${start}H0zM0 ${end}H${width}V${height}H0z` }));
    if (!board) return;
    this.drawing.append(shape('rect', { class: board.cells.length > 0 ? 'outline' : 'outline unread', ...boxOf(board), rx: width / 100 }));
    board.cells.forEach((value, cell) => value && this.drawing.append(label(value, boxOf(board, cell))));
    if (steps[0]?.cells.length > 0) {
      const box = { ...boxOf(board, steps[0].cells.at(-1)), rx: width / 50 };
      // The halo sets it off from a tile of its own colour.
      this.drawing.append(shape('rect', { class: 'target halo', ...box }), shape('rect', { class: 'target', ...box }));
    }
    // The first is drawn last, on top.
    this.drawing.append(...steps.map((step, index) => stepArrow(board, step, index)).reverse());
  }
}

/** @param {Overlay} board @param {number} [cell] With none, the whole board. @returns {Box} */
function boxOf({ bounds: [left, top, right, bottom], grid }, cell) {
  if (cell === undefined) return { x: left, y: top, width: right - left, height: bottom - top };
  const [rows, cols] = grid.split('x').map(Number);
  const [width, height] = [(right - left) / cols, (bottom - top) / rows];
  return { x: left + width * (cell % cols), y: top + height * Math.floor(cell / cols), width, height };
}

/** @param {number} value What was read, shown in the cell's corner. @param {Box} box */
function label(value, box) {
  const text = String(value);
  const height = LABEL_HEIGHT * Math.min(box.width, box.height);
  const width = height * (0.5 + 0.55 * text.length);
  return shape('g', { class: 'read', transform: `translate(${box.x + height / 5} ${box.y + height / 5})` }, [
    shape('rect', { width, height, rx: height / 3 }),
    shape('text', { x: width / 2, y: height / 2, 'font-size': 0.8 * height }, [text]),
  ]);
}

/**
 * An arrow on the edge that the tile will cross. A swipe's is just inside the board's edge.
 * @param {Overlay} board
 * @param {import('./board.js').Step} step
 * @param {number} index
 */
function stepArrow(board, step, index) {
  const { x, y } = WAYS[step.way];
  const box = boxOf(board, step.cells.at(-1));
  const cell = boxOf(board, 0);
  const radius = (index === 0 ? FIRST_ARROW_RADIUS : LATER_ARROW_RADIUS) * Math.min(cell.width, cell.height);
  const inset = step.cells.length === 0 ? radius : 0;
  const centre = [box.x + box.width * (1 + x) / 2 - x * inset, box.y + box.height * (1 + y) / 2 - y * inset];
  const transform = `translate(${centre.join(' ')}) scale(${radius / DISC_RADIUS})`;
  return shape('g', { class: index === 0 ? 'step now' : 'step', transform }, [shape('circle', { r: DISC_RADIUS }), arrowPath(step.way)]);
}
