// Draws the report, and follows its controls.

const lastIndex = Math.max(steps.length - 1, 1);
let latestScore = 0;
const scores = steps.map(step => latestScore = step.score ?? latestScore);

/** @returns {number} The place of the look on view. */
function current() {
  return Number($('slider').value);
}

/**
 * @param {Step} step
 * @returns {string} What went out after the look.
 */
function describeTouches({ touches, touched, press, failed }) {
  const words = touches.map((touch, order) => {
    const [kind, ...rest] = touch.split(' ');
    const tile = touched[order];
    const target = tile ? say(`tile ${tileName(tile)}`, `方块 ${tileName(tile)}`) : tile === 0 && say('the blank', '空格');
    return [TOUCHES[kind], target, ARROWS[rest.at(-1)]].filter(Boolean).join(' ');
  });
  if (press) {
    const role = BUTTONS[press.button] ?? press.button;
    const label = press.label ? say(`, which read “${press.label}”`, `，文字是“${press.label}”`) : '';
    words.push(say(`the ${role} button`, `“${role}”按钮`) + label);
  }
  return words.join(say(', ', '，')) + (failed ? say(' (the device reported a failure)', '（设备报告失败）') : '');
}

/**
 * @param {Step} step
 * @returns {string}
 */
function describeReading({ cells, obstacle, planned }) {
  if (cells) return boardText(cells);
  return OBSTACLES[obstacle] + (planned ? say(', towards ', '，将变成 ') + boardText(planned) : '');
}

/**
 * @param {Step} step
 * @param {number} cell
 * @returns {HTMLElement} The cell's frame, with its reading and the touches on it.
 */
function drawCell({ cells, doubtful, touches }, cell) {
  const box = element('div');
  box.classList.toggle('doubtful', doubtful.includes(cell));
  const value = cells?.flat()[cell];
  if (value) box.append(element('b', tileName(value)));
  const marks = element('span');
  touches.forEach((touch, order) => {
    const [, target, way] = touch.split(' ');
    if (target === String(cell)) marks.append(element('i', ARROWS[way] ?? String(order + 1)));
  });
  if (marks.children.length) box.append(marks);
  return box;
}

/**
 * @param {Step} step
 * @param {?number[]} area Where the board is on the stage, as shares of its size. With none, no grid is drawn.
 */
function drawGrid(step, area) {
  const [rows, cols] = step.cells ? [step.cells.length, step.cells[0].length] : step.grid ?? [0, 0];
  const [left, top, right, bottom] = (area ?? [0, 0, 0, 0]).map(edge => 100 * edge);
  $('grid').style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  $('grid').style.gridTemplate = `repeat(${rows}, 1fr) / repeat(${cols}, 1fr)`;
  $('grid').replaceChildren(...Array.from({ length: area ? rows * cols : 0 }, (_, cell) => drawCell(step, cell)));
}

/**
 * A look with neither a picture nor a board shows the last picture before it, faded.
 * @param {number} index
 */
function drawStage(index) {
  const step = steps[index];
  const own = pictureOf(step);
  const isEmpty = !own && !step.cells;
  const earlier = isEmpty ? steps.slice(0, index).findLast(pictureOf) : undefined;
  const picture = earlier ? pictureOf(earlier) : own;
  $('picture').hidden = !picture;
  if (picture) $('picture').src = `data:image/jpeg;base64,${picture.jpeg}`;
  $('stage').classList.toggle('bare', !picture);
  $('stage').classList.toggle('earlier', Boolean(earlier));
  $('nothing').textContent = isEmpty ? OBSTACLES[step.obstacle] : '';
  const faded = earlier ? say(` The faded picture is from look ${earlier.step}.`, `淡色的画面来自第 ${earlier.step} 次。`) : '';
  $('caption').textContent = own ? '' : NO_PICTURE[whyNoPicture(step)] + faded;
  drawGrid(step, own ? own.area : step.cells && [0, 0, 1, 1]);
}

/** @param {number} wanted The place of a look. One out of range gives the nearest. */
function show(wanted) {
  const index = Math.max(0, Math.min(wanted, steps.length - 1));
  const step = steps[index];
  if (!step) return;
  drawStage(index);
  $('slider').value = index;
  if (document.activeElement !== $('move')) $('move').value = step.reached;
  const moves = (step.planned ? say('about ', '约 ') : '') + countMoves(step.reached);
  $('step').textContent = `${step.step} / ${steps.at(-1).step} · ${inSeconds(step.at)} · ${moves}`;
  $('reading').textContent = describeReading(step);
  $('moves').textContent = [...step.moves].map(move => ARROWS[move] ?? move).join(' ') || '–';
  $('touches').textContent = describeTouches(step) || '–';
  $('hint').textContent = ARROWS[step.hint] ?? '–';
  $('score').textContent = scores[index];
  for (const end of ['x1', 'x2']) $('cursor').setAttribute(end, index / lastIndex);
}

