//! Each case is what the screen shows, look by look, and all that the agent then does.

use std::time::Duration;

use super::script::{Screen, board, dialog, hidden, play};
use crate::agent::{Problem, Settings};
use crate::device::{Button, DeviceError};
use crate::games::Controls;
use crate::grid::Point;
use crate::perception::ButtonSight::{AsBefore, New};
use crate::perception::Condition::{Dimmed, Dull};
use crate::perception::Role;

const TWO_TO_GO: &str = "1 2 3/4 5 6/0 7 8";
const ONE_TO_GO: &str = "1 2 3/4 5 6/7 0 8";
const SOLVED: &str = "1 2 3/4 5 6/7 8 0";
const NEXT_LEVEL: &str = "1 2 3/4 5 0/7 8 6";
/// Each of these 2048 boards can be swiped only one way, or the player has a clear favourite.
const ROOMY: &str = "2 4 8/4 8 16/0 0 0";
const ROOMY_SWIPED: &str = "2 0 0/2 4 8/4 8 16";
const NEARLY_OVER: &str = "8 16 0/2 32 64/8 16 128";
const ABOUT_TO_WIN: &str = "1024 4 8/1024 8 16/2 4 8";

fn usual() -> Settings {
    let buttons = [Button::Restart, Button::Continue].map(|button| (button, Point { x: 270, y: 900 })).into();
    Settings { controls: Some(Controls::Tap), patience: Duration::from_secs(8), buttons, ..Settings::default() }
}

