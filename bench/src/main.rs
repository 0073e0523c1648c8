//! Measures flush2d beside Rapier and a hand-rolled loop. docs/performance.md explains the workloads.

mod chart;
mod checker;
mod contestants;
mod field;
mod game;
mod report;
mod solo;
mod timing;
mod workloads;

use clap::Parser;

use field::Field;
use workloads::Bench;

/// Prints the tables, and redraws docs/images/speed.svg unless --quick is given.
#[derive(Parser)]
struct Args {
    /// Fewer rounds, and no million bodies
    #[arg(long)]
    quick: bool,
    /// One JSON line for each figure, in place of the tables
    #[arg(long)]
    json: bool,
}

fn measure(bench: &mut Bench) {
    let sizes = [100, 1000, 10_000, 100_000, 1_000_000];
    let crowds: Vec<Field> = sizes[..if bench.quick { 4 } else { 5 }]
        .iter()
        .map(|&n| Field::crowd(n))
        .collect();
    let crowd = &crowds[1];
    let (mixed, sparse, jam) = (Field::mixed(1000), Field::sparse(1000), Field::jam(1000));
    let awkward = [("mixed", &mixed), ("sparse", &sparse), ("jam", &jam)];

    for field in &crowds {
        let plain = [("crowd", field)];
        match field.movers {
            1000 => bench.moves(&[&plain[..], &awkward].concat()),
            n @ 100_000 if !bench.quick => bench.moves(&[
                plain[0],
                ("mixed", &Field::mixed(n)),
                ("sparse", &Field::sparse(n)),
            ]),
            _ => bench.moves(&plain),
        }
    }
    [crowd, &crowds[3]]
        .into_iter()
        .for_each(|field| bench.shells(field));
    [256, 1024, 4096]
        .into_iter()
        .for_each(|side| bench.long(side));
    bench.snapshot(crowd);
    bench.skirmish();

    bench.longest();
    bench.restore_and_checksum(crowd);
    bench.moves_one_by_one(crowd);
    bench.options(crowd);
    for field in [crowd, &crowds[3]] {
        bench.churn(field);
        bench.check_push(field);
    }
    [16, 64, 256]
        .into_iter()
        .for_each(|side| bench.fine_grid(side));
    bench.game();

    bench.faults("crowd", crowd, 250);
    awkward
        .iter()
        .for_each(|(workload, field)| bench.faults(workload, field, 0));
    bench.allocations(crowd);
    crowds.iter().for_each(|field| bench.memory(field));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Args { quick, json } = Args::parse();
    let mut bench = Bench {
        quick,
        figures: Vec::new(),
    };
    measure(&mut bench);
    if json {
        report::json(&bench.figures);
    } else {
        report::tables(&bench.figures);
    }
    if !quick {
        std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/speed.svg"),
            chart::draw(&bench.figures)?,
        )?;
    }
    Ok(())
}
