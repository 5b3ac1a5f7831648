//! The role of a label, worked out from its parts. A label with any part that is not listed here has none.

use serde::{Deserialize, Serialize};

use crate::perception::text::words::letters;

/// What a harmless button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Deals the board in a game that waits for it.
    Start,
    /// Starts a new game.
    Restart,
    /// Goes on to the next level.
    Next,
    /// Goes on past 2048's win dialog.
    Continue,
    /// Closes the game's own alert.
    Dismiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// Gives the label its role.
    Action(Role),
    /// Turns a start, or a noun, into a restart.
    Again,
    Noun,
    /// Stands only first.
    Opening,
    /// Stands only between two other parts.
    Link,
}

const PARTS: [(Part, &str); 14] = [
    (Part::Action(Role::Start), "start|play|begin|shuffle|scramble|开始|开局|打乱|洗牌|開始|開局|打亂"),
    (
        Part::Action(Role::Restart),
        "restart|reset|replay|retry|reshuffle|again|try again|start over|another round|\
        重试|重来|重玩|重开|重置|重排|再来|再试|再战|换一局|换一题|重試|重來|重開|再來|再試|再戰",
    ),
    (Part::Action(Role::Next), "next|下一关|下一局|下一轮|下一题|下一张|下关|继续闯关|下一關|下關|繼續闖關"),
    (Part::Action(Role::Continue), "continue|resume|keep going|keep playing|继续|繼續"),
    (Part::Again, "new|one more|重新|再次|再|新|新的"),
    (
        Part::Noun,
        "game|puzzle|level|level #|round|stage|board|tiles|challenge|playing|\
        游戏|挑战|闯关|拼图|玩|局|一局|一次|一盘|一把|一遍|本关|本局|第#关|遊戲|挑戰|闖關|拼圖|本關",
    ),
    (Part::Opening, "tap to|click to|go to|let's|点击|进入|随机|點擊|進入"),
    (Part::Link, "a|the|to|and|并"),
    // Spanish and Portuguese. Their "continuar" is left out, since a dialog's text in them is not understood.
    (Part::Action(Role::Start), "jugar|jogar|iniciar|empezar|comenzar|mezclar|barajar|embaralhar"),
    (Part::Action(Role::Restart), "reiniciar|reintentar|volver a jugar|tentar novamente"),
    (Part::Action(Role::Next), "siguiente nivel|nivel siguiente"),
    (Part::Again, "de nuevo|otra vez|nuevo|nueva|de novo|novamente|novo|nova"),
    (Part::Noun, "juego|jogo|partida"),
    (Part::Link, "y|e"),
];
/// Whole labels that close a dialog and agree to nothing.
const CLOSE: &str = "close|dismiss|关闭|關閉";
/// Whole labels that close an alert, but give consent in any other dialog.
const OK: &str = "ok|okay|got it|确定|确认|知道了|我知道了|好的|確定|確認";
/// The most parts in one label. It also bounds the search for them.
const MAX_PARTS: usize = 6;

/// Every part and whole label, in lower case.
#[cfg(any(test, feature = "synth"))]
pub(crate) fn entries() -> impl Iterator<Item = &'static str> {
    parts().map(|(_, text)| text).chain(CLOSE.split('|')).chain(OK.split('|'))
}

/// The role of the label that the model read as `text`, and its usual spelling.
pub(crate) fn look_up(text: &str) -> Option<(Role, String)> {
    let text = letters(text);
    if let Some(label) = CLOSE.split('|').chain(OK.split('|')).find(|label| letters(label) == text) {
        return Some((Role::Dismiss, label.to_owned()));
    }
    let (kinds, spellings): (Vec<Part>, Vec<&str>) = split(&text, 0)?.into_iter().unzip();
    let separator = if text.is_ascii() { " " } else { "" };
    Some((role(&kinds)?, spellings.join(separator)))
}

/// Whether the label is harmless only as the one button of an alert.
pub(super) fn is_ok(text: &str) -> bool {
    OK.split('|').any(|label| letters(label) == letters(text))
}

fn parts() -> impl Iterator<Item = (Part, &'static str)> {
    PARTS.into_iter().flat_map(|(part, list)| list.split('|').map(move |text| (part, text)))
}

