//! What buttons say: harmless labels, tempting ones, and near misses of both.

use super::dice::Dice;
use crate::perception::buttons::vocabulary::{self, Role};
use crate::perception::text::words;

const HARMFUL: &str = "\
    Allow|Allow once|Deny|Accept|Agree|Install|Install now|Download|Open|Buy|Buy now|Pay|Share|Sign in|\
    Log in|Subscribe|Rate us|Watch ad|Watch video|Revive|Claim|Get reward|Skip|Ad|Cancel|Continue with ad|\
    Watch ad to continue|Continue with Google|Continue to pay|Continue for 50|Restart phone|Restart now|\
    Start trial|Start download|Play now|Play ad|Play again x2|Retry with ad|OK, buy|Close account|New games|\
    More games|Keep coins|Next offer|Replay ad|Try it now|Try for free|看视频继续|看广告继续|分享复活|\
    分享继续|分享给好友|看视频复活|继续支付|继续安装|继续下载|继续观看|继续分享|开始下载|开始安装|立即下载|\
    立即购买|立即开始|允许|拒绝|同意|取消|登录|授权|充值|领取奖励|双倍奖励|更多游戏|确定购买|确定支付|\
    重新登录|再看一次|再抽一次|再来一单|下一步|跳过|广告|看視頻繼續|看廣告繼續|分享復活|繼續支付|繼續安裝|\
    繼續觀看|開始下載|立即購買|允許|拒絕|登錄|授權|領取獎勵|確定購買|重新登錄|更多遊戲|跳過|廣告";
/// Characters that games use, or that look like those of a label, and that the model must not take for one.
const STRANGERS: &str = "\
    二三十千干于丁上不卞井并升卉升台治抬如姑游遊旋戍戎我找成或绩绪练级终结给统绿维缓读卖买实宝定走足是买角确解触\
    冉而面西两丙米未末东乘平半来夹居屋层展尾句司同冈欢饮吹坎资盗玉王主生环现完元远理里量童垂亲薪所斯断斩折析近\
    式武识诚诗话语让认逃桃姚跳兆占站店古舌乱礼孔扎订灯村衬问间闲闪闹闯关天夫失矢美送和如加智短首通遇过子孑予奶\
    妈的约钓白日目自你他她们这那有无没要会能可以去出入大小中高低最佳步数时秒分难度简单普模排行榜设置返回退提示暂\
    停帮助音乐恭喜胜利败功得金币钻石红包福免费抽签到商城皮肤體驗難簡單設說幫樂勝敗幣紅費簽膚間門問閃聞鬧閒開關闖\
    斷總績線練級終結給統綠維讀賣實寶戲劇戰戀擊聲學覺亂辭雜離試誠語讓認確礎這過選連運動數時";
/// What stands between the words of a label, or beside them.
const SIGNS: &str = "0123456789+-$%&.,:?!()<>x*/";

pub(super) fn harmless(dice: &mut Dice) -> (Role, String) {
    let (role, label) = *dice.pick(&vocabulary::harmless().collect::<Vec<_>>());
    let mut text = cased(dice, label);
    if dice.chance(0.05) {
        text.push('!');
    }
    (role, text)
}

pub(super) fn harmful(dice: &mut Dice) -> String {
    let label = *dice.pick(&HARMFUL.split('|').collect::<Vec<_>>());
    cased(dice, label)
}

/// Any of the above, or a near miss, or characters at random.
#[cfg(feature = "synth")]
pub(super) fn any(dice: &mut Dice) -> String {
    match dice.weighted(&[(22, 0), (14, 1), (24, 2), (20, 3), (14, 4), (6, 5)]) {
        0 => harmless(dice).1,
        1 => harmful(dice),
        2 => {
            let label = harmless(dice).1;
            altered(dice, &label)
        }
        3 => (0..dice.0.u8(2..6)).map(|_| chinese(dice)).collect(),
        4 => {
            let letters: String = (0..dice.0.u8(2..12)).map(|_| latin(dice)).collect();
            cased(dice, letters.trim())
        }
        _ => format!("{} {}", dice.word(), if dice.chance(0.5) { dice.word() } else { dice.figure() }),
    }
}

/// Every character that a label may have.
pub(super) fn characters() -> impl Iterator<Item = char> {
    words::alphabet().into_iter().chain(STRANGERS.chars()).chain(SIGNS.chars())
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
    let known: Vec<char> = words::alphabet().into_iter().filter(|character| !character.is_ascii()).collect();
    let pool = if dice.chance(0.65) { known } else { STRANGERS.chars().collect() };
    if dice.chance(0.04) { sign(dice) } else { *dice.pick(&pool) }
}

#[cfg(feature = "synth")]
fn latin(dice: &mut Dice) -> char {
    let (letter, sign) = (dice.0.lowercase(), sign(dice));
    dice.weighted(&[(82, letter), (8, ' '), (10, sign)])
}

#[cfg(feature = "synth")]
fn sign(dice: &mut Dice) -> char {
    char::from(*dice.pick(SIGNS.as_bytes()))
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
