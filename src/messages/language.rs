//! The languages, and how a sentence is written in both.

/// The language of a sentence. It is always passed along, never set for the whole program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Chinese,
}

impl Language {
    /// As a web page names it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }
}

/// A typed error or event that can be told to a person.
pub(crate) trait Words {
    fn words(&self, language: Language) -> String;
}

/// Like `format!`, with an English and a Chinese format string. Both are checked when compiling.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        match $language {
            Language::English => std::fmt::format(format_args!($english $(, $argument)*)),
            Language::Chinese => std::fmt::format(format_args!($chinese $(, $argument)*)),
        }
    };
}
pub(super) use say;

/// Makes each type an error that displays its English words.
macro_rules! english_errors {
    ($($name:ty),+ $(,)?) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.words(Language::English))
            }
        }

        impl std::error::Error for $name {}
    )+};
}
pub(super) use english_errors;

/// An error that is only a fixed sentence, for code that does not know the language.
#[derive(Debug)]
pub(crate) struct Phrase(pub fn(Language) -> String);

impl Words for Phrase {
    fn words(&self, language: Language) -> String {
        (self.0)(language)
    }
}

english_errors!(Phrase);

/// Gives [`Language`] a method for each sentence. An argument with no type is anything that can be displayed.
macro_rules! sentences {
    ($($name:ident($($argument:ident $(: $kind:ty)?),*): $english:literal, $chinese:literal;)+) => {
        impl Language {$(
            #[allow(clippy::too_many_arguments, reason = "there is one for each blank in the sentence")]
            pub(crate) fn $name(self $(, $argument: sentences!(@kind $($kind)?))*) -> String {
                say!(self, $english, $chinese)
            }
        )+}
    };
    (@kind) => { impl std::fmt::Display };
    (@kind $kind:ty) => { $kind };
}
pub(super) use sentences;