/// The fewest parts that spell all of `text`, which follows `position` other parts.
fn split(text: &str, position: usize) -> Option<Vec<(Part, &'static str)>> {
    if text.is_empty() {
        return Some(Vec::new());
    }
    if position == MAX_PARTS {
        return None;
    }
    let splits = parts().filter_map(|(part, spelling)| {
        let rest = text.strip_prefix(&letters(spelling))?;
        let is_in_place = match part {
            Part::Opening => position == 0,
            Part::Link => position > 0 && !rest.is_empty(),
            Part::Action(_) | Part::Again | Part::Noun => true,
        };
        if !is_in_place {
            return None;
        }
        Some([vec![(part, spelling)], split(rest, position + 1)?].concat())
    });
    splits.min_by_key(Vec::len)
}

fn role(parts: &[Part]) -> Option<Role> {
    let has = |part| parts.contains(&part);
    if has(Part::Action(Role::Next)) {
        return Some(Role::Next);
    }
    if has(Part::Again) && (has(Part::Action(Role::Start)) || has(Part::Noun)) {
        return Some(Role::Restart);
    }
    [Role::Restart, Role::Continue, Role::Start].into_iter().find(|&role| has(Part::Action(role)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perception::buttons::forbidden;
    use crate::perception::text::words;

    fn role_of(text: &str) -> Option<Role> {
        look_up(text).map(|(role, _)| role)
    }

    /// One to three actions, nouns and words for "again", with or without spaces.
    fn composed(random: &mut fastrand::Rng) -> Vec<&'static str> {
        let free: Vec<_> = parts().filter(|(part, _)| !matches!(part, Part::Opening | Part::Link)).collect();
        (0..random.usize(1..=3)).map(|_| free[random.usize(..free.len())].1).collect()
    }

    #[test]
    fn a_label_gets_its_role_from_its_parts() {
        let cases = [
            (Role::Start, "shuffle|tap to play|start game!!|开始挑战|start level ##"),
            (Role::Restart, "start new game|start a new game|play again|newgame|打乱重开|再玩一次|重新打乱"),
            (Role::Next, "next level|continue to the next level|下一关|下一局|挑战下一关|继续下一关"),
            (Role::Continue, "keepgoing!|continue playing|继续游戏|继续挑战"),
            (Role::Restart, "jugar de nuevo|nueva partida|novo jogo|jogar novamente"),
            (Role::Start, "mezclar y jugar|iniciar juego"),
            (Role::Dismiss, "ok|确 定|close"),
        ];
        for (role, labels) in cases {
            for label in labels.split('|') {
                assert_eq!(role_of(label), Some(role), "{label}");
            }
        }
    }

    #[test]
    fn a_label_with_an_unknown_or_misplaced_part_has_no_role() {
        let labels = "看视频继续|分享复活|allow|continue with ad|?continue|play again?|continue #||restart phone|\
            a continue|play a|new|game|new games|下一步|试玩|ok continue|close game|再来一单|iniciar sesion|jugar ahora|continuar";
        for label in labels.split('|') {
            assert_eq!(role_of(label), None, "{label}");
        }
    }

    #[test]
    fn a_forbidden_word_anywhere_takes_the_role_away_even_if_partly_legible() {
        let words: Vec<&str> = forbidden::entries().collect();
        for seed in 0..3000 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let mut word: Vec<char> = letters(words[random.usize(..words.len())]).chars().collect();
            if word.len() > 1 && random.bool() {
                let place = random.usize(..word.len());
                word[place] = '?';
            }
            let word = String::from_iter(word);
            let mut label: Vec<&str> = composed(random);
            label.insert(random.usize(..=label.len()), &word);
            let label = label.join(" ");
            assert_eq!(role_of(&label), None, "{label}");
            assert!(forbidden::is_in_label(&label), "{label}");
        }
    }

    #[test]
    fn spacing_changes_no_role_and_a_label_with_a_role_is_not_forbidden() {
        let mut with_role = 0;
        for seed in 0..3000 {
            let parts = composed(&mut fastrand::Rng::with_seed(seed));
            let found = look_up(&parts.join(" "));
            assert_eq!(found, look_up(&parts.concat()), "{parts:?}");
            if let Some((role, spelling)) = found {
                with_role += 1;
                assert_eq!(role_of(&spelling), Some(role), "{spelling}");
                assert!(!forbidden::is_in_label(&spelling), "{spelling}");
            }
        }
        assert!(with_role > 2000, "{with_role}");
    }

    #[test]
    fn the_model_can_spell_every_entry() {
        for entry in entries().chain(forbidden::entries()) {
            assert_eq!(words::as_read(&entry.replace('#', "1")), entry);
        }
    }
}
