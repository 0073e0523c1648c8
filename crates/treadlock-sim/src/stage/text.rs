//! The stage file: a version line, `key: value` lines, then `map:` and its rows.

use std::{fmt, str::FromStr};

use super::{
    Draft, Grid, Line, MAX_ENEMIES, MAX_ENEMY_SPAWNS, MAX_LEVEL, MAX_NAME, RowReader, Spot,
    TextError, Wave, lines,
};

const MAGIC: &str = "treadlock-stage";
const VERSION: u32 = 1;
const KEYS: [&str; 7] = [
    "name", "level", "waves", "base", "players", "enemies", "map",
];

/// Whether the text claims to be in our own format, of any version.
pub fn is_stage_text(text: &str) -> bool {
    lines(text)
        .find(|&line| note(line).is_none())
        .and_then(|line| line.text.trim_start().get(..MAGIC.len()))
        .is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

/// A name that fits on one line of a file and is safe to print.
pub fn tidy_name(name: &str) -> String {
    let printable = name.chars().map(|c| if c.is_control() { ' ' } else { c });
    let name: String = printable.take(MAX_NAME).collect();
    name.trim().to_owned()
}

impl FromStr for Draft {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let mut lines = lines(text);
        let mut notes = Vec::new();
        let mut fields: Vec<Field> = Vec::new();
        let mut versioned = false;
        let mut last = Line { number: 1, text };
        loop {
            let Some(line) = lines.next() else {
                return Err(last.error(last.text, "the file ends before its `map:` line"));
            };
            last = line;
            if let Some(note) = note(line) {
                notes.push(note.to_owned());
            } else if !versioned {
                check_version(line)?;
                versioned = true;
            } else {
                let field = Field::read(line)?;
                if fields.iter().any(|earlier| earlier.key == field.key) {
                    return Err(line.error(line.text, format!("`{}` is given twice", field.key)));
                }
                if field.key == "map" {
                    match field.words().next() {
                        Some(word) => return Err(line.error(word, "rows go below `map:`")),
                        None => break,
                    }
                }
                fields.push(field);
            }
        }
        if lines.clone().next().is_none() {
            return Err(last.error(last.text, "the map has no rows"));
        }
        let (grid, marked_base) = RowReader::read_symbols(lines)?;
        let mut draft = Self::new(grid);
        draft.notes = notes;
        draft.base = marked_base.or(draft.base);
        for field in fields {
            field.apply(&mut draft)?;
            if field.key == "base" && marked_base.is_some_and(|base| draft.base != Some(base)) {
                return Err(field.error("the map has an E for the base at another place"));
            }
        }
        Ok(draft)
    }
}

fn note(line: Line<'_>) -> Option<&str> {
    Some(line.text.trim().strip_prefix('#')?.trim_start())
}

fn check_version(line: Line) -> Result<(), TextError> {
    let expected = || format!("a stage file starts with `{MAGIC} {VERSION}`");
    let mut words = line.words();
    let (Some(magic), Some(version), None) = (words.next(), words.next(), words.next()) else {
        return Err(line.error(line.text, expected()));
    };
    match version.parse::<u64>() {
        _ if !magic.trim_end_matches(':').eq_ignore_ascii_case(MAGIC) => {
            Err(line.error(magic, expected()))
        }
        Ok(0) | Err(_) => Err(line.error(version, expected())),
        Ok(newer) if newer > u64::from(VERSION) => Err(line.error(
            version,
            format!("stage format version {newer} needs a newer Treadlock; this one reads up to {VERSION}"),
        )),
        Ok(_) => Ok(()),
    }
}

/// One `key: value` line.
struct Field<'a> {
    line: Line<'a>,
    key: &'static str,
    value: &'a str,
}

impl<'a> Field<'a> {
    fn read(line: Line<'a>) -> Result<Self, TextError> {
        let text = line.text.trim();
        let (key, value) = text.split_once([':', '=']).unwrap_or((text, ""));
        let known = KEYS.iter().find(|k| k.eq_ignore_ascii_case(key.trim_end()));
        let key = known.ok_or_else(|| {
            let start: String = key.chars().take(30).collect();
            let cause = format!("expected one of `{}:`, not {start:?}", KEYS.join(":`, `"));
            line.error(key, cause)
        })?;
        let value = value.trim_start();
        Ok(Self { line, key, value })
    }

