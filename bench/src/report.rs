//! Prints the figures, as JSON lines or as the manual's tables.

use crate::contestants::Name;
use crate::timing::Figure;

pub fn json(figures: &[Figure]) {
    for Figure {
        workload,
        n,
        contestant,
        unit,
        value,
    } in figures
    {
        println!(
            r#"{{"workload":"{workload}","n":{n},"contestant":"{}","{unit}":{value:.2}}}"#,
            contestant.label()
        );
    }
}

pub fn find(
    figures: &[Figure],
    workload: &str,
    n: usize,
    contestant: Name,
    unit: &str,
) -> Option<f64> {
    let is_wanted = |figure: &&Figure| {
        (figure.workload, figure.n, figure.contestant, figure.unit)
            == (workload, n, contestant, unit)
    };
    figures.iter().find(is_wanted).map(|figure| figure.value)
}

/// With thousands marked, and decimals only on a small number that has them.
pub fn number(value: f64) -> String {
    if value < 20.0 && value.fract() != 0.0 {
        return format!("{value:.*}", if value < 1.0 { 2 } else { 1 });
    }
    let digits = format!("{value:.0}");
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

pub fn tables(figures: &[Figure]) {
    let ours = |is_time| {
        figures.iter().filter(move |figure| {
            figure.contestant == Name::Ours && (figure.unit == "ns") == is_time
        })
    };
    let peers = |figure: &Figure| {
        [Name::Rapier, Name::HandRolled]
            .map(|peer| find(figures, figure.workload, figure.n, peer, figure.unit))
    };
    let cells = |values: [Option<f64>; 2]| {
        values
            .map(|value| value.map(number).unwrap_or_default())
            .join(" | ")
    };

    println!(
        "| workload | n | flush2d, ns | Rapier | hand-rolled | Rapier ÷ flush2d | hand-rolled ÷ flush2d |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for figure in ours(true) {
        let ratios = peers(figure).map(|peer| peer.map(|peer| peer / figure.value));
        println!(
            "| {} | {} | {} | {} | {} |",
            figure.workload,
            number(figure.n as f64),
            number(figure.value),
            cells(peers(figure)),
            cells(ratios)
        );
    }
    println!(
        "\n| workload | n | count | flush2d | Rapier | hand-rolled |\n|---|--:|---|--:|--:|--:|"
    );
    for figure in ours(false) {
        println!(
            "| {} | {} | {} | {} | {} |",
            figure.workload,
            number(figure.n as f64),
            figure.unit,
            number(figure.value),
            cells(peers(figure))
        );
    }
}
