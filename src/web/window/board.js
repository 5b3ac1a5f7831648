// A board of tiles that can slide, and the words and arrows for its moves.

import { element, joined, shape, words } from './dom.js';

/** @typedef {import('./dom.js').Words} Words */
/** @typedef {'U' | 'D' | 'L' | 'R'} Way */
/** @typedef {{way: Way, tiles: number[], cells: number[]}} Step The tiles that slide and their cells, the one to tap last. */
/** @typedef {{way: Way, worth: number}} Rival Another swipe, and its worth as a share of the best one's. */
/** @typedef {{url: string, size: number[]}} TilesPicture The board, cut out of its screenshot. */

export const WAYS = {
  U: { x: 0, y: -1, degrees: -90, name: words('up', '上') },
  D: { x: 0, y: 1, degrees: 90, name: words('down', '下') },
  L: { x: -1, y: 0, degrees: 180, name: words('left', '左') },
  R: { x: 1, y: 0, degrees: 0, name: words('right', '右') },
};
/** The hue of a 2, and how far each doubling turns it. */
const FIRST_HUE = 215;
const HUE_STEP = -53;
/** How far a tile's arrow is from its middle, in cells. It is just past the edge, clear of the number. */
const ARROW_REACH = 0.62;

/** @type {(way: Way) => SVGElement} An arrow about 16 units long, around the origin. */
export const arrowPath = way => shape('path', { d: 'M-8 0H8M1-7l7 7-7 7', transform: `rotate(${WAYS[way].degrees})` });

/** @type {(way: Way) => SVGElement} */
export const arrow = way => shape('svg', { class: 'arrow', viewBox: '-12 -12 24 24', 'aria-hidden': 'true' }, [arrowPath(way)]);

/** @param {Step} step @param {boolean} hasNumbers Whether the tiles' numbers can be seen. @returns {Words} */
export function stepWords({ way, tiles }, hasNumbers = true) {
  const { en, zh } = WAYS[way].name;
  if (tiles.length === 0) return words(`Swipe ${en}`, `向${zh}滑`);
  if (!hasNumbers) return words(`Slide the marked tile ${en}`, `把框出的方块向${zh}滑`);
  return words(`Slide ${tiles.join(', ')} ${en}`, `把 ${tiles.join('、')} 向${zh}滑`);
}

/** @param {Rival[]} rivals @returns {Words} */
export function rivalsWords(rivals) {
  if (rivals.length === 0) return words('');
  const each = rivals.map(({ way, worth }) => joined([WAYS[way].name, words(`${(100 * worth).toFixed(1)}%`)], ' '));
  return joined([words('Beside it, the others are worth:', '其他方向相当于它的：'), joined(each)], ' ');
}

export class Board {
  /**
   * @param {number[][]} cells
   * @param {{picture?: TilesPicture, isRanked?: boolean}} look Tiles are cut from the picture, or else drawn.
   */
  constructor(cells, { picture, isRanked = false } = {}) {
    this.rows = cells.length;
    this.cols = cells[0].length;
    this.root = element('span', 'board');
    const [width, height] = picture?.size ?? [this.cols, this.rows];
    this.root.style.aspectRatio = `${width} / ${height}`;
    this.root.style.maxWidth = `${75 * width / height}vh`;
    if (picture) this.root.style.setProperty('--picture', `url("${picture.url}")`);
    /** The tile in each cell. An empty cell has none. */
    this.tiles = cells.flat().map((value, cell) => {
      if (value === 0) return null;
      const tile = picture ? this.cutTile(cell) : this.drawnTile(value, isRanked);
      tile.dataset.value = String(value);
      this.place(tile, cell);
      return tile;
    });
    this.tiles.forEach((tile, cell) => {
      // A sliding puzzle's one gap needs no mark, but 2048's empty cells must be counted.
      if (tile || !isRanked) return;
      const slot = element('span', 'tile slot', [element('span')]);
      this.place(slot, cell);
      this.root.append(slot);
    });
    this.root.append(...this.tiles.filter(Boolean));
  }

  /** @param {HTMLElement} parent It holds nothing else afterwards. */
  showIn(parent) {
    parent.replaceChildren(this.root);
    return this;
  }

  /** @param {number} cell @returns {number[]} Its column and row. */
  position(cell) {
    return [cell % this.cols, Math.floor(cell / this.cols)];
  }

  /** @param {number} cell */
  cutTile(cell) {
    const [col, row] = this.position(cell);
    const face = element('span');
    const offset = `${100 * col / (this.cols - 1)}% ${100 * row / (this.rows - 1)}%`;
    face.style.background = `var(--picture) ${offset} / ${100 * this.cols}% ${100 * this.rows}%`;
    return element('span', 'tile cut', [face]);
  }

  /** @param {number} value @param {boolean} isRanked Whether its colour shows its size, as in 2048. */
  drawnTile(value, isRanked) {
    const face = element('span', '', words(String(value)));
    face.style.fontSize = `${Math.min(40, 105 / String(value).length) / this.cols}cqw`;
    face.style.setProperty('--hue', String(FIRST_HUE + HUE_STEP * (Math.log2(value) - 1)));
    return element('span', isRanked ? 'tile ranked' : 'tile', [face]);
  }

  /** @param {HTMLElement} tile @param {number} cell */
  place(tile, cell) {
    const [col, row] = this.position(cell);
    Object.assign(tile.style, { width: `${100 / this.cols}%`, height: `${100 / this.rows}%` });
    Object.assign(tile.style, { left: `${100 * col / this.cols}%`, top: `${100 * row / this.rows}%` });
  }

  /** @param {number} cell Its tile goes to the empty cell. */
  slide(cell) {
    const blank = this.tiles.indexOf(null);
    this.place(this.tiles[cell], blank);
    [this.tiles[blank], this.tiles[cell]] = [this.tiles[cell], null];
  }

  /** @param {Step} [step] Marks the tile to tap, or the edge to swipe towards. With none, nothing is marked. */
  point(step) {
    this.root.querySelector('.next')?.classList.remove('next');
    this.root.querySelector('.arrow')?.remove();
    if (!step) return;
    const { x, y } = WAYS[step.way];
    let [left, top] = [(1 + x) / 2, (1 + y) / 2];
    if (step.cells.length > 0) {
      const [col, row] = this.position(step.cells.at(-1));
      [left, top] = [(col + 0.5 + ARROW_REACH * x) / this.cols, (row + 0.5 + ARROW_REACH * y) / this.rows];
      this.tiles[step.cells.at(-1)].classList.add('next');
    }
    const mark = arrow(step.way);
    Object.assign(mark.style, { left: `${100 * left}%`, top: `${100 * top}%` });
    mark.style.setProperty('--side', `clamp(1.1rem, ${45 / this.cols}cqw, 2.4rem)`);
    this.root.append(mark);
  }
}
