//! The words in which a game says that it was won.

use super::forbidden;
use crate::perception::text::words::letters;

const WIN: &str = "\
    congratulation|congrats|you win|you won|you've won|you have won|you did it|you made it|well done|victory|solved|\
    completed|level complete|puzzle complete|恭喜|成功|胜利|通关|过关|完成|赢了|勝利|通關|過關";
/// These tell of a win only as the whole line.
const WHOLE_LINES: &str = "win|winner|success|complete|cleared";
/// With one of these, a line tells how to win, or of a win that has not come.
const NOT_YET: &str = "unsolved|not solved|be solved|not complete|uncompleted|if you|when|until|to win|prize";

pub(super) fn is_in(text: &str) -> bool {
    let line = letters(text);
    let has_any = |list: &str| list.split('|').any(|entry| line.contains(&letters(entry)));
    let tells_of_win = has_any(WIN) || WHOLE_LINES.split('|').any(|entry| line.trim_matches('?') == entry);
    tells_of_win && !has_any(NOT_YET) && !forbidden::is_in_sentence(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perception::text::words::as_read;

    #[test]
    fn a_win_is_told_from_instructions_and_adverts() {
        for text in ["Congratulations!", "You won with 47 steps.", "Win!", "恭喜你通关了！", "挑战成功"] {
            assert!(is_in(&as_read(text)), "{text}");
        }
        for text in ["Slide the tiles to win", "You won a prize", "Unsolved", "恭喜获得红包", "Window", "Game over"]
        {
            assert!(!is_in(&as_read(text)), "{text}");
        }
    }
}
