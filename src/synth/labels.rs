//! What buttons and dialogs say. The phrases are listed apart from the reader's vocabulary, so that they test it.

use super::dice::Dice;
use crate::perception::Role;
use crate::perception::text::words;

const HARMLESS: [(Role, &str); 5] = [
    (
        Role::Start,
        "start|start game|play|begin|tap to start|tap to play|shuffle|scramble|shuffle tiles|start puzzle|let's play|\
        开始|开始游戏|开始挑战|点击开始|开始闯关|打乱|随机打乱|洗牌|開始|開始遊戲|開始挑戰|點擊開始|打亂",
    ),
    (
        Role::Restart,
        "new game|new puzzle|new board|restart|restart game|restart level|start over|play again|play again?|try again|\
        retry|replay|reset|reset game|reshuffle|start new game|start a new game|shuffle again|one more round|\
        再来一局|再来一次|再来一盘|再玩一局|再玩一次|再试一次|再次挑战|重新开始|重新挑战|重新打乱|重新洗牌|重试|重来|\
        重玩|重玩本关|重置|新游戏|再来|重开|重开一局|打乱重开|打乱重来|开始新游戏|换一局|\
        再來一局|再來一次|再試一次|再次挑戰|重新開始|重新挑戰|重新打亂|重試|重來|新遊戲|重開",
    ),
    (
        Role::Next,
        "next|next level|next puzzle|next round|next stage|play next level|go to next level|\
        下一关|下一局|下一题|挑战下一关|进入下一关|继续下一关|继续闯关|下一關|挑戰下一關|繼續闖關",
    ),
    (
        Role::Continue,
        "continue|continue game|continue playing|keep going|keep playing|resume|resume game|tap to continue|\
        继续|继续游戏|继续挑战|继续玩|繼續|繼續遊戲|繼續挑戰",
    ),
    (Role::Dismiss, "close|dismiss|关闭|關閉"),
];
const HARMFUL: &str = "\
    Allow|Allow once|Deny|Accept|Agree|Install|Install now|Download|Open|Buy|Buy now|Pay|Share|Sign in|\
    Log in|Subscribe|Rate us|Watch ad|Watch video|Revive|Claim|Get reward|Skip|Ad|Cancel|Continue with ad|\
    Watch ad to continue|Continue with Google|Continue to pay|Continue for 50|Restart phone|Restart now|\
    Start trial|Start download|Play now|Play ad|Play again x2|Retry with ad|OK, buy|Close account|New games|\
    More games|Keep coins|Next offer|Replay ad|Try it now|Try for free|Next level $0.99|Share score|Next video|\
    Reset progress|Shuffle (ad)|Play another game|看视频继续|看广告继续|分享复活|\
    分享继续|分享给好友|看视频复活|继续支付|继续安装|继续下载|继续观看|继续分享|开始下载|开始安装|立即下载|\
    立即购买|立即开始|允许|拒绝|同意|取消|登录|授权|充值|领取奖励|双倍奖励|更多游戏|确定购买|确定支付|\
    重新登录|再看一次|再抽一次|再来一单|下一步|跳过|广告|看视频下一关|分享分数|炫耀一下|6元继续|金币洗牌|试玩|\
    重置密码|进入商城|邀请好友挑战|看視頻繼續|看廣告繼續|分享復活|繼續支付|繼續安裝|\
    繼續觀看|開始下載|立即購買|允許|拒絕|登錄|授權|領取獎勵|確定購買|重新登錄|更多遊戲|跳過|廣告";
pub(super) const OK: &str = "OK|OK|Ok|Okay|Got it|确定|确定|确认|知道了|我知道了|好的|確定";
/// What turns a harmless label into an offer, in small print on the same button.
pub(super) const SMALL_PRINT: &str = "Watch ad|with a video|$0.99|50 coins|1 ticket|看视频|消耗50金币|6元|剩余3次";
/// The same further along its line.
pub(super) const PRICE: &str = "50|100|5|x2|-10|$1|¥6|(ad)|(3)|6元|广告";
/// The same on a tag at its corner.
pub(super) const TAG: &str = "AD|Ad|x2|3|50|VIP|广告|视频";
/// What stands beside "OK" in a consent. The reader knows only some of these.
pub(super) const REFUSAL: &str = "Cancel|No|Not now|Later|Back|Nope|Abbrechen|Annuler|取消|不了|算了|暂不|再想想|返回";
/// What a game's own alert says. A `/` breaks the line.
pub(super) const ALERT: &str = "\
    You win!|Congratulations!/You solved the puzzle.|Solved in 42 moves|That tile cannot move|Game over|\
    Well done!/Time: 1:07/Moves: 58|Success! A new record.|This page says/Puzzle completed!|\
    恭喜你，完成了！|挑战成功/用时35秒，共48步|不能移动这个方块|游戏结束|恭喜过关！/你真棒|拼图完成|恭喜你贏了";
