// The grid of fields in which a person types over a reading.

import { $, element, setLabel, words } from './dom.js';
import { sidesOf } from './marker.js';

/** @returns {string[]} What the fields hold. */
export const typedTexts = () => [...$('cells').children].map(input => input.value);

/**
 * Fields are made again only for another grid, so that the one in use keeps its focus.
 * @param {string} grid
 * @param {(string | number | null)[]} values With any other number of them than the grid has cells, the fields are empty.
 * @param {number[]} doubtful
 */
export function fillCells(grid, values, doubtful) {
  const [rows, cols] = sidesOf(grid);
  if ($('cells').dataset.grid !== grid) {
    $('cells').dataset.grid = grid;
    $('cells').style.gridTemplateColumns = `repeat(${cols}, minmax(0, 3.6rem))`;
    $('cells').replaceChildren(...Array.from({ length: rows * cols }, (_, cell) => field(Math.floor(cell / cols) + 1, cell % cols + 1)));
  }
  [...$('cells').children].forEach((input, cell) => {
    const text = String((values.length === rows * cols ? values[cell] : null) ?? '');
    if (input.value !== text) input.value = text;
    input.classList.toggle('doubtful', doubtful.includes(cell));
  });
}

/** @param {number} row @param {number} col Both from 1. */
function field(row, col) {
  const input = Object.assign(element('input'), { inputMode: 'numeric', autocomplete: 'off' });
  setLabel(input, words(`Row ${row}, column ${col}`, `第 ${row} 行第 ${col} 列`));
  input.onfocus = () => input.select();
  return input;
}

/** @param {string} grid @param {string[]} texts @returns {number[][] | null} `null` unless each is a number. */
export function parseCells(grid, texts) {
  // A Chinese keyboard may give full-width digits.
  const plain = texts.map(text => text.normalize('NFKC').trim());
  if (!plain.every(text => /^\d{1,9}$/.test(text))) return null;
  const [rows, cols] = sidesOf(grid);
  return Array.from({ length: rows }, (_, row) => plain.slice(row * cols, (row + 1) * cols).map(Number));
}
