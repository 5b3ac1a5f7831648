//! Files that cannot be used.

use super::language::{Language, Words, english_errors, say};
use crate::games::twenty48::ntuple::WeightsFault;
use crate::profile::ProfileFault;
use crate::screenshot::{DecodeError, ImageFault};
use crate::store::FileFault;

english_errors!(FileFault, DecodeError, WeightsFault, ProfileFault);

impl Words for FileFault {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Unreadable(error) => {
                say!(language, "cannot read it ({error}): check the path", "无法读取（{error}）：请检查路径")
            }
            Self::Unwritable(error) => say!(
                language,
                "cannot write it ({error}): check the folder and the free space",
                "无法写入（{error}）：请检查文件夹和剩余空间"
            ),
            Self::IsFolder => say!(language, "it is a folder: give a file's name", "这是文件夹：请给出文件名"),
            Self::WouldReplace(other) => say!(
                language,
                "writing it would replace {}, which this command uses too: give another name",
                "写入它会覆盖本命令也要用到的 {}：请换一个名字",
                other.display()
            ),
            Self::TooLarge { megabytes } => say!(
                language,
                "it is over the limit of {megabytes} MB: give a smaller file",
                "文件超过 {megabytes} MB 的上限：请给出小一些的文件"
            ),
            Self::NewerFormat { found, known } => say!(
                language,
                "it is in format version {found}, and this tilepilot reads up to {known}: upgrade tilepilot",
                "它的格式版本是 {found}，而这个 tilepilot 最高只能读 {known}：请升级 tilepilot"
            ),
        }
    }
}

impl Words for DecodeError {
    fn words(&self, language: Language) -> String {
        match &self.0 {
            ImageFault::Empty => {
                say!(language, "the image is empty: take the screenshot again", "图片是空的：请重新截图")
            }
            ImageFault::NotAnImage => say!(
                language,
                "this is not an image: give a PNG, JPEG, WebP, BMP, GIF or raw screencap file",
                "这不是图片：请给出 PNG、JPEG、WebP、BMP、GIF 或 screencap 原始文件"
            ),
            ImageFault::Heic => say!(
                language,
                "a HEIC picture cannot be read: convert it to PNG or JPEG",
                "无法读取 HEIC 图片：请转换为 PNG 或 JPEG"
            ),
            ImageFault::RewrittenAsText => say!(
                language,
                "this PNG was rewritten as text, as PowerShell's `>` or a CRLF conversion does, and bytes were lost: \
             capture again with `cmd /c \"adb exec-out screencap -p > shot.png\"`",
                "这个 PNG 被当作文本改写了（PowerShell 的 `>` 或 CRLF 转换会这样），字节已丢失：\
             请用 `cmd /c \"adb exec-out screencap -p > shot.png\"` 重新截图"
            ),
            ImageFault::Damaged(detail) => say!(
                language,
                "the image is damaged or cut short ({detail}): take or copy the screenshot again",
                "图片已损坏或不完整（{detail}）：请重新截图或复制"
            ),
            ImageFault::Unsupported(error) => say!(
                language,
                "this kind of image cannot be read ({error}): save it as PNG or JPEG",
                "无法读取这种图片（{error}）：请另存为 PNG 或 JPEG"
            ),
            ImageFault::UnknownPixelFormat(format) => say!(
                language,
                "the raw screenshot has the unknown pixel format {}: capture with `screencap -p`",
                "原始截图的像素格式 {} 未知：请用 `screencap -p` 截图",
                format
            ),
            ImageFault::TooManyPixels { width, height } => say!(
                language,
                "the image is {width}x{height}, outside the limit of 50 megapixels: crop it or scale it down",
                "图片是 {width}x{height}，超出 5000 万像素的上限：请裁剪或缩小"
            ),
            ImageFault::TooMuchMemory { width, height } => say!(
                language,
                "decoding this {width}x{height} image would pass the limit of 500 MB of memory: scale it down",
                "解码这张 {width}x{height} 的图片会超过 500 MB 的内存上限：请缩小"
            ),
        }
    }
}

impl Words for WeightsFault {
    fn words(&self, language: Language) -> String {
        match self {
            Self::WrongKind => say!(
                language,
                "it is not the right kind of file: `tilepilot train` writes weights to --output and its state to --checkpoint",
                "文件类型不对：`tilepilot train` 把权重写到 --output，把训练状态写到 --checkpoint"
            ),
            Self::Version(fault) => fault.words(language),
            Self::Damaged(error) => say!(
                language,
                "it is damaged or cut short ({error}): copy it again, or make another with `tilepilot train`",
                "文件已损坏或不完整（{error}）：请重新复制，或用 `tilepilot train` 再生成一个"
            ),
        }
    }
}

impl Words for ProfileFault {
    fn words(&self, language: Language) -> String {
        match self {
            Self::BadName => say!(
                language,
                "this cannot name a profile: use letters, digits, spaces and dashes",
                "这不能用作配置名：请用文字、数字、空格和短横线"
            ),
            Self::Missing { known } => say!(
                language,
                "there is no such profile: make it with `tilepilot calibrate`, or use one of: {}",
                "没有这个配置：请用 `tilepilot calibrate` 创建，或使用以下之一：{}",
                known.join(", ")
            ),
            Self::Invalid(error) => say!(
                language,
                "it is not a valid profile ({error}): correct it, or calibrate again",
                "配置无效（{error}）：请更正，或重新校准"
            ),
            Self::Version(fault) => fault.words(language),
            Self::OtherShape { made_for: (old_width, old_height), screen: (width, height) } => say!(
                language,
                "it was made on a {old_width}x{old_height} screen, and this one is {width}x{height}, which is another shape: \
                 calibrate again, or leave out --profile",
                "它是在 {old_width}x{old_height} 的屏幕上做的，而这块屏幕是 {width}x{height}，形状不同：请重新校准，或去掉 --profile"
            ),
            Self::OffScreen { bounds, screen: (width, height) } => say!(
                language,
                "its boundary {} does not fit on this {width}x{height} screen: calibrate again, or leave out --profile",
                "它的边界 {} 放不进这块 {width}x{height} 的屏幕：请重新校准，或去掉 --profile",
                bounds
            ),
        }
    }
}
