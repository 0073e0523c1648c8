//! Bare grids from other remakes: a character or a number for each 8 px cell.

use treadlock_sim::stage::{self, Draft, Line, Piece, RowReader, Symbol, TextError};

use super::{Format, Legend};

pub(super) fn read(text: &str, legend: Option<&Legend>) -> Result<(Draft, Format), TextError> {
    let Some(first) = stage::lines(text).next() else {
        let start = Line { number: 1, text };
        return Err(start.error(text, "the file is empty"));
    };
    let digits = first.words().next().is_some_and(is_number);
    // Numbers with separators between them may have several digits.
    let separated = digits && first.words().nth(1).is_some();
    let meaning = |token: &str| match legend.and_then(|legend| legend.get(token)) {
        Some(symbol) => Ok(symbol),
        None if digits => number(token),
        None => RowReader::symbol(token).map_err(|cause| cause + ", or name it with --legend"),
    };
    let mut reader = RowReader::default();
    for line in stage::lines(text) {
        if separated {
            reader.push(line, line.words(), meaning)?;
        } else {
            reader.push(line, line.characters(), meaning)?;
        }
    }
    let (grid, base) = reader.finish()?;
    let mut draft = Draft::new(grid);
    draft.base = base.or(draft.base);
    let format = if digits {
        Format::Digits
    } else {
        Format::Characters
    };
    Ok((draft, format))
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    digits.starts_with(|c: char| c.is_ascii_digit())
}

/// Remakes agree on 0, 1 and 2, and on nothing above.
fn number(token: &str) -> Result<Symbol, String> {
    let piece = match token.parse::<i32>() {
        Ok(0) => Piece::Empty,
        Ok(1) => Piece::Brick,
        Ok(2) => Piece::Steel,
        Ok(_) => {
            return Err(format!(
                "games disagree on what {token} means; say which with --legend, as in \
                 --legend {token}=water (or empty, brick, steel, trees, ice, base)"
            ));
        }
        Err(_) => {
            let start = format!("{token:.20}");
            return Err(format!("expected a number for the cell, not {start:?}"));
        }
    };
    Ok(Symbol::Ground(piece))
}