/** Fills in the banner. */
function showVerdict() {
  if (data.is_cut_short) {
    $('verdict').className = 'unsure';
    $('verdict').textContent = say('The log is cut short: the run was killed, or is still going.', '记录不完整：运行被强行结束，或还在进行。');
    return;
  }
  const end = ends.at(-1);
  $('verdict').className = gradeOf(end);
  $('verdict').textContent = capitalised(end.explanation);
  $('original').hidden = !end.original;
  $('message').textContent = end.original ?? '';
}

/** Fills in the summary line and the list of games. */
function showGames() {
  const { device, started, games, finished } = data;
  const time = new Date(started);
  $('summary').textContent = [
    device === 'simulated' ? say('simulated phone', '模拟手机') : device,
    Number.isNaN(time.getTime()) ? started : time.toLocaleString(say('en-GB', 'zh-CN'), { dateStyle: 'medium', timeStyle: 'short' }),
    games ? say(`${finished} of ${games} ${games === 1 ? 'game' : 'games'} finished`, `${games} 局中完成 ${finished} 局`) : say('no game began', '没有开始对局'),
    countMoves(data.moves),
  ].join(' · ');
  $('games').hidden = !ends.length;
  for (const end of ends) {
    const link = element('a', `${capitalised(end.verdict)} · ${countMoves(end.moves)} · ${inSeconds(end.seconds)}`);
    link.href = '#';
    link.onclick = event => {
      event.preventDefault();
      show(end.index);
    };
    $('ends').appendChild(element('li')).append(link);
  }
}

/** The log splits only the time up to each move, so the rest gets a row of its own. */
function showTimes() {
  const parts = data.times.map(milliseconds => milliseconds / 1000);
  const split = parts.reduce((sum, part) => sum + part);
  const total = Math.max(split, data.seconds, data.is_cut_short ? steps.at(-1)?.at ?? 0 : 0);
  [...parts, total - split, total].forEach((seconds, part) => {
    if (!split && part < parts.length) return;
    const row = $('times').insertRow();
    row.append(element('th', TIMES[part]));
    row.insertCell().append(Object.assign(element('meter'), { value: seconds / (total || 1) }));
    row.insertCell().textContent = inSeconds(seconds);
  });
}

/** Draws the score's curve, in a game that has one. */
function showScores() {
  const best = scores.reduce((highest, score) => Math.max(highest, score), 0);
  $('scores').hidden = !best;
  $('curve').setAttribute('points', scores.map((score, index) => `${index / lastIndex},${1 - score / (best || 1)}`).join(' '));
  $('chart').onclick = event => show(Math.round(lastIndex * event.offsetX / $('chart').clientWidth));
}

/** Shows the first look by which the move in the box had been made. */
function goToMove() {
  const move = Math.min(Number($('move').value), data.moves);
  const index = steps.findIndex(step => step.reached >= move && (move > 0 || step.cells));
  show(index < 0 ? steps.length - 1 : index);
}

/** Makes the buttons, the slider and the keys work. */
function connectControls() {
  const doubts = findDoubts();
  $('back').ariaLabel = say('previous look', '上一次');
  $('back').onclick = () => show(current() - 1);
  $('forward').ariaLabel = say('next look', '下一次');
  $('forward').onclick = () => show(current() + 1);
  $('slider').ariaLabel = say('look', '第几次看');
  $('slider').max = steps.length - 1;
  $('slider').oninput = () => show(current());
  $('move').max = data.moves;
  $('move').oninput = goToMove;
  $('move').onkeydown = event => {
    if (event.key === 'Enter') goToMove();
  };
  $('doubt').disabled = !doubts.length;
  $('doubt').onclick = () => show(doubts.find(index => index > current()) ?? doubts[0]);
  $('marks').onchange = () => $('stage').classList.toggle('unmarked', !$('marks').checked);
  onkeydown = event => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (change && ![$('move'), $('slider')].includes(event.target)) show(current() + change);
  };
}

document.title = data.name;
$('name').textContent = data.name;
$('hint').parentElement.hidden = !data.is_played_by_hand;
$('touches').parentElement.hidden = data.is_played_by_hand;
correctObstacles();
followTouches();
connectControls();
showVerdict();
showGames();
showTimes();
showScores();
show(openingStep());
