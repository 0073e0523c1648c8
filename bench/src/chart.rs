//! The chart: time for one move or cast, on a logarithmic scale.

use std::fmt::Write;

use crate::contestants::Name;
use crate::report::{find, number};
use crate::timing::Figure;

const ROWS: [(&str, usize); 6] = [
    ("crowd", 1000),
    ("crowd", 100_000),
    ("mixed", 1000),
    ("sparse", 1000),
    ("jam", 1000),
    ("shells", 1000),
];
const COLOURS: [&str; 3] = ["#0072b2", "#e69f00", "#999999"];

/// Where 10 ns lies, and the width of each tenfold step, in pixels.
const LEFT: f64 = 190.0;
const DECADE: f64 = 130.0;
const DECADES: i32 = 4;
const TOP: usize = 36;
const BAR: usize = 16;
const GROUP: usize = 3 * BAR + 14;

pub fn draw(figures: &[Figure]) -> Result<String, std::fmt::Error> {
    let bottom = TOP + ROWS.len() * GROUP;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
<text x="10" y="20" font-size="14">Nanoseconds for one move or cast; shorter is better (logarithmic scale)</text>
"##,
        bottom + 24
    );
    for decade in 0..=DECADES {
        let (x, label) = (
            LEFT + f64::from(decade) * DECADE,
            number(10_f64.powi(decade + 1)),
        );
        writeln!(
            svg,
            r##"<path d="M{x} {}V{bottom}" stroke="#ddd"/><text x="{x}" y="{}" text-anchor="middle">{label}</text>"##,
            TOP - 6,
            bottom + 14
        )?;
    }
    for (row, (workload, n)) in ROWS.into_iter().enumerate() {
        let top = TOP + row * GROUP;
        writeln!(
            svg,
            r#"<text x="10" y="{}" font-weight="bold">{workload}</text><text x="10" y="{}">{} bodies</text>"#,
            top + 20,
            top + 36,
            number(n as f64)
        )?;
        for (place, name) in Name::ALL.into_iter().enumerate() {
            let Some(ns) = find(figures, workload, n, name, "ns") else {
                continue;
            };
            let (y, width) = (top + place * BAR, (ns.log10() - 1.0).max(0.0) * DECADE);
            writeln!(
                svg,
                r#"<rect x="{LEFT}" y="{y}" width="{width:.0}" height="{}" fill="{}"/>"#,
                BAR - 2,
                COLOURS[place]
            )?;
            writeln!(
                svg,
                r#"<text x="{}" y="{}" text-anchor="end">{}</text>"#,
                LEFT - 6.0,
                y + 11,
                name.label()
            )?;
            writeln!(
                svg,
                r#"<text x="{:.0}" y="{}">{}</text>"#,
                LEFT + width + 5.0,
                y + 11,
                number(ns)
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}
