//! What flush2d must reach and what it aims for, as ratios of figures that shared their rounds.

use crate::contestants::Name::{self, Box2d, HandRolled, Ours, Rapier, Swept};
use crate::report::{find, number, table};
use crate::timing::Figure;

/// A workload and its n.
type Case = (&'static str, usize);

/// The case, the peers' workload, the peers, and how many times quicker than the quickest of them
/// flush2d must be and aims to be.
const LEADS: [(Case, &str, &[Name], f64, f64); 12] = [
    (("crowd", 1000), "crowd", &[Rapier], 42.0, 80.0),
    (("crowd", 100_000), "crowd", &[Rapier], 30.0, 50.0),
    (("crowd", 1000), "crowd", &[HandRolled], 1.25, 2.0),
    (("crowd-move-by", 1000), "crowd", &[HandRolled], 1.0, 1.5),
    (("jam", 1000), "jam", &[HandRolled], 1.0, 1.5),
    (("shells-cast", 1000), "shells", &[Rapier], 10.0, 15.0),
    (("shells", 1000), "shells", &[Swept], 1.0, 2.0),
    (("long", 4096), "long", &[Rapier], 1.0, 3.0),
    (("long-wall", 4096), "long-wall", &[Rapier], 1.0, 3.0),
    (("platformer", 1000), "platformer", &[Rapier], 20.0, 50.0),
    (("slopes", 1000), "slopes", &[Rapier, Box2d], 10.0, 30.0),
    (
        ("round-crowd", 1000),
        "round-crowd",
        &[Rapier, Box2d],
        10.0,
        30.0,
    ),
];

/// The first case may take at most so many times as long as the second.
const CLIFFS: [(Case, Case, f64); 20] = [
    (("dense-sensors", 10_000), ("dense-sensors", 1000), 2.0),
    (
        ("dense-sensors", 10_000),
        ("dense-sensors-move-by", 10_000),
        1.0,
    ),
    (("dense-bullets", 10_000), ("dense-bullets", 1000), 2.0),
    (("dense-masked", 10_000), ("dense-masked", 1000), 2.0),
    (
        ("nearest-free-ball", 1000),
        ("nearest-free-box", 1000),
        50.0,
    ),
    (("crowd-in-sensor", 1000), ("crowd", 1000), 2.0),
    (("balls-in-sensor", 1000), ("balls-free", 1000), 2.0),
    (("diagonals-whole", 1000), ("diagonals-cut", 1000), 3.0),
    (("crowd-one-way-cell", 1000), ("crowd", 1000), 1.15),
    (("crowd-shaped-cell", 1000), ("crowd", 1000), 1.15),
    (("crowd-shaped-body", 1000), ("crowd", 1000), 1.15),
    (("crowd-many-sizes", 1000), ("crowd", 1000), 1.5),
    (("snapshot-terrain", 2048), ("snapshot-terrain", 26), 5.0),
    (("snapshot-breaking", 2048), ("snapshot-breaking", 26), 10.0),
    (("land-split", 256), ("land-strips", 256), 5.0),
    (("long-push-check", 10_000), ("long-push-undo", 10_000), 3.0),
    (("chain-push-check", 1000), ("chain-push-undo", 1000), 3.0),
    (("stack-push", 1000), ("stack-push", 100), 2.0),
    (("wide-follower", 10_000), ("wide-follower", 1000), 2.0),
    (("snapshot-vacant", 100), ("vacant-list", 100), 2.0),
];

/// The most that a count may be in any workload.
const COUNTS: [(&str, f64); 2] = [("allocations", 0.0), ("bytes_per_body", 110.0)];

/// The workloads that this one is judged against.
pub fn compared_with(workload: &str) -> impl Iterator<Item = &'static str> {
    let leads = LEADS.map(|(case, other, ..)| (case.0, other));
    let cliffs = CLIFFS.map(|(case, other, _)| (case.0, other.0));
    leads
        .into_iter()
        .chain(cliffs)
        .filter(move |pair| pair.0 == workload)
        .map(|pair| pair.1)
}

pub fn label((workload, n): Case) -> String {
    format!("{workload} ({})", number(n as f64))
}

fn verdict(is_met: bool) -> String {
    if is_met { "yes" } else { "NO" }.into()
}

/// Prints every target whose figures were all measured.
pub fn tables(figures: &[Figure]) {
    let ns = |(workload, n): Case, name| find(figures, workload, n, name, "ns");
    let leads = LEADS
        .into_iter()
        .filter_map(|(case, other, peers, must, aim)| {
            let times: Option<Vec<f64>> = peers
                .iter()
                .map(|&peer| ns((other, case.1), peer))
                .collect();
            let ratio = times?.into_iter().reduce(f64::min)? / ns(case, Ours)?;
            let peers: Vec<String> = peers.iter().map(|peer| peer.label()).collect();
            Some(vec![
                label(case),
                peers.join(" and "),
                format!("{ratio:.2}"),
                must.to_string(),
                verdict(ratio >= must),
                aim.to_string(),
                verdict(ratio >= aim),
            ])
        });
    table(
        &[
            "workload",
            "against",
            "times quicker",
            "must",
            "met",
            "aim",
            "met",
        ]
        .map(String::from),
        2,
        leads,
    );

    let cliffs = CLIFFS.into_iter().filter_map(|(case, other, most)| {
        let ratio = ns(case, Ours)? / ns(other, Ours)?;
        Some(vec![
            label(case),
            label(other),
            format!("{ratio:.2}"),
            most.to_string(),
            verdict(ratio <= most),
        ])
    });
    table(
        &["cliff", "against", "times slower", "at most", "met"].map(String::from),
        2,
        cliffs,
    );

    let counts = COUNTS.into_iter().filter_map(|(unit, most)| {
        let all = figures.iter().filter(|figure| figure.unit == unit);
        let worst = all.max_by(|a, b| a.value.total_cmp(&b.value))?;
        Some(vec![
            unit.into(),
            label((worst.workload, worst.n)),
            number(worst.value),
            most.to_string(),
            verdict(worst.value <= most),
        ])
    });
    table(
        &["count", "highest in", "value", "at most", "met"].map(String::from),
        2,
        counts,
    );
}
