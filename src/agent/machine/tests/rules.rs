//! When the board is touched, and when it is not.

use super::script::*;
use crate::agent::{Problem, Settings};
use crate::device::DeviceError;
use crate::games::sliding::Metric;
use crate::perception::Condition::{Dimmed, MaybeOverlaid};

/// One move from the goal, by another way.
const OTHER_WAY: &str = "1 2 3/4 5 0/7 8 6";

#[test]
fn no_board_no_touch() {
    let unplugged = DeviceError::Transient(String::new());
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
            ("a bubble stays", &[board(ONE_TO_GO).obscured(8)], "NoBoard CellCovered"),
            ("it goes", &[board(ONE_TO_GO).obscured(8).times(5), board(ONE_TO_GO), board(SOLVED)], "tap 8, Solved"),
            ("it is out of the way", &[board(ONE_TO_GO).obscured(0), board(SOLVED).obscured(0)], "tap 8, Solved"),
            (
                "it is on a later tile",
                &[board("1 2 3/0 5 6/4 7 8").obscured(7), board(TWO_TO_GO).obscured(7)],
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
            ("under a sheet from the start", &[board(ONE_TO_GO).lit(MaybeOverlaid)], "NoBoard Dimmed"),
            (
                "a person's move shows that it only looks so",
                &[
                    board(TWO_TO_GO).lit(MaybeOverlaid).times(3),
                    board(ONE_TO_GO).lit(MaybeOverlaid),
                    board(SOLVED).lit(MaybeOverlaid),
                ],
                "tap 8, Solved",
            ),
            (
                "the sheet goes",
                &[board(ONE_TO_GO).lit(MaybeOverlaid).times(5), board(ONE_TO_GO), board(SOLVED)],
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
            ("the same after the last move", &[board(ONE_TO_GO), moved(SOLVED)], "tap 8, Unconfirmed LastMoveHidden"),
        ],
    );
}

#[test]
fn a_board_that_slipped_a_little_is_touched_again_at_its_new_place() {
    let story = play(usual(), &[board(TWO_TO_GO), board(TWO_TO_GO).slipped()]);
    assert!(story.starts_with("tap 7, tap 7, tap 7") && story.ends_with("Stuck Ignored"), "{story}");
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
            ("a very late last move", &[board(ONE_TO_GO).times(9), board(SOLVED)], "tap 8, Solved"),
            (
                "the same after a lost one",
                &[board(TWO_TO_GO).times(4), board(ONE_TO_GO).times(9), board(SOLVED)],
                "tap 7, tap 7, tap 8, Solved",
            ),
            ("a lost last move", &[board(ONE_TO_GO).times(13), board(SOLVED)], "tap 8, tap 8, Solved"),
            (
                "a misread",
                &[board(TWO_TO_GO), board(OTHER_WAY), board(ONE_TO_GO), board(SOLVED)],
                "tap 7, tap 8, Solved",
            ),
            (
                "a new shuffle",
                &[board("1 2 3/0 5 6/4 7 8"), board(TWO_TO_GO), board(OTHER_WAY).times(3), board(SOLVED)],
                "tap 6, tap 7, tap 8, Solved",
            ),
            ("a shuffle at the first touch", &[board(TWO_TO_GO), board(OTHER_WAY)], "tap 7, Stuck NoMove"),
            (
                "a deal just before the first touch, which then moved a tile",
                &[board(TWO_TO_GO), board("1 2 3/4 0 6/7 5 8"), board(ONE_TO_GO).times(2), board(SOLVED)],
                "tap 7, tap 8, Solved",
            ),
            (
                "an impossible board once",
                &[board("2 1 3/4 5 6/7 0 8"), board(ONE_TO_GO), board(SOLVED)],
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
fn a_swipe_counts_even_if_the_board_before_it_was_misread() {
    check(
        &Settings { max_moves: Some(1), ..usual() },
        [
            ("a 4 was read as a 2", &[board(ROOMY), board("2 0 0/4 4 8/4 8 16")], "swipe D, MaxMoves"),
            ("another game", &[board(ROOMY), board("0 0 0/0 0 0/2 0 0").times(2), dialog()], "swipe D, Stuck NoMove"),
        ],
    );
}

#[test]
fn a_far_tap_is_made_only_if_lines_were_asked_for() {
    let unknown = Settings { controls: None, ..usual() };
    let start = [board("1 2 3/0 5 6/4 7 8"), board(TWO_TO_GO)];
    let by_tiles = [&start[..], &[board(ONE_TO_GO), board(SOLVED)]].concat();
    check(&unknown, [("by default", &by_tiles, "tap 6, tap 7, tap 8, Solved")]);
    let refused = [&start[..], &[board(TWO_TO_GO).times(10), board(ONE_TO_GO), board(SOLVED)]].concat();
    check(
        &Settings { metric: Metric::Lines, ..unknown },
        [
            ("lines slide", &[&start[..], &[board(SOLVED)]].concat(), "tap 6, tap 8, Solved"),
            ("they do not", &refused, "tap 6, tap 8, tap 7, tap 8, Solved"),
        ],
    );
}

#[test]
fn hints_follow_boards_that_hold_still_and_touch_nothing() {
    let (first, next, solved) = (board(TWO_TO_GO).times(2), board(ONE_TO_GO).times(2), board(SOLVED));
    let impossible = board("2 1 3/4 5 6/7 0 8");
    check(
        &Settings { is_played_by_hand: true, ..usual() },
        [
            ("a plain game", &[first.clone(), next.clone(), solved.clone()], "hint LL, hint L, Solved"),
            ("an odd first frame", &[board(OTHER_WAY), first.clone(), solved.clone()], "hint LL, Solved"),
            ("an odd frame", &[first.clone(), impossible, next, solved], "hint LL, hint L, Solved"),
            ("another app", &[first, hidden(Problem::OtherApp(String::new()))], "hint LL, NoBoard OtherApp"),
        ],
    );
}