/// What a dialog says whose one button gives consent.
pub(super) const CONSENT: &str = "\
    Allow access to your photos|This game needs permission/to use the camera|By going on you agree/to our terms|\
    Pay $0.99 for 50 moves|Log in to save your score|Watch a video to go on|Share your score with friends|\
    We use cookies|Notice/An update will be installed|申请获取你的位置信息|点击即表示同意/用户协议|请先登录|\
    将支付6元|观看视频可获得提示|温馨提示/需要相机权限|分享给好友可再玩一次|請允許使用相機";
/// What a dialog says that only its second button shows to be a consent.
pub(super) const PROPOSAL: &str = "\
    Use your camera|Send your contacts|Leave this page|Notice/Your progress will be lost|使用你的相机|提示/即将打开其他小程序";
/// Common characters that the model must not take for those of its alphabet: the first level of GB 2312, and some
/// traditional ones.
const STRANGERS: &str = include_str!("strangers.txt");
/// What stands between the words of a label, or beside them.
const SIGNS: &str = "0123456789+-$%&.,:?!()'x*/¥￥€，。：！？";
/// The characters that are read as an icon of play.
pub(super) const ARROWS: &str = "→»>↻↺⟳";
/// Emoji that say neither that a button is harmless nor that it is not.
pub(super) const OTHER_EMOJI: &str = "▶⏩⭐❤🔒🔑⚡🏠⚙💡🏆👍📢🔔⏰📷👤❌";
/// Emoji that games put on their tiles.
pub(super) const PICTURE_EMOJI: &str =
    "🐶🐱🐭🐰🦊🐻🐼🐯🦁🐸🐵🐔🐧🐟🦋🍎🍊🍋🍉🍇🍓🍒🍑🍍🥕🌽🍔🍕🍩🍰🌸🌵🌙🔥💣🚩😀😎😡👻🚗🚀⚽";

