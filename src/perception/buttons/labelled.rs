//! A button as it was read, and as it is logged.

use serde::{Deserialize, Serialize};

use super::vocabulary::Role;
use super::{forbidden, win};
use crate::grid::{Area, Point, Rect};
use crate::perception::text::words::{self, UNKNOWN};

/// A button whose label was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LabelledButton {
    /// `None` if it is not known to be harmless.
    pub role: Option<Role>,
    /// In lower case, with `?` for a character that the model does not know and `#` for a digit.
    pub label: String,
    pub bounds: Rect,
    /// Whether it has come up since the game began. It is false where that is not known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
    /// Whether it has a badge, or an icon that may stand for an advert or a price.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_badge: bool,
    /// Whether it has its role because the user named it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_named: bool,
}

impl LabelledButton {
    /// With no role, and no size.
    pub fn at(Point { x, y }: Point, label: String) -> Self {
        let bounds = Rect { left: x, top: y, right: x.saturating_add(1), bottom: y.saturating_add(1) };
        Self { role: None, label, bounds, is_new: false, has_badge: false, is_named: false }
    }

    /// Whether the model knows every character of its label.
    pub fn is_fully_read(&self) -> bool {
        !self.label.contains(UNKNOWN)
    }

    pub fn place(&self) -> Point {
        Area::from(self.bounds).middle()
    }

    /// Whether most of its label is letters that the model knows.
    pub fn is_legible(&self) -> bool {
        let letters = self.label.chars().filter(|character| character.is_alphabetic()).count();
        letters >= 2 && 2 * letters > self.label.chars().count()
    }

    pub fn marks_advert(&self) -> bool {
        forbidden::marks_advert(&self.label)
    }

    /// Whether its words or its badge show an advert, a price, a share, a login or a permission.
    pub fn is_forbidden(&self) -> bool {
        self.has_badge || forbidden::is_in_label(&self.label)
    }

    pub fn asks_permission(&self) -> bool {
        forbidden::asks_permission(&self.label)
    }

    /// Whether it is the game's own words of a win. Those are listed with the buttons, even as bare text.
    pub fn is_win_message(&self) -> bool {
        win::is_in(&self.label)
    }

    /// Whether it reads as the words that a user typed, in any case, spacing or width. Characters that the model
    /// does not know all read alike, so several buttons may match.
    pub fn has_label(&self, typed: &str) -> bool {
        let typed = words::letters(&words::as_read(typed));
        !typed.is_empty() && typed == words::letters(&self.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn logged(fields: &str) -> LabelledButton {
        serde_json::from_str(&format!(r#"{{"role": null, "bounds": [0, 0, 90, 30], {fields}}}"#)).unwrap()
    }

    #[test]
    fn a_logged_button_is_forbidden_by_its_words_or_its_badge() {
        assert!(logged(r#""label": "看视频继续""#).is_forbidden());
        assert!(logged(r#""label": "继续", "has_badge": true"#).is_forbidden());
        assert!(!logged(r#""label": "继续""#).is_forbidden());
    }

    #[test]
    fn a_logged_label_tells_a_permission_or_a_win() {
        assert!(logged(r#""label": "allow""#).asks_permission());
        assert!(logged(r#""label": "you win!""#).is_win_message());
    }

    #[test]
    fn typed_words_match_in_any_case_spacing_or_width() {
        let cases = [
            ("play again", "ＰＬＡＹ　Again！", true),
            ("playagain", " play  again ", true),
            ("再来一局", "再 来 一 局", true),
            ("level ##", "Level 7", true),
            ("??", "冲鸭", true),
            ("???", "冲鸭", false),
            ("play again", "play", false),
            ("看视频继续", "继续", false),
            ("!", " ", false),
        ];
        for (label, typed, matches) in cases {
            assert_eq!(logged(&format!(r#""label": "{label}""#)).has_label(typed), matches, "{label}, {typed}");
        }
    }
}
