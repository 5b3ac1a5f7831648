// The report's words, in the page's language.

const ARROWS = { U: '↑', D: '↓', L: '←', R: '→' };

const OBSTACLES = {
  device_error: say('The device gave no frame', '设备没有给出画面'),
  dark: say('The screen is dark', '屏幕是黑的'),
  locked: say('The lock screen is up', '手机已锁屏'),
  other_app: say('Another app is in front', '前台是别的应用'),
  in_motion: say('Tiles are on their way as planned', '方块正按计划移动'),
  covered: say('Something covers the board', '棋盘被遮挡'),
  moving: say('A tile is moving', '有方块在移动'),
  not_now: say('A tile is moving, or something covers it', '有方块在移动，或被遮挡'),
  unsettled: say('Waiting for the screen to hold still', '等待画面静止'),
  dimmed: say('The board is dimmed', '棋盘变暗了'),
  cut_off: say('The board is cut off', '棋盘被截断了'),
  no_board: say('No board was found', '没有找到棋盘'),
};

/** Why a look has no picture. */
const NO_PICTURE = {
  unreadable: say('This frame is missing or damaged.', '这一帧已丢失或损坏。'),
  withheld: say('To see this frame, make the page with --whole-frames.', '生成网页时加上 --whole-frames 就能看到这一帧。'),
  sampled: say('This frame is in the log, but was left out to keep the page small.', '这一帧在记录里，为了控制网页大小没有收入。'),
  away: say('No frame is kept while the game is not on the screen.', '游戏不在屏幕上时不保留画面。'),
  no_place: say(
    'Only a board is logged, and none had been found. To keep the screen, play with --log-frames whole.',
    '只记录棋盘，而当时还没有找到棋盘。要保留整个屏幕，请在对局时加上 --log-frames whole。',
  ),
  not_stored: say('No frame of this look was stored.', '这次没有保存画面。'),
};

const TOUCHES = {
  tap: say('tap', '点'),
  hold: say('hold', '按住'),
  drag: say('drag', '拖动'),
  swipe: say('swipe', '滑动'),
  'long-swipe': say('long swipe', '长滑动'),
  key: say('key', '按键'),
};

const BUTTONS = {
  start: say('start', '开始'),
  restart: say('restart', '重新开始'),
  next: say('next', '下一关'),
  continue: say('continue', '继续'),
  dismiss: say('dismiss', '关闭提示'),
};

const TIMES = [
  say('Capturing', '截图'),
  say('Reading', '识别'),
  say('Thinking', '思考'),
  say('Touching', '触摸'),
  say('Waiting', '等待'),
  say('Not part of a move', '不属于任何一步'),
  say('In all', '合计'),
];

/**
 * @param {number} seconds
 * @returns {string}
 */
function inSeconds(seconds) {
  return seconds.toFixed(2) + say(' s', ' 秒');
}

/**
 * @param {number} count
 * @returns {string}
 */
function countMoves(count) {
  return count + say(count === 1 ? ' move' : ' moves', ' 步');
}

/**
 * @param {string} text
 * @returns {string} The text with a capital first letter.
 */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A symbol whose rank is not known yet has an odd number above a million, and is shown as a letter.
 * @param {number} value
 * @returns {string}
 */
function tileName(value) {
  return value > 1e6 && value % 2 ? String.fromCharCode(65 + (value - 1e6 - 1) / 2 % 26) : String(value);
}

/**
 * @param {number[][]} rows
 * @returns {string} The board on one line, which breaks only between rows.
 */
function boardText(rows) {
  return rows.map(row => row.map(tileName).join('\u00a0')).join('\u00a0/ ');
}
