//! Text packed for a link: a digit for its version, and then in URL-safe base 64 a CRC-32 and the deflated text that it covers.

use data_encoding::BASE64URL_NOPAD;

const NEWEST: u32 = 2;
pub(super) const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
const MAX_TEXT_BYTES: usize = 1_000_000;
const BEST_COMPRESSION: u8 = 9;

/// Why what a link holds cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this link is damaged: part of it is missing or changed. Ask for the whole link again")]
    Damaged,
    #[error("this link is damaged, or comes from a newer version of the site")]
    Newer,
    #[error("this study is not ready to be taken. {0}")]
    Unfinished(String),
}

/// `text` in characters that a link needs no escape for.
pub fn pack(text: &str) -> String {
    pack_as(1, text)
}

/// An earlier release tells by `version` that it cannot read the text.
pub(super) fn pack_as(version: u32, text: &str) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(text.as_bytes(), BEST_COMPRESSION);
    let bytes = [&CHECKSUM.checksum(&deflated).to_be_bytes()[..], &deflated].concat();
    format!("{version}{}", BASE64URL_NOPAD.encode(&bytes))
}

/// The text that was packed, unless a character has been lost, added or changed.
pub fn unpack(packed: &str) -> Result<String, LinkError> {
    let symbols = match packed.chars().next().and_then(|first| first.to_digit(10)) {
        Some(1..=NEWEST) => &packed[1..],
        Some(1..) => return Err(LinkError::Newer),
        _ => return Err(LinkError::Damaged),
    };
    let bytes = BASE64URL_NOPAD.decode(symbols.as_bytes()).map_err(|_| LinkError::Damaged)?;
    let (_, deflated) = bytes
        .split_first_chunk()
        .filter(|(sum, deflated)| CHECKSUM.checksum(deflated).to_be_bytes() == **sum)
        .ok_or(LinkError::Damaged)?;
    let text = miniz_oxide::inflate::decompress_to_vec_with_limit(deflated, MAX_TEXT_BYTES);
    text.ok().and_then(|text| String::from_utf8(text).ok()).ok_or(LinkError::Damaged)
}
