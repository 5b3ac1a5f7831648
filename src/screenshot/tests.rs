use image::{ImageEncoder, ImageFormat};
use proptest::prelude::*;

use super::*;

fn sample() -> RgbImage {
    RgbImage::from_fn(64, 48, |x, y| [(x * 4) as u8, (y * 5) as u8, ((x * y) % 14) as u8].into())
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn raw_dump(format: u32, header_words: usize, pixel: impl Fn([u8; 3]) -> Vec<u8>) -> Vec<u8> {
    let header = [64, 48, format, 1].into_iter().take(header_words).flat_map(u32::to_le_bytes);
    header.chain(sample().pixels().flat_map(|rgb| pixel(rgb.0))).collect()
}

fn with_line_ends(bytes: &[u8], end: &[u8]) -> Vec<u8> {
    bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(end)
}

#[test]
fn every_form_gives_the_same_picture() {
    let (png, image) = (saved(sample(), ImageFormat::Png), DynamicImage::from(sample()));
    let rgba = |[red, green, blue]: [u8; 3]| vec![red, green, blue, 0];
    let rgb565 = |rgb: [u8; 3]| {
        let [red, green, blue] = rgb.map(u16::from);
        (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_le_bytes().to_vec()
    };
    for (name, bytes, tolerance) in [
        ("16-bit alpha", saved(image.to_rgba16(), ImageFormat::Png), 0),
        ("WebP", saved(sample(), ImageFormat::WebP), 0),
        ("BMP", saved(sample(), ImageFormat::Bmp), 0),
        ("GIF", saved(sample(), ImageFormat::Gif), 60),
        ("JPEG", saved(sample(), ImageFormat::Jpeg), 24),
        ("CRLF", with_line_ends(&png, b"\r\n"), 0),
        ("CR CR LF", with_line_ends(&png, b"\r\r\n"), 0),
        ("PNG behind a warning", [b"WARNING: linker: x\n", &png[..]].concat(), 0),
        ("raw, 16-byte header", raw_dump(1, 4, rgba), 0),
        ("raw RGBX, 12-byte header", raw_dump(2, 3, rgba), 0),
        ("raw RGB", raw_dump(3, 4, |rgb| rgb.to_vec()), 0),
        ("raw 565", raw_dump(4, 4, rgb565), 8),
        ("raw BGRA", raw_dump(5, 4, |[red, green, blue]| vec![blue, green, red, 255]), 0),
        ("raw behind a warning", [&b"long long=8 fun*=10\n"[..], &raw_dump(1, 4, rgba)].concat(), 0),
    ] {
        let decoded = Screenshot::decode(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(decoded.size(), (64, 48), "{name}");
        assert!(decoded.0.iter().zip(sample().iter()).all(|(a, b)| a.abs_diff(*b) <= tolerance), "{name}");
    }
}

#[test]
fn exif_rotation_is_applied() {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    let turn_clockwise = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    image::imageops::rotate270(&sample()).write_with_encoder(encoder).unwrap();
    assert!(Screenshot::decode(bytes).unwrap().0 == sample());
}

#[test]
fn a_refusal_names_its_cause() {
    let (png, jpeg) = (saved(sample(), ImageFormat::Png), saved(sample(), ImageFormat::Jpeg));
    let powershell =
        format!("\u{feff}{}", String::from_utf8_lossy(&png)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut huge = saved(sample(), ImageFormat::Bmp);
    huge[18..26].copy_from_slice([20_000u32.to_le_bytes(); 2].as_flattened());
    for (bytes, cause) in [
        (Vec::new(), "empty"),
        (b"hello".to_vec(), "not an image"),
        (png[..png.len() / 2].to_vec(), "cut short"),
        (jpeg[..jpeg.len() - 100].to_vec(), "cut short"),
        (raw_dump(1, 4, |_| vec![0]), "cut short"),
        (raw_dump(22, 4, |_| vec![0; 8]), "pixel format 22"),
        (powershell, "PowerShell"),
        (String::from_utf8_lossy(&png).into_owned().into_bytes(), "PowerShell"),
        (huge, "50 megapixels"),
    ] {
        let error = Screenshot::decode(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn a_damaged_file_is_refused_or_has_pixels(format in 0..4usize, place in 0..200usize, byte: u8, length in 0..4000usize) {
        let mut bytes = saved(sample(), [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp][format]);
        let place = place % bytes.len();
        bytes[place] = byte;
        bytes.truncate(length);
        prop_assert!(Screenshot::decode(bytes).map_or(true, |screenshot| !screenshot.0.is_empty()));
    }
}
