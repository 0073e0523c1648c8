//! The join code: the one secret that the players of a match share.

use std::fmt;
use std::str::FromStr;

use rand::seq::IteratorRandom;

/// No 0, 1, I, L or O, which are mistaken for each other.
const ALPHABET: &str = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const MAX_CHARACTERS: usize = 64;

/// A code as people type it. Letter case, spaces and dashes do not matter.
#[derive(Clone)]
pub struct JoinCode {
    text: String,
    key: [u8; 32],
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("the join code is empty")]
    Empty,
    #[error("the join code is longer than {MAX_CHARACTERS} characters")]
    TooLong,
    #[error("the join code holds a control character")]
    Control,
}

impl JoinCode {
    /// Twelve characters in three groups, worth 59 bits.
    pub fn random() -> Self {
        let group = || -> String {
            (0..4)
                .filter_map(|_| ALPHABET.chars().choose(&mut rand::thread_rng()))
                .collect()
        };
        [group(), group(), group()]
            .join("-")
            .parse()
            .expect("the alphabet is printable")
    }

    pub(crate) fn authenticate(&self, bytes: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(&self.key, bytes)
    }
}

impl FromStr for JoinCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let text = text.trim();
        let secret = text
            .replace(|c: char| c.is_whitespace() || c == '-', "")
            .to_uppercase();
        if secret.is_empty() {
            return Err(CodeError::Empty);
        }
        if text.chars().count() > MAX_CHARACTERS {
            return Err(CodeError::TooLong);
        }
        if text.contains(char::is_control) {
            return Err(CodeError::Control);
        }
        Ok(Self {
            text: text.to_owned(),
            // Every version derives the same key, so that they can tell each other they differ.
            key: blake3::derive_key("Treadlock packet authentication", secret.as_bytes()),
        })
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
