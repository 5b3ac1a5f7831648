// Calls to the program. src/cli/window/routes.rs lists them.

import { language, words } from './dom.js';

/** @typedef {{error: import('./dom.js').Words, cause?: string}} Failure */
/** @typedef {{value?: any, failure?: Failure}} Reply It has one or the other. */

/** @type {Failure} */
export const PROGRAM_HAS_ENDED = {
  error: words('The program is no longer running. Start tilepilot again, and it opens a new page.', 'tilepilot 已经退出。请重新启动，它会打开新的页面。'),
};

/** @param {string} name @param {BodyInit} body @returns {Promise<Reply>} */
async function post(name, body) {
  try {
    const response = await fetch(`${name}?lang=${language()}`, { method: 'POST', body });
    const value = await response.json();
    return response.ok ? { value } : { failure: value };
  } catch {
    return { failure: PROGRAM_HAS_ENDED };
  }
}

/** @type {(name: string, request?: any) => Promise<Reply>} */
export const call = (name, request = null) => post(name, JSON.stringify(request));

/**
 * What the program was started with.
 * @type {{language?: string, version?: string, serial?: string, max_upload_bytes?: number, demo?: boolean,
 *   picture?: number, failure?: Failure, pick?: string}}
 */
export const opening = (await call('opening')).value ?? {};

/** @param {File} file @returns {Promise<Reply>} The number by which the program knows the picture. */
export async function upload(file) {
  if (file.size > opening.max_upload_bytes) {
    const limit = opening.max_upload_bytes >> 20;
    return { failure: { error: words(`the file is over the limit of ${limit} MB: choose a smaller one`, `文件超过 ${limit} MB 的上限：请选一个小一些的`) } };
  }
  // Read first, so that a folder or a file that has gone is not taken for the program's end.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { failure: { error: words('that file cannot be read: choose a picture', '无法读取这个文件：请选择一张图片') } };
  return post('upload', bytes);
}

/** @param {HTMLButtonElement} button @param {HTMLInputElement} input @param {(file: File) => void} onChosen */
export function chooseFileWith(button, input, onChosen) {
  button.onclick = () => input.click();
  input.onchange = () => {
    if (input.files.length > 0) onChosen(input.files[0]);
    // The same file may be chosen again.
    input.value = '';
  };
}

/** @type {(run: string) => string} */
export const reportAddress = run => `report?${new URLSearchParams({ run, lang: language() })}`;

/**
 * Runs an action again and again, with a rest after each time, while the page can be seen.
 * @param {() => Promise<void>} action
 * @param {number} rest In milliseconds.
 * @param {AbortSignal} signal Ends it.
 */
export async function repeat(action, rest, signal) {
  while (!signal.aborted) {
    if (!document.hidden) await action();
    await new Promise(resolve => setTimeout(resolve, rest));
  }
}