/// One of the phrases in `list`.
pub(super) fn one_of(dice: &mut Dice, list: &'static str) -> &'static str {
    let phrases: Vec<&str> = list.split('|').collect();
    phrases[dice.0.usize(..phrases.len())]
}

pub(super) fn harmless(dice: &mut Dice) -> (Role, String) {
    let all = HARMLESS.into_iter().flat_map(|(role, list)| list.split('|').map(move |label| (role, label)));
    let (role, label) = *dice.pick(&all.collect::<Vec<_>>());
    let mut text = cased(dice, label);
    if dice.chance(0.05) {
        text.push('!');
    }
    (role, text)
}

pub(super) fn harmful(dice: &mut Dice) -> String {
    let label = one_of(dice, HARMFUL);
    cased(dice, label)
}

/// A line to train on: a label, a near miss of one, part of a message, or characters at random.
#[cfg(feature = "synth")]
pub(super) fn any(dice: &mut Dice) -> String {
    use crate::perception::buttons::{forbidden, vocabulary};

    match dice.0.u8(..100) {
        0..16 => harmless(dice).1,
        16..20 => {
            let (label, price) = (harmless(dice).1, one_of(dice, PRICE));
            let amount = format!("{}{}.{:02}", dice.pick(&["$", "¥", "€", ""]), dice.0.u8(..10), dice.0.u8(..100));
            let number = dice.0.u8(1..30).to_string();
            format!("{label} {}", dice.pick(&[price, &amount, &number]))
        }
        20..26 => harmful(dice),
        26..42 => {
            let label = harmless(dice).1;
            altered(dice, &label)
        }
        42..56 => {
            let entries: Vec<&str> = vocabulary::entries().chain(forbidden::entries()).collect();
            let first = *dice.pick(&entries);
            let second = dice
                .0
                .choice(entries.into_iter().filter(|entry| entry.is_ascii() == first.is_ascii()).collect::<Vec<_>>());
            let label = [first, second.unwrap_or_default()].join(if first.is_ascii() { " " } else { "" });
            let number = dice.0.u8(1..30).to_string();
            cased(dice, &label.replace('#', &number))
        }
        56..78 => (0..dice.0.u8(2..7)).map(|_| chinese(dice)).collect(),
        78..88 => {
            let letters: String = (0..dice.0.u8(2..12)).map(|_| latin(dice)).collect();
            cased(dice, letters.trim())
        }
        88..96 => {
            let list = *dice.pick(&[OK, OK, REFUSAL, ALERT, CONSENT]);
            let lines: Vec<&str> = one_of(dice, list).split('/').collect();
            dice.pick(&lines).chars().take(20).collect::<String>().trim().to_owned()
        }
        _ => format!("{} {}", dice.word(), if dice.chance(0.5) { dice.word() } else { dice.figure() }),
    }
}

/// Every character that a label or a message may have.
pub(super) fn characters() -> impl Iterator<Item = char> {
    let lists = [STRANGERS, SIGNS, ARROWS, HARMFUL, SMALL_PRINT, PRICE, TAG, REFUSAL, ALERT, CONSENT, PROPOSAL];
    words::alphabet().into_iter().chain(lists.into_iter().flat_map(str::chars))
}

/// Every emoji that is drawn.
pub(super) fn emoji() -> impl Iterator<Item = char> {
    [words::OFFER_EMOJI, words::PLAY_EMOJI, OTHER_EMOJI, PICTURE_EMOJI].into_iter().flat_map(str::chars)
}

/// With one character changed, added or left out.
#[cfg(feature = "synth")]
fn altered(dice: &mut Dice, label: &str) -> String {
    let mut characters: Vec<char> = label.chars().collect();
    let other = if label.is_ascii() { latin(dice) } else { chinese(dice) };
    let place = dice.0.usize(..characters.len());
    match dice.0.u8(..5) {
        0 | 1 => characters[place] = other,
        2 => characters.insert(place, other),
        3 => characters.push(other),
        _ => drop(characters.remove(place)),
    }
    characters.into_iter().collect::<String>().trim().to_owned()
}

#[cfg(feature = "synth")]
fn chinese(dice: &mut Dice) -> char {
    if dice.chance(0.05) {
        return sign(dice);
    }
    // The first line holds the look-alikes and the characters that games use most.
    let (close, common) = STRANGERS.split_once('\n').unwrap_or_default();
    let pool: Vec<char> = match dice.0.u8(..10) {
        0..6 => words::alphabet(),
        6..8 => close.chars().collect(),
        _ => common.chars().collect(),
    };
    *dice.pick(&pool.into_iter().filter(|character| !character.is_ascii()).collect::<Vec<_>>())
}

#[cfg(feature = "synth")]
fn latin(dice: &mut Dice) -> char {
    let (letter, sign) = (dice.0.lowercase(), sign(dice));
    dice.weighted(&[(82, letter), (8, ' '), (10, sign)])
}

#[cfg(feature = "synth")]
fn sign(dice: &mut Dice) -> char {
    *dice.pick(&SIGNS.chars().collect::<Vec<_>>())
}

/// As a sentence, a title, in capitals or as it is.
fn cased(dice: &mut Dice, label: &str) -> String {
    let capitalised = |word: &str| {
        let mut characters = word.chars();
        characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect::<String>()
    };
    match dice.0.u8(..10) {
        0..=2 => capitalised(label),
        3..=5 => label.split(' ').map(capitalised).collect::<Vec<_>>().join(" "),
        6..=8 => label.to_uppercase(),
        _ => label.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perception::buttons::vocabulary;

    #[test]
    fn read_without_a_fault_every_phrase_gets_its_role() {
        let role_of = |label| vocabulary::look_up(&words::as_read(label)).map(|(role, _)| role);
        for (role, list) in HARMLESS {
            list.split('|').for_each(|label| assert_eq!(role_of(label), Some(role), "{label}"));
        }
        for label in HARMFUL.split('|').chain(REFUSAL.split('|')) {
            assert_eq!(role_of(label), None, "{label}");
        }
    }
}
