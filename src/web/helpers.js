'use strict';
/** @type {(id: string) => any} The page's element with this id, of whatever kind it is. */
const $ = id => document.getElementById(id);
const data = JSON.parse($('data').textContent);
/** @type {(english: string, chinese: string) => string} */
const say = (english, chinese) => document.documentElement.lang === 'zh' ? chinese : english;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, text = '') {
  return Object.assign(document.createElement(tag), { textContent: text });
}