#[track_caller]
fn check<const N: usize>(settings: &Settings, cases: [(&str, &[Screen], &str); N]) {
    let stories = cases.map(|(name, screens, _)| (name, play(settings.clone(), screens)));
    let wrong: Vec<_> =
        stories.iter().zip(cases).filter(|((_, story), case)| story != case.2).map(|(told, _)| told).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_board_no_touch() {
    let unplugged = DeviceError::Passing(String::new());
    check(
        &usual(),
        [
            ("a plain game", &[board(TWO_TO_GO), board(ONE_TO_GO), board(SOLVED)], "tap 7, tap 8, Solved"),
            ("a late board", &[dialog().times(9), board(ONE_TO_GO), board(SOLVED)], "tap 8, Solved"),
            ("no board", &[dialog()], "NoBoard NoBoard"),
            ("locked", &[board(TWO_TO_GO), hidden(Problem::Locked)], "tap 7, NoBoard Locked"),
            ("unplugged", &[board(ONE_TO_GO), hidden(Problem::Device(unplugged))], "tap 8, DeviceError Device"),
        ],
    );
}

#[test]
fn an_old_frame_allows_no_touch() {
    let away = hidden(Problem::OtherApp(String::new()));
    check(
        &usual(),
        [
            ("woken elsewhere", &[board(ONE_TO_GO).then_asleep(9), away], "NoBoard OtherApp"),
            ("woken in the game", &[board(ONE_TO_GO).then_asleep(9), board(ONE_TO_GO), board(SOLVED)], "tap 8, Solved"),
            ("a slow phone", &[board(ONE_TO_GO).then_asleep(4).times(3), board(SOLVED)], "tap 8, Solved"),
            ("a hopeless phone", &[board(ONE_TO_GO).then_asleep(20)], "DeviceError TooSlow"),
        ],
    );
}

#[test]
fn a_cell_that_was_only_inferred_is_never_touched() {
    check(
        &usual(),
        [
            ("a bubble stays", &[board(ONE_TO_GO).unseen(8)], "NoBoard CellCovered"),
            ("it goes", &[board(ONE_TO_GO).unseen(8).times(5), board(ONE_TO_GO), board(SOLVED)], "tap 8, Solved"),
            ("it is out of the way", &[board(ONE_TO_GO).unseen(0), board(SOLVED).unseen(0)], "tap 8, Solved"),
            (
                "it is on a later tile",
                &[board("1 2 3/0 5 6/4 7 8").unseen(7), board(TWO_TO_GO).unseen(7)],
                "tap 6, NoBoard CellCovered",
            ),
        ],
    );
}

#[test]
fn a_dimmed_board_is_not_the_game() {
    check(
        &usual(),
        [
            ("a sheet comes", &[board(TWO_TO_GO), board(ONE_TO_GO).lit(Dimmed)], "tap 7, NoBoard Dimmed"),
            ("it takes the last tap", &[board(ONE_TO_GO), board(ONE_TO_GO).lit(Dimmed)], "tap 8, NoBoard Dimmed"),
            ("a win dims the board", &[board(ONE_TO_GO), board(SOLVED).lit(Dimmed)], "tap 8, Solved"),
            ("under a sheet from the start", &[board(ONE_TO_GO).lit(Dull)], "tap 8, tap 8, tap 8, NoBoard Dimmed"),
            (
                "the sheet goes",
                &[board(ONE_TO_GO).lit(Dull).times(5), board(ONE_TO_GO), board(SOLVED)],
                "tap 8, Solved",
            ),
        ],
    );
}

#[test]
fn a_board_that_moved_must_hold_still_and_be_no_preview() {
    let moved = |text| board(text).scaled(0.6);
    check(
        &usual(),
        [
            ("it shrinks", &[board(TWO_TO_GO), moved(ONE_TO_GO).times(2), moved(SOLVED)], "tap 7, tap 8, Solved"),
            ("it is still moving", &[board(TWO_TO_GO), moved(ONE_TO_GO), dialog()], "tap 7, NoBoard NoBoard"),
            ("only the preview shows", &[board(TWO_TO_GO), moved(SOLVED)], "tap 7, NoBoard Moved"),
            ("the same after the last move", &[board(ONE_TO_GO), moved(SOLVED)], "tap 8, Solved?"),
        ],
    );
}

#[test]
fn the_screen_is_the_truth() {
    check(
        &usual(),
        [
            ("a late move", &[board(TWO_TO_GO).times(2), board(ONE_TO_GO), board(SOLVED)], "tap 7, tap 8, Solved"),
            (
                "a lost one",
                &[board(TWO_TO_GO).times(4), board(ONE_TO_GO), board(SOLVED)],
                "tap 7, tap 7, tap 8, Solved",
            ),
            ("a very late last move", &[board(ONE_TO_GO).times(9), dialog()], "tap 8, Solved?"),
            (
                "the same after a lost one",
                &[board(TWO_TO_GO).times(4), board(ONE_TO_GO).times(9), board(SOLVED)],
                "tap 7, tap 7, tap 8, Solved",
            ),
            ("a lost last move", &[board(ONE_TO_GO).times(13), board(SOLVED)], "tap 8, tap 8, Solved"),
            (
                "a misread",
                &[board(TWO_TO_GO), board(NEXT_LEVEL), board(ONE_TO_GO), board(SOLVED)],
                "tap 7, tap 8, Solved",
            ),
            ("a new shuffle", &[board(TWO_TO_GO), board(NEXT_LEVEL).times(2), board(SOLVED)], "tap 7, tap 8, Solved"),
            (
                "an impossible board once",
                &[board("2 1 3/4 5 6/7 0 8"), board(ONE_TO_GO).times(2), board(SOLVED)],
                "tap 8, Solved",
            ),
            ("twice", &[board("2 1 3/4 5 6/7 0 8")], "Unsolvable Game"),
        ],
    );
    let story = play(usual(), &[board(TWO_TO_GO)]);
    assert!(story.starts_with("tap 7, tap 7, tap 7") && story.ends_with("Stuck Ignored"), "{story}");
}

#[test]
fn a_late_new_tile_is_waited_for() {
    let screens = [board(ROOMY), board("0 0 0/2 4 8/4 8 16").times(4), board(ROOMY_SWIPED)];
    check(&Settings { max_moves: Some(1), ..usual() }, [("late", &screens, "swipe D, MaxMoves")]);
}

#[test]
fn an_ending_is_earned() {
    check(
        &usual(),
        [
            ("solved at first sight", &[board(SOLVED)], "Solved"),
            ("a reset", &[board(TWO_TO_GO), board(SOLVED)], "tap 7, Stuck Reset"),
            (
                "a preview that passes",
                &[board(TWO_TO_GO), board(SOLVED).times(6), board(ONE_TO_GO), board(SOLVED)],
                "tap 7, tap 8, Solved",
            ),
            ("a dialog hides the last move", &[board(ONE_TO_GO), dialog()], "tap 8, Solved?"),
            ("another app does", &[board(ONE_TO_GO), hidden(Problem::FrontUnknown)], "tap 8, NoBoard FrontUnknown"),
            ("the next level comes at once", &[board(ONE_TO_GO), board(NEXT_LEVEL)], "tap 8, Solved?"),
            ("an advert on a nearly full board", &[board(NEARLY_OVER), dialog()], "swipe R, NoBoard NoBoard"),
            ("a restart button on it", &[board(NEARLY_OVER), dialog().button(New)], "swipe R, GameOver?"),
        ],
    );
    let misread = [board(ROOMY), board("64 0 0/2 4 8/4 8 16")];
    check(&Settings { until: Some(64), ..usual() }, [("a misread new tile", &misread, "swipe D, Stuck Reset")]);
}

#[test]
fn a_button_is_pressed_only_while_it_shows() {
    let won = || [board(ONE_TO_GO), board(SOLVED)];
    let then = |screens: &[Screen]| [&won(), screens].concat();
    let second_game = [board(NEXT_LEVEL).times(2), board(SOLVED)];
    check(
        &Settings { games: 2, ..usual() },
        [
            ("an advert", &then(&[dialog()]), "tap 8, Solved, Stuck NoNewGame"),
            (
                "then the button",
                &then(&[&[dialog().times(9), dialog().button(New)], &second_game[..]].concat()),
                "tap 8, Solved, press Restart, tap 8, Solved",
            ),
            ("no button is needed", &then(&second_game), "tap 8, Solved, tap 8, Solved"),
            (
                "on an old frame",
                &then(&[dialog().button(New).then_asleep(5), dialog()]),
                "tap 8, Solved, Stuck NoNewGame",
            ),
            (
                "it does nothing",
                &then(&[board(SOLVED).button(AsBefore)]),
                "tap 8, Solved, press Restart, press Restart, press Restart, Stuck NoNewGame",
            ),
        ],
    );
}

#[test]
fn a_guessed_order_is_a_win_only_if_the_games_answer_lasts() {
    let (first, arranged) = (board(ONE_TO_GO).guessed(), board(SOLVED).guessed());
    let flicker = [first.clone(), arranged.clone(), dialog(), arranged.clone().times(12), hidden(Problem::OnlyAGuess)];
    check(
        &usual(),
        [
            ("a dialog", &[first, arranged, dialog()], "tap 8, Solved"),
            ("a flicker", &flicker, "tap 8, NoBoard OnlyAGuess"),
        ],
    );
}

#[test]
fn a_swipe_counts_even_if_the_board_before_it_was_misread() {
    check(
        &Settings { max_moves: Some(1), ..usual() },
        [
            ("a 4 was read as a 2", &[board(ROOMY), board("2 0 0/4 4 8/4 8 16")], "swipe D, MaxMoves"),
            (
                "another game",
                &[board(ROOMY), board("0 0 0/0 0 0/2 0 0").times(2), dialog()],
                "swipe D, swipe U, NoBoard NoBoard",
            ),
        ],
    );
}

#[test]
fn continue_is_pressed_only_after_a_win_and_is_followed_by_a_look() {
    let won = board("2048 4 8/2 8 16/2 4 8");
    check(
        &Settings { max_moves: Some(1), ..usual() },
        [
            (
                "a win dialog",
                &[board(ABOUT_TO_WIN), dialog().button(New).times(6), won],
                "swipe U, press Continue, MaxMoves",
            ),
            ("an advert", &[board(ABOUT_TO_WIN), dialog()], "swipe U, Stuck WinDialog"),
            ("no win", &[board(ROOMY), dialog().button(New)], "swipe D, NoBoard NoBoard"),
        ],
    );
    let story = play(usual(), &[board(ABOUT_TO_WIN).button(New)]);
    assert!(!story.contains("press") && story.ends_with("Stuck Ignored"), "a lost winning swipe: {story}");
}

#[test]
fn a_label_is_pressed_only_for_what_was_asked() {
    let unnamed = Settings { buttons: [].into(), ..usual() };
    let won = dialog().offering("share", None).offering("play again", Some(Role::Restart));
    let alert = dialog().offering("ok", Some(Role::Dismiss));
    let (first, solved) = (board(ONE_TO_GO), board(SOLVED));
    check(
        &unnamed,
        [
            ("a win dialog confirms the win", &[first.clone(), won.clone()], "tap 8, Solved"),
            (
                "a pause menu does not",
                &[first.clone(), won.clone().offering("resume", Some(Role::Continue))],
                "tap 8, Solved?",
            ),
            ("a living game is not restarted", &[board(TWO_TO_GO), won.clone()], "tap 7, NoBoard NoBoard"),
            (
                "an alert",
                &[board(TWO_TO_GO), alert.clone().times(5), first.clone(), solved.clone()],
                "tap 7, press Dismiss, tap 8, Solved",
            ),
            ("a question", &[board(TWO_TO_GO), alert.clone().offering("cancel", None)], "tap 7, NoBoard NoBoard"),
            ("an alert that stays", &[board(TWO_TO_GO), alert], "tap 7, press Dismiss, NoBoard NoBoard"),
            ("no start was asked for", &[solved.clone().with_button("start", Some(Role::Start), false)], "Solved"),
            ("a toast over a solved board", &[solved.clone(), dialog()], "Solved?"),
            (
                "a solved board that is then dealt",
                &[solved.clone(), board(NEXT_LEVEL).times(3), solved.clone()],
                "tap 8, Solved",
            ),
        ],
    );
    let two_games = [first.clone(), solved.clone(), won.clone(), board(NEXT_LEVEL).times(2), solved.clone()];
    let stuck = [first.clone(), solved.clone(), won.clone()];
    check(
        &Settings { games: 2, ..unnamed.clone() },
        [
            ("two games", &two_games, "tap 8, Solved, press Restart, tap 8, Solved"),
            ("a label that does nothing", &stuck, "tap 8, Solved, press Restart, Stuck NoNewGame"),
        ],
    );
    check(
        &Settings { games: 2, finds_buttons: false, ..unnamed.clone() },
        [("turned off", &stuck, "tap 8, Solved, Stuck NoNewGame")],
    );
    let waiting = solved.clone().with_button("start", Some(Role::Start), false);
    check(
        &Settings { start: true, ..unnamed },
        [
            ("a start", &[waiting, first.clone().times(2), solved.clone()], "press Start, tap 8, Solved"),
            ("a board that is dealt", &[first.with_button("start", Some(Role::Start), false), solved], "tap 8, Solved"),
        ],
    );
}
