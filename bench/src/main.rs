//! Measures flush2d beside Rapier, Box2D and hand-rolled loops. docs/performance.md explains the workloads.

mod chart;
mod checker;
mod cliffs;
mod contestants;
mod field;
#[cfg(feature = "treadlock")]
mod game;
mod heap;
mod race;
mod report;
#[cfg(feature = "short-cuts")]
mod short_cuts;
mod side_view;
mod solo;
mod targets;
mod timing;
mod workloads;

use std::process::ExitCode;

use clap::Parser;

use contestants::{Name, Ours};
use field::Field;
use race::Bench;
use side_view::Play;
use workloads::{BOX_PEERS, PLATFORMER_PEERS, ROUND_PEERS, SHELL_PEERS, one_by_one};

/// Prints the tables. A whole run with every peer also redraws docs/images/speed.svg.
#[derive(Parser)]
struct Args {
    /// Fewer rounds, and no million bodies
    #[arg(long)]
    quick: bool,
    /// One JSON line for each figure, in place of the tables
    #[arg(long)]
    json: bool,
    /// Only these workloads, and those that their targets compare them with
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Time flush2d with each short cut off, in place of the peers
    #[cfg(feature = "short-cuts")]
    #[arg(long)]
    short_cuts: bool,
}

fn crowds(bench: &mut Bench, crowd: &Field) {
    let awkward = [
        ("mixed", Field::mixed(1000)),
        ("sparse", Field::sparse(1000)),
        ("jam", Field::jam(1000)),
    ];
    let mut heats = vec![
        bench.moves("crowd", crowd, BOX_PEERS, Name::enter),
        bench.moves("crowd-move-by", crowd, &[], one_by_one),
    ];
    heats.extend(bench.crowd_cliffs(crowd));
    heats.extend(
        awkward
            .iter()
            .map(|(workload, field)| bench.moves(workload, field, BOX_PEERS, Name::enter)),
    );
    bench.race(heats);
    bench.faults("crowd", crowd, SHELL_PEERS, 250);
    for (workload, field) in &awkward {
        bench.faults(workload, field, BOX_PEERS, 0);
    }
    bench.memory(crowd);

    for n in [100, 10_000, 100_000, 1_000_000] {
        let mut fields = Vec::new();
        if bench.wants("crowd") && (n < 1_000_000 || !bench.quick) {
            fields.push(("crowd", Field::crowd(n)));
            bench.memory(&fields[0].1);
        }
        if n == 10_000 && bench.quick {
            // No target needs its times, and a quick run must stay within a minute.
            continue;
        }
        if n == 100_000 && !bench.quick {
            fields.extend([("mixed", Field::mixed(n)), ("sparse", Field::sparse(n))]);
        }
        // A million bodies would take Rapier minutes.
        let peers = if n < 1_000_000 {
            BOX_PEERS
        } else {
            &[Name::HandRolled]
        };
        let heats: Vec<_> = fields
            .iter()
            .map(|(workload, field)| bench.moves(workload, field, peers, Name::enter))
            .collect();
        bench.race(heats);
    }
}

fn measure(bench: &mut Bench) {
    let (crowd, large, round) = (
        &Field::crowd(1000),
        &Field::crowd(100_000),
        &Field::round_crowd(1000),
    );
    crowds(bench, crowd);
    bench.race([bench.moves("round-crowd", round, ROUND_PEERS, Name::enter)]);
    bench.faults("round-crowd", round, ROUND_PEERS, 0);
    for (workload, field, mut ours) in [
        ("crowd", crowd, Name::Ours.enter(crowd)),
        ("crowd-move-by", crowd, one_by_one(Name::Ours, crowd)),
        ("round-crowd", round, Name::Ours.enter(round)),
    ] {
        bench.allocations(
            workload,
            field.movers,
            |tick| field.moves(tick),
            |moves| _ = ours.tick(moves),
        );
    }
    for (workload, field, peers) in [
        ("platformer", &side_view::platformer(1000), PLATFORMER_PEERS),
        ("slopes", &side_view::slopes(1000), ROUND_PEERS),
    ] {
        bench.side_view(workload, field, peers);
        bench.side_view_faults(workload, field, peers);
        let mut play = Play::new(Box::new(Ours::new(field)), field);
        bench.allocations(
            workload,
            field.movers,
            |tick| side_view::keys(field, tick),
            |keys| _ = play.tick(keys),
        );
    }
    bench.shells(crowd);
    if !bench.quick {
        bench.shells(large);
    }
    for side in [256, 1024, 4096] {
        bench.long(side);
    }
    bench.snapshot(crowd);
    bench.skirmish();

    bench.cliffs();
    bench.longest();
    bench.restore_and_checksum(crowd);
    bench.options(crowd);
    for field in [crowd, large] {
        bench.churn(field);
        bench.check_push(field);
    }
    for side in [16, 64, 256] {
        bench.fine_grid(side);
    }
    #[cfg(feature = "treadlock")]
    bench.game();
}

fn run(args: &Args) -> Result<(), Box<dyn std::error::Error>> {
    let compared = args
        .only
        .iter()
        .flat_map(|name| targets::compared_with(name));
    let mut bench = Bench {
        quick: args.quick,
        only: compared
            .map(String::from)
            .chain(args.only.clone())
            .collect(),
        stand_ins: None,
        figures: Vec::new(),
        voxel_wins: Vec::new(),
    };
    #[cfg(feature = "short-cuts")]
    if args.short_cuts {
        bench.only.clone_from(&args.only);
        bench.stand_ins = Some(short_cuts::stand_ins);
    }
    if Name::Box2d.is_built()
        && !option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG"))
    {
        eprintln!(
            "Box2D has its assertions on, which slows it. Run cargo in the bench folder, with CFLAGS unset."
        );
    }
    measure(&mut bench);

    let figures = &bench.figures;
    if args.json {
        report::json(figures);
    } else if bench.stand_ins.is_some() {
        #[cfg(feature = "short-cuts")]
        short_cuts::print(figures);
    } else {
        report::tables(figures);
        if !bench.voxel_wins.is_empty() {
            let wins: Vec<_> = bench
                .voxel_wins
                .iter()
                .copied()
                .map(targets::label)
                .collect();
            println!("Rapier is quicker with voxels in {}.\n", wins.join(", "));
        }
        targets::tables(figures);
    }
    let was_run = |name: &&String| figures.iter().any(|figure| figure.workload == *name);
    if let Some(name) = args.only.iter().find(|name| !was_run(name)) {
        return Err(format!(
            "`{name}` is no workload of this build and mode; docs/performance.md lists them"
        )
        .into());
    }
    let has_peers = Name::PEERS.iter().all(|peer| peer.is_built());
    if has_peers && !args.quick && args.only.is_empty() && !cfg!(feature = "short-cuts") {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/speed.svg");
        std::fs::write(path, chart::draw(figures)?)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
