//! clap's usage errors, in Chinese.

use std::error::Error;

use clap::error::{ContextKind, ErrorKind};

use super::explain::explain;
use super::language::Language;

/// `None` where clap shows the help instead, which is translated already.
pub(crate) fn usage_in_chinese(error: &clap::Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (option, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let mut text = match (error.kind(), error.source()) {
        (ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand, _) => return None,
        (ErrorKind::UnknownArgument, _) => format!("没有 {option} 这个参数"),
        (ErrorKind::InvalidSubcommand, _) => format!("没有 {} 这个命令", part(ContextKind::InvalidSubcommand)),
        (ErrorKind::MissingSubcommand, _) => "缺少命令".to_owned(),
        (ErrorKind::MissingRequiredArgument, _) => format!("缺少 {option}"),
        (ErrorKind::ArgumentConflict, _) => format!("{option} 不能和 {} 一起使用", part(ContextKind::PriorArg)),
        (ErrorKind::InvalidValue, _) if value.is_empty() => format!("{option} 需要一个值"),
        (ErrorKind::InvalidValue, _) => format!("{option} 不能是“{value}”，可以是：{}", part(ContextKind::ValidValue)),
        (_, Some(cause)) if !explain(cause, Language::Chinese).is_ascii() => {
            format!("{option} 不能是“{value}”：{}", explain(cause, Language::Chinese))
        }
        (_, Some(_)) => format!("{option} 不能是“{value}”：请给出范围之内的整数"),
        _ => format!("{option} 的用法不对"),
    };
    let suggestion = part(ContextKind::SuggestedArg) + &part(ContextKind::SuggestedSubcommand);
    if !suggestion.is_empty() {
        text += &format!("。是不是想写 {suggestion}");
    }
    Some(text + "。用法见 --help")
}
