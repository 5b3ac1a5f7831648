//! When a game is said to have ended.

use super::script::*;
use crate::agent::{Problem, Settings};
use crate::perception::{Change, MoveSign, Role};

fn won() -> Screen {
    dialog().offering("share", None).offering("play again", Some(Role::Restart))
}

#[test]
fn an_ending_needs_moves() {
    check(
        &usual(),
        [
            ("solved at first sight", &[board(SOLVED)], "NotStarted NotStarted"),
            ("a price list", &[board("2 4 8/16 32 64/128 256 512")], "NotStarted NotStarted"),
            ("a board that is then dealt", &[board(SOLVED), board(ONE_TO_GO).times(2), board(SOLVED)], "tap 8, Solved"),
            ("a reset", &[board(TWO_TO_GO), board(SOLVED)], "tap 7, Stuck Reset"),
            ("a price list in mid-game", &[board(ROOMY), board("2 4 8/16 32 64/128 256 512")], "swipe D, Stuck Reset"),
            (
                "a preview that passes",
                &[board(TWO_TO_GO), board(SOLVED).times(6), board(ONE_TO_GO), board(SOLVED)],
                "tap 7, tap 8, Solved",
            ),
        ],
    );
    let misread = [board(ROOMY), board("64 0 0/2 4 8/4 8 16")];
    check(&Settings { until: Some(64), ..usual() }, [("a misread new tile", &misread, "swipe D, Stuck Reset")]);
}

#[test]
fn a_hidden_last_move_needs_the_games_answer_or_a_sight_of_it() {
    let then = |screen: Screen| [board(ONE_TO_GO), screen];
    let unconfirmed = "tap 8, Unconfirmed LastMoveHidden";
    let alert = dialog().offering("ok", Some(Role::Dismiss));
    check(
        &usual(),
        [
            ("the game's dialog", &then(won()), "tap 8, Solved"),
            ("its words", &then(dialog().offering("you win", None)), "tap 8, Solved"),
            ("its next level", &then(board(NEXT_LEVEL)), "tap 8, Solved"),
            ("a larger next level", &then(board("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")), "tap 8, Solved"),
            ("a level much like the last", &then(board("1 2 3/0 4 6/7 5 8")), "tap 8, Unconfirmed LastMoveUnexplained"),
            ("the move shows through", &then(dialog().last_move(MoveSign::Shows)), "tap 8, Solved"),
            ("an alert", &[board(ONE_TO_GO), alert.times(4), board(SOLVED)], "tap 8, press Dismiss, Solved"),
            ("an advert", &then(advert()), unconfirmed),
            ("an advert with a button at the named place", &then(advert().named(Role::Restart, true)), unconfirmed),
            ("an unknown dialog", &then(dialog()), unconfirmed),
            ("a pause menu", &then(won().offering("resume", Some(Role::Continue))), unconfirmed),
            ("the time ran out first", &then(won().last_move(MoveSign::Missing)), unconfirmed),
            ("another app", &then(hidden(Problem::FrontUnknown)), "tap 8, Unconfirmed FrontUnknown"),
            (
                "an advert that took the tap",
                &[board(ONE_TO_GO), advert().times(16), board(ONE_TO_GO).times(2), board(SOLVED)],
                "tap 8, tap 8, Solved",
            ),
            ("a dialog in mid-game", &[board(TWO_TO_GO), won()], "tap 7, NoBoard NoBoard"),
            ("an advert on a nearly full board", &[board(NEARLY_OVER), advert()], "swipe R, NoBoard NoBoard"),
            ("the game's dialog on it", &[board(NEARLY_OVER), won()], "swipe R, GameOver"),
            (
                "a new tile like the one that left",
                &[board(NEARLY_OVER), won().last_move(MoveSign::Missing)],
                "swipe R, GameOver",
            ),
        ],
    );
}

