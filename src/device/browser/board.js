// Answers with the game on a page built like the original 2048, with null on any other, and with "hidden"
// while the window is not drawn.
const answer = arguments[arguments.length - 1];

function readBoard() {
  if (document.hidden) return 'hidden';
  const tiles = [];
  for (const element of document.querySelectorAll('.tile')) {
    const place = /\btile-position-(\d+)-(\d+)\b/.exec(element.className);
    const value = /\btile-(\d+)\b/.exec(element.className);
    if (place && value) tiles.push({ col: Number(place[1]) - 1, row: Number(place[2]) - 1, value: Number(value[1]) });
  }
  const rows = document.querySelectorAll('.grid-row').length;
  const cells = document.querySelectorAll('.grid-cell').length;
  if (!tiles.length || !cells) return null;
  const height = rows || Math.round(Math.sqrt(cells));
  const board = Array.from({ length: height }, () => Array(Math.round(cells / height)).fill(0));
  for (const { row, col, value } of tiles) {
    if (board[row]?.[col] === undefined) return null;
    // The two tiles of a merge linger under the new one.
    board[row][col] = Math.max(board[row][col], value);
  }
  // The first child is the score; a second one shows the points just gained.
  const score = parseInt(document.querySelector('.score-container')?.firstChild?.textContent, 10);
  return { board, score: score >= 0 ? score : null, won: !!document.querySelector('.game-message.game-won') };
}

// The page adds the tiles a frame late and puts them in place a frame after that.
const FRAMES_LATE = 2;
const BACKLOG = Symbol.for('tilepilot.backlog');

// Keeps what the page asks to do at its next frame, so that it can be done sooner.
function keepBacklog() {
  const backlog = new Map();
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  window.requestAnimationFrame = work => {
    const id = request.call(window, time => {
      backlog.delete(id);
      work(time);
    });
    backlog.set(id, work);
    return id;
  };
  window.cancelAnimationFrame = id => {
    backlog.delete(id);
    cancel.call(window, id);
  };
  window[BACKLOG] = backlog;
}

function doNextFrameNow() {
  for (const [id, work] of [...window[BACKLOG]]) {
    window.cancelAnimationFrame(id);
    try {
      work(performance.now());
    } catch (error) {
      reportError(error);
    }
  }
}

function answerAfterFrames() {
  const finish = () => {
    const found = readBoard();
    if (found && found !== 'hidden' && !window[BACKLOG]) keepBacklog();
    answer(found);
  };
  // A hidden window has no frames.
  const timer = setTimeout(finish, 250);
  requestAnimationFrame(() => requestAnimationFrame(() => {
    clearTimeout(timer);
    finish();
  }));
}

if (window[BACKLOG]?.size) {
  for (let frame = 0; frame < FRAMES_LATE; frame++) {
    // Measuring the page makes each tile glide from where it is now.
    if (frame > 0) document.body.getBoundingClientRect();
    doNextFrameNow();
  }
  answer(readBoard());
} else {
  answerAfterFrames();
}
