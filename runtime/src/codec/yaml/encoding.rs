//! Decodes the bytes of a file.

use super::error::{Error, Position, describe_size_limit};
use super::limits::MAX_BYTES;

/// Decodes UTF-16 if `bytes` starts with its byte-order mark, and UTF-8 otherwise.
///
/// # Errors
///
/// Fails at the first byte sequence that is invalid in that encoding, and if there are more than
/// [`MAX_BYTES`] bytes.
pub fn decode_text(bytes: Vec<u8>) -> Result<String, Error> {
    match &bytes[..] {
        _ if bytes.len() > MAX_BYTES => Err(Error::new(Position::START, describe_size_limit())),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(Error::new(Position::START, "the input is UTF-32; save it as UTF-8"))
        }
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let prefix = error.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let message = "the input is not valid UTF-8; save it as UTF-8";
            Error::new(Position::START.advance(prefix), message)
        }),
    }
}

fn decode_utf16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let create_error =
        |prefix: &str| Error::new(Position::START.advance(prefix), "the input is not valid UTF-16");
    let (units, remainder) = bytes.as_chunks();
    let mut text = String::with_capacity(units.len());
    for character in char::decode_utf16(units.iter().copied().map(read_unit)) {
        text.push(character.map_err(|_| create_error(&text))?);
    }
    if remainder.is_empty() { Ok(text) } else { Err(create_error(&text)) }
}
