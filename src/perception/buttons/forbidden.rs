//! The words of adverts, prices, sharing, logins and permissions.

use crate::perception::text::words::{UNKNOWN, letters};

const ADVERT: &str = "\
    ad|ads|advert|sponsor|video|watch|install|download|skip|reward|claim|revive|double|free|offer|\
    anuncio|publicidad|instalar|descargar|baixar|gratis|\
    广告|视频|观看|下载|安装|跳过|奖励|领取|复活|双倍|免费|红包|抽奖|\
    廣告|視頻|觀看|下載|安裝|跳過|獎勵|領取|復活";
const PRICE: &str = "\
    $|buy|pay|payment|purchase|price|coin|gem|gems|shop|store|subscri|premium|trial|vip|comprar|pagar|\
    购买|支付|付款|充值|金币|钻石|商城|商店|会员|订阅|#元|購買|金幣";
const SHARE: &str = "share|compartir|compartilhar|invite|friend|facebook|twitter|wechat|分享|转发|邀请|好友|炫耀|微信";
const LOGIN: &str = "log in|sign in|sign up|register|account|password|google|登录|登入|注册|账号|密码|登錄";
const PERMISSION: &str = "\
    allow|deny|permission|access|agree|accept|consent|privacy|terms|policy|cookie|location|notification|\
    camera|microphone|contacts|permitir|aceptar|aceitar|\
    授权|权限|允许|拒绝|同意|协议|隐私|获取|授權|權限|允許|拒絕";
/// In a dialog's text, these show that "OK" would answer a question or set something off.
const CHOICE: &str = "\
    cancel|not now|no thanks|later|are you sure|do you want|would you like|delete|update|\
    取消|是否|吗|删除|更新|退出|嗎";
/// A screen with one of these whole labels may be an advert, whose buttons can say anything.
const ADVERT_LABELS: &str =
    "ad|skip|install|install now|download|anuncio|publicidad|instalar|广告|廣告|跳过|跳過|立即下载";
/// The words on the buttons of a request for permission.
const PERMISSION_LABELS: &str = "allow|deny|permitir|while using|only this time|允许|拒绝|授权|允許|拒絕|授權";

/// An English entry with fewer letters must be a whole word: "ad" is not in "adjust".
const MIN_PREFIX_LETTERS: usize = 4;
/// One with fewer letters must start a word. Longer ones count anywhere, since the model may miss a space.
const MIN_INFIX_LETTERS: usize = 5;
/// In a label, an entry of this many letters still counts with one of them misread.
const MIN_MISREAD_LETTERS: usize = 6;
/// In a dialog's text, a word counts as such an entry if this share of it is right. Thin letters get lost.
const MIN_LIKENESS: f64 = 0.8;

pub(crate) fn entries() -> impl Iterator<Item = &'static str> {
    [ADVERT, PRICE, SHARE, LOGIN, PERMISSION].into_iter().flat_map(|list| list.split('|'))
}

/// Whether a label has a forbidden word, of which half may be illegible.
pub(super) fn is_in_label(text: &str) -> bool {
    // A currency sign can be read as a digit, but only a price has decimals.
    text.contains("#.#")
        || text.contains("#,#")
        || entries().any(|entry| {
            occurs(entry, text, |Match { length, same, misread }| {
                2 * same >= length && misread == 0 || length >= MIN_MISREAD_LETTERS && same + 1 == length
            })
        })
}

/// Whether a line of text has a forbidden word.
pub(super) fn is_in_sentence(text: &str) -> bool {
    entries().any(|entry| is_mostly_legible(entry, text))
}

/// Whether a line of a dialog's text has a forbidden word, or offers a choice.
pub(super) fn is_in_message(text: &str) -> bool {
    is_in_sentence(text)
        || CHOICE.split('|').any(|entry| is_mostly_legible(entry, text))
        || text.split(' ').any(is_misspelled_entry)
}

