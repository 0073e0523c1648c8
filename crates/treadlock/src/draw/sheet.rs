//! Reads the text files that hold the art.
//!
//! `[name]` starts a strip. Its rows follow, with frames side by side and blanks between them.
//! A line that starts with `//` is a comment.

use thiserror::Error;

/// A mistake in an art file.
#[derive(Debug, Error, PartialEq, Eq)]
#[error("art/{file}:{line}: {cause}")]
pub struct ArtError {
    pub file: &'static str,
    pub line: usize,
    pub cause: String,
}

/// An art file's name and its text.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: &'static str,
    pub text: &'a str,
}

/// Compiles a file of the `art` folder into the program.
macro_rules! art_file {
    ($file:literal) => {
        $crate::draw::sheet::Source {
            file: $file,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/art/", $file)),
        }
    };
}
pub(super) use art_file;

/// One picture, as rows of equal length with a character for each pixel.
pub type Frame = Vec<Vec<char>>;

/// The frames under one `[name]`.
#[derive(Debug, PartialEq, Eq)]
pub struct Strip<'a> {
    pub name: &'a str,
    pub line: usize,
    pub frames: Vec<Frame>,
}

impl<'a> Source<'a> {
    pub fn error(self, line: usize, cause: impl Into<String>) -> ArtError {
        ArtError {
            file: self.file,
            line,
            cause: cause.into(),
        }
    }

    /// The lines that say something, trimmed, with their numbers.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        (1..)
            .zip(self.text.lines().map(str::trim))
            .filter(|(_, text)| !text.is_empty() && !text.starts_with("//"))
    }

    pub fn strips(self) -> Result<Vec<Strip<'a>>, ArtError> {
        let mut strips: Vec<Strip> = Vec::new();
        for (line, text) in self.lines() {
            if let Some(name) = text
                .strip_prefix('[')
                .and_then(|rest| rest.strip_suffix(']'))
            {
                strips.push(Strip {
                    name,
                    line,
                    frames: Vec::new(),
                });
                continue;
            }
            let strip = strips
                .last_mut()
                .ok_or_else(|| self.error(line, "pixels before any [name]"))?;
            let rows: Vec<Vec<char>> = text
                .split_whitespace()
                .map(|row| row.chars().collect())
                .collect();
            if strip.frames.is_empty() {
                strip.frames = rows.into_iter().map(|row| vec![row]).collect();
            } else if rows
                .iter()
                .map(Vec::len)
                .eq(strip.frames.iter().map(|frame| frame[0].len()))
            {
                strip
                    .frames
                    .iter_mut()
                    .zip(rows)
                    .for_each(|(frame, row)| frame.push(row));
            } else {
                return Err(self.error(
                    line,
                    format!("this row of [{}] is not as wide as its first", strip.name),
                ));
            }
        }
        match strips.iter().find(|strip| strip.frames.is_empty()) {
            Some(empty) => Err(self.error(empty.line, format!("[{}] has no pixels", empty.name))),
            None => Ok(strips),
        }
    }
}
