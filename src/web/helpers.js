'use strict';
const $ = id => document.getElementById(id);
const data = JSON.parse($('data').textContent);
const say = (english, chinese) => document.documentElement.lang === 'zh' ? chinese : english;

function element(tag, text = '') {
  return Object.assign(document.createElement(tag), { textContent: text });
}
