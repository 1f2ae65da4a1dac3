use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};

/// Go ignores the bits that the last character has to spare.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));

/// Bytes, written as base64. `Debug` prints only their number, as they are often a secret.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteString(pub Vec<u8>);

impl ByteString {
    /// Decodes padded base64. Line breaks are ignored, as the server ignores them.
    pub fn from_base64(text: &str) -> Option<Self> {
        let unbroken = || BASE64.decode(text.replace(['\r', '\n'], ""));
        BASE64.decode(text).or_else(|_| unbroken()).ok().map(Self)
    }

    /// Encodes the bytes as they are written.
    pub fn to_base64(&self) -> String {
        BASE64.encode(&self.0)
    }
}

impl From<&str> for ByteString {
    /// The bytes of the text itself. Use [`ByteString::from_base64`] to decode it.
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for ByteString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{} bytes>", self.0.len())
    }
}
