//! The labels that are harmless to press. Any other label is not, however much of one of these it holds.

use serde::{Deserialize, Serialize};

const START: &str = "\
    start|start game|play|begin|tap to start|shuffle|scramble|开始|开始游戏|开始挑战|点击开始|打乱|開始|\
    開始遊戲|開始挑戰|點擊開始|打亂";
const RESTART: &str = "\
    new game|new puzzle|restart|restart game|start over|play again|try again|retry|replay|next level|\
    再来一局|再来一次|再玩一局|再玩一次|再试一次|再次挑战|重新开始|重新挑战|重新打乱|重试|重来|重玩|新游戏|\
    下一关|再來一局|再來一次|再試一次|再次挑戰|重新開始|重新挑戰|重新打亂|重試|重來|新遊戲|下一關|\
    start new game|start a new game|shuffle again|再来|再來|重开|重開|重开一局|打乱重开|打乱重来|开始新游戏";
const CONTINUE: &str = "\
    continue|continue game|keep going|keep playing|resume|继续|继续游戏|继续挑战|繼續|繼續遊戲|繼續挑戰";
const DISMISS: &str = "\
    ok|okay|got it|close|确定|知道了|我知道了|好的|关闭|確定|關閉";
/// A screen with one of these labels may be an advert, whose buttons can say anything.
const ADVERT: &str = "ad|skip|install|install now|download|广告|廣告|跳过|跳過|立即下载";

/// What a harmless button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Start,
    /// The next level too.
    Restart,
    Continue,
    Dismiss,
}

/// Every harmless label, in lower case.
pub(crate) fn harmless() -> impl Iterator<Item = (Role, &'static str)> {
    let lists = [(Role::Start, START), (Role::Restart, RESTART), (Role::Continue, CONTINUE), (Role::Dismiss, DISMISS)];
    lists.into_iter().flat_map(|(role, list)| list.split('|').map(move |label| (role, label)))
}

/// The entry that the whole of `text` spells.
pub(super) fn look_up(text: &str) -> Option<(Role, &'static str)> {
    harmless().find(|(_, label)| is_same(text, label))
}

pub(super) fn marks_advert(text: &str) -> bool {
    ADVERT.split('|').any(|label| is_same(text, label))
}

/// Spaces and a closing exclamation mark make no difference.
fn is_same(text: &str, label: &str) -> bool {
    let is_letter = |character: &char| *character != ' ';
    text.trim_end_matches(['!', ' ']).chars().filter(is_letter).eq(label.chars().filter(is_letter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perception::text::words;

    #[test]
    fn only_a_whole_label_has_a_role() {
        let role = |text| look_up(text).map(|(role, _)| role);
        assert_eq!(
            ["继续游戏", "keepgoing!", "确 定"].map(role),
            [Role::Continue, Role::Continue, Role::Dismiss].map(Some)
        );
        for text in
            ["看视频继续", "分享复活", "allow", "continue with ad", "?continue", "play again?", "continue #", ""]
        {
            assert_eq!(role(text), None, "{text}");
        }
    }

    #[test]
    fn the_model_can_spell_every_label() {
        for label in harmless().map(|(_, label)| label).chain(ADVERT.split('|')) {
            assert_eq!(words::as_read(label), label);
        }
    }
}