#[test]
fn a_guessed_order_is_a_win_only_if_the_game_answers() {
    let (first, arranged) = (board(ONE_TO_GO).guessed(&[SOLVED]), board(SOLVED).guessed(&[]));
    let then = |screens: &[Screen]| [&[first.clone(), arranged.clone()], screens].concat();
    let rejected = "tap 8, Unconfirmed OnlyAGuess";
    check(
        &usual(),
        [
            ("its dialog", &then(&[won()]), "tap 8, Solved"),
            ("its alert", &then(&[dialog().offering("ok", Some(Role::Dismiss))]), "tap 8, Solved"),
            ("its last piece", &then(&[arranged.clone().filled()]), "tap 8, Solved"),
            ("silence", &then(&[]), rejected),
            ("a gliding piece", &then(&[arranged.clone().filled(), arranged.clone()]), rejected),
            ("a banner", &then(&[arranged.clone().around(Change::Large)]), rejected),
            ("an advert", &then(&[advert().times(9), arranged.clone()]), rejected),
            (
                "a cover on the last tap",
                &[first.clone(), dialog().last_move(MoveSign::Shows)],
                "tap 8, Unconfirmed LastMoveHidden",
            ),
        ],
    );
}

#[test]
fn the_next_guess_is_tried_whatever_frames_are_lost() {
    let guessed = |cells| board(cells).guessed(&[SOLVED, ONE_TO_GO]);
    let failed = hidden(Problem::Device(crate::device::DeviceError::Transient(String::new())));
    let screens =
        [guessed(TWO_TO_GO), guessed(ONE_TO_GO).times(11), failed, guessed(ONE_TO_GO), guessed(SOLVED), won()];
    check(&usual(), [("the way leads through the second guess", &screens, "tap 7, tap 8, Solved")]);
}

#[test]
fn an_assumed_goal_is_no_win_if_the_games_clock_runs_on() {
    let then = |screen: Screen| [board(ONE_TO_GO), board(SOLVED), screen];
    check(
        &Settings { goal: None, ..usual() },
        [
            ("a dialog", &then(dialog()), "tap 8, Solved"),
            ("a message", &then(board(SOLVED).around(Change::Large)), "tap 8, Solved"),
            ("all stands still", &then(board(SOLVED)), "tap 8, Solved"),
            ("the clock runs on", &then(board(SOLVED).around(Change::Slight)), "tap 8, Unconfirmed GoalNotAccepted"),
            (
                "beside words of a win",
                &then(board(SOLVED).around(Change::Slight).offering("you win", None)),
                "tap 8, Solved",
            ),
        ],
    );
}

#[test]
fn a_win_dialog_is_mentioned_only_if_it_is_left_to_the_user() {
    let reasons = |cover: Screen| {
        let screens = [board(ABOUT_TO_WIN), cover.times(8), board("2048 4 8/2 8 16/2 4 8")];
        play_with_reasons(Settings { max_moves: Some(1), ..usual() }, &screens).1
    };
    assert_eq!(reasons(dialog().offering("keep going", Some(Role::Continue))), []);
    assert_eq!(reasons(dialog()), [Problem::WinDialog { was_pressed: false }]);
}

#[test]
fn continue_is_pressed_only_after_a_win_and_is_followed_by_a_look() {
    let (paused, won) = (dialog().offering("keep going", Some(Role::Continue)), board("2048 4 8/2 8 16/2 4 8"));
    let passed = [board(ABOUT_TO_WIN), paused.clone().times(6), won];
    check(
        &Settings { max_moves: Some(1), ..usual() },
        [
            ("a win dialog", &passed, "swipe U, press Continue, MaxMoves"),
            ("an advert", &[board(ABOUT_TO_WIN), advert()], "swipe U, Stuck WinDialog"),
            ("no win", &[board(ROOMY), paused], "swipe D, NoBoard NoBoard"),
        ],
    );
    check(
        &Settings { until: Some(2048), ..usual() },
        [("on the tile asked for", &passed, "swipe U, press Continue, Reached")],
    );
    let story = play(usual(), &[board(ABOUT_TO_WIN).named(Role::Continue, true)]);
    assert!(!story.contains("press") && story.ends_with("Stuck Ignored"), "a lost winning swipe: {story}");
}