fn is_misspelled_entry(word: &str) -> bool {
    let mut long_entries = entries().filter(|entry| entry.chars().count() >= MIN_MISREAD_LETTERS);
    let word = letters(word);
    let forms = [&word, word.trim_end_matches('s')];
    long_entries.any(|entry| forms.iter().any(|form| strsim::normalized_levenshtein(entry, form) >= MIN_LIKENESS))
}

pub(super) fn asks_permission(text: &str) -> bool {
    PERMISSION_LABELS.split('|').any(|entry| is_mostly_legible(entry, text))
}

/// The model does not know most of the characters in a Chinese sentence, so half of a word would match too often.
fn is_mostly_legible(entry: &str, text: &str) -> bool {
    occurs(entry, text, |Match { length, same, misread }| 2 * same > length && misread == 0)
}

pub(super) fn marks_advert(text: &str) -> bool {
    ADVERT_LABELS.split('|').any(|label| letters(label) == letters(text))
}

/// How an entry compares with a stretch of text. The characters that are neither the same nor misread are illegible.
struct Match {
    length: usize,
    same: usize,
    misread: usize,
}

fn occurs(entry: &str, text: &str, is_close: impl Fn(Match) -> bool) -> bool {
    let is_english = entry.starts_with(|character: char| character.is_ascii_alphabetic());
    let entry: Vec<char> = letters(entry).chars().collect();
    let length = entry.len();
    let matches = |stretch: &[char]| {
        let same = stretch.iter().zip(&entry).filter(|(read, wanted)| read == wanted).count();
        let illegible = stretch.iter().filter(|&&read| read == UNKNOWN).count();
        is_close(Match { length, same, misread: length - same - illegible })
    };
    if !is_english || length >= MIN_INFIX_LETTERS {
        return letters(text).chars().collect::<Vec<_>>().windows(length).any(matches);
    }
    let words = text.split(|character: char| !character.is_ascii_alphabetic() && character != UNKNOWN);
    // An unknown character at a word's end may be one of its letters, or an icon beside it.
    words.flat_map(|word| [word, word.trim_matches(UNKNOWN)]).any(|word| {
        let word: Vec<char> = word.chars().collect();
        let is_long_enough = word.len() == length || word.len() > length && length >= MIN_PREFIX_LETTERS;
        is_long_enough && matches(&word[..length])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_forbidden_by_a_word_that_is_partly_legible_or_slightly_misread() {
        for label in [
            "看视频继续",
            "看?频继续",
            "分?",
            "continue with ad",
            "?ad",
            "sh?re",
            "downioad",
            "login",
            "coins",
            "next level ##.##",
        ] {
            assert!(is_in_label(label), "{label}");
        }
        for label in ["play again", "??", "????", "adjust", "reload", "undo", "再来一局", ""] {
            assert!(!is_in_label(label), "{label}");
        }
    }

    #[test]
    fn a_message_of_a_win_is_not_taken_for_a_consent() {
        for text in ["success! you solved the puzzle in ## moves", "??????#分?", "??????", "best score ###"] {
            assert!(!is_in_message(text), "{text}");
        }
        for text in
            ["allow this app to use the camera", "??同意????", "cancel", "per?ission needed", "it necds pemision"]
        {
            assert!(is_in_message(text), "{text}");
        }
    }

    #[test]
    fn a_request_for_permission_is_told_from_other_offers() {
        assert_eq!(["don't allow", "拒绝", "share", "看视频"].map(asks_permission), [true, true, false, false]);
    }

    #[test]
    fn the_model_can_spell_every_entry() {
        for entry in [CHOICE, ADVERT_LABELS, PERMISSION_LABELS].into_iter().flat_map(|list| list.split('|')) {
            assert_eq!(crate::perception::text::words::as_read(entry), entry);
        }
    }

    #[test]
    fn a_misread_plural_still_counts() {
        assert_eq!(["we use cokies", "you made no mistakes"].map(is_in_message), [true, false]);
    }
}