    fn apply(&self, draft: &mut Draft) -> Result<(), TextError> {
        match self.key {
            "name" if self.value.chars().count() > MAX_NAME => {
                return Err(self.error(format!("a name has at most {MAX_NAME} characters")));
            }
            "name" => draft.name = tidy_name(self.value),
            "level" => {
                let level = self.value.parse().ok();
                draft.level = level
                    .filter(|level| (1..=MAX_LEVEL).contains(level))
                    .ok_or_else(|| self.error(format!("the level is from 1 to {MAX_LEVEL}")))?;
            }
            "waves" => draft.waves = self.waves()?,
            "base" if self.value.eq_ignore_ascii_case("none") => draft.base = None,
            "base" => draft.base = self.spots(1, &draft.grid)?.pop().or(draft.base),
            "players" => {
                let spots = self.spots(draft.players.len(), &draft.grid)?;
                draft.players = std::array::from_fn(|seat| spots.get(seat).copied());
            }
            _ => draft.enemies = self.spots(MAX_ENEMY_SPAWNS, &draft.grid)?,
        }
        Ok(())
    }

    /// A wave ends with its kind, so it does not matter what separates one from the next.
    fn waves(&self) -> Result<Vec<Wave>, TextError> {
        let mut waves = Vec::new();
        let mut total = 0;
        let mut words = self.words();
        while let Some(first) = words.next() {
            let mut text = first.to_owned();
            while text.ends_with(|c: char| c.is_ascii_digit() || "*xX".contains(c))
                && text.len() < 30
                && let Some(word) = words.next()
            {
                text = format!("{text} {word}");
            }
            let wave: Wave = text.parse().map_err(|e| self.line.error(first, e))?;
            total += wave.count;
            if total > MAX_ENEMIES {
                let cause = format!("a stage has at most {MAX_ENEMIES} enemies");
                return Err(self.line.error(first, cause));
            }
            waves.push(wave);
        }
        Ok(waves)
    }

    fn spots(&self, most: usize, grid: &Grid) -> Result<Vec<Spot>, TextError> {
        let number = |word: &str| {
            let digits = word.trim_matches(['(', ')']);
            let cause = "expected a cell's column and row, counted from 0, like 12,24";
            digits.parse().map_err(|_| self.line.error(word, cause))
        };
        let mut spots = Vec::new();
        let mut words = self.words();
        while let Some(first) = words.next() {
            let col = number(first)?;
            let second = words.next();
            let row = number(second.ok_or_else(|| self.line.error(first, "the row is missing"))?)?;
            if spots.len() == most {
                let cause = format!("`{}` takes at most {most} of these", self.key);
                return Err(self.line.error(first, cause));
            }
            let spot = Spot::new(col, row);
            if !grid.holds(spot) {
                let last = grid.clamp(Spot::new(u32::MAX, u32::MAX));
                let cause =
                    format!("cell {spot} is outside the map, where the last place is {last}");
                return Err(self.line.error(first, cause));
            }
            spots.push(spot);
        }
        Ok(spots)
    }

    fn words(&self) -> impl Iterator<Item = &'a str> {
        let text = self.value;
        Line { text, ..self.line }.words()
    }

    fn error(&self, cause: impl ToString) -> TextError {
        self.line.error(self.value, cause)
    }
}

/// Writes the file, with every default spelled out.
impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
            let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
            items.join(separator)
        }

        let mut draft = self.clone();
        draft.fill_defaults();
        writeln!(f, "{MAGIC} {VERSION}")?;
        for note in &draft.notes {
            writeln!(f, "# {}", note.replace(char::is_control, " "))?;
        }
        writeln!(f, "name: {}", tidy_name(&draft.name))?;
        writeln!(f, "level: {}", draft.level)?;
        writeln!(f, "waves: {}", list(&draft.waves, ", "))?;
        match draft.base {
            Some(base) => writeln!(f, "base: {base}")?,
            None => writeln!(f, "base: none")?,
        }
        writeln!(f, "players: {}", list(draft.players.iter().flatten(), " "))?;
        writeln!(f, "enemies: {}", list(&draft.enemies, " "))?;
        writeln!(f, "map:")?;
        draft.grid.each_row().try_for_each(|row| {
            let symbols: String = row.iter().map(|piece| piece.symbol()).collect();
            writeln!(f, "{symbols}")
        })
    }
}
